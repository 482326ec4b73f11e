/* Memory is taken when things are created, is all given back, and never moves in a tick. */
#include "tests/reference/questions.h"
#include "tests/support/allocator.h"
#include "tests/support/variants.h"

static void ask_everything(const random_world *game, const questions *asked)
{
    static query_answers answers;
    static shot_answers outcomes;
    const test_scene *scene = &game->scene;
    for (rsv_cast_mode mode = RSV_CAST_CLOSEST; mode <= RSV_CAST_ALL; mode++) {
        rsv_cast_batch rays = cast_batch(asked->rays, mode, &answers);
        rsv_cast_batch sweeps = cast_batch(asked->sweeps, mode, &answers);
        assert_ok(rsv_cast(scene->world, scene->scratch, &rays, NULL));
        assert_ok(rsv_cast(scene->world, scene->scratch, &sweeps, NULL));
    }
    rsv_overlap_batch overlaps = overlap_batch(asked, &answers);
    rsv_sight_batch sights = sight_batch(asked, &answers);
    rsv_shot_batch shots = shot_batch(asked, &outcomes);
    assert_ok(rsv_overlap(scene->world, scene->scratch, &overlaps, NULL));
    assert_ok(rsv_sight(scene->world, scene->scratch, &sights, NULL));
    assert_ok(rsv_shoot(scene->world, scene->scratch, &shots, NULL));
    assert_ok(ask_location(scene, asked->shots[0].shooter, asked->shots[0].view_time).status);
}

TEST(a_tick_allocates_nothing)
{
    static questions asked;
    counting_allocator counter;
    counting_allocator_init(&counter);
    random_world_settings settings = random_world_kind(WORLD_MANY_PROPS, variant_seed(30));
    settings.allocator = &counter.allocator;
    random_world *game = random_world_open(settings);
    counting_allocator before = counter;
    assert_true(before.calls > WORLD_MESHES);
    for (uint32_t step = 0; step < 40; step++) {
        random_world_step(game);
        make_questions(game, &asked);
        if (step % 8 == 0)
            ask_everything(game, &asked);
    }
    assert_int_equal(counter.calls, before.calls);
    assert_int_equal(counter.live_blocks, before.live_blocks);
    random_world_close(game);
    assert_int_equal(counter.live_bytes, 0);
}

TEST(info_tells_the_bytes_that_are_held)
{
    counting_allocator counter;
    counting_allocator_init(&counter);
    generator random = {31};
    triangle_list list = {0};
    triangles_add_blob(&list, &random, xyz(0, 0, 0), 1, 20);
    rsv_mesh_desc desc = triangles_desc(&list);
    desc.allocator = &counter.allocator;
    rsv_mesh *mesh;
    rsv_mesh_info mesh_info = {.size = sizeof mesh_info};
    assert_ok(rsv_mesh_create(&desc, &mesh, NULL));
    assert_ok(rsv_mesh_get_info(mesh, &mesh_info, NULL));
    assert_int_equal(mesh_info.bytes, counter.live_bytes);
    rsv_mesh_destroy(mesh);
    rsv_allocator passing = counter.allocator;
    rsv_world *world;
    rsv_world_info world_info = {.size = sizeof world_info};
    assert_ok(rsv_world_create(&(rsv_world_desc){sizeof(rsv_world_desc), .allocator = &passing},
                               &world, NULL));
    passing = (rsv_allocator){0};
    assert_ok(rsv_world_get_info(world, &world_info, NULL));
    assert_int_equal(world_info.bytes, counter.live_bytes);
    rsv_world_destroy(world);
    assert_int_equal(counter.live_blocks, 0);
    triangles_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_allocates_nothing),
        cmocka_unit_test(info_tells_the_bytes_that_are_held),
    };
    return run_on_every_variant(tests);
}
