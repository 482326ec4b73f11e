#include "bench/race/players.h"

#include <stdio.h>

#include "core/sim/common/array.h"

enum { ROUNDS_PER_SECOND = 10, TURNS = 3 };
enum { FIRST_GUESS = 128, MOST_PLAYERS = 65536, HALVINGS = 4, ATTEMPTS = 2 };

static bench_simulation_desc holding_fire(const race_scene *scene, uint32_t players, uint32_t hz)
{
    const uint32_t shots = (players * ROUNDS_PER_SECOND + hz - 1) / hz;
    return (bench_simulation_desc){&scene->workload, players, shots, .hz = hz};
}

bool players_measure_sweep(const race_scene *scene, players_sweep *sweep, sim_error *error)
{
    *sweep =
        (players_sweep){scene->workload.name, .players = {100, 200, 500, 1000, 2000, 5000, 10000}};
    printf("\n| Players at 60 Hz | Shots a tick | raysalvo, us | Embree, us | Ratio |\n");
    printf("|---:|---:|---:|---:|---:|\n");
    for (uint32_t i = 0; i < SWEEP_POINTS; i++) {
        const bench_simulation_desc simulation = holding_fire(scene, sweep->players[i], 60);
        duel_result duel;
        if (!trial_duel(scene, (duel_desc){simulation, .turns = TURNS}, &duel, error))
            return false;
        sweep->library[i] = duel.library.tick.p50;
        sweep->baseline[i] = duel.baseline.tick.p50;
        printf("| %u | %u | %.0f | %.0f | %.1f |\n", simulation.players, simulation.shots_per_tick,
               sweep->library[i], sweep->baseline[i], sweep->baseline[i] / sweep->library[i]);
        (void)fflush(stdout);
    }
    return true;
}

/* Narrows down the most players whose median tick takes at most a tenth of the time between two. */
typedef struct fit_search {
    const race_scene *scene;
    runner_kind kind;
    uint32_t hz;
    uint32_t fit, too_many; /* 0 until some have been found to */
} fit_search;

static bool try_players(fit_search *search, uint32_t players, sim_error *error)
{
    const runner_desc desc = {search->kind, holding_fire(search->scene, players, search->hz),
                              .level = &search->scene->level};
    const double budget = 0.1 * 1e6 / search->hz;
    /* One noisy moment would misdirect the rest of the search, so a near miss gets another try. */
    trial_result result;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (!trial_run(&desc, 1, 1, &result, error))
            return false;
        if (result.tick.p50 <= budget || result.tick.p50 > 1.5 * budget)
            break;
    }
    if (result.tick.p50 <= budget)
        search->fit = players;
    else
        search->too_many = players;
    return true;
}

static bool run_search(fit_search *search, sim_error *error)
{
    for (uint32_t players = FIRST_GUESS; !search->too_many && players <= MOST_PLAYERS; players *= 2)
        if (!try_players(search, players, error))
            return false;
    for (int halving = 0; search->too_many && halving < HALVINGS; halving++)
        if (!try_players(search, (search->fit + search->too_many) / 2, error))
            return false;
    return true;
}

bool players_measure_fit(const race_scene *scene, sim_error *error)
{
    static const uint32_t rates[] = {30, 60, 128};
    printf("\n| Tick rate | A tenth of a tick, us | Players on raysalvo | On Embree |\n");
    printf("|---:|---:|---:|---:|\n");
    for (size_t i = 0; i < SIM_COUNT_OF(rates); i++) {
        uint32_t fit[TRIAL_MAX_RUNNERS];
        for (runner_kind kind = RUNNER_LIBRARY; kind <= RUNNER_REFITTING; kind++) {
            fit_search search = {scene, kind, .hz = rates[i]};
            if (!run_search(&search, error))
                return false;
            fit[kind] = search.fit;
        }
        const bool refit = fit[RUNNER_REFITTING] > fit[RUNNER_REBUILDING];
        printf("| %u Hz | %.0f | %u | %u |\n", rates[i], 1e5 / rates[i], fit[RUNNER_LIBRARY],
               fit[refit ? RUNNER_REFITTING : RUNNER_REBUILDING]);
        (void)fflush(stdout);
    }
    return true;
}
