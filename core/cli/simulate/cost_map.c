#include "core/cli/simulate/cost_map.h"

#include <stdlib.h>

#include "core/sim/common/array.h"
#include "core/sim/common/json.h"

enum { MOST_SAMPLES = 1 << 16, PIXELS = 512, CELLS = 48, SHADES = 64 };

/* The square that the map shows. */
typedef struct view {
    float x, z, side; /* of its lowest corner */
    float low, high;  /* the heights of the darkest and the lightest shade */
} view;

static bool measure(const sim_stage *stage, rsv_shot_batch one, cli_shot_cost *cost,
                    sim_error *error)
{
    rsv_counters counters = {.size = sizeof counters};
    one.count = 1;
    one.counters = &counters;
    if (!sim_stage_shoot(stage, &one, error))
        return false;
    *cost =
        (cli_shot_cost){one.shots->hand, (float)counters.nodes +
                                             (float)(counters.triangles + counters.hitboxes) / 8};
    return true;
}

bool cli_cost_map_sample(cli_cost_map *map, const sim_stage *stage, const rsv_shot_batch *batch,
                         double progress, sim_error *error)
{
    size_t due = (size_t)(progress * MOST_SAMPLES);
    cli_shot_cost *samples = sim_array_reserve(map->samples, &map->capacity, due, sizeof *samples);
    if (!samples)
        return SIM_FAIL_MEMORY(error);
    map->samples = samples;
    for (uint32_t shot = 0; shot < batch->count; shot++) {
        if (sim_random_below(&map->random, batch->count - shot) >= due - map->count ||
            batch->results[shot].status != RSV_OK)
            continue;
        if (!measure(stage, sim_batch_from(batch, shot), &samples[map->count++], error))
            return false;
    }
    return true;
}

/* Frames the shooters rather than the level, whose sky or backdrop may be far larger. */
static view frame(const cli_cost_map *map, const rsv_mesh_info *level)
{
    rsv_vec3 lower = map->count ? map->samples[0].hand : level->lower;
    rsv_vec3 upper = map->count ? lower : level->upper;
    for (size_t i = 0; i < map->count; i++) {
        rsv_vec3 at = map->samples[i].hand;
        lower = rsv_vec3_make(fminf(lower.x, at.x), fminf(lower.y, at.y), fminf(lower.z, at.z));
        upper = rsv_vec3_make(fmaxf(upper.x, at.x), fmaxf(upper.y, at.y), fmaxf(upper.z, at.z));
    }
    float side = 1.06f * fmaxf(upper.x - lower.x, upper.z - lower.z) + 6;
    return (view){(lower.x + upper.x - side) / 2, (lower.z + upper.z - side) / 2, side, lower.y - 3,
                  upper.y + 2};
}

/* Looks down from just above the highest shooter, and through the backs of ceilings. */
static bool find_ground(const sim_stage *stage, rsv_vec3 from, float *height)
{
    enum { MOST_HITS = 8 };
    rsv_ray ray = {.origin = from,
                   .reach = INFINITY,
                   .direction = {0, -1, 0},
                   .time = rsv_world_now(stage->world),
                   .filter.ignore_kinds = RSV_KIND_CHARACTER};
    rsv_result result;
    rsv_hit hits[MOST_HITS];
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = 1,   .mode = RSV_CAST_ALL, .rays = &ray,
                            .results = &result,   .hits = hits, .max_hits = MOST_HITS};
    if (rsv_cast(stage->world, stage->engine.scratches[0], &batch, NULL) != RSV_OK ||
        result.hit_count == 0)
        return false;
    uint32_t first = 0;
    while (first + 1 < result.hit_count && hits[first].flags & RSV_HIT_BACK_FACE)
        first++;
    /* A back face with no front above it is the foot of a wall that the ray started in. */
    *height = hits[first].flags & RSV_HIT_BACK_FACE ? from.y : hits[first].point.y;
    return true;
}

/* Row by row, a character for each pixel: a space for none, or "?" plus its height's shade. */
static json_t *ground_json(const sim_stage *stage, view area)
{
    char *shades = sim_array_create(PIXELS, PIXELS);
    if (!shades)
        return NULL;
    for (int row = 0; row < PIXELS; row++) {
        for (int column = 0; column < PIXELS; column++) {
            rsv_vec3 from = {area.x + area.side * ((float)column + 0.5f) / PIXELS, area.high,
                             area.z + area.side * ((float)row + 0.5f) / PIXELS};
            float height = 0;
            bool is_ground = find_ground(stage, from, &height);
            float shade = fminf(fmaxf((height - area.low) / (area.high - area.low), 0), 1);
            shades[row * PIXELS + column] =
                (char)(is_ground ? '?' + (int)(shade * (SHADES - 1)) : ' ');
        }
    }
    json_t *ground = json_stringn(shades, (size_t)PIXELS * PIXELS);
    free(shades);
    return ground;
}

static int cell_along(float offset, float side)
{
    return (int)fminf(fmaxf(offset / side * CELLS, 0), CELLS - 1);
}

/* Each is [column, row, shots sampled, mean tests]. */
static json_t *cells_json(const cli_cost_map *map, view area)
{
    struct {
        double tests;
        int shots;
    } cells[CELLS * CELLS] = {{0, 0}};
    for (size_t i = 0; i < map->count; i++) {
        rsv_vec3 at = map->samples[i].hand;
        int cell =
            cell_along(at.z - area.z, area.side) * CELLS + cell_along(at.x - area.x, area.side);
        cells[cell].tests += map->samples[i].tests;
        cells[cell].shots++;
    }
    json_t *list = json_array();
    for (int cell = 0; cell < CELLS * CELLS; cell++)
        if (cells[cell].shots > 0)
            list = sim_json_append(list, json_pack("[iiif]", cell % CELLS, cell / CELLS,
                                                   cells[cell].shots,
                                                   round(cells[cell].tests / cells[cell].shots)));
    return list;
}

json_t *cli_cost_map_json(const cli_cost_map *map, const sim_stage *stage)
{
    view area = frame(map, &stage->mesh_info);
    return json_pack("{so so so si si so so}", "x", sim_json_float(area.x), "z",
                     sim_json_float(area.z), "side", sim_json_float(area.side), "pixels", PIXELS,
                     "columns", CELLS, "ground", ground_json(stage, area), "cells",
                     cells_json(map, area));
}

void cli_cost_map_free(cli_cost_map *map)
{
    free(map->samples);
    *map = (cli_cost_map){0};
}
