#include "bench/worst/wear.h"

#include "bench/worst/changes.h"
#include "core/sim/common/hash.h"
#include "core/sim/stress/volley.h"

enum { BATCHES_AN_HOUR = 60 * 60 * 60 / WORST_TICKS_A_BATCH, TICKS = 100, WARM_UP = 2 };

typedef struct wear_side {
    sim_props field;
    uint64_t hash; /* of the hits' distances, since the ids differ between the sides */
} wear_side;

static bool fire_volleys(worst_run *run, sim_error *error)
{
    (void)error; /* the field keeps its failure until it is closed */
    wear_side *side = run->context;
    sim_scene *scene = &side->field.scene;
    sim_volley volley = {.count = SIM_VOLLEY_MAX_SHOTS};
    scene->random = (sim_random){0};
    while (run->played < run->ticks) {
        for (uint32_t i = 0; i < volley.count; i++)
            volley.shots[i] = sim_shot_draw(scene, sim_props_draw_spot(&side->field));
        worst_tick_begin(run);
        sim_volley_fire(&volley, scene, NULL);
        worst_tick_end(run);
        for (uint32_t i = 0; i < volley.count; i++)
            if (volley.results[i].hit_count > 0)
                side->hash = sim_hash_bytes(side->hash, &volley.hits[i].distance, sizeof(float));
    }
    return true;
}

static bool measure_side(wear_side *side, sim_spread *spread, sim_error *error)
{
    const bool measured =
        worst_measure((worst_workload){fire_volleys, 0, TICKS, WARM_UP, side}, spread, error);
    return sim_props_close(&side->field, error) && measured;
}

bool worst_measure_wear(uint32_t kind, sim_spread *worn, sim_spread *fresh, sim_error *error)
{
    sim_props_desc desc = worst_streamed_world(kind);
    desc.spare = (SIM_SCENE_HISTORY + 1) * WORST_BATCH;
    wear_side streamed = {.hash = SIM_HASH_START};
    sim_props_open(&streamed.field, desc);
    sim_props_load(&streamed.field);
    sim_props_stream(&streamed.field, WORST_BATCH, BATCHES_AN_HOUR);
    /* With its idle ticks, the hour would end with no removed prop in the history. */
    for (uint32_t tick = 1; tick < WORST_TICKS_A_BATCH; tick++)
        sim_scene_commit(&streamed.field.scene);

    wear_side loaded = {.hash = SIM_HASH_START};
    sim_props_open_copy(&loaded.field, &streamed.field);
    sim_props_load(&loaded.field);
    const bool measured = measure_side(&streamed, worn, error);
    return measure_side(&loaded, fresh, error) && measured &&
           (streamed.hash == loaded.hash || SIM_FAIL(error, "the two worlds gave different hits"));
}
