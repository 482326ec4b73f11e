#include "core/sim/match/demand.h"

#include <stdlib.h>
#include <string.h>

#include "core/sim/common/array.h"

enum { WAVE = 32 };

/* Holds the humanoid with its arm out in any direction. */
static const rsv_bounds HUMANOID_BOUNDS = {{-0.95f, -0.15f, -0.95f}, {0.95f, 2.4f, 0.95f}};

bool sim_demand_create(sim_match *match)
{
    sim_demand *demand = &match->demand;
    rsv_world_info info = {.size = sizeof info};
    (void)rsv_world_get_info(match->desc.world, &info, NULL);
    demand->history = info.history;
    const size_t players = match->desc.players, kept = players * info.history;
    const size_t state_size = rsv_rig_state_size(match->rig);
    demand->bounds = sim_array_create(players, sizeof *demand->bounds);
    demand->inputs = sim_array_create(kept, sizeof *demand->inputs);
    demand->states = sim_array_create(kept, state_size);
    demand->wave_states = sim_array_create(WAVE, state_size);
    demand->combat_before = malloc(rsv_combat_state_size(match->combat));
    for (size_t player = 0; demand->bounds && player < players; player++)
        demand->bounds[player] = HUMANOID_BOUNDS;
    return demand->bounds && demand->inputs && demand->states && demand->wave_states &&
           demand->combat_before;
}

void sim_demand_free(sim_demand *demand)
{
    free(demand->bounds);
    free(demand->inputs);
    free(demand->states);
    free(demand->wave_states);
    free(demand->combat_before);
}

static size_t first_of_tick(const sim_match *match, uint32_t tick)
{
    return (size_t)(tick % match->demand.history) * match->desc.players;
}

void sim_demand_keep_rigs(sim_match *match)
{
    const size_t first = first_of_tick(match, match->tick), players = match->desc.players;
    const size_t state_size = rsv_rig_state_size(match->rig);
    memcpy(match->demand.inputs + first, match->rig_inputs, players * sizeof *match->rig_inputs);
    memcpy(match->demand.states + first * state_size, match->rig_states, players * state_size);
}

static rsv_status give_wave(sim_match *match, const rsv_body_id *bodies, const uint32_t *ticks,
                            uint32_t count, rsv_error *error)
{
    const sim_demand *demand = &match->demand;
    const size_t state_size = rsv_rig_state_size(match->rig);
    rsv_rig_input inputs[WAVE];
    for (uint32_t i = 0; i < count; i++) {
        rsv_body_info info = {.size = sizeof info};
        (void)rsv_body_get_info(match->desc.world, bodies[i], &info, NULL);
        const size_t kept = first_of_tick(match, ticks[i]) + (size_t)info.user;
        inputs[i] = demand->inputs[kept];
        memcpy(demand->wave_states + i * state_size, demand->states + kept * state_size,
               state_size);
    }
    rsv_rig_result results[WAVE];
    rsv_transform roots[WAVE], bones[WAVE * RSV_HUMANOID_BONE_COUNT];
    const rsv_rig_batch rigs = {RSV_RIG_BATCH_SIZES,
                                .count = count,
                                .seconds = 1.0f / (float)match->desc.hz,
                                .inputs = inputs,
                                .states = demand->wave_states,
                                .results = results,
                                .roots = roots,
                                .bones = bones};
    const rsv_pose_batch poses = {.size = sizeof poses,
                                  .count = count,
                                  .bodies = bodies,
                                  .bones = bones,
                                  .bone_count = RSV_HUMANOID_BONE_COUNT};
    const rsv_status status = rsv_rig_step(match->rig, &rigs, error);
    return status ? status : rsv_world_give_bones(match->desc.world, &poses, ticks, error);
}

rsv_status sim_demand_give_bones(sim_match *match, uint32_t *count, rsv_error *error)
{
    rsv_body_id bodies[WAVE];
    uint32_t ticks[WAVE];
    for (*count = 0;;) {
        const uint32_t taken = rsv_scratch_take_missing(match->desc.scratch, bodies, ticks, WAVE);
        const rsv_status status = taken ? give_wave(match, bodies, ticks, taken, error) : RSV_OK;
        if (status || taken == 0)
            return status;
        *count += taken;
        match->score.poses_asked += taken;
    }
}
