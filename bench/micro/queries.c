/* Each kind of query, in batches of 1,024 that are made from the workload's shots and taken in
 * turn. The hash is of the first batch's answers. */
#include <stdio.h>
#include <stdlib.h>

#include "bench/micro/fixture.h"
#include "bench/micro/suites.h"
#include "core/sim/common/array.h"
#include "core/sim/common/hash.h"

enum { BATCH = 1024, MAX_HITS = 8, PELLETS = 8, CROWD = 1000, MATERIALS = 64 };

typedef enum query_form { FORM_CAST, FORM_OVERLAP, FORM_SIGHT, FORM_SHOT } query_form;

/* Lengths are in metres. */
typedef struct query_kind {
    const char *name;
    query_form form;
    rsv_cast_mode mode;
    enum { FROM_CAMERA, FROM_HAND, FROM_MUZZLE } start;
    float reach, radius;
    uint32_t pellets; /* how many shots in a row are one blast */
    bool singly;      /* each record is a batch of its own */
    bool penetrates;
} query_kind;

static const query_kind kinds[] = {
    {"ray/hand", FORM_CAST, .start = FROM_HAND, .reach = 0.7f},
    {"ray/weapon", FORM_CAST, .start = FROM_MUZZLE, .reach = 7},
    {"ray/camera", FORM_CAST, .reach = 500},
    {"ray/any", FORM_CAST, RSV_CAST_ANY, .reach = 500},
    {"ray/all", FORM_CAST, RSV_CAST_ALL, .reach = 500},
    {"sight", FORM_SIGHT, .start = FROM_MUZZLE, .reach = 30},
    {"sweep/grenade", FORM_CAST, .start = FROM_MUZZLE, .reach = 0.5f, .radius = 0.05f},
    {"sweep/bullet", FORM_CAST, .start = FROM_MUZZLE, .reach = 500, .radius = 0.05f},
    {"overlap", FORM_OVERLAP, .start = FROM_MUZZLE, .radius = 3},
    {"shot/unrelated", FORM_SHOT, .pellets = 1},
    {"shot/pellets", FORM_SHOT, .pellets = PELLETS},
    {"shot/penetrating", FORM_SHOT, .pellets = 1, .penetrates = true},
    {"single/ray", FORM_CAST, .reach = 500, .singly = true},
    {"single/shot", FORM_SHOT, .pellets = 1, .singly = true},
};

static const size_t record_sizes[] = {sizeof(rsv_ray), sizeof(rsv_sphere), sizeof(rsv_line),
                                      sizeof(rsv_shot)};

typedef struct query_run {
    const query_kind *kind;
    bench_simulation simulation;
    uint32_t batch_count;
    void *records;        /* of the kind's form */
    rsv_shot_rules rules; /* of penetrating shots */
    rsv_material_rule materials[MATERIALS];
    rsv_result results[BATCH];
    rsv_shot_result shot_results[BATCH];
    rsv_hit hits[BATCH * MAX_HITS];
} query_run;

static void make_record(query_run *run, uint32_t i)
{
    const query_kind *kind = run->kind;
    const sim_crowd *crowd = &run->simulation.crowd;
    const uint32_t pellet = kind->pellets ? i % kind->pellets : 0;
    const uint32_t row = i - pellet;
    const sim_file_shot shot = crowd->desc.shot_file->shots[row];
    const rsv_vec3 from = (rsv_vec3[]){shot.camera, shot.hand, shot.muzzle}[kind->start];
    const rsv_time time = {crowd->tick - 1 - row % crowd->longest_rewind, 0.4f};
    const rsv_body_id *shooter = crowd->desc.players ? &crowd->bodies[row % CROWD] : NULL;
    const rsv_filter filter = {.skip = shooter, .skip_count = shooter != NULL};

    switch (kind->form) {
    case FORM_CAST:
        ((rsv_ray *)run->records)[i] =
            (rsv_ray){from, kind->reach, shot.aim, kind->radius, time, filter};
        break;
    case FORM_OVERLAP:
        ((rsv_sphere *)run->records)[i] = (rsv_sphere){from, kind->radius, time, filter};
        break;
    case FORM_SIGHT:
        ((rsv_line *)run->records)[i] =
            (rsv_line){from, rsv_vec3_along(from, shot.aim, kind->reach), time, filter};
        break;
    case FORM_SHOT:
        ((rsv_shot *)run->records)[i] = (rsv_shot){shot.hand,
                                                   shot.muzzle,
                                                   shot.camera,
                                                   shot.aim,
                                                   time,
                                                   .shooter = shooter ? *shooter : (rsv_body_id){0},
                                                   .spread = 3 * RSV_DEGREE,
                                                   .pellet = pellet,
                                                   .seed = row};
        break;
    }
}

static uint32_t max_hits_of(const query_kind *kind)
{
    return kind->mode == RSV_CAST_ALL || kind->form == FORM_OVERLAP || kind->penetrates ? MAX_HITS
                                                                                        : 1;
}

/* Through two characters, and through any wall that is less than a metre thick. */
static rsv_status make_rules(query_run *run, rsv_error *error)
{
    run->rules = (rsv_shot_rules){RSV_SHOT_RULES_SIZES};
    const rsv_status status = rsv_shot_rules_preset(&run->rules, RSV_PRESET_THREE_TRACE, 1, error);
    for (uint32_t i = 0; i < MATERIALS; i++)
        run->materials[i] = (rsv_material_rule){.multiplier = 0.8f, .loss_per_unit = 1};
    run->rules.materials = run->materials;
    run->rules.material_count = MATERIALS;
    run->rules.pierce = 2;
    return status;
}

static rsv_status call(query_run *run, uint32_t record, uint32_t count, rsv_counters *counters,
                       rsv_error *error)
{
    const query_kind *kind = run->kind;
    const rsv_world *world = run->simulation.stage.world;
    rsv_scratch *scratch = run->simulation.stage.engine.scratches[0];
    const void *first = (char *)run->records + record_sizes[kind->form] * record;
    const uint32_t slot = record % BATCH;
    const uint32_t max_hits = max_hits_of(kind);
    rsv_result *results = &run->results[slot];
    rsv_hit *hits = &run->hits[slot * max_hits];
    switch (kind->form) {
    case FORM_CAST:
        return rsv_cast(world, scratch,
                        &(rsv_cast_batch){RSV_CAST_BATCH_SIZES, count, kind->mode, first, results,
                                          hits, max_hits, .counters = counters},
                        error);
    case FORM_OVERLAP:
        return rsv_overlap(world, scratch,
                           &(rsv_overlap_batch){RSV_OVERLAP_BATCH_SIZES, count, max_hits, first,
                                                results, hits, .counters = counters},
                           error);
    case FORM_SIGHT:
        return rsv_sight(
            world, scratch,
            &(rsv_sight_batch){RSV_SIGHT_BATCH_SIZES, count, first, results, .counters = counters},
            error);
    default:
        return rsv_shoot(world, scratch,
                         &(rsv_shot_batch){RSV_SHOT_BATCH_SIZES, count, first,
                                           &run->shot_results[slot], hits, max_hits,
                                           .rules = kind->penetrates ? &run->rules : NULL,
                                           .counters = counters},
                         error);
    }
}

static rsv_status ask(query_run *run, uint32_t batch, rsv_counters *counters, rsv_error *error)
{
    const uint32_t count = run->kind->singly ? 1 : BATCH;
    rsv_status status = RSV_OK;
    for (uint32_t i = 0; status == RSV_OK && i < BATCH; i += count)
        status = call(run, batch * BATCH + i, count, counters, error);
    return status;
}

/* The array of results that the kind does not use stays zero. */
static uint64_t hash_answers(const query_run *run)
{
    const bool lists_hits = run->kind->form != FORM_SIGHT && run->kind->mode != RSV_CAST_ANY;
    uint64_t hash = sim_hash_bytes(SIM_HASH_START, run->results, sizeof run->results);
    hash = sim_hash_bytes(hash, run->shot_results, sizeof run->shot_results);
    for (size_t i = 0; lists_hits && i < BATCH; i++) {
        const uint32_t count = run->results[i].hit_count + run->shot_results[i].hit_count;
        hash =
            sim_hash_bytes(hash, &run->hits[i * max_hits_of(run->kind)], count * sizeof(rsv_hit));
    }
    return hash;
}

static void time_queries(bench_state *state, query_run *run)
{
    rsv_counters counters = {.size = sizeof counters};
    rsv_error error;
    rsv_status status = make_rules(run, &error);
    if (status == RSV_OK)
        status = ask(run, 0, &counters, &error);
    const uint64_t hash = hash_answers(run);
    for (uint32_t batch = 1; status == RSV_OK && bench_keep_running(state); batch++)
        status = ask(run, batch % run->batch_count, NULL, &error);
    if (status != RSV_OK) {
        bench_fail(state, error.message);
        return;
    }
    bench_set_items(state, BATCH);
    bench_set_counter(state, "nodes", (double)counters.nodes / BATCH);
    bench_set_counter(state, "rays", (double)counters.rays / BATCH);
    bench_set_hash(state, hash);
}

static void queries(bench_state *state, const void *argument)
{
    const fixture_variant *variant = argument;
    query_run *run = calloc(1, sizeof *run);
    if (!run) {
        bench_fail(state, "out of memory");
        return;
    }
    run->kind = &kinds[variant->kind];
    if (fixture_open_simulation(state, variant, &run->simulation)) {
        const uint32_t count = run->simulation.crowd.desc.shot_file->count;
        run->batch_count = count / BATCH;
        run->records = sim_array_create(count, record_sizes[run->kind->form]);
        for (uint32_t i = 0; run->records && i < count; i++)
            make_record(run, i);
        if (run->records)
            time_queries(state, run);
        else
            bench_fail(state, "out of memory");
        bench_simulation_close(&run->simulation);
    }
    free(run->records);
    free(run);
}

void register_query_benchmarks(void)
{
    static const fixture_variant scenes[] = {
        {FIXTURE_ARENA, .players = 0},
        {FIXTURE_ARENA, .players = CROWD},
        {FIXTURE_OPEN_WORLD, .players = 0},
    };
    for (uint32_t kind = 0; kind < SIM_COUNT_OF(kinds); kind++) {
        /* Embree offers no sweeps or overlaps, so they never reach it. */
        const uint32_t each =
            FIXTURE_EACH_ISA | (kinds[kind].radius > 0 ? 0 : FIXTURE_EACH_BACKEND);
        for (size_t scene = 0; scene < SIM_COUNT_OF(scenes); scene++) {
            fixture_variant variant = scenes[scene];
            variant.kind = kind;
            char name[64];
            (void)snprintf(name, sizeof name, "%s/players:%u", kinds[kind].name, variant.players);
            fixture_register(name, queries, variant, each);
        }
    }
}
