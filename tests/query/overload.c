/* Scenes in which no tree can cull anything, so that a batch has far more pairs of a ray and a node
 * than a scratch has room for. Losing any one thing changes an answer. */
#include <stdlib.h>

#include "tests/support/triangles.h"
#include "tests/support/variants.h"

enum { THINGS = 600, PILE = 10000, LONG_LIST = 1500 };

#define SPACING 0x1p-8f

typedef enum thing_kind { TRIANGLES, PROPS, MOVING_PROPS, CHARACTERS } thing_kind;

typedef struct answers {
    rsv_result *results;
    rsv_hit *hits;
    rsv_counters work;
} answers;

static answers cast(const test_scene *scene, rsv_cast_mode mode, const rsv_ray *rays,
                    uint32_t count, uint32_t max_hits)
{
    answers got = {allocate_array(count, sizeof(rsv_result)),
                   allocate_array((size_t)count * max_hits, sizeof(rsv_hit)),
                   {.size = sizeof(rsv_counters)}};
    const rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = count,         .mode = mode,
                                  .rays = rays,         .results = got.results, .hits = got.hits,
                                  .max_hits = max_hits, .counters = &got.work};
    assert_ok(rsv_cast(scene->world, scene->scratch, &batch, NULL));
    return got;
}

static void answers_free(answers *got)
{
    free(got->results);
    free(got->hits);
}

/* It runs diagonally through a square of 20 m, and is narrower than SPACING where it crosses y = 0.
 */
static void add_sliver(triangle_list *list, rsv_vec3 at)
{
    triangles_add(list, xyz(at.x - 10, -10, at.z), xyz(at.x + 10 - SPACING / 2, 10, at.z),
                  xyz(at.x + 10 + SPACING / 2, 10, at.z));
}

/* A ray along z through places[i] meets thing i, but the bounds of each reach 10 m to all sides. A
 * thing's number is its triangle's, or its body's user value. They are there at tick 0.5. */
static test_scene open_things(thing_kind kind, const rsv_vec3 *places, uint32_t count)
{
    static const rsv_hitbox rod = {.shape = RSV_SHAPE_CAPSULE,
                                   .bone = RSV_BONE_ROOT,
                                   .radius = SPACING / 4,
                                   .a = {-10, -10, SPACING / 4},
                                   .b = {10, 10, SPACING / 4}};
    test_scene scene = scene_open_with((rsv_world_desc){.history = 2,
                                                        .max_bodies = count,
                                                        .max_characters = count,
                                                        .max_hitboxes = 1,
                                                        .max_movers = count});
    triangle_list list = {0};
    for (uint32_t i = 0; i < (kind == TRIANGLES ? count : 1); i++)
        add_sliver(&list, kind == TRIANGLES ? places[i] : xyz(0, 0, 0));
    const rsv_mesh *mesh = scene_mesh(&scene, triangles_desc(&list));
    triangles_free(&list);

    const float step = kind == MOVING_PROPS || kind == CHARACTERS ? 1 : 0;
    rsv_body_id *bodies = allocate_array(count, sizeof *bodies);
    if (kind == TRIANGLES)
        scene_add(&scene, (rsv_body_desc){.mesh = mesh});
    for (uint32_t i = 0; kind != TRIANGLES && i < count; i++) {
        rsv_body_desc desc = kind == CHARACTERS
                                 ? (rsv_body_desc){.hitboxes = &rod, .hitbox_count = 1}
                                 : (rsv_body_desc){.mesh = mesh};
        desc.root.position = xyz(places[i].x, -step, places[i].z);
        desc.index_plus_one = i + 1;
        desc.user = i;
        bodies[i] = scene_add(&scene, desc);
    }
    scene_commit(&scene, 0);
    for (uint32_t i = 0; step > 0 && i < count; i++)
        scene_move(&scene, bodies[i], xyz(places[i].x, step, places[i].z));
    scene_commit(&scene, 1);
    free(bodies);
    return scene;
}

static uint64_t number_of(thing_kind kind, const rsv_hit *hit)
{
    return kind == TRIANGLES ? hit->primitive : hit->user;
}

static void each_ray_finds_its_own(thing_kind kind)
{
    static rsv_vec3 places[THINGS];
    static rsv_ray rays[THINGS];
    generator random = {variant_seed(1)};
    for (uint32_t i = 0; i < THINGS; i++) {
        /* Half are near, and half wait beyond the first horizon. */
        places[i] = xyz(SPACING * (float)i, 0, random_between(&random, 1, i % 2 ? 4 : 60));
        rays[i] = ray_at(xyz(places[i].x, 0, 0), xyz(0, 0, 1), 0, 0.5f);
    }
    test_scene scene = open_things(kind, places, THINGS);
    for (rsv_cast_mode mode = RSV_CAST_CLOSEST; mode <= RSV_CAST_ALL; mode++) {
        answers got = cast(&scene, mode, rays, THINGS, 2);
        for (size_t i = 0; i < THINGS; i++) {
            assert_int_equal(got.results[i].hit_count, 1);
            if (mode == RSV_CAST_ANY)
                continue;
            assert_int_equal(number_of(kind, &got.hits[2 * i]), i);
            assert_near(got.hits[2 * i].distance, places[i].z, 1e-4);
        }
        assert_true(got.work.triangles + got.work.hitboxes > THINGS * THINGS / 4);
        answers_free(&got);
    }
    scene_close(&scene);
}

/* Crossings of one mesh at one distance count as one, so triangles lie a little apart. */
static void list_pile(thing_kind kind, uint32_t count, uint32_t room)
{
    static rsv_vec3 places[PILE];
    for (uint32_t i = 0; i < count; i++)
        places[i] = xyz(0, 0, kind == TRIANGLES ? 2 + SPACING * (float)i : 2);
    test_scene scene = open_things(kind, places, count);
    const rsv_ray ray = ray_at(xyz(0, 0, 0), xyz(0, 0, 1), 0, 0.5f), rays[] = {ray, ray};
    const query_answer closest = ask_closest(&scene, ray);
    assert_int_equal(closest.result.hit_count, 1);
    assert_int_equal(number_of(kind, &closest.hits[0]), 0);
    answers got = cast(&scene, RSV_CAST_ALL, rays, COUNT_OF(rays), room);
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        assert_int_equal(got.results[i].hit_count, room < count ? room : count);
        assert_int_equal(got.results[i].flags, room < count ? RSV_RESULT_TRUNCATED : 0);
        for (uint32_t k = 0; k < got.results[i].hit_count; k++)
            assert_int_equal(number_of(kind, &got.hits[i * room + k]), k);
    }
    answers_free(&got);
    scene_close(&scene);
}

static void a_pile_is_listed_in_order(thing_kind kind)
{
    list_pile(kind, PILE, 200);
    list_pile(kind, LONG_LIST, LONG_LIST);
}

TEST(each_ray_finds_its_own_triangle)
{
    each_ray_finds_its_own(TRIANGLES);
}

TEST(each_ray_finds_its_own_prop)
{
    each_ray_finds_its_own(PROPS);
    each_ray_finds_its_own(MOVING_PROPS);
}

TEST(each_ray_finds_its_own_character)
{
    each_ray_finds_its_own(CHARACTERS);
}

TEST(ten_thousand_triangles_on_one_ray_are_listed_by_distance)
{
    a_pile_is_listed_in_order(TRIANGLES);
}

TEST(ten_thousand_props_in_one_place_are_listed_by_index)
{
    a_pile_is_listed_in_order(PROPS);
    a_pile_is_listed_in_order(MOVING_PROPS);
}

TEST(ten_thousand_characters_in_one_place_are_listed_by_index)
{
    a_pile_is_listed_in_order(CHARACTERS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ray_finds_its_own_triangle),
        cmocka_unit_test(each_ray_finds_its_own_prop),
        cmocka_unit_test(each_ray_finds_its_own_character),
        cmocka_unit_test(ten_thousand_triangles_on_one_ray_are_listed_by_distance),
        cmocka_unit_test(ten_thousand_props_in_one_place_are_listed_by_index),
        cmocka_unit_test(ten_thousand_characters_in_one_place_are_listed_by_index),
    };
    return run_on_every_isa(tests);
}
