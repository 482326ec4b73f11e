/* Queries among 100,000 props at rest on terrain, each rotated and scaled, in batches that are
 * taken in turn. The hash is of the first batch's answers. */
#include <stdio.h>
#include <stdlib.h>

#include "bench/micro/shim.h"
#include "bench/micro/suites.h"
#include "core/sim/common/array.h"
#include "core/sim/common/hash.h"
#include "core/sim/common/isa.h"
#include "core/sim/stress/props.h"
#include "core/sim/stress/volley.h"

enum {
    PROPS = 100000,
    TERRAIN_CELLS = 256,
    BATCH = SIM_VOLLEY_MAX_SHOTS,
    BATCHES = 128,
    MAX_HITS = 8
};

typedef struct instance_kind {
    const char *name;
    bool shoots;
    rsv_cast_mode mode;
    float radius;
} instance_kind;

static const instance_kind kinds[] = {
    {"ray", .mode = RSV_CAST_CLOSEST}, {"any", .mode = RSV_CAST_ANY}, {"all", .mode = RSV_CAST_ALL},
    {"sweep", .radius = 0.05f},        {"shot", .shoots = true},
};

typedef struct instance_variant {
    const instance_kind *kind;
    rsv_isa isa;
} instance_variant;

typedef struct instance_batch {
    sim_volley volley;
    rsv_ray rays[BATCH];
} instance_batch;

typedef struct instance_run {
    const instance_kind *kind;
    sim_props field;
    instance_batch batches[BATCHES];
    rsv_result results[BATCH];
    rsv_hit hits[BATCH * MAX_HITS];
} instance_run;

static void open_run(instance_run *run, const instance_variant *variant)
{
    sim_props *field = &run->field;
    run->kind = variant->kind;
    sim_props_open(field, (sim_props_desc){PROPS, .spare = 1, .isa = variant->isa});
    sim_scene_add_terrain(&field->scene, field->side, TERRAIN_CELLS);
    sim_props_load(field);
    for (instance_batch *batch = run->batches; batch < run->batches + BATCHES; batch++) {
        batch->volley.count = BATCH;
        for (uint32_t i = 0; i < BATCH; i++) {
            batch->volley.shots[i] = sim_shot_draw(&field->scene, sim_props_draw_spot(field));
            batch->rays[i] = sim_props_draw_ray(field, 100, run->kind->radius);
        }
    }
}

static void ask(instance_run *run, instance_batch *batch)
{
    const rsv_cast_mode mode = run->kind->mode;
    if (run->kind->shoots)
        sim_volley_fire(&batch->volley, &run->field.scene, NULL);
    else
        sim_scene_cast(&run->field.scene,
                       (rsv_cast_batch){RSV_CAST_BATCH_SIZES, BATCH, mode, batch->rays,
                                        run->results, run->hits,
                                        .max_hits = mode == RSV_CAST_ALL ? MAX_HITS : 1});
}

/* The answers that the kind does not use stay zero. */
static uint64_t hash_answers(const instance_run *run)
{
    const sim_volley *volley = &run->batches[0].volley;
    const rsv_cast_mode mode = run->kind->mode;
    uint64_t hash = sim_hash_bytes(SIM_HASH_START, run->results, sizeof run->results);
    hash = sim_hash_bytes(hash, volley->results, sizeof volley->results);
    for (size_t i = 0; mode != RSV_CAST_ANY && i < BATCH; i++) {
        const rsv_hit *hits = &run->hits[mode == RSV_CAST_ALL ? i * MAX_HITS : i];
        hash = sim_hash_bytes(hash, hits, run->results[i].hit_count * sizeof *hits);
        hash = sim_hash_bytes(hash, &volley->hits[i], volley->results[i].hit_count * sizeof *hits);
    }
    return hash;
}

static void among_props(bench_state *state, const void *variant)
{
    instance_run *run = calloc(1, sizeof *run);
    if (!run) {
        bench_fail(state, "out of memory");
        return;
    }
    open_run(run, variant);
    sim_scene *scene = &run->field.scene;
    rsv_counters counters = {.size = sizeof counters};
    scene->counters = &counters;
    ask(run, &run->batches[0]);
    scene->counters = NULL;
    const uint64_t hash = hash_answers(run);
    for (uint32_t batch = 1; !scene->failed && bench_keep_running(state); batch++)
        ask(run, &run->batches[batch % BATCHES]);

    sim_error error;
    if (sim_props_close(&run->field, &error)) {
        bench_set_items(state, BATCH);
        bench_set_counter(state, "nodes", (double)counters.nodes / BATCH);
        bench_set_hash(state, hash);
    } else {
        bench_fail(state, error.message);
    }
    free(run);
}

void register_instance_benchmarks(void)
{
    for (size_t kind = 0; kind < SIM_COUNT_OF(kinds); kind++) {
        for (rsv_isa isa = RSV_ISA_SCALAR; isa; isa = sim_isa_next(isa)) {
            const instance_variant variant = {&kinds[kind], isa};
            char name[64];
            (void)snprintf(name, sizeof name, "instances/%s/props:%d/%s", kinds[kind].name, PROPS,
                           rsv_isa_name(isa));
            bench_register(name, among_props, &variant, sizeof variant);
        }
    }
}
