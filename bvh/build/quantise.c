#include "bvh/build/quantise.h"

#include "bvh/shape/precise.h"

/* A centre's precision goes by its distance from the origin, and with the median for that, one
 * child far away does not blur the others. */
static float median_center(const bvh_box *boxes, uint32_t count, int axis)
{
    float sorted[BVH_WIDTH / 2 + 1] = {INFINITY, INFINITY, INFINITY, INFINITY, INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        float center = (boxes[i].lower[axis] + boxes[i].upper[axis]) * 0.5f;
        for (int at = 0; at <= BVH_WIDTH / 2; at++) {
            const float greater = greatest(sorted[at], center);
            sorted[at] = least(sorted[at], center);
            center = greater;
        }
    }
    return count > 0 ? sorted[count / 2] : 0;
}

/* The half size is also the last bits of the centre, so it grows until the two agree. Neither may
 * be subnormal, which is slow on many CPUs. */
static uint32_t quantise_span(float origin, float lower, float upper)
{
    const double from = (double)lower - (double)origin, to = (double)upper - (double)origin;
    const double rounding = (fabs((double)origin) + double_max(fabs(from), fabs(to))) * 0x1p-21 +
                            (double)BVH_LEAST_PADDING;
    const float exact = (float)((from + to) / 2);
    const uint32_t wanted =
        float_bits(fabsf(exact) > BVH_LEAST_PADDING ? exact : BVH_LEAST_PADDING);
    uint32_t half = bfloat_beyond((float)((to - from) / 2 + rounding));
    const uint32_t upper_bits = (wanted - half + 0x8000) & 0xffff0000;
    for (;;) {
        const double center = (double)float_of_bits(upper_bits | half);
        const uint32_t needed =
            bfloat_beyond((float)(double_max(to - center, center - from) + rounding));
        if (needed <= half)
            return upper_bits | half;
        half = needed;
    }
}

void rsv_bvh_quantise_node(bvh_mesh_node *node, const bvh_box *boxes, uint32_t count)
{
    memset(node, 0, sizeof *node);
    for (int axis = 0; axis < 3; axis++) {
        const float origin = node->origin[axis] = median_center(boxes, count, axis);
        for (uint32_t slot = 0; slot < BVH_WIDTH; slot++)
            node->boxes[axis][slot] = slot < count ? quantise_span(origin, boxes[slot].lower[axis],
                                                                   boxes[slot].upper[axis])
                                                   : BVH_UNUSED_WORD;
    }
}
