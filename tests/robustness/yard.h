/* A small world with some of everything in it: hilly ground, a sliding door and a ring of people
 * who circle it. Nothing here asserts, so any thread may call it. */
#ifndef TESTS_ROBUSTNESS_YARD_H
#define TESTS_ROBUSTNESS_YARD_H

#include <raysalvo/shot.h>

enum { YARD_PEOPLE = 24, YARD_QUESTIONS = 64, YARD_HISTORY = 12 };

typedef struct test_yard {
    rsv_world *world;
    rsv_body_id door;
    rsv_body_id people[YARD_PEOPLE];
    uint32_t tick;
} test_yard;

/* 32 m across, with 2 * cells * cells triangles. `desc` brings the allocator, back end and hook. */
rsv_status yard_build_ground(uint32_t cells, rsv_mesh_desc desc, rsv_mesh **ground,
                             rsv_error *error);

/* Leaves the history full. The caller destroys yard->world, which is NULL if it was not made. */
rsv_status yard_open(test_yard *yard, const rsv_mesh *ground, const rsv_allocator *allocator,
                     rsv_error *error);

rsv_status yard_tick(test_yard *yard, rsv_error *error);

typedef struct yard_answers {
    uint64_t hash;
    uint32_t failures; /* refused batches and invalid records */
    uint32_t hits;
} yard_answers;

/* Asks every kind of query, and shoots, at seeded places and times. */
yard_answers yard_ask(const test_yard *yard, rsv_scratch *scratch, uint64_t seed);

#endif
