#include "tests/reference/questions.h"

#include "tests/support/ask.h"
#include "tests/support/check.h"

random_world_settings random_world_kind(uint32_t kind, uint64_t seed)
{
    static const random_world_settings kinds[WORLD_KINDS] = {
        {.history = 32, .characters = 40, .props = 20, .extent = 8},
        {.history = 7, .first_tick = UINT32_MAX - 30, .characters = 12, .props = 12, .extent = 4},
        {.history = 13, .first_tick = INT32_MAX - 30, .characters = 10, .props = 250, .extent = 14},
        {.history = 2, .first_tick = 5, .characters = 150, .props = 30, .extent = 14},
        {.history = 1, .first_tick = UINT32_MAX, .characters = 9, .props = 9, .extent = 5},
        {.history = 5, .characters = 20, .props = 20, .center = {300, -100, -400}, .extent = 8},
        {.history = 6, .characters = 20, .props = 100, .calm = 8, .extent = 10}};
    random_world_settings settings = kinds[kind];
    settings.seed = seed * WORLD_KINDS + kind;
    return settings;
}

rsv_time random_time(random_world *game)
{
    generator *random = &game->random;
    const world_model *model = &game->model;
    uint32_t back = random_below(random, model->history + 1);
    rsv_time time = {model->first_tick + (uint32_t)model->now - back, random_between(random, 0, 1)};
    if (random_one_in(random, 4))
        time.fraction = (float)random_below(random, 2);
    if (random_one_in(random, 30))
        time.tick += random_below(random, 200) - 100;
    return time;
}

/* Near a primitive as it is at that time or, now and then, as it is at another. */
static rsv_vec3 random_mark(random_world *game, rsv_time time)
{
    generator *random = &game->random;
    if (random_one_in(random, 5))
        time = random_time(game);
    double moment = model_clamp(&game->model, model_moment(&game->model, time));
    placement where;
    while (!model_place(random_world_some_body(game), moment, &where))
        continue;
    solid shape = placed_primitive(&where, random_below(random, primitive_count(where.body)));
    return random_point(random, narrow(shape.center), (float)(shape.extent + shape.radius) / 2);
}

static rsv_vec3 random_place_near(generator *random, rsv_vec3 mark)
{
    const float furthest[] = {0.5f, 2, 6, 20};
    float most = furthest[random_below(random, COUNT_OF(furthest))];
    float distance = random_between(random, 0.05f, most);
    return rsv_vec3_along(mark, random_direction(random), distance);
}

static uint64_t random_layer(generator *random)
{
    const uint64_t layers[] = {0, 0, 0, 0, 0, 1, (uint64_t)1 << 32, (uint64_t)1 << 63};
    return layers[random_below(random, COUNT_OF(layers))];
}

static rsv_body_id some_body_or_none(random_world *game, uint32_t odds)
{
    return random_one_in(&game->random, odds) ? random_world_some_body(game)->id
                                              : (rsv_body_id){0, 0};
}

static rsv_filter random_filter(random_world *game, rsv_body_id skipped[3])
{
    generator *random = &game->random;
    rsv_filter filter = {.ignore_layers = random_layer(random), .skip = skipped};
    filter.ignore_kinds = random_one_in(random, 5) ? random_below(random, 8) : 0;
    filter.ignore_team = random_one_in(random, 4) ? random_below(random, 4) : 0;
    filter.skip_count = random_below(random, 4);
    for (uint32_t i = 0; i < 3; i++)
        skipped[i] = some_body_or_none(game, 1 + i);
    return filter;
}

static void make_queries(random_world *game, questions *asked, uint32_t i)
{
    generator *random = &game->random;
    rsv_ray ray = {.time = random_time(game)};
    ray.filter = random_filter(game, asked->skipped[i]);
    rsv_vec3 mark = random_mark(game, ray.time);
    ray.origin = random_place_near(random, mark);
    if (random_one_in(random, 8))
        ray.origin = xyz(mark.x, ray.origin.y, random_one_in(random, 2) ? mark.z : ray.origin.z);
    if (ray.origin.y == mark.y)
        ray.origin.y += 1;
    ray.direction = rsv_vec3_sub(mark, ray.origin);
    float distance = rsv_vec3_length(ray.direction);
    ray.reach = random_one_in(random, 2) ? INFINITY : distance * random_between(random, 0, 2);
    asked->rays[i] = ray;
    ray.radius = random_between(random, 0.02f, random_one_in(random, 4) ? 1.5f : 0.2f);
    asked->sweeps[i] = ray;
    rsv_vec3 center = random_point(random, mark, 0.5f);
    asked->spheres[i] = (rsv_sphere){center, 2 * ray.radius, ray.time, ray.filter};
    asked->lines[i] = (rsv_line){ray.origin, mark, ray.time, ray.filter};
}

static rsv_shot random_shot(random_world *game)
{
    generator *random = &game->random;
    rsv_shot shot = {.view_time = random_time(game)};
    shot.shooter_time = random_time(game);
    shot.flags = random_one_in(random, 2) ? RSV_SHOT_OWN_TIME : 0;
    shot.flags |= random_one_in(random, 12) ? RSV_SHOT_NOW : 0;
    rsv_vec3 mark = random_mark(game, shot.flags & RSV_SHOT_NOW ? rsv_world_now(game->scene.world)
                                                                : shot.view_time);
    shot.camera = random_place_near(random, mark);
    shot.aim = rsv_vec3_sub(mark, shot.camera);
    rsv_vec3 forward = rsv_vec3_unit(shot.aim);
    shot.hand = rsv_vec3_along(shot.camera, forward, 0.8f);
    /* Either the crosshair or the barrel points at the mark. */
    rsv_vec3 *aside = random_one_in(random, 3) ? &shot.camera : &shot.hand;
    *aside = random_point(random, *aside, 0.6f);
    shot.muzzle = random_point(random, rsv_vec3_along(shot.hand, forward, 0.3f), 0.1f);
    shot.shooter = some_body_or_none(game, 1);
    shot.carrier = some_body_or_none(game, 2);
    shot.cover = some_body_or_none(game, 3);
    shot.ignore_layers = random_layer(random);
    shot.rules = random_below(random, QUESTION_RULES);
    shot.spread = random_one_in(random, 4) ? 0.05f : 0;
    shot.pellet = random_below(random, 8);
    shot.seed = random_bits(random);
    return shot;
}

static rsv_shot_rules random_rules(generator *random, uint32_t number)
{
    static const rsv_material_rule materials[] = {{0, 0}, {0.5f, 0}, {0.9f, 0.7f}};
    rsv_shot_rules rules = preset_rules(number % 3);
    if (number < 3)
        return rules;
    rules.pierce = random_below(random, 4);
    rules.character_multiplier = 0.75f;
    rules.materials = materials;
    rules.material_count = random_one_in(random, 4) ? 0 : COUNT_OF(materials);
    if (number < 9)
        return rules;
    rules.switches = random_below(random, 2 * RSV_RULE_FRIENDLY_FIRE);
    rules.range = random_between(random, 0.5f, 30);
    rules.weapon_reach = random_between(random, 0, 10);
    rules.ignore_layers = random_layer(random);
    return rules;
}

void make_questions(random_world *game, questions *asked)
{
    for (uint32_t i = 0; i < QUESTION_RULES; i++)
        asked->rules[i] = random_rules(&game->random, i);
    for (uint32_t i = 0; i < QUESTION_COUNT; i++) {
        make_queries(game, asked, i);
        asked->shots[i] = random_shot(game);
    }
}

rsv_cast_batch cast_batch(const rsv_ray *rays, rsv_cast_mode mode, query_answers *answers)
{
    return (rsv_cast_batch){RSV_CAST_BATCH_SIZES,
                            .count = QUESTION_COUNT,
                            .mode = mode,
                            .rays = rays,
                            .results = answers->results,
                            .hits = answers->hits,
                            .max_hits = QUESTION_MAX_HITS};
}

rsv_overlap_batch overlap_batch(const questions *asked, query_answers *answers)
{
    return (rsv_overlap_batch){RSV_OVERLAP_BATCH_SIZES,   .count = QUESTION_COUNT,
                               .spheres = asked->spheres, .results = answers->results,
                               .hits = answers->hits,     .max_hits = QUESTION_MAX_HITS};
}

rsv_sight_batch sight_batch(const questions *asked, query_answers *answers)
{
    return (rsv_sight_batch){RSV_SIGHT_BATCH_SIZES, .count = QUESTION_COUNT, .lines = asked->lines,
                             .results = answers->results};
}

rsv_shot_batch shot_batch(const questions *asked, shot_answers *answers)
{
    return (rsv_shot_batch){
        RSV_SHOT_BATCH_SIZES,        .count = QUESTION_COUNT,      .shots = asked->shots,
        .results = answers->results, .hits = answers->hits,        .max_hits = QUESTION_MAX_HITS,
        .rules = asked->rules,       .rule_count = QUESTION_RULES, .traces = answers->traces};
}
