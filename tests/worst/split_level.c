/* A level as many meshes that overlap, against the same triangles in one. */
#include "core/sim/stress/split_level.h"
#include "tests/worst/work.h"

static rsv_counters shoot_at(uint32_t meshes, sim_volley *volley)
{
    const sim_split_level_desc desc = {.crates = 2000, .meshes = meshes, .side = 250};
    sim_scene scene;
    rsv_counters work;
    sim_split_level_open(&scene, desc);
    sim_split_level_aim(&scene, desc, volley);
    count_work(&scene, &work);
    sim_volley_fire(volley, &scene, NULL);
    assert_closes(sim_scene_close, &scene);
    return work;
}

static void assert_like_one_mesh(uint32_t meshes, double times)
{
    static sim_volley whole;
    static sim_volley split;
    const rsv_counters calm = shoot_at(1, &whole);
    const rsv_counters strained = shoot_at(meshes, &split);
    assert_memory_equal(split.results, whole.results, sizeof whole.results);
    uint32_t on_crates = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        if (whole.results[i].hit_count == 0)
            continue;
        on_crates += whole.hits[i].point.y > 0;
        assert_int_equal(split.hits[i].user + split.hits[i].primitive, whole.hits[i].primitive);
        assert_vec3_near(split.hits[i].point, whole.hits[i].point, 0);
        assert_vec3_near(split.hits[i].normal, whole.hits[i].normal, 0);
    }
    assert_between(on_crates, 0.5 * whole.count, whole.count);
    assert_work_within(strained, times, calm);
}

TEST(fifty_meshes_give_the_hits_of_one_for_five_times_the_work_at_most)
{
    assert_like_one_mesh(50, 5);
}

TEST(five_hundred_meshes_give_the_hits_of_one_for_fifteen_times_the_work_at_most)
{
    assert_like_one_mesh(500, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fifty_meshes_give_the_hits_of_one_for_five_times_the_work_at_most),
        cmocka_unit_test(
            five_hundred_meshes_give_the_hits_of_one_for_fifteen_times_the_work_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
