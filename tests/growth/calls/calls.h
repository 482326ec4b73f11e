/* A program that passes every growable struct to the library, in long batches, and prints what it
 * gets. It is also built against 1.0.0's headers: put what those lack under `#if
 * !RELEASED_HEADERS`.
 */
#ifndef TESTS_GROWTH_CALLS_CALLS_H
#define TESTS_GROWTH_CALLS_CALLS_H

#include "tests/growth/calls/transcript.h"

/* A batch is longer than any block that the library works in, and no multiple of one. */
enum { COUNT = 301, MAX_HITS = 3, BONES = RSV_HUMANOID_BONE_COUNT, MATERIALS = 3, NOW = 2 };

/* COUNT humanoids in rows along x, with a thin wall after each row. Metres, Y up. */
typedef struct crowd {
    const rsv_allocator *allocator;
    rsv_mesh *walls;
    rsv_world *world;
    rsv_scratch *scratch;
    rsv_body_id bodies[COUNT];
} crowd;

enum { ROWS = 7, ROW_SPACING = 3, WALL_LAYER = 1 };

static inline rsv_vec3 feet_of(uint32_t person)
{
    const uint32_t column = person / ROWS, row = person % ROWS;
    return rsv_vec3_make((float)column, 0, (float)(row * ROW_SPACING));
}

static inline rsv_vec3 chest_of(uint32_t person)
{
    return rsv_vec3_add(feet_of(person), rsv_vec3_make(0, 1.3f, 0));
}

/* Across the rows, so that most pass several walls and people. */
static inline rsv_vec3 aim_of(uint32_t person)
{
    return rsv_spread(rsv_vec3_make(0, 0, person % ROWS < 4 ? 1.0f : -1.0f), 0.1f, person, 0);
}

static inline rsv_time time_of(uint32_t person)
{
    return (rsv_time){person % NOW, 0.25f};
}

crowd crowd_open(const rsv_allocator *allocator, const rsv_backend *backend);
void crowd_close(crowd *scene);

/* A shot for each person, under each of the rules in turn. */
rsv_shot *crowd_shots(const crowd *scene, uint32_t rule_count);

/* Lets shots through the walls, and through one person. */
void allow_penetration(rsv_shot_rules *rules);

void call_infos(const crowd *scene);
void call_queries(const crowd *scene);
void call_shots(const crowd *scene);
void call_combat(const crowd *scene);
void call_rig(const rsv_allocator *allocator);
void call_views(const crowd *scene);
void call_scenery(const crowd *scene);
void call_visibility(const crowd *scene);

#endif
