/* Axis-aligned boxes, one at a time. */
#ifndef RSV_BVH_BOX_H
#define RSV_BVH_BOX_H

#include <math.h>
#include <stdbool.h>

#include "bvh/simd/quad.h"
#include "core/base/maths.h"

/* The fourth lanes are ordinary numbers that mean nothing, unless the box is tagged. */
typedef struct bvh_box {
    float lower[4], upper[4];
} bvh_box;

BVH_INLINE bvh_box box_of(quad lower, quad upper)
{
    bvh_box box;
    quad_store(box.lower, lower);
    quad_store(box.upper, upper);
    return box;
}

BVH_INLINE bvh_box box_empty(void)
{
    return box_of(quad_all(INFINITY), quad_all(-INFINITY));
}

BVH_INLINE void box_cover(bvh_box *box, quad lower, quad upper)
{
    quad_store(box->lower, quad_min(quad_load(box->lower), lower));
    quad_store(box->upper, quad_max(quad_load(box->upper), upper));
}

BVH_INLINE void box_merge(bvh_box *box, const bvh_box *other)
{
    box_cover(box, quad_load(other->lower), quad_load(other->upper));
}

BVH_INLINE bool box_holds(const bvh_box *box, const bvh_box *inner)
{
    return (quad_at_most_bits(quad_load(box->lower), quad_load(inner->lower)) &
            quad_at_most_bits(quad_load(inner->upper), quad_load(box->upper)) & 7) == 7;
}

BVH_INLINE bvh_box box_grown(const bvh_box *box, float margin)
{
    return box_of(quad_sub(quad_load(box->lower), quad_all(margin)),
                  quad_add(quad_load(box->upper), quad_all(margin)));
}

BVH_INLINE quad box_size(const bvh_box *box)
{
    return quad_sub(quad_load(box->upper), quad_load(box->lower));
}

BVH_INLINE quad box_twice_center(const bvh_box *box)
{
    return quad_add(quad_load(box->lower), quad_load(box->upper));
}

/* Half its surface, which is in proportion to the chance that a ray meets it. */
BVH_INLINE float box_area(const bvh_box *box)
{
    float size[4];
    quad_store(size, box_size(box));
    return size[0] * size[1] + size[2] * (size[0] + size[1]);
}

/* The largest magnitude among the coordinates of a box that is not empty. */
BVH_INLINE float box_extent(const bvh_box *box)
{
    return quad_first(
        quad_greatest(quad_max(quad_abs(quad_load(box->lower)), quad_abs(quad_load(box->upper)))));
}

/* A builder's item is a box with a number below 2^28 in a spare lane. The added bit makes that a
 * normal float, since arithmetic on subnormals is slow on many CPUs. */
enum { BOX_TAG_BIT = 0x40000000 };

BVH_INLINE void box_set_tag(bvh_box *box, uint32_t tag)
{
    tag |= BOX_TAG_BIT;
    memcpy(&box->lower[3], &tag, sizeof tag);
}

BVH_INLINE uint32_t box_tag(const bvh_box *box)
{
    uint32_t tag;
    memcpy(&tag, &box->lower[3], sizeof tag);
    return tag ^ BOX_TAG_BIT;
}

#endif
