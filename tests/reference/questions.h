/* Seeded questions about a random world, at all times in and around its history. Most are aimed at
 * something, since a random ray finds few faults. */
#ifndef TESTS_REFERENCE_QUESTIONS_H
#define TESTS_REFERENCE_QUESTIONS_H

#include <raysalvo/shot.h>

#include "tests/reference/random_world.h"

enum { QUESTION_COUNT = 75, QUESTION_RULES = 12, QUESTION_MAX_HITS = 12 };

typedef struct questions {
    rsv_ray rays[QUESTION_COUNT], sweeps[QUESTION_COUNT];
    rsv_sphere spheres[QUESTION_COUNT];
    rsv_line lines[QUESTION_COUNT];
    rsv_shot shots[QUESTION_COUNT];
    rsv_shot_rules rules[QUESTION_RULES]; /* the presets, then those piercing, then mixtures */
    rsv_body_id skipped[QUESTION_COUNT][3];
} questions;

typedef struct query_answers {
    rsv_result results[QUESTION_COUNT];
    rsv_hit hits[QUESTION_COUNT * QUESTION_MAX_HITS];
} query_answers;

typedef struct shot_answers {
    rsv_shot_result results[QUESTION_COUNT];
    rsv_hit hits[QUESTION_COUNT * QUESTION_MAX_HITS];
    rsv_shot_trace traces[QUESTION_COUNT * RSV_TRACE_COUNT];
} shot_answers;

rsv_time random_time(random_world *game);
void make_questions(random_world *game, questions *asked);

/* Batches of all the questions of one kind. */
rsv_cast_batch cast_batch(const rsv_ray *rays, rsv_cast_mode mode, query_answers *answers);
rsv_overlap_batch overlap_batch(const questions *asked, query_answers *answers);
rsv_sight_batch sight_batch(const questions *asked, query_answers *answers);
rsv_shot_batch shot_batch(const questions *asked, shot_answers *answers);

/* Worlds that differ in history, tick counter, place and crowd. */
enum {
    WORLD_LONG_HISTORY,
    WORLD_WRAPPING,
    WORLD_MANY_PROPS,
    WORLD_LARGE_CROWD,
    WORLD_NO_PAST,
    WORLD_FAR_OUT,
    WORLD_CALM,
    WORLD_KINDS
};
random_world_settings random_world_kind(uint32_t kind, uint64_t seed);

#endif
