#include <string.h>

#include "core/sim/common/array.h"
#include "core/sim/scenario/reader.h"

#define FILTER_KEYS "ignore_layers, ignore_kinds, ignore_team, skip"
#define SHAPE_KEYS  "half_axis, half, rotation"
#define RAY_KEYS    "origin, direction, reach, radius, all, any, max_hits, " FILTER_KEYS

static const rsv_vec3 ZERO = {0.0f, 0.0f, 0.0f};

static rsv_vec3 read_point(const doc_node *node, const char *key)
{
    return node_vec3(node_need(node, key), ZERO);
}

static rsv_body_id read_body_name(const scenario_reader *reader, doc_node node)
{
    const sim_scenario_body *body = read_named_body(reader, node);
    return body ? body->id : (rsv_body_id){0};
}

static rsv_time read_time(const scenario_reader *reader, doc_node tick, doc_node fraction)
{
    rsv_time time = rsv_world_now(reader->scenario->world);
    time.tick = node_whole(tick, 0, UINT32_MAX, time.tick);
    time.fraction = node_float(fraction, 0.0f);
    /* Rounded to a float, a fraction just out of range would pass. */
    double exact = json_number_value(fraction.value);
    if (exact < 0.0 || exact > 1.0)
        node_reject(&fraction, "%.15g is not from 0 to 1", exact);
    return time;
}

static rsv_filter read_filter(const scenario_reader *reader, const doc_node *node,
                              sim_scenario_query *query)
{
    static const char *const KINDS[] = {"scenery", "character", "occluder", "veil"};
    static const uint32_t BITS[] = {RSV_KIND_SCENERY, RSV_KIND_CHARACTER, RSV_KIND_OCCLUDER,
                                    RSV_KIND_OCCLUDER};
    rsv_filter filter = {.ignore_layers = node_layers(node_get(node, "ignore_layers"))};
    filter.ignore_team = node_whole(node_get(node, "ignore_team"), 0, UINT32_MAX, 0);
    doc_node kinds = node_get(node, "ignore_kinds");
    for (uint32_t i = 0; i < node_length(&kinds); i++)
        filter.ignore_kinds |=
            BITS[node_choice(node_item(&kinds, i), KINDS, SIM_COUNT_OF(KINDS), 0)];

    doc_node skip = node_get(node, "skip");
    filter.skip_count = node_length(&skip);
    if (filter.skip_count > 0)
        query->skipped = node_allocate(&skip, filter.skip_count, sizeof *query->skipped);
    for (uint32_t i = 0; query->skipped && i < filter.skip_count; i++)
        query->skipped[i] = read_body_name(reader, node_item(&skip, i));
    filter.skip = query->skipped;
    return filter;
}

/* Returns the radius, which only a box can do without. */
static float read_query_shape(const doc_node *node, sim_scenario_query *query)
{
    doc_node half_axis = node_get(node, "half_axis");
    doc_node half = node_get(node, "half");
    doc_node rotation = node_get(node, "rotation");
    if (half_axis.value && half.value)
        node_fail(node, "has both \"half_axis\", for a capsule, and \"half\", for a box");
    if (rotation.value && !half.value)
        node_fail(&rotation, "only turns a box, and there is no \"half\"");
    query->has_shape = half_axis.value || half.value;
    query->shape.half_axis = node_vec3(half_axis, ZERO);
    query->shape.half = node_vec3(half, ZERO);
    query->shape.rotation = node_rotation(rotation);
    return node_float(half.value ? node_get(node, "radius") : node_need(node, "radius"), 0.0f);
}

static void read_ray(scenario_reader *reader, const doc_node *node, sim_scenario_query *query)
{
    bool is_sweep = query->kind == SIM_SCENARIO_SWEEP;
    node_is_object(node, is_sweep ? RAY_KEYS ", " SHAPE_KEYS ", skip_touching" : RAY_KEYS);
    rsv_ray *ray = &query->ray;
    ray->origin = read_point(node, "origin");
    ray->direction = read_point(node, "direction");
    ray->reach = node_float(node_get(node, "reach"), INFINITY);
    ray->radius =
        is_sweep ? read_query_shape(node, query) : node_float(node_get(node, "radius"), 0.0f);
    query->flags = node_bool(node_get(node, "skip_touching"), false) ? RSV_CAST_SKIP_TOUCHING : 0;
    ray->time = query->time;
    ray->filter = read_filter(reader, node, query);

    bool all = node_bool(node_get(node, "all"), false);
    bool any = node_bool(node_get(node, "any"), false);
    if (all && any)
        node_fail(node, "asks for both \"all\" and \"any\"");
    query->mode = any ? RSV_CAST_ANY : RSV_CAST_CLOSEST;
    if (all)
        query->mode = RSV_CAST_ALL;
}

static void read_overlap(scenario_reader *reader, const doc_node *node, sim_scenario_query *query)
{
    node_is_object(node, "center, radius, " SHAPE_KEYS ", contacts, max_hits, " FILTER_KEYS);
    query->sphere.center = read_point(node, "center");
    query->sphere.radius = read_query_shape(node, query);
    query->flags = node_bool(node_get(node, "contacts"), false) ? RSV_OVERLAP_CONTACTS : 0;
    query->sphere.time = query->time;
    query->sphere.filter = read_filter(reader, node, query);
}

static void read_sight(scenario_reader *reader, const doc_node *node, sim_scenario_query *query)
{
    node_is_object(node, "from, to, " FILTER_KEYS);
    query->line.from = read_point(node, "from");
    query->line.to = read_point(node, "to");
    query->line.time = query->time;
    query->line.filter = read_filter(reader, node, query);
}

static void read_visibility(scenario_reader *reader, const doc_node *node,
                            sim_scenario_query *query)
{
    node_is_object(node, "eye, target, eye_margin, target_margin, climb, boom, shoulder, fov_x, "
                         "fov_y, up, occluders, " FILTER_KEYS);
    rsv_visibility_query *pair = &query->visibility;
    *pair = (rsv_visibility_query){.time = query->time};
    pair->eye = read_point(node, "eye");
    pair->target = read_body_name(reader, node_need(node, "target"));
    pair->eye_margin = node_float(node_get(node, "eye_margin"), 0.0f);
    pair->target_margin = node_float(node_get(node, "target_margin"), 0.0f);
    pair->climb = node_float(node_get(node, "climb"), 0.0f);
    pair->boom = node_float(node_get(node, "boom"), 0.0f);
    pair->shoulder = node_float(node_get(node, "shoulder"), 0.0f);
    pair->fov_x = node_float(node_get(node, "fov_x"), 0.0f);
    pair->fov_y = node_float(node_get(node, "fov_y"), 0.0f);
    pair->up = node_vec3(node_get(node, "up"), ZERO);
    pair->flags = node_bool(node_get(node, "occluders"), false) ? RSV_VISIBILITY_OCCLUDERS : 0;
    pair->filter = read_filter(reader, node, query);
}

static void read_locate(scenario_reader *reader, const doc_node *node, sim_scenario_query *query)
{
    node_is_object(node, "body");
    query->located = read_body_name(reader, node_need(node, "body"));
}

static void read_shot(scenario_reader *reader, const doc_node *node, sim_scenario_query *query)
{
    node_is_object(node, "rules, pierce, shooter, carrier, cover, hand, muzzle, camera, aim, "
                         "shooter_tick, shooter_fraction, ignore_layers, spread, seed, pellet, "
                         "max_hits");
    rsv_shot *shot = &query->shot;
    *shot = (rsv_shot){.view_time = query->time};
    shot->hand = read_point(node, "hand");
    shot->muzzle = read_point(node, "muzzle");
    shot->camera = read_point(node, "camera");
    shot->aim = read_point(node, "aim");
    shot->shooter = read_body_name(reader, node_get(node, "shooter"));
    shot->carrier = read_body_name(reader, node_get(node, "carrier"));
    shot->cover = read_body_name(reader, node_get(node, "cover"));
    shot->ignore_layers = node_layers(node_get(node, "ignore_layers"));
    shot->spread = node_float(node_get(node, "spread"), 0.0f);
    shot->seed = node_wide(node_get(node, "seed"));
    shot->pellet = node_whole(node_get(node, "pellet"), 0, UINT32_MAX, 0);

    doc_node tick = node_get(node, "shooter_tick");
    doc_node fraction = node_get(node, "shooter_fraction");
    shot->shooter_time = read_time(reader, tick, fraction);
    shot->flags = tick.value || fraction.value ? RSV_SHOT_OWN_TIME : 0;
    read_rules(reader, node, query);
}

static void read_query(scenario_reader *reader, const doc_node *node, sim_scenario_query *query)
{
    static const char *const KINDS[SIM_SCENARIO_KIND_COUNT] = {
        "ray", "sweep", "overlap", "sight", "locate", "shot", "visibility"};
    static void (*const READERS[SIM_SCENARIO_KIND_COUNT])(scenario_reader *, const doc_node *,
                                                          sim_scenario_query *) = {
        read_ray, read_ray, read_overlap, read_sight, read_locate, read_shot, read_visibility};

    node_is_object(
        node, "ray, sweep, overlap, sight, locate, shot, visibility, tick, fraction, recorded");
    query->kind = (sim_scenario_kind)node_which_key(node, KINDS, SIM_SCENARIO_KIND_COUNT);
    query->time = read_time(reader, node_get(node, "tick"), node_get(node, "fraction"));
    doc_node recorded = node_get(node, "recorded");
    query->recorded = node_is_object(&recorded, NULL) ? recorded.value : NULL;

    doc_node question = node_get(node, KINDS[query->kind]);
    READERS[query->kind](reader, &question, query);
    query->max_hits = node_whole(node_get(&question, "max_hits"), 1, SIM_SCENARIO_MAX_HITS, 0);
}

void read_queries(scenario_reader *reader, const doc_node *root)
{
    sim_scenario *scenario = reader->scenario;
    node_errors *errors = root->errors;
    doc_node list = node_get(root, "queries");
    scenario->queries = node_allocate(root, node_length(&list), sizeof *scenario->queries);
    errors->lenient = true;
    for (uint32_t i = 0; i < node_length(&list); i++) {
        sim_scenario_query *query = &scenario->queries[scenario->query_count++];
        doc_node node = node_item(&list, i);
        errors->rejected = false;
        read_query(reader, &node, query);
        query->rejection = errors->rejected ? strdup(errors->error.message) : NULL;
        if (errors->rejected && !query->rejection)
            node_fail(root, "out of memory");
    }
}
