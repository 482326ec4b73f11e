/* Threads step different players of one combat state, and different characters of one rig. They
 * never wait for each other, since that would hide races from ThreadSanitizer. */
#include <pthread.h>
#include <stdlib.h>

#include <raysalvo/rig.h>

#include "core/sim/common/hash.h"
#include "tests/combat/range.h"
#include "tests/support/random.h"

enum { THREADS = 4, PLAYERS = RANGE_PLAYERS, TICKS = 300, BONES = RSV_HUMANOID_BONE_COUNT };

typedef struct player_slice {
    void *shared;
    uint32_t first, count;
    uint32_t events; /* which show that there was something to race for */
} player_slice;

/* Returns the sum of the events. Off the main thread, a failed assertion ends the whole program. */
static uint32_t play_in_slices(void *(*play)(void *), void *shared, uint32_t count)
{
    player_slice slices[THREADS];
    pthread_t threads[THREADS];
    for (uint32_t i = 0; i < count; i++) {
        slices[i] = (player_slice){shared, i * (PLAYERS / count), PLAYERS / count, 0};
        assert_int_equal(pthread_create(&threads[i], NULL, play, &slices[i]), 0);
    }
    uint32_t events = 0;
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        events += slices[i].events;
    }
    return events;
}

/* A player's input does not depend on who else is in its slice. */
static generator input_source(uint32_t player, uint32_t tick)
{
    return (generator){(uint64_t)player * TICKS + tick / 8};
}

typedef struct firing_line {
    range *range;
    uint64_t hashes[PLAYERS]; /* of each player's outputs and shots */
} firing_line;

static void note(firing_line *line, uint32_t player, const void *bytes, size_t size)
{
    line->hashes[player] = sim_hash_bytes(line->hashes[player], bytes, size);
}

static void *fire(void *argument)
{
    player_slice *slice = argument;
    firing_line *line = slice->shared;
    range *shared = line->range;
    rsv_shot shots[RANGE_SHOTS];
    rsv_shot_source sources[RANGE_SHOTS];
    rsv_combat_report report = {.size = sizeof report};
    const rsv_fire_batch batch = {RSV_FIRE_BATCH_SIZES,
                                  .first_player = slice->first,
                                  .count = slice->count,
                                  .max_shots = RANGE_SHOTS,
                                  .inputs = &shared->inputs[slice->first],
                                  .aims = &shared->aims[slice->first],
                                  .outputs = &shared->outputs[slice->first],
                                  .shots = shots,
                                  .sources = sources,
                                  .report = &report};
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = slice->first; i < slice->first + slice->count; i++) {
            generator random = input_source(i, tick);
            const uint32_t rare =
                random_one_in(&random, 8) ? RSV_INPUT_RELOAD | RSV_INPUT_SWITCH : 0;
            shared->inputs[i].buttons =
                random_below(&random, 64) & (RSV_INPUT_FIRE | RSV_INPUT_RUNNING | rare);
            shared->inputs[i].slot = random_below(&random, 2);
        }
        assert_ok(rsv_combat_fire(shared->combat, shared->state, &batch, NULL));
        for (uint32_t i = slice->first; i < slice->first + slice->count; i++)
            note(line, i, &shared->outputs[i], sizeof *shared->outputs);
        for (uint32_t i = 0; i < report.shot_count; i++) {
            note(line, sources[i].player, &shots[i], sizeof *shots);
            note(line, sources[i].player, &sources[i], sizeof *sources);
        }
        slice->events += report.shot_count;
    }
    return NULL;
}

static firing_line fire_on_threads(uint32_t threads)
{
    firing_line line = {.range = range_open()};
    range_start(line.range);
    for (uint32_t i = 0; i < PLAYERS; i++)
        range_arm(line.range, i, i, RSV_RIFLE);
    assert_true(play_in_slices(fire, &line, threads) > 10 * PLAYERS);
    return line;
}

TEST(threads_fire_for_different_players_of_one_state)
{
    firing_line many = fire_on_threads(THREADS), one = fire_on_threads(1);
    assert_memory_equal(many.hashes, one.hashes, sizeof one.hashes);
    assert_memory_equal(many.range->state, one.range->state,
                        rsv_combat_state_size(one.range->combat));
    range_close(many.range);
    range_close(one.range);
}

typedef struct rig_crowd {
    const rsv_rig *rig;
    char *states;
    rsv_rig_input inputs[PLAYERS];
    rsv_rig_result results[PLAYERS];
    rsv_transform roots[PLAYERS], bones[PLAYERS][BONES];
    uint64_t hashes[PLAYERS]; /* of each character's results and poses */
} rig_crowd;

static void *pose(void *argument)
{
    player_slice *slice = argument;
    rig_crowd *crowd = slice->shared;
    const uint32_t first = slice->first;
    const rsv_rig_batch batch = {RSV_RIG_BATCH_SIZES,
                                 .count = slice->count,
                                 .seconds = 1.0f / 60,
                                 .inputs = &crowd->inputs[first],
                                 .states = crowd->states + first * rsv_rig_state_size(crowd->rig),
                                 .results = &crowd->results[first],
                                 .roots = &crowd->roots[first],
                                 .bones = crowd->bones[first]};
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = first; i < first + slice->count; i++) {
            generator random = input_source(i, tick);
            crowd->inputs[i].aim = random_point(&random, xyz(0, 0, 0), 1);
            crowd->inputs[i].flags = random_below(&random, RSV_RIG_UNARMED);
        }
        assert_ok(rsv_rig_step(crowd->rig, &batch, NULL));
        for (uint32_t i = first; i < first + slice->count; i++) {
            uint64_t hash =
                sim_hash_bytes(crowd->hashes[i], &crowd->results[i], sizeof *crowd->results);
            hash = sim_hash_bytes(hash, &crowd->roots[i], sizeof *crowd->roots);
            crowd->hashes[i] = sim_hash_bytes(hash, crowd->bones[i], sizeof *crowd->bones);
            slice->events += (crowd->results[i].flags & RSV_RIG_RESULT_TURNING) != 0;
        }
    }
    return NULL;
}

TEST(threads_step_different_characters_of_one_rig)
{
    rsv_rig *rig;
    assert_ok(rsv_rig_create(NULL, &rig, NULL));
    const size_t state_size = rsv_rig_state_size(rig);
    rig_crowd many = {rig, .states = calloc(PLAYERS, state_size)};
    rig_crowd one = {rig, .states = calloc(PLAYERS, state_size)};
    assert_true(play_in_slices(pose, &many, THREADS) > 10 * PLAYERS);
    play_in_slices(pose, &one, 1);
    assert_memory_equal(many.hashes, one.hashes, sizeof one.hashes);
    assert_memory_equal(many.states, one.states, PLAYERS * state_size);
    free(many.states);
    free(one.states);
    rsv_rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_fire_for_different_players_of_one_state),
        cmocka_unit_test(threads_step_different_characters_of_one_rig),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
