/* A grenade on fine terrain, against one on a floor of eight triangles. */
#include "core/sim/stress/terrain.h"
#include "tests/worst/work.h"

static rsv_counters counted;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
rsv_status __real_rsv_cast(const rsv_world *world, rsv_scratch *scratch,
                           const rsv_cast_batch *batch, rsv_error *error);
rsv_status __real_rsv_overlap(const rsv_world *world, rsv_scratch *scratch,
                              const rsv_overlap_batch *batch, rsv_error *error);

rsv_status __wrap_rsv_cast(const rsv_world *world, rsv_scratch *scratch,
                           const rsv_cast_batch *batch, rsv_error *error)
{
    rsv_cast_batch counting = *batch;
    counting.counters = &counted;
    return __real_rsv_cast(world, scratch, &counting, error);
}

rsv_status __wrap_rsv_overlap(const rsv_world *world, rsv_scratch *scratch,
                              const rsv_overlap_batch *batch, rsv_error *error)
{
    rsv_overlap_batch counting = *batch;
    counting.counters = &counted;
    return __real_rsv_overlap(world, scratch, &counting, error);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static float damage_on(uint32_t cells, rsv_vec3 spot, rsv_counters *work)
{
    static sim_terrain terrain;
    sim_terrain_open(&terrain, 40, cells);
    sim_terrain_throw(&terrain, spot);
    counted = (rsv_counters){.size = sizeof counted};
    const float damage = sim_terrain_detonate(&terrain);
    *work = counted;
    assert_closes(sim_terrain_close, &terrain);
    return damage;
}

static float assert_like_on_a_floor(rsv_vec3 spot)
{
    rsv_counters calm;
    rsv_counters strained;
    const float damage = damage_on(2, spot, &calm);
    assert_near(damage_on(160, spot, &strained), damage, 0);
    assert_work_within(strained, 25, calm);
    return damage;
}

TEST(grenade_hurts_a_player_alike_on_fine_terrain_for_little_more_work)
{
    assert_true(assert_like_on_a_floor(xyz(3, 0.3f, 1)) > 0);
}

TEST(grenade_far_from_anyone_leaves_fine_terrain_alone)
{
    assert_near(assert_like_on_a_floor(xyz(14, 0.3f, 14)), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grenade_hurts_a_player_alike_on_fine_terrain_for_little_more_work),
        cmocka_unit_test(grenade_far_from_anyone_leaves_fine_terrain_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
