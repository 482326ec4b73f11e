/* One character on a rig of its own. By default Y is up, Z forward, and so -X is its right. */
#ifndef TESTS_RIG_CHARACTER_H
#define TESTS_RIG_CHARACTER_H

#include <raysalvo/rig.h>

#include "tests/support/check.h"

#define TICK (1.0f / 60)

typedef struct character {
    rsv_rig *rig;
    rsv_rig_bone skeleton[RSV_HUMANOID_BONE_COUNT];
    uint32_t bone_count;
    float state[32];
    const rsv_transform *animation;
    rsv_rig_result result;
    rsv_transform root, bones[RSV_HUMANOID_BONE_COUNT];
} character;

/* `desc` may be NULL. */
character character_open(const rsv_rig_desc *desc);
void character_close(character *person);

/* Returns the record's status. */
rsv_status character_try(character *person, rsv_rig_input input, float seconds);
void character_step(character *person, rsv_rig_input input, float seconds);
/* Long enough for every blend and turn to end. */
void character_settle(character *person, rsv_rig_input input);

/* In the world. */
rsv_vec3 character_point(const character *person, uint32_t bone, rsv_vec3 point);
rsv_vec3 character_joint(const character *person, uint32_t bone);
rsv_vec3 character_forward(const character *person);

/* The widest gap between a joint and the place where its parent holds it at rest. */
float character_worst_gap(const character *person);

/* The furthest that any bone's origin, or a point 10 cm along one of its axes, has moved. */
float character_worst_move(const character *before, const character *after);

/* Facing +Z, with the aim that many degrees from forward toward up. */
rsv_rig_input aiming_at(float degrees, uint32_t flags);

/* A side view of the XY plane from +Z, facing +X or -X. */
rsv_rig_input side_view(float facing_x);

#endif
