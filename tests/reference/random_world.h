/* The tests' one generator of worlds. Everything happens in it that can happen to a world: bones,
 * scaled and mirrored instances, occluders, teleports, rests, respawns into reused indices,
 * changing layers and teams, and skipped ticks. Each event goes to the library and into the model.
 */
#ifndef TESTS_REFERENCE_RANDOM_WORLD_H
#define TESTS_REFERENCE_RANDOM_WORLD_H

#include "tests/reference/model.h"

enum { WORLD_MESHES = 6, WORLD_SKELETONS = 6, WORLD_MATERIALS = 4 };

typedef struct random_world_settings {
    uint64_t seed;
    uint32_t history, first_tick;
    uint32_t characters, props; /* about how many there are at a time */
    uint32_t calm; /* teleports, removals and moves of props are this many times rarer; default 1 */
    rsv_vec3 center;
    float extent;             /* of the space that they roam in, on each axis */
    uint32_t level_triangles; /* at most; default 120 */
    bool twins; /* also pairs of props in one place, whose hits tie. Some are copies of the level */
    const rsv_allocator *allocator;
    /* For a test that must create these itself; by default they are created on opening. */
    const rsv_mesh *level; /* borrowed, and built from random_world_level */
    rsv_world *world;      /* taken over, and created from random_world_desc */
} random_world_settings;

typedef struct random_world {
    random_world_settings settings;
    generator random;
    test_scene scene;
    world_model model;
    triangle_list triangles[WORLD_MESHES]; /* of the meshes; the first is the level */
    rsv_hitbox skeletons[WORLD_SKELETONS][MODEL_HITBOXES];
    int64_t *resting_until; /* for each body of the model */
    uint32_t characters, props;
    uint32_t highest_index;
    const rsv_mesh *meshes[WORLD_MESHES];
    uint32_t twin_pairs;
    uint32_t lone_twin; /* the body of the model whose twin comes next tick, or 0 */
} random_world;

/* The level is a closed blob around loose triangles. Free the list. */
triangle_list random_world_level(const random_world_settings *settings);
rsv_world_desc random_world_desc(const random_world_settings *settings);

/* Commits the first tick. */
random_world *random_world_open(random_world_settings settings);
void random_world_close(random_world *game);

/* Plays up to the next commit, at most WORLD_STEPS times. */
enum { WORLD_STEPS = 100 };
void random_world_step(random_world *game);

/* A body whose id is not stale. */
const model_body *random_world_some_body(random_world *game);

#endif
