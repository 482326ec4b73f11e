#include "tests/support/ask.h"

#include "tests/support/check.h"

void check_hit(query_answer answer, rsv_body_id body, double distance, const char *file, int line)
{
    check_status(answer.result.status, RSV_OK, "the query's status", file, line);
    check_between(answer.result.hit_count, 1, ANSWER_MAX_HITS, "the number of hits", file, line);
    check_body(answer.hits[0].body, body, "the first hit", file, line);
    check_near((double)answer.hits[0].distance, distance,
               distance == 0 ? 0 : 1e-5 + 1e-6 * distance, "its distance", file, line);
}

void check_miss(query_answer answer, const char *file, int line)
{
    check_status(answer.result.status, RSV_OK, "the query's status", file, line);
    check_near(answer.result.hit_count, 0, 0, "the number of hits", file, line);
}

void check_shot(shot_answer answer, rsv_verdict verdict, rsv_blocked blocked, rsv_body_id body,
                const char *file, int line)
{
    check_status(answer.result.status, RSV_OK, "the shot's status", file, line);
    check_near(answer.result.verdict, verdict, 0, "the verdict", file, line);
    check_near(answer.result.blocked, blocked, 0, "the block", file, line);
    check_near(answer.result.hit_count, !rsv_body_id_equal(body, NO_BODY), 0, "the number of hits",
               file, line);
    if (answer.result.hit_count)
        check_body(answer.hits[0].body, body, "the hit", file, line);
}

rsv_ray ray_from(rsv_vec3 origin, rsv_vec3 direction)
{
    return ray_at(origin, direction, 0, 0);
}

rsv_ray ray_at(rsv_vec3 origin, rsv_vec3 direction, uint32_t tick, float fraction)
{
    return (rsv_ray){
        .origin = origin, .direction = direction, .reach = INFINITY, .time = {tick, fraction}};
}

query_answer ask_cast(const test_scene *scene, rsv_cast_mode mode, rsv_ray ray)
{
    query_answer answer = {0};
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES,
                            .count = 1,
                            .mode = mode,
                            .rays = &ray,
                            .results = &answer.result,
                            .hits = answer.hits,
                            .max_hits = ANSWER_MAX_HITS};
    assert_ok(rsv_cast(scene->world, scene->scratch, &batch, NULL));
    return answer;
}

query_answer ask_closest(const test_scene *scene, rsv_ray ray)
{
    return ask_cast(scene, RSV_CAST_CLOSEST, ray);
}

query_answer ask_all(const test_scene *scene, rsv_ray ray)
{
    return ask_cast(scene, RSV_CAST_ALL, ray);
}

query_answer ask_overlap(const test_scene *scene, rsv_sphere sphere)
{
    query_answer answer = {0};
    rsv_overlap_batch batch = {RSV_OVERLAP_BATCH_SIZES, .count = 1,
                               .spheres = &sphere,      .results = &answer.result,
                               .hits = answer.hits,     .max_hits = ANSWER_MAX_HITS};
    assert_ok(rsv_overlap(scene->world, scene->scratch, &batch, NULL));
    return answer;
}

query_answer ask_shape_cast(const test_scene *scene, rsv_cast_mode mode, rsv_ray ray,
                            rsv_query_shape shape, uint32_t flags)
{
    query_answer answer = {0};
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES,
                            .count = 1,
                            .mode = mode,
                            .rays = &ray,
                            .results = &answer.result,
                            .hits = answer.hits,
                            .max_hits = ANSWER_MAX_HITS,
                            .shapes = &shape,
                            .shape_size = sizeof shape,
                            .flags = flags};
    assert_ok(rsv_cast(scene->world, scene->scratch, &batch, NULL));
    return answer;
}

query_answer ask_shape_overlap(const test_scene *scene, rsv_sphere sphere, rsv_query_shape shape,
                               uint32_t flags)
{
    query_answer answer = {0};
    rsv_overlap_batch batch = {RSV_OVERLAP_BATCH_SIZES, .count = 1,
                               .spheres = &sphere,      .results = &answer.result,
                               .hits = answer.hits,     .max_hits = ANSWER_MAX_HITS,
                               .shapes = &shape,        .shape_size = sizeof shape,
                               .flags = flags};
    assert_ok(rsv_overlap(scene->world, scene->scratch, &batch, NULL));
    return answer;
}

rsv_result ask_sight(const test_scene *scene, rsv_line line)
{
    rsv_result result = {0};
    rsv_sight_batch batch = {RSV_SIGHT_BATCH_SIZES, .count = 1, .lines = &line, .results = &result};
    assert_ok(rsv_sight(scene->world, scene->scratch, &batch, NULL));
    return result;
}

rsv_location ask_location(const test_scene *scene, rsv_body_id body, rsv_time time)
{
    rsv_location location = {0};
    rsv_locate_batch batch = {RSV_LOCATE_BATCH_SIZES, .count = 1, .bodies = &body, .times = &time,
                              .locations = &location};
    assert_ok(rsv_locate(scene->world, &batch, NULL));
    return location;
}

rsv_shot shoulder_shot(void)
{
    return (rsv_shot){.hand = {0, 1.5f, 0.25f},
                      .muzzle = {0, 1.5f, 1},
                      .camera = {1, 1.5f, -2},
                      .aim = {0, 0, 1}};
}

rsv_shot_rules preset_rules(rsv_preset preset)
{
    rsv_shot_rules rules = {RSV_SHOT_RULES_SIZES};
    assert_ok(rsv_shot_rules_preset(&rules, preset, 1, NULL));
    return rules;
}

shot_answer ask_shot(const test_scene *scene, const rsv_shot_rules *rules, rsv_shot shot)
{
    shot_answer answer = {0};
    rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, .count = 1,
                            .shots = &shot,       .results = &answer.result,
                            .hits = answer.hits,  .max_hits = ANSWER_MAX_HITS,
                            .rules = rules,       .traces = answer.traces};
    assert_ok(rsv_shoot(scene->world, scene->scratch, &batch, NULL));
    return answer;
}
