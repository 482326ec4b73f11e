#include "core/sim/match/match.h"

#include <stdlib.h>

#include "core/sim/common/array.h"
#include "core/sim/match/demand.h"
#include "core/sim/match/fighter.h"

static uint32_t max_clouds(uint32_t players)
{
    uint32_t clouds = 16 + players / 16;
    return clouds < RSV_MAX_CLOUDS ? clouds : RSV_MAX_CLOUDS;
}

rsv_world_desc sim_match_world_desc(uint32_t players, uint32_t hz)
{
    /* Smoke that has been removed keeps its place until it leaves the history. */
    uint32_t characters = players + 2 * max_clouds(players);
    return (rsv_world_desc){.size = sizeof(rsv_world_desc),
                            .history = (uint32_t)ceilf(SIM_LONGEST_LAG * (float)hz) + 2,
                            .max_bodies = characters + 1,
                            .max_characters = characters,
                            .max_hitboxes = RSV_HUMANOID_BONE_COUNT,
                            .max_movers = 1};
}

static rsv_status create_rules(sim_match *match, rsv_error *error)
{
    uint32_t players = match->desc.players;
    rsv_combat_desc desc = {.size = sizeof desc,
                            .weapons = match->armory.weapons,
                            .weapon_count = SIM_WEAPON_COUNT,
                            .part_multipliers = match->armory.part_multipliers,
                            .part_count = RSV_HUMANOID_PART_COUNT,
                            .up = {0, 1, 0},
                            .ticks_per_second = (float)match->desc.hz,
                            .max_players = players,
                            .slot_count = SIM_SLOT_COUNT,
                            .max_projectiles = 64 + players,
                            .max_clouds = max_clouds(players),
                            .max_shots = match->max_shots};
    rsv_status status = sim_armory_stock(&match->armory, error);
    if (!status)
        status = rsv_combat_create(&desc, &match->combat, error);
    return status ? status : rsv_rig_create(NULL, &match->rig, error);
}

static bool create_arrays(sim_match *match)
{
    size_t players = match->desc.players, shots = match->max_shots;
#define CREATE(array, count) (match->array = sim_array_create(count, sizeof *match->array))
    return CREATE(fighters, players) && CREATE(score.players, players) &&
           CREATE(rig_states, players * rsv_rig_state_size(match->rig)) &&
           CREATE(rig_inputs, players) && CREATE(rig_results, players) && CREATE(bodies, players) &&
           CREATE(roots, players) && CREATE(bones, players * RSV_HUMANOID_BONE_COUNT) &&
           CREATE(pose_flags, players) && CREATE(cameras, shots) && CREATE(camera_results, shots) &&
           CREATE(inputs, players) && CREATE(outputs, players) && CREATE(aims, players) &&
           CREATE(shots, shots) && CREATE(sources, shots) && CREATE(results, shots) &&
           CREATE(hits, shots * SIM_MATCH_MAX_HITS) && CREATE(events, match->max_events) &&
           (match->state = calloc(1, rsv_combat_state_size(match->combat)));
#undef CREATE
}

static rsv_status add_players(sim_match *match, rsv_error *error)
{
    rsv_hitbox hitboxes[RSV_HUMANOID_BONE_COUNT];
    rsv_status status = rsv_humanoid_hitboxes(NULL, hitboxes, sizeof *hitboxes, error);
    for (uint32_t player = 0; player < match->desc.players && !status; player++) {
        rsv_body_desc body = {RSV_BODY_DESC_SIZES,
                              .hitboxes = hitboxes,
                              .hitbox_count = RSV_HUMANOID_BONE_COUNT,
                              .root.position = match->bots.bots[player].position,
                              .team = 1 + player % SIM_TEAMS,
                              .user = player};
        status = rsv_body_add(match->desc.world, &body, &match->bodies[player], error);
        match->aims[player].shooter = match->bodies[player];
        if (!status)
            status = sim_fighter_spawn(match, player, error);
    }
    return status;
}

static bool set_up(sim_match *match, sim_error *error)
{
    const sim_match_desc *desc = &match->desc;
    sim_bots_desc bots = {.level = desc->level,
                          .mesh = desc->mesh,
                          .count = desc->players,
                          .teams = SIM_TEAMS,
                          .seed = desc->seed,
                          .immortal = true};
    rsv_error failure;
    if (create_rules(match, &failure))
        return SIM_FAIL(error, "cannot set the match up: %s", failure.message);
    if (!create_arrays(match) || (desc->poses_on_demand && !sim_demand_create(match)))
        return SIM_FAIL_MEMORY(error);
    sim_score_clear(&match->score, desc->players);
    if (!sim_bots_create(&match->bots, &bots, error))
        return false;
    if (add_players(match, &failure))
        return SIM_FAIL(error, "cannot add the players: %s", failure.message);
    return sim_match_run_phase(match, SIM_MATCH_RIG, error) &&
           sim_match_run_phase(match, SIM_MATCH_POSE, error) &&
           sim_match_run_phase(match, SIM_MATCH_COMMIT, error);
}

bool sim_match_create(sim_match *match, const sim_match_desc *desc, sim_error *error)
{
    /* Several times what a tick of 30 Hz needs, and more for a slower one. */
    uint32_t shots = 256 + desc->players * (1 + 30 / desc->hz);
    *match = (sim_match){.desc = *desc,
                         .random = {~desc->seed},
                         .max_shots = shots,
                         .max_events = 4 * shots,
                         .fired.size = sizeof match->fired,
                         .resolved.size = sizeof match->resolved};
    if (set_up(match, error))
        return true;
    sim_match_free(match);
    return false;
}

void sim_match_free(sim_match *match)
{
    void *arrays[] = {
        match->fighters,    match->score.players, match->rig_states,     match->rig_inputs,
        match->rig_results, match->bodies,        match->roots,          match->bones,
        match->pose_flags,  match->cameras,       match->camera_results, match->inputs,
        match->outputs,     match->aims,          match->shots,          match->sources,
        match->results,     match->hits,          match->events,         match->state};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    sim_demand_free(&match->demand);
    sim_bots_free(&match->bots);
    rsv_combat_destroy(match->combat);
    rsv_rig_destroy(match->rig);
    *match = (sim_match){0};
}
