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
} capture_region;

/* A region in a mesh's own frame, where each corridor has a radius along each axis. */
typedef struct mesh_region {
    const rsv_mesh *mesh;
    bool is_everywhere;
    uint32_t count;
    struct {
        double origin[3], direction[3], radius[3];
        double length;
    } corridors[MAX_CORRIDORS];
} mesh_region;

/* Whether the body was there at that time, and in the region. */
bool rsv_region_has_body(const capture_region *region, const rsv_world *world,
                         const body_record *body, const rewound_time *when);

mesh_region rsv_region_for_mesh(const capture_region *region, const body_record *body,
                                const rsv_transform *root);

typedef struct kept_triangle {
    uint32_t primitive;
    uint32_t slot;
    const bvh_leaf *leaf;
} kept_triangle;

/* Finds the lowest-numbered triangles of the region from `first` on, in order, and returns how
 * many. Going page by page sorts any number of them with no more memory than this. */
uint32_t rsv_region_triangles(const mesh_region *region, uint32_t first, kept_triangle *page,
                              uint32_t room);

#endif
