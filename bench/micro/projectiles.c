/* 5,000 projectiles in flight through a crowd, against one rsv_cast of the same 5,000 sweeps. Those
 * that end are replaced, and their launches, hits and bounces all count on the projectiles' side.
 * The counters are CPU time for one tick, taken in turns. */
#include <stdlib.h>
#include <time.h>

#include <raysalvo/raysalvo.h>

#include "bench/micro/fixture.h"
#include "bench/micro/suites.h"
#include "core/sim/common/array.h"

enum { COUNT = 5000, HZ = 60, WARM_UP = 2 * HZ };
enum { PHASE_SWEEPS, PHASE_PROJECTILES, PHASE_COUNT };

static const struct {
    const char *name;
    float speed, radius;
    uint32_t switches;
} KINDS[] = {{"combat/bullets:5000", 300, 0, 0},
             {"combat/arrows:5000", 40, 0, 0},
             {"combat/rockets:5000", 40, 0.1f, 0},
             {"combat/grenades:5000", 15, 0.05f, RSV_WEAPON_BOUNCES}};

typedef struct barrage {
    bench_simulation simulation;
    clock_t spent[PHASE_COUNT];
    rsv_weapon weapon;
    rsv_combat *combat;
    rsv_combat_state *state;
    sim_random random;
    uint32_t launch_count;
    rsv_shot launches[COUNT];
    rsv_shot_source sources[COUNT];
    rsv_shot_result launched[COUNT];
    rsv_projectile_info flying[COUNT];
    rsv_ray rays[COUNT];
    rsv_result results[COUNT];
    rsv_hit hits[COUNT];
    rsv_combat_event events[COUNT];
} barrage;

static rsv_status create(barrage *self, uint32_t kind, rsv_error *error)
{
    rsv_weapon *weapon = &self->weapon;
    weapon->size = sizeof *weapon;
    rsv_status status = rsv_weapon_preset(weapon, NULL, RSV_EXPLOSIVE_GRENADE, 1, error);
    weapon->blast = RSV_BLAST_NONE;
    weapon->speed = KINDS[kind].speed;
    weapon->radius = KINDS[kind].radius;
    weapon->switches = KINDS[kind].switches;
    rsv_combat_desc desc = {.size = sizeof desc,
                            .weapons = weapon,
                            .weapon_count = 1,
                            .up = {0, 1, 0},
                            .max_projectiles = COUNT,
                            .max_shots = COUNT};
    if (status || (status = rsv_combat_create(&desc, &self->combat, error)))
        return status;
    self->state = calloc(1, rsv_combat_state_size(self->combat));
    return RSV_OK;
}

/* From a muzzle of the crowd's, and lobbed, so that most fly for a while. */
static rsv_projectile_info draw_launch(barrage *self, uint32_t index)
{
    const sim_crowd *crowd = &self->simulation.crowd;
    const rsv_shot *shot =
        &crowd->shots[sim_random_below(&self->random, crowd->desc.shots_per_tick)];
    rsv_vec3 direction = rsv_vec3_unit(shot->aim);
    direction.y += sim_random_between(&self->random, 0.1f, 0.6f);
    direction = rsv_vec3_unit(direction);
    self->launches[index] = *shot;
    self->launched[index] = (rsv_shot_result){.origin = shot->muzzle, .direction = direction};
    self->sources[index].held = sim_random_between(&self->random, 0, 2.5f);
    return (rsv_projectile_info){.position = shot->muzzle,
                                 .velocity = rsv_vec3_scale(direction, self->weapon.speed)};
}

static bool prepare_tick(barrage *self, sim_error *error)
{
    sim_crowd_advance(&self->simulation.crowd);
    if (!bench_simulation_pose(&self->simulation, error) ||
        !bench_simulation_commit(&self->simulation, error))
        return false;
    uint32_t count = 0;
    rsv_error failure;
    if (rsv_combat_list_projectiles(self->combat, self->state, self->flying, sizeof *self->flying,
                                    COUNT, &count, &failure))
        return SIM_FAIL(error, "%s", failure.message);
    self->launch_count = COUNT - count;
    for (uint32_t i = 0; i < COUNT; i++) {
        rsv_projectile_info one = i < count ? self->flying[i] : draw_launch(self, i - count);
        one.velocity.y -= 0.5f * self->weapon.gravity / HZ;
        self->rays[i] = (rsv_ray){.origin = one.position,
                                  .reach = rsv_vec3_length(one.velocity) / HZ,
                                  .direction = one.velocity,
                                  .radius = self->weapon.radius,
                                  .time = {self->simulation.crowd.tick, 0}};
    }
    return true;
}

static rsv_status run_phase(barrage *self, uint32_t phase, rsv_error *error)
{
    const rsv_world *world = self->simulation.stage.world;
    rsv_scratch *scratch = self->simulation.stage.engine.scratches[0];
    rsv_cast_batch sweeps = {RSV_CAST_BATCH_SIZES, .count = COUNT, .rays = self->rays,
                             .results = self->results, .hits = self->hits};
    if (phase == PHASE_SWEEPS)
        return rsv_cast(world, scratch, &sweeps, error);
    rsv_shot_batch shots = {RSV_SHOT_BATCH_SIZES, .count = self->launch_count,
                            .shots = self->launches, .results = self->launched, .hits = self->hits};
    rsv_combat_report report = {.size = sizeof report};
    rsv_resolve_batch batch = {RSV_RESOLVE_BATCH_SIZES,  .shots = &shots,
                               .sources = self->sources, .events = self->events,
                               .max_events = COUNT,      .report = &report};
    return rsv_combat_resolve(self->combat, self->state, world, scratch, &batch, error);
}

/* Whichever goes second finds the caches warm, so they take turns at it. */
static bool play_tick(barrage *self, sim_error *error)
{
    if (!prepare_tick(self, error))
        return false;
    for (uint32_t i = 0; i < PHASE_COUNT; i++) {
        uint32_t phase = (self->simulation.crowd.tick + i) % PHASE_COUNT;
        rsv_error failure;
        clock_t start = clock();
        if (run_phase(self, phase, &failure))
            return SIM_FAIL(error, "%s", failure.message);
        self->spent[phase] += clock() - start;
    }
    return true;
}

static bool play(bench_state *state, barrage *self, sim_error *error)
{
    bool ok = true;
    for (uint32_t tick = 0; ok && tick < WARM_UP; tick++)
        ok = play_tick(self, error);
    self->spent[PHASE_SWEEPS] = self->spent[PHASE_PROJECTILES] = 0;
    uint32_t ticks = 0;
    for (; ok && bench_keep_running(state); ticks++)
        ok = play_tick(self, error);
    if (!ok)
        return false;
    double to_microseconds = 1e6 / CLOCKS_PER_SEC / ticks;
    double sweeps = (double)self->spent[PHASE_SWEEPS] * to_microseconds;
    double projectiles = (double)self->spent[PHASE_PROJECTILES] * to_microseconds;
    bench_set_counter(state, "launches", self->launch_count);
    bench_set_counter(state, "sweeps_us", sweeps);
    bench_set_counter(state, "projectiles_us", projectiles);
    bench_set_counter(state, "ratio", projectiles / sweeps);
    return true;
}

static void fly(bench_state *state, const void *argument)
{
    const fixture_variant *variant = argument;
    barrage *self = calloc(1, sizeof *self);
    if (!self)
        bench_fail(state, "out of memory");
    if (self && fixture_open_simulation(state, variant, &self->simulation)) {
        rsv_error failure;
        sim_error error;
        if (create(self, variant->kind, &failure))
            bench_fail(state, failure.message);
        else if (!play(state, self, &error))
            bench_fail(state, error.message);
        free(self->state);
        rsv_combat_destroy(self->combat);
        bench_simulation_close(&self->simulation);
    }
    free(self);
}

void register_projectile_benchmarks(void)
{
    for (uint32_t kind = 0; kind < SIM_COUNT_OF(KINDS); kind++)
        fixture_register(KINDS[kind].name, fly,
                         (fixture_variant){.players = 1000, .shots = 1000, .kind = kind}, 0);
}
