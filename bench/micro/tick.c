/* A crowd's whole tick, and its pose and commit alone. Moving the crowd is not timed. The hash is
 * of the first tick's results. */
#include <stdio.h>

#include "bench/micro/fixture.h"
#include "bench/micro/suites.h"
#include "core/sim/common/array.h"
#include "core/sim/crowd/tally.h"

enum { POSE, COMMIT, WHOLE_TICK };

static bool play_tick(bench_state *state, bench_simulation *simulation, uint32_t timed,
                      sim_error *error)
{
    bench_pause(state);
    sim_crowd_advance(&simulation->crowd);
    if (timed == COMMIT) {
        const bool posed = bench_simulation_pose(simulation, error);
        bench_resume(state);
        return posed && bench_simulation_commit(simulation, error);
    }
    bench_resume(state);
    if (!bench_simulation_pose(simulation, error))
        return false;
    if (timed == WHOLE_TICK)
        return bench_simulation_commit(simulation, error) &&
               bench_simulation_shoot(simulation, error);
    bench_pause(state);
    const bool committed = bench_simulation_commit(simulation, error);
    bench_resume(state);
    return committed;
}

static void tick(bench_state *state, const void *argument)
{
    const fixture_variant *variant = argument;
    bench_simulation simulation;
    if (!fixture_open_simulation(state, variant, &simulation))
        return;
    sim_error error;
    sim_tally tally = {.hash = SIM_HASH_START};
    bool ok = bench_simulation_shoot(&simulation, &error);
    sim_tally_add(&tally, &simulation.batch);
    while (ok && bench_keep_running(state))
        ok = play_tick(state, &simulation, variant->kind, &error);

    if (ok) {
        bench_set_items(state, variant->kind == WHOLE_TICK ? variant->shots : variant->players);
        bench_set_hash(state, tally.hash);
    } else {
        bench_fail(state, error.message);
    }
    bench_simulation_close(&simulation);
}

void register_tick_benchmarks(void)
{
    static const fixture_variant crowds[] = {
        {FIXTURE_ARENA, .players = 100, .shots = 17},
        {FIXTURE_ARENA, .players = 1000, .shots = 167},
        {FIXTURE_ARENA, .players = 1000, .shots = 1000},
        {FIXTURE_OPEN_WORLD, .players = 1000, .shots = 167},
        {FIXTURE_OPEN_WORLD, .players = 10000, .shots = 1667},
    };
    char name[64];
    for (size_t i = 0; i < SIM_COUNT_OF(crowds); i++) {
        fixture_variant variant = crowds[i];
        variant.kind = WHOLE_TICK;
        (void)snprintf(name, sizeof name, "tick/players:%u/shots:%u", variant.players,
                       variant.shots);
        fixture_register(name, tick, variant, FIXTURE_EACH_ISA | FIXTURE_EACH_BACKEND);
    }
    for (uint32_t phase = POSE; phase <= COMMIT; phase++) {
        const fixture_variant variant = {.players = 1000, .shots = 167, .kind = phase};
        fixture_register(phase == POSE ? "pose/players:1000" : "commit/players:1000", tick, variant,
                         FIXTURE_EACH_ISA);
    }
}
