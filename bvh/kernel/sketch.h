/* A sketch: a bone's position in 32 bits. From the top they are ten bits each of z, y and x, over
 * the figure's range either way; one that is unused; and one for a gap, a bone out of range. */
#ifndef RSV_BVH_KERNEL_SKETCH_H
#define RSV_BVH_KERNEL_SKETCH_H

#include "bvh/figure.h"
#include "bvh/simd/lanes.h"

BVH_INLINE m8 sketch_covers(const bvh_figure *figure, v8 position)
{
    return f8_at_most(v8_rough_dot(position, position), f8_all(figure->sketch.range_squared));
}

/* Means nothing for a position that is not covered. */
BVH_INLINE f8 sketch_of(const bvh_figure *figure, v8 position)
{
    const v8 units = v8_scale(position, f8_all(figure->sketch.units_per_length));
    const i8 x = i8_up(i8_down(i8_of(units.x), 22), 2), y = i8_up(i8_down(i8_of(units.y), 22), 12);
    return i8_as_floats(i8_or(i8_or(x, y), i8_up(i8_down(i8_of(units.z), 22), 22)));
}

BVH_INLINE f8 sketch_with_gaps(const bvh_figure *figure, v8 position)
{
    const f8 gap = i8_as_floats(i8_of(f8_all(1)));
    return f8_select(sketch_covers(figure, position), sketch_of(figure, position), gap);
}

/* The bits below each field are left in: they stay within the step that it was rounded down by. */
BVH_INLINE v8 sketch_read(i8 sketch)
{
    return (v8){f8_of(i8_up(sketch, 20)), f8_of(i8_up(sketch, 10)), f8_of(sketch)};
}

BVH_INLINE uint32_t sketch_gaps(i8 sketch)
{
    return i8_top_bits(i8_up(sketch, 31));
}

#endif
