#include "tests/robustness/digest.h"

#include <raysalvo/capture.h>

#include "core/sim/common/hash.h"

random_world_settings digest_settings(uint32_t level_triangles)
{
    return (random_world_settings){.seed = 1,
                                   .history = 12,
                                   .characters = 24,
                                   .props = 8,
                                   .extent = 6,
                                   .level_triangles = level_triangles};
}

rsv_status digest_build_level(const random_world_settings *settings, rsv_mesh_desc desc,
                              rsv_mesh **level, rsv_error *error)
{
    triangle_list list = random_world_level(settings);
    rsv_mesh_desc whole = triangles_desc(&list);
    whole.size = sizeof whole;
    whole.allocator = desc.allocator;
    whole.backend = desc.backend;
    whole.parallel_for = desc.parallel_for;
    whole.parallel_user = desc.parallel_user;
    const rsv_status status = rsv_mesh_create(&whole, level, error);
    triangles_free(&list);
    return status;
}

random_world *digest_open_world(random_world_settings settings)
{
    random_world *game = random_world_open(settings);
    while (game->model.now < settings.history)
        random_world_step(game);
    return game;
}

static void note(answer_digest *digest, rsv_status status, const void *bytes, size_t size)
{
    digest->failures += status != RSV_OK;
    digest->hash = sim_hash_bytes(digest->hash, bytes, size);
}

static void note_query(answer_digest *digest, rsv_status status, const query_answers *answers,
                       bool lists_hits)
{
    digest->failures += status != RSV_OK;
    for (size_t i = 0; status == RSV_OK && i < QUESTION_COUNT; i++) {
        const rsv_result *result = &answers->results[i];
        note(digest, result->status, result, sizeof *result);
        if (lists_hits)
            note(digest, RSV_OK, &answers->hits[i * QUESTION_MAX_HITS],
                 result->hit_count * sizeof(rsv_hit));
        digest->hits += result->hit_count;
    }
}

static void ask_queries(const rsv_world *world, rsv_scratch *scratch, const questions *asked,
                        answer_digest *digest)
{
    query_answers answers;
    for (rsv_cast_mode mode = RSV_CAST_CLOSEST; mode <= RSV_CAST_ALL; mode++) {
        const rsv_cast_batch rays = cast_batch(asked->rays, mode, &answers);
        const rsv_cast_batch sweeps = cast_batch(asked->sweeps, mode, &answers);
        note_query(digest, rsv_cast(world, scratch, &rays, NULL), &answers, mode != RSV_CAST_ANY);
        note_query(digest, rsv_cast(world, scratch, &sweeps, NULL), &answers, mode != RSV_CAST_ANY);
    }
    const rsv_overlap_batch overlaps = overlap_batch(asked, &answers);
    note_query(digest, rsv_overlap(world, scratch, &overlaps, NULL), &answers, true);
    const rsv_sight_batch sights = sight_batch(asked, &answers);
    note_query(digest, rsv_sight(world, scratch, &sights, NULL), &answers, false);
}

static rsv_status note_capture(void *digest, const char *text, size_t length)
{
    note(digest, RSV_OK, text, length);
    return RSV_OK;
}

static void ask_shots(const rsv_world *world, rsv_scratch *scratch, const questions *asked,
                      answer_digest *digest)
{
    shot_answers answers = {0};
    const rsv_shot_batch batch = shot_batch(asked, &answers);
    note(digest, rsv_shoot(world, scratch, &batch, NULL), answers.results, sizeof answers.results);
    for (size_t i = 0; i < QUESTION_COUNT; i++)
        note(digest, answers.results[i].status, &answers.hits[i * QUESTION_MAX_HITS],
             answers.results[i].hit_count * sizeof(rsv_hit));

    const rsv_capture_desc capture = {RSV_CAPTURE_DESC_SIZES, .shot = asked->shots,
                                      .rules = asked->rules,  .rule_count = QUESTION_RULES,
                                      .margin = 0.1f,         .write = note_capture,
                                      .user = digest};
    const rsv_status status = rsv_capture(world, scratch, &capture, NULL);
    digest->failures += status != RSV_OK;
}

static void locate_shooters(const rsv_world *world, const questions *asked, answer_digest *digest)
{
    rsv_body_id bodies[QUESTION_COUNT];
    for (size_t i = 0; i < QUESTION_COUNT; i++)
        bodies[i] = asked->shots[i].shooter;
    rsv_location locations[QUESTION_COUNT] = {0};
    const rsv_locate_batch batch = {RSV_LOCATE_BATCH_SIZES, QUESTION_COUNT, bodies,
                                    .locations = locations};
    note(digest, rsv_locate(world, &batch, NULL), locations, sizeof locations);
}

answer_digest digest_answers(const random_world *game, rsv_scratch *scratch, uint64_t seed)
{
    /* Drawing questions moves only the generator, so a shallow copy leaves the world alone. */
    random_world copy = *game;
    copy.random = (generator){seed};
    questions asked;
    make_questions(&copy, &asked);

    answer_digest digest = {.hash = SIM_HASH_START};
    ask_queries(game->scene.world, scratch, &asked, &digest);
    ask_shots(game->scene.world, scratch, &asked, &digest);
    locate_shooters(game->scene.world, &asked, &digest);
    return digest;
}
