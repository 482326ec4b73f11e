/* A set of key poses, blended in advance for a full circle of aims. The rows lie so close that a
 * plain lerp of two keeps bones their length, and a step needs no pass down the skeleton. */
#ifndef RSV_RIG_SWEEP_H
#define RSV_RIG_SWEEP_H

#include "core/rig/skeleton.h"

enum {
    SWEEP_QUARTER = 64,
    /* The circle with its first row repeated, then the pose for an aim out to the side. */
    SWEEP_ROWS = 4 * SWEEP_QUARTER + 2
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
} pose_sweep;

/* How far `to` lies beyond `from`: at least 0, and less than a full turn. */
float rsv_sweep_angle_between(float from, float to);

void rsv_sweep_bake(const pose_sweep *sweep, const rsv_rig_key *keys, uint32_t key_count);

void rsv_sweep_sample(const pose_sweep *sweep, body_aim aim, rsv_transform *pose);

#endif
