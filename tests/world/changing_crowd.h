/* A random crowd around a lift that moves and turns. Its members swap, disable and scale their
 * hitboxes, board and leave, rest, teleport and are replaced. The whole history is drawn first, so
 * that several worlds can play it, and be asked the same batches. */
#ifndef TESTS_WORLD_CHANGING_CROWD_H
#define TESTS_WORLD_CHANGING_CROWD_H

#include <raysalvo/shot.h>

#include "tests/support/random.h"
#include "tests/support/scene.h"

enum { MEMBERS = 20, BONES = 6, SETS = 3, MOST_HITBOXES = 20, TICKS = 24, HISTORY = 6 };

typedef struct member_state {
    rsv_transform root, bones[BONES];
    uint32_t set;
    uint32_t disabled; /* a bit for each hitbox */
    float scale;
    bool is_new, rides, teleports, is_posed, is_on_demand;
} member_state;

/* A hitbox's part is its number, and a body's user value is its member's, or MEMBERS. */
typedef struct crowd {
    generator random;
    rsv_hitbox sets[SETS][MOST_HITBOXES];
    member_state states[TICKS][MEMBERS];
    rsv_transform lift[TICKS];
} crowd;

typedef struct crowd_world {
    test_scene scene;
    rsv_body_id lift, members[TICKS][MEMBERS];
    bool allows_demand;
} crowd_world;

extern const uint32_t crowd_set_sizes[SETS];

/* The caller frees it. */
crowd *crowd_draw(uint64_t seed);
bool crowd_set_uses(const crowd *plan, uint32_t set, uint32_t bone);

/* With the lift, and no members yet. */
crowd_world crowd_open(rsv_transform lift);
/* Ticks go in order from 0. */
void crowd_play(const crowd *plan, crowd_world *world, uint32_t tick);

typedef enum question_kind {
    ASK_RAYS,
    ASK_ANY,
    ASK_ALL,
    ASK_SPHERES,
    ASK_CAPSULES,
    ASK_SLIDES, /* capsules that start at their targets, and skip what they touch */
    ASK_OVERLAPS,
    ASK_CONTACTS,
    ASK_SHOTS,
    ASK_PIERCING_SHOTS,
    ASK_SHOTS_FROM_THE_LIFT,
    QUESTION_KINDS
} question_kind;

enum { QUESTIONS = 24, MOST_HITS = 8 };

/* Each line runs from its origin to a point near a member. */
typedef struct questions {
    question_kind kind;
    rsv_time time;
    rsv_vec3 origins[QUESTIONS], targets[QUESTIONS];
} questions;

typedef struct answers {
    rsv_result results[QUESTIONS];
    rsv_hit hits[QUESTIONS][MOST_HITS];
} answers;

/* At a time within the history that ends at `now`. */
questions crowd_draw_questions(crowd *plan, question_kind kind, uint32_t now);
void crowd_ask(const crowd_world *world, const questions *asked, answers *given);

#endif
