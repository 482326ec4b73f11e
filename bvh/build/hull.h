/* The convex hull of points, as a solid. */
#ifndef RSV_BVH_BUILD_HULL_H
#define RSV_BVH_BUILD_HULL_H

#include "bvh/shape/solid.h"

enum { BVH_HULL_MAX_POINTS = RSV_MAX_POINTS, BVH_HULL_MAX_VERTICES = RSV_MAX_POINTS / 4 };

typedef enum bvh_hull_outcome {
    BVH_HULL_BUILT,
    BVH_HULL_TOO_FEW_POINTS, /* under four */
    BVH_HULL_TOO_MANY_POINTS,
    BVH_HULL_TOO_MANY_VERTICES,
    BVH_HULL_BAD_POINT, /* not finite, or past RSV_MAX_COORDINATE */
    BVH_HULL_FLAT       /* all in one place, line or plane, but for rounding */
} bvh_hull_outcome;

/* The bytes of working memory, and the most that the record can take. */
size_t rsv_bvh_hull_work_size(uint32_t point_count);
size_t rsv_bvh_hull_max_size(uint32_t point_count);

/* The record depends only on which points are the hull's corners: not on their order, nor on the
 * others. It is written only if the hull is built. `work` is aligned to four bytes. */
bvh_hull_outcome rsv_bvh_hull_build(const rsv_vec3 *points, uint32_t point_count,
                                    uint32_t primitive, void *work, bvh_solid *solid);

#endif
