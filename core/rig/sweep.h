/* A set of key poses, blended in advance for a full circle of aims. The rows lie so close that a
 * plain lerp of two keeps bones their length, and a step needs no pass down the skeleton. */
#ifndef RSV_RIG_SWEEP_H
#define RSV_RIG_SWEEP_H

#include "core/rig/diamond.h"
#include "core/rig/skeleton.h"

enum {
    SWEEP_QUARTER = 64,
    SWEEP_LAST_ROW = 4 * SWEEP_QUARTER, /* the first again */
    SWEEP_SIDE_ROW,                     /* for an aim straight out to the side */
    SWEEP_ROWS
};

/* An aim of length one, in the body's frame. */
typedef struct body_aim {
    float forward, up;
    float outward; /* toward the gun arm's side */
} body_aim;

typedef struct pose_sweep {
    const bone_link *links;
    rsv_transform *rows; /* SWEEP_ROWS poses */
    uint32_t bone_count;
    bool coarse; /* the keys turn a bone too fast for a plain lerp, so joints are mended after it */
} pose_sweep;

typedef struct sweep_place {
    uint32_t row;
    float share; /* toward the next */
} sweep_place;

static inline rsv_transform *sweep_row(const pose_sweep *sweep, uint32_t row)
{
    return sweep->rows + (size_t)row * sweep->bone_count;
}

static inline sweep_place sweep_place_of(body_aim aim)
{
    float place = diamond_angle(aim.forward, aim.up) * SWEEP_QUARTER;
    int32_t row = (int32_t)least(place, SWEEP_LAST_ROW - 1);
    return (sweep_place){(uint32_t)row, place - (float)row};
}

/* Lerps rows that hold only floats in one loop, which compilers vectorise. */
static inline void lerp_floats(void *restrict blend, const void *restrict from,
                               const void *restrict to, size_t bytes, float share)
{
    float *out = blend;
    const float *a = from, *b = to;
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        out[i] = a[i] + (b[i] - a[i]) * share;
}

/* The aim of a row, or of a place between two. */
body_aim rsv_sweep_aim_at(float place);

/* How far `to` lies beyond `from`: at least 0, and less than a full turn. */
float rsv_sweep_angle_between(float from, float to);

/* No joint will part by more than about `tolerance`. */
void rsv_sweep_bake(pose_sweep *sweep, const key_set *keys, float tolerance);

/* The pose for an aim in the body's plane. */
void rsv_sweep_lerp(const pose_sweep *sweep, sweep_place place, rsv_transform *pose);

/* The pose for any aim. */
void rsv_sweep_sample(const pose_sweep *sweep, body_aim aim, rsv_transform *pose);

#endif
