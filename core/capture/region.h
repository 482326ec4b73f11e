/* The space around a shot's traces, and which bodies and triangles reach into it. Every test errs
 * toward yes: what is kept needlessly only makes the file longer. */
#ifndef RSV_CAPTURE_REGION_H
#define RSV_CAPTURE_REGION_H

#include <raysalvo/shot.h>

#include "core/world/rewind.h"

/* For each trace what it covered and what lay beyond, then the flight and the camera's check. */
enum { MAX_CORRIDORS = 2 * RSV_TRACE_COUNT + 2 };

/* All within `radius` of the points from origin to origin + direction * length. */
typedef struct corridor {
    rsv_vec3 origin, direction;
    float length, radius;
    bool has_characters; /* if not, it is only for scenery */
} corridor;

typedef struct capture_region {
    corridor corridors[MAX_CORRIDORS];
    uint32_t count;
    float far_origin; /* FAR_ORIGIN in world units */
} capture_region;

/* A corridor with a radius along each axis. */
typedef struct box_corridor {
    double origin[3], direction[3], radius[3];
    double length;
} box_corridor;

/* A region in a mesh's own frame. */
typedef struct mesh_region {
    const rsv_mesh *mesh;
    bool is_everywhere;
    uint32_t count;
    box_corridor corridors[MAX_CORRIDORS];
} mesh_region;

/* Whether a box of the world may hold anything that is in the region. */
bool rsv_region_has_box(const capture_region *region, const bvh_box *box);

/* Whether the body was there at that time, and in the region. */
bool rsv_region_has_body(const capture_region *region, const rsv_world *world,
                         const body_record *body, const rewound_time *when);

mesh_region rsv_region_for_mesh(const capture_region *region, const body_record *body,
                                const rsv_transform *root);

/* Returns whether to go on. */
typedef bool triangle_visitor(void *context, uint32_t primitive, bvh_triangle_place place);

/* Visits the region's triangles, or its solids, in the order of the mesh's tree. False if it was
 * stopped. */
bool rsv_region_visit_triangles(const mesh_region *region, triangle_visitor *visit, void *context);

#endif
