/* The space that a target takes up. */
#ifndef RSV_VISIBILITY_EXTENT_H
#define RSV_VISIBILITY_EXTENT_H

#include "core/world/rewind.h"

/* All that is within `radius` of a box, in the world. A sphere has no axes, and a capsule one. */
typedef struct rounded_box {
    rsv_vec3 center;
    float radius;
    uint32_t axis_count;
    rsv_vec3 axes[3]; /* from the centre to a face; the longest is first */
} rounded_box;

typedef struct body_extent {
    uint32_t count;
    rounded_box parts[RSV_MAX_HITBOXES];
} body_extent;

/* Of a body of hitboxes. It has no parts if it was not there. */
void rsv_extent_of_body(const rsv_world *world, const body_record *body, const rewound_time *when,
                        body_extent *extent);

/* A sphere about an extent that has parts. Returns the radius. */
float rsv_extent_bound(const body_extent *extent, rsv_vec3 *center);

#endif
