#include "tests/support/random.h"

bool random_one_in(generator *random, uint32_t count)
{
    return random_below(random, count) == 0;
}

rsv_vec3 random_point(generator *random, rsv_vec3 center, float extent)
{
    center.x += random_between(random, -extent, extent);
    center.y += random_between(random, -extent, extent);
    center.z += random_between(random, -extent, extent);
    return center;
}

/* Points of a ball, but not of its very middle, look the same in every direction. */
static bool is_in_shell(float length_squared)
{
    return length_squared > 0.01f && length_squared <= 1.0f;
}

rsv_vec3 random_direction(generator *random)
{
    for (;;) {
        rsv_vec3 v = random_point(random, rsv_vec3_make(0, 0, 0), 1);
        if (is_in_shell(rsv_vec3_dot(v, v)))
            return rsv_vec3_unit(v);
    }
}

rsv_quat random_rotation(generator *random)
{
    for (;;) {
        rsv_vec3 v = random_point(random, rsv_vec3_make(0, 0, 0), 1);
        float w = random_between(random, -1, 1);
        float length_squared = rsv_vec3_dot(v, v) + w * w;
        float length = sqrtf(length_squared);
        if (is_in_shell(length_squared))
            return (rsv_quat){v.x / length, v.y / length, v.z / length, w / length};
    }
}
