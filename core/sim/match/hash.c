#include "core/sim/match/hash.h"

#include "core/sim/match/match.h"

static bool create_world(sim_match_desc *desc, rsv_isa isa, rsv_mesh **mesh, sim_error *error)
{
    rsv_mesh_desc triangles = sim_level_mesh_desc(desc->level);
    rsv_world_desc world = sim_match_world_desc(desc->players, desc->hz);
    world.isa = isa;
    rsv_error failure;
    if (rsv_mesh_create(&triangles, mesh, &failure) ||
        rsv_scratch_create(NULL, &desc->scratch, &failure) ||
        rsv_world_create(&world, &desc->world, &failure) ||
        rsv_body_add(desc->world, &(rsv_body_desc){RSV_BODY_DESC_SIZES, .mesh = *mesh}, NULL,
                     &failure))
        return SIM_FAIL(error, "cannot create the world: %s", failure.message);
    desc->mesh = *mesh;
    return true;
}

static bool play(sim_match *match, uint32_t ticks, sim_error *error)
{
    for (uint32_t tick = 0; tick < ticks; tick++)
        for (int phase = 0; phase < SIM_MATCH_PHASE_COUNT; phase++)
            if (!sim_match_run_phase(match, (sim_match_phase)phase, error))
                return false;
    return true;
}

bool sim_match_hash(const sim_level *level, rsv_isa isa, uint32_t players, uint32_t ticks,
                    uint64_t *hash, sim_error *error)
{
    sim_match_desc desc = {.level = level, .players = players, .hz = 60};
    sim_match match = {0};
    rsv_mesh *mesh = NULL;
    bool ok = create_world(&desc, isa, &mesh, error) && sim_match_create(&match, &desc, error) &&
              play(&match, ticks, error);
    *hash = match.score.tally.hash;
    sim_match_free(&match);
    rsv_world_destroy(desc.world);
    rsv_scratch_destroy(desc.scratch);
    rsv_mesh_destroy(mesh);
    return ok;
}
