/* Whether a geometry that came from outside is safe to query. */
#ifndef RSV_BVH_BUILD_VERIFY_H
#define RSV_BVH_BUILD_VERIFY_H

#include "bvh/shape/geometry.h"

/* Returns what is wrong, or NULL after setting *depth. It takes time in proportion to the bytes.
 * A heightfield's grid must be valid, and its arrays whole. Boxes need not hold what is under them:
 * that could only make a query miss. */
const char *rsv_bvh_verify(const bvh_geometry *geometry, size_t tree_bytes,
                           uint32_t primitive_count, uint32_t *depth);

#endif
