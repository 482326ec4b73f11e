/* A seeded match in which everything happens that can happen to a world. Each event goes to the
 * library and into the model. */
#ifndef TESTS_REFERENCE_MATCH_H
#define TESTS_REFERENCE_MATCH_H

#include "tests/reference/model.h"

enum { MATCH_MESHES = 6, MATCH_SKELETONS = 6, MATCH_MATERIALS = 4 };

typedef struct match_settings {
    uint64_t seed;
    uint32_t history, first_tick;
    uint32_t characters, props; /* about how many there are at a time */
    uint32_t calm; /* teleports, removals and moves of props are this many times rarer; default 1 */
    rsv_vec3 center;
    float extent; /* of the space that they roam in, on each axis */
    const rsv_allocator *allocator;
} match_settings;

typedef struct match {
    match_settings settings;
    generator random;
    test_scene scene;
    world_model model;
    triangle_list triangles[MATCH_MESHES]; /* of the scene's meshes; the first is the level */
    rsv_hitbox skeletons[MATCH_SKELETONS][MODEL_HITBOXES];
    int64_t *resting_until; /* for each body of the model */
    uint32_t characters, props;
    uint32_t highest_index;
} match;

/* Commits the first tick. */
match *match_open(match_settings settings);
void match_close(match *game);

/* Plays up to the next commit, at most MATCH_STEPS times. */
enum { MATCH_STEPS = 100 };
void match_step(match *game);

/* A body whose id is not stale. */
const model_body *match_some_body(match *game);

#endif
