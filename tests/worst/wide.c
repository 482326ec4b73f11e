/* Overlaps and sweeps with a great deal within their radius. */
#include "core/sim/stress/props.h"
#include "core/sim/stress/terrain.h"
#include "tests/worst/work.h"

enum { MAX_HITS = 1024 };

static rsv_hit nearest_ground(sim_scene *scene, rsv_vec3 centre, float radius, rsv_counters *work)
{
    const rsv_sphere sphere = {
        centre, radius, {scene->tick, 0}, {.ignore_kinds = RSV_KIND_CHARACTER}};
    rsv_result result = {0};
    rsv_hit hit = {0};
    count_work(scene, work);
    sim_scene_overlap(
        scene, (rsv_overlap_batch){RSV_OVERLAP_BATCH_SIZES, 1, .spheres = &sphere, &result, &hit});
    assert_int_equal(result.hit_count, 1);
    return hit;
}

TEST(overlap_on_fine_terrain_costs_no_more_for_a_wider_radius)
{
    static sim_terrain terrain;
    sim_terrain_open(&terrain, 60, 240);
    for (uint32_t i = 0; i < 20; i++) {
        rsv_vec3 centre = sim_scene_draw_spot(&terrain.scene, 50);
        centre.y = 0.3f;
        rsv_counters calm;
        rsv_counters strained;
        const rsv_hit narrow = nearest_ground(&terrain.scene, centre, 1, &calm);
        const rsv_hit wide = nearest_ground(&terrain.scene, centre, 100, &strained);
        assert_memory_equal(&wide, &narrow, sizeof wide);
        assert_between(wide.distance, 0.3, 0.7);
        assert_work_within(strained, 2, calm);
    }
    assert_closes(sim_terrain_close, &terrain);
}

static void open_debris(sim_props *field)
{
    sim_props_open(field, (sim_props_desc){10000, .spacing = 1.5f});
    sim_props_load(field);
}

static rsv_ray sweep_across(const sim_props *field, float reach)
{
    return (rsv_ray){
        {-50, 0.8f, -10}, reach, {1, 0, 0.2f}, .radius = 2, .time = {field->scene.tick, 0}};
}

static uint32_t list_hits(sim_scene *scene, rsv_ray ray, rsv_hit hits[MAX_HITS], rsv_counters *work)
{
    rsv_result result = {0};
    count_work(scene, work);
    sim_scene_cast(scene, (rsv_cast_batch){RSV_CAST_BATCH_SIZES, 1, RSV_CAST_ALL, &ray, &result,
                                           hits, .max_hits = MAX_HITS});
    assert_int_equal(result.flags, 0);
    return result.hit_count;
}

TEST(wide_sweep_lists_its_hits_in_one_traversal_of_linear_work)
{
    static rsv_hit hits[MAX_HITS];
    sim_props field;
    open_debris(&field);
    rsv_counters calm;
    rsv_counters strained;
    const uint32_t few = list_hits(&field.scene, sweep_across(&field, 5), hits, &calm);
    const uint32_t many = list_hits(&field.scene, sweep_across(&field, 100), hits, &strained);
    assert_between(many, 200, MAX_HITS);
    assert_int_equal(strained.rays, 1);
    assert_work_within(strained, 1.25 * many / few, calm);
    assert_closes(sim_props_close, &field);
}

TEST(wide_sweep_lists_what_repeated_closest_casts_find)
{
    static rsv_hit hits[MAX_HITS];
    static rsv_body_id found[MAX_HITS];
    sim_props field;
    open_debris(&field);
    rsv_ray ray = sweep_across(&field, 100);
    rsv_counters work;
    const uint32_t count = list_hits(&field.scene, ray, hits, &work);
    assert_between(count, 200, MAX_HITS);
    for (uint32_t i = 0; i <= count; i++) {
        ray.filter = (rsv_filter){.skip = found, .skip_count = i};
        rsv_result result = {0};
        rsv_hit hit = {0};
        sim_scene_cast(&field.scene,
                       (rsv_cast_batch){RSV_CAST_BATCH_SIZES, 1, .rays = &ray, &result, &hit});
        assert_int_equal(result.hit_count, i < count);
        if (i < count) {
            assert_memory_equal(&hits[i], &hit, sizeof hit);
            found[i] = hit.body;
        }
    }
    assert_closes(sim_props_close, &field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_on_fine_terrain_costs_no_more_for_a_wider_radius),
        cmocka_unit_test(wide_sweep_lists_its_hits_in_one_traversal_of_linear_work),
        cmocka_unit_test(wide_sweep_lists_what_repeated_closest_casts_find),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
