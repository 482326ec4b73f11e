#include "tests/robustness/yard.h"

#include <stdlib.h>

#include <raysalvo/capture.h>

#include "core/sim/common/hash.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

enum { MAX_HITS = 4 };

static const rsv_hitbox person[] = {
    {RSV_SHAPE_CAPSULE, RSV_BONE_ROOT, .radius = 0.3f, .a.y = 0.3f, .b.y = 1.3f},
    {RSV_SHAPE_SPHERE, 0, .radius = 0.15f},
    {RSV_SHAPE_BOX, 0, .center.z = -0.4f, .half = {0.2f, 0.3f, 0.1f}},
};

static void lay_ground(uint32_t cells, rsv_vec3 *vertices, uint32_t *indices)
{
    const uint32_t side = cells + 1;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const float x = 32.0f * (float)column / (float)cells - 16.0f;
            const float z = 32.0f * (float)row / (float)cells - 16.0f;
            const uint32_t at = row * side + column;
            vertices[at] = xyz(x, 0.4f * sinf(x) * cosf(z), z);
            if (row == cells || column == cells)
                continue;
            const uint32_t quad[] = {at, at + side, at + 1, at + 1, at + side, at + side + 1};
            for (uint32_t corner = 0; corner < COUNT_OF(quad); corner++)
                *indices++ = quad[corner];
        }
    }
}

rsv_status yard_build_ground(uint32_t cells, rsv_mesh_desc desc, rsv_mesh **ground,
                             rsv_error *error)
{
    desc.size = sizeof desc;
    desc.vertex_count = (cells + 1) * (cells + 1);
    desc.triangle_count = 2 * cells * cells;
    rsv_vec3 *vertices = calloc(desc.vertex_count, sizeof *vertices);
    uint32_t *indices = calloc(desc.triangle_count, 3 * sizeof *indices);
    if (!vertices || !indices)
        abort();
    lay_ground(cells, vertices, indices);
    desc.vertices = vertices;
    desc.indices = indices;
    const rsv_status status = rsv_mesh_create(&desc, ground, error);
    free(vertices);
    free(indices);
    return status;
}

static rsv_vec3 feet_of(uint32_t number, uint32_t tick)
{
    const float angle = 2 * RSV_PI * (float)number / YARD_PEOPLE + 0.01f * (float)tick;
    return xyz(8 * sinf(angle), 0.5f, 8 * cosf(angle));
}

rsv_status yard_tick(test_yard *yard, rsv_error *error)
{
    yard->tick++;
    const float sway = sinf(0.2f * (float)yard->tick);
    rsv_transform roots[YARD_PEOPLE];
    rsv_transform necks[YARD_PEOPLE];
    for (uint32_t i = 0; i < YARD_PEOPLE; i++) {
        roots[i] = (rsv_transform){feet_of(i, yard->tick), {0, sway, 0, 1}};
        necks[i] = (rsv_transform){{0, 1.7f, 0}, {0.3f * sway, 0, 0, 1}};
    }
    const rsv_pose_batch people = {sizeof people, YARD_PEOPLE, yard->people,
                                   roots,         necks,       .bone_count = 1};
    const rsv_transform upright = {{sway, 1.5f, 0}, {1, 0, 0, 1}};
    const rsv_pose_batch door = {sizeof door, 1, &yard->door, .roots = &upright};

    rsv_status status = rsv_world_pose(yard->world, &people, error);
    if (status == RSV_OK)
        status = rsv_world_pose(yard->world, &door, error);
    return status == RSV_OK ? rsv_world_commit(yard->world, yard->tick, error) : status;
}

rsv_status yard_open(test_yard *yard, const rsv_mesh *ground, const rsv_allocator *allocator,
                     rsv_error *error)
{
    *yard = (test_yard){0};
    const rsv_world_desc world = {.size = sizeof world,
                                  .history = YARD_HISTORY,
                                  .max_bodies = YARD_PEOPLE + 2,
                                  .allocator = allocator};
    const rsv_body_desc level = {RSV_BODY_DESC_SIZES, .mesh = ground};
    const rsv_body_desc door = {RSV_BODY_DESC_SIZES, .mesh = ground, .scale = {0.1f, 0.1f, 0.1f}};
    const rsv_body_desc body = {RSV_BODY_DESC_SIZES, .hitboxes = person,
                                .hitbox_count = COUNT_OF(person)};

    rsv_status status = rsv_world_create(&world, &yard->world, error);
    if (status == RSV_OK)
        status = rsv_body_add(yard->world, &level, NULL, error);
    if (status == RSV_OK)
        status = rsv_body_add(yard->world, &door, &yard->door, error);
    for (uint32_t i = 0; status == RSV_OK && i < YARD_PEOPLE; i++)
        status = rsv_body_add(yard->world, &body, &yard->people[i], error);
    for (uint32_t i = 0; status == RSV_OK && i < YARD_HISTORY; i++)
        status = yard_tick(yard, error);
    return status;
}

/* The same places and times as every kind of record. */
typedef struct yard_questions {
    rsv_ray rays[YARD_QUESTIONS];
    rsv_sphere spheres[YARD_QUESTIONS];
    rsv_line lines[YARD_QUESTIONS];
    rsv_shot shots[YARD_QUESTIONS];
} yard_questions;

static void draw_questions(const test_yard *yard, uint64_t seed, yard_questions *questions)
{
    generator random = {seed};
    for (uint32_t i = 0; i < YARD_QUESTIONS; i++) {
        const uint32_t tick = yard->tick - 1 - random_below(&random, YARD_HISTORY - 1);
        const rsv_time time = {tick, random_between(&random, 0, 1)};
        const rsv_vec3 from = random_point(&random, xyz(0, 12, 0), 10);
        const rsv_vec3 near_person = rsv_vec3_add(feet_of(i, tick), xyz(0, 1, 0));
        const rsv_vec3 to = random_point(&random, near_person, 0.6f);
        const rsv_vec3 way = rsv_vec3_sub(to, from);
        questions->rays[i] = (rsv_ray){from, 100, way, i % 2 ? 0.2f : 0, .time = time};
        questions->spheres[i] = (rsv_sphere){to, 1.5f, .time = time};
        questions->lines[i] = (rsv_line){from, to, .time = time};
        questions->shots[i] =
            (rsv_shot){from, rsv_vec3_along(from, way, 0.05f), from, way, .view_time = time};
    }
}

static void note(yard_answers *answers, rsv_status status, const void *bytes, size_t size)
{
    answers->failures += status != RSV_OK;
    answers->hash = sim_hash_bytes(answers->hash, bytes, size);
}

/* `hits` is NULL where the query lists none. */
static void note_results(yard_answers *answers, rsv_status status, const rsv_result *results,
                         const rsv_hit *hits)
{
    answers->failures += status != RSV_OK;
    for (size_t i = 0; status == RSV_OK && i < YARD_QUESTIONS; i++) {
        note(answers, results[i].status, &results[i], sizeof *results);
        if (hits)
            note(answers, RSV_OK, &hits[i * MAX_HITS], results[i].hit_count * sizeof *hits);
        answers->hits += results[i].hit_count;
    }
}

static void ask_queries(const rsv_world *world, rsv_scratch *scratch,
                        const yard_questions *questions, yard_answers *answers)
{
    rsv_result results[YARD_QUESTIONS];
    rsv_hit hits[YARD_QUESTIONS * MAX_HITS];
    for (rsv_cast_mode mode = RSV_CAST_CLOSEST; mode <= RSV_CAST_ALL; mode++) {
        const rsv_cast_batch cast = {RSV_CAST_BATCH_SIZES, YARD_QUESTIONS, mode,
                                     questions->rays,      results,        hits,
                                     .max_hits = MAX_HITS};
        note_results(answers, rsv_cast(world, scratch, &cast, NULL), results,
                     mode == RSV_CAST_ANY ? NULL : hits);
    }
    const rsv_overlap_batch overlap = {RSV_OVERLAP_BATCH_SIZES, YARD_QUESTIONS, MAX_HITS,
                                       questions->spheres,      results,        .hits = hits};
    note_results(answers, rsv_overlap(world, scratch, &overlap, NULL), results, hits);
    const rsv_sight_batch sight = {RSV_SIGHT_BATCH_SIZES, YARD_QUESTIONS, questions->lines,
                                   .results = results};
    note_results(answers, rsv_sight(world, scratch, &sight, NULL), results, NULL);
}

static rsv_status note_capture(void *answers, const char *text, size_t length)
{
    note(answers, RSV_OK, text, length);
    return RSV_OK;
}

static void ask_shots(const rsv_world *world, rsv_scratch *scratch, const rsv_shot *shots,
                      yard_answers *answers)
{
    rsv_shot_result results[YARD_QUESTIONS] = {0};
    rsv_hit hits[YARD_QUESTIONS];
    const rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, YARD_QUESTIONS, shots, results,
                                  .hits = hits};
    note(answers, rsv_shoot(world, scratch, &batch, NULL), results, sizeof results);
    for (size_t i = 0; i < YARD_QUESTIONS; i++)
        note(answers, results[i].status, &hits[i], results[i].hit_count * sizeof *hits);

    const rsv_capture_desc capture = {RSV_CAPTURE_DESC_SIZES, .shot = shots, .margin = 0.1f,
                                      .write = note_capture, .user = answers};
    const rsv_status status = rsv_capture(world, scratch, &capture, NULL);
    answers->failures += status != RSV_OK;
}

yard_answers yard_ask(const test_yard *yard, rsv_scratch *scratch, uint64_t seed)
{
    yard_questions questions;
    draw_questions(yard, seed, &questions);
    yard_answers answers = {.hash = SIM_HASH_START};
    ask_queries(yard->world, scratch, &questions, &answers);
    ask_shots(yard->world, scratch, questions.shots, &answers);

    rsv_location locations[YARD_PEOPLE] = {0};
    const rsv_locate_batch locate = {RSV_LOCATE_BATCH_SIZES, YARD_PEOPLE, yard->people,
                                     .locations = locations};
    note(&answers, rsv_locate(yard->world, &locate, NULL), locations, sizeof locations);
    return answers;
}
