/* The structs' layouts, and core/base/sized.h as it works once they have grown. Built against the
 * padded headers. */
#include <raysalvo/raysalvo.h>

#include "core/base/sized.h"
#include "tests/growth/layouts.h"
#include "tests/support/check.h"

#define assert_holds(layout, condition)                                                            \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("%s: not %s", (layout)->name, #condition);                                    \
    } while (0)

enum { RUBBISH = 0xa5, FIRST_RAY = FIRST_SIZE_rsv_ray, FIRST_HIT = FIRST_SIZE_rsv_hit };

static const struct_layout *find(const struct_layout *table, const char *name)
{
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    if (!table->name)
        fail_msg("%s is gone", name);
    return table;
}

TEST(released_structs_keep_their_first_size_and_their_alignment)
{
    assert_int_equal(find(released_layouts, "rsv_hit")->first_size, 64);
    for (const struct_layout *old = released_layouts; old->name; old++) {
        const struct_layout *now = find(current_layouts, old->name);
        assert_holds(old, now->alignment == old->alignment);
        assert_holds(old, (now->first_size ? now->first_size : now->size) == old->size);
    }
}

/* One that held another by value would grow by more, and its later fields would move. */
TEST(each_growable_struct_is_padded_once_and_no_frozen_one_at_all)
{
    for (const struct_layout *now = current_layouts; now->name; now++) {
        const struct_layout *padded = find(padded_layouts, now->name);
        assert_holds(now, padded->size == now->size + (now->first_size ? PADDING : 0));
        assert_holds(now, now->first_size <= now->size);
    }
}

TEST(a_size_is_taken_from_the_first_to_this_builds_if_it_is_aligned)
{
    for (uint32_t size = 0; size < 2 * sizeof(rsv_ray); size++) {
        const rsv_cast_batch batch = {.ray_size = size};
        const bool taken = size >= 72 && size <= sizeof(rsv_ray) && size % 8 == 0;
        rsv_error error = {0};
        assert_int_equal(CHECK_SIZE(rsv_ray, batch.ray_size, &error),
                         taken ? RSV_OK : RSV_BAD_SIZE);
        assert_true(taken || strstr(error.message, "ray_size"));
    }
}

TEST(fields_that_the_caller_lacks_are_read_as_zero)
{
    rsv_ray given[3], room;
    memset(given, 1, sizeof given);
    for (uint32_t size = FIRST_RAY; size < sizeof(rsv_ray); size += 8) {
        memset((char *)given + size, 2, size);
        memset(&room, RUBBISH, sizeof room);
        const uint8_t *ray = (const uint8_t *)SIZED_READ(rsv_ray, given, size, 1, &room);
        for (size_t i = 0; i < sizeof(rsv_ray); i++)
            assert_int_equal(ray[i], i < size ? 2 : 0);
    }
}

TEST(only_the_callers_bytes_are_written)
{
    rsv_hit hits[3], hit;
    memset(&hit, 1, sizeof hit);
    for (size_t size = FIRST_HIT; size <= sizeof(rsv_hit); size += 8) {
        memset(hits, RUBBISH, sizeof hits);
        SIZED_WRITE(rsv_hit, hits, size, 1, &hit);
        for (size_t i = 0; i < sizeof hits; i++)
            assert_int_equal(((const uint8_t *)hits)[i], i / size == 1 ? 1 : RUBBISH);
    }
}

TEST(nothing_is_copied_when_the_sizes_match)
{
    rsv_ray rays[2] = {0}, room;
    assert_ptr_equal(SIZED_READ(rsv_ray, rays, sizeof *rays, 1, &room), &rays[1]);
    assert_ptr_equal(SIZED_STAGE(rsv_ray, rays, sizeof *rays, 1, &room), &rays[1]);
}

/* Each size is one that the library takes, but not both in one array. */
TEST(descriptors_of_two_sizes_in_one_array_are_refused)
{
    rsv_weapon weapons[2] = {{.size = sizeof(rsv_weapon)}, {.size = FIRST_SIZE_rsv_weapon}};
    rsv_shot_rules rules[2] = {{RSV_SHOT_RULES_SIZES}, {RSV_SHOT_RULES_SIZES}};
    rules[1].size = FIRST_SIZE_rsv_shot_rules;
    for (int i = 0; i < 2; i++)
        assert_int_equal(rsv_weapon_preset(&weapons[i], &rules[i], RSV_RIFLE, 1, NULL), RSV_OK);

    rsv_error error;
    rsv_combat *combat;
    const rsv_combat_desc desc = {sizeof desc, .weapon_count = 2, .weapons = weapons, .up.y = 1};
    assert_int_equal(rsv_combat_create(&desc, &combat, &error), RSV_BAD_SIZE);
    assert_non_null(strstr(error.message, "weapon 1: size"));
    const rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, .rule_count = 2, .rules = rules};
    assert_int_equal(rsv_shoot(NULL, NULL, &batch, &error), RSV_BAD_SIZE);
    assert_non_null(strstr(error.message, "rules[1]: size"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(released_structs_keep_their_first_size_and_their_alignment),
        cmocka_unit_test(each_growable_struct_is_padded_once_and_no_frozen_one_at_all),
        cmocka_unit_test(a_size_is_taken_from_the_first_to_this_builds_if_it_is_aligned),
        cmocka_unit_test(fields_that_the_caller_lacks_are_read_as_zero),
        cmocka_unit_test(only_the_callers_bytes_are_written),
        cmocka_unit_test(nothing_is_copied_when_the_sizes_match),
        cmocka_unit_test(descriptors_of_two_sizes_in_one_array_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
