/* The toolkit's maths and memory, and the words for statuses and instruction sets. */
#include <fenv.h>
#include <float.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/allocator.h"
#include "tests/support/check.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

TEST(sine_and_cosine_are_within_their_bound)
{
    generator random = {1};
    const float ranges[] = {1e-20f, 1e-3f, 1, 7, 1000, 1e6f};
    for (uint32_t i = 0; i < 120000; i++) {
        float range = ranges[i % COUNT_OF(ranges)], sine, cosine;
        float angle = random_between(&random, -range, range);
        rsv_sin_cos(angle, &sine, &cosine);
        assert_near(sine, sin((double)angle), 2e-7);
        assert_near(cosine, cos((double)angle), 2e-7);
    }
}

TEST(no_angle_gives_no_turn_and_a_huge_one_gives_nan)
{
    float sine, cosine;
    rsv_sin_cos(0, &sine, &cosine);
    assert_true(sine == 0 && cosine == 1);
    const float angles[] = {1.1e6f, -FLT_MAX, INFINITY, NAN};
    for (uint32_t i = 0; i < COUNT_OF(angles); i++) {
        rsv_sin_cos(angles[i], &sine, &cosine);
        assert_true(isnan(sine) && isnan(cosine));
    }
}

TEST(arc_tangent_is_within_its_bound_at_every_scale)
{
    generator random = {2};
    const float scales[] = {1e-42f, 1e-20f, 1e-3f, 1, 1, 1, 50, 1e38f};
    for (uint32_t i = 0; i < 120000; i++) {
        rsv_vec3 v = random_point(&random, xyz(0, 0, 0), 1);
        float y = v.y * scales[i % 8], x = v.x * scales[i / 8 % 8];
        if (y != 0)
            assert_near(rsv_atan2(y, x), atan2((double)y, (double)x), 2e-7);
    }
    assert_near(rsv_atan2(0, 0), 0, 0);
    assert_near(rsv_atan2(0, 2), 0, 0);
    assert_near(rsv_atan2(0, -2), acos(-1.0), 2e-7);
    assert_near(rsv_atan2(-2, 0), -acos(0.0), 2e-7);
    assert_true(isnan(rsv_atan2(NAN, 1)) && isnan(rsv_atan2(1, NAN)));
}

TEST(a_vector_of_any_length_has_a_unit_vector)
{
    const float lengths[] = {0x1p-149f, 1e-25f, 1, FLT_MAX / 4};
    for (uint32_t i = 0; i < COUNT_OF(lengths); i++)
        assert_vec3_near(rsv_vec3_unit(rsv_vec3_scale(xyz(3, 0, -4), lengths[i])),
                         xyz(0.6f, 0, -0.8f), 1e-7);
    assert_vec3_near(rsv_vec3_unit(xyz(0, 0, 0)), xyz(0, 0, 0), 0);
}

TEST(a_transform_turns_counter_clockwise_and_then_moves)
{
    assert_vec3_near(rsv_vec3_cross(xyz(1, 0, 0), xyz(0, 1, 0)), xyz(0, 0, 1), 0);
    assert_vec3_near(rsv_quat_rotate((rsv_quat){5, 5, 5, 5}, xyz(1, 2, 3)), xyz(3, 1, 2), 1e-6);
    rsv_transform transform = {{10, 20, 30}, turn_about(xyz(0, 0, 1), 90)};
    assert_vec3_near(rsv_transform_point(transform, xyz(1, 2, 3)), xyz(8, 21, 33), 1e-5);
}

static void assert_quat_near(rsv_quat q, float x, float y, float z, float w)
{
    assert_vec3_near(xyz(q.x, q.y, q.z), xyz(x, y, z), 1e-6);
    assert_near(q.w, w, 1e-6);
}

TEST(a_third_of_a_turn_about_the_diagonal_takes_each_axis_to_the_next)
{
    const rsv_quat turn = rsv_quat_about(rsv_vec3_unit(xyz(1, 1, 1)), 120 * RSV_DEGREE);
    assert_quat_near(turn, 0.5f, 0.5f, 0.5f, 0.5f);
    assert_vec3_near(rsv_quat_rotate(turn, xyz(1, 2, 3)), xyz(3, 1, 2), 1e-5);
    assert_vec3_near(rsv_quat_rotate(rsv_quat_conjugate(turn), xyz(1, 2, 3)), xyz(2, 3, 1), 1e-5);
}

TEST(a_product_turns_by_its_right_factor_first)
{
    const rsv_quat about_x = {1, 0, 0, 1}, about_z = {0, 0, 1, 1};
    assert_vec3_near(rsv_quat_rotate(rsv_quat_multiply(about_x, about_z), xyz(1, 0, 0)),
                     xyz(0, 0, 1), 1e-6);
    const rsv_quat a = {2, 3, 4, 1}, b = {6, 7, 8, 5};
    assert_quat_near(rsv_quat_multiply(a, b), 12, 30, 24, -60);
    assert_quat_near(rsv_quat_multiply(a, rsv_quat_conjugate(a)), 0, 0, 0, 30);
    assert_near(rsv_quat_dot(a, b), 70, 0);
}

TEST(a_quaternion_of_any_length_has_a_unit_quaternion)
{
    const float sizes[] = {0x1p-140f, 1, 0x1p124f};
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        const float s = sizes[i];
        assert_quat_near(rsv_quat_unit((rsv_quat){s, -2 * s, 2 * s, 4 * s}), 0.2f, -0.4f, 0.4f,
                         0.8f);
    }
    assert_quat_near(rsv_quat_unit((rsv_quat){0, 0, 0, 0}), 0, 0, 0, 0);
}

TEST(the_inverses_lead_into_a_transforms_own_space)
{
    const rsv_transform quarter_about_z = {{10, 20, 30}, {0, 0, 3, 3}};
    assert_vec3_near(rsv_quat_rotate_inverse(quarter_about_z.rotation, xyz(1, 2, 3)), xyz(2, -1, 3),
                     1e-6);
    assert_vec3_near(rsv_transform_point_inverse(quarter_about_z, xyz(11, 22, 33)), xyz(2, -1, 3),
                     1e-6);
    assert_near(rsv_vec3_distance(quarter_about_z.position, xyz(12, 23, 24)), 7, 0);
}

TEST(a_blend_is_linear_and_takes_the_shorter_arc)
{
    const rsv_transform from = rsv_transform_at(4, 0, -8);
    const rsv_transform to = {{8, 4, 0}, {0, -0.6f, 0, -0.8f}};
    const rsv_transform blend = rsv_transform_blend(from, to, 0.25f);
    assert_vec3_near(blend.position, xyz(5, 1, -6), 0);
    assert_quat_near(blend.rotation, 0, 0.15f, 0, 0.95f);
}

TEST(points_are_in_range_up_to_the_limit)
{
    assert_true(rsv_vec3_in_range(xyz(RSV_MAX_COORDINATE, -RSV_MAX_COORDINATE, 0)));
    assert_false(rsv_vec3_in_range(xyz(0, nextafterf(RSV_MAX_COORDINATE, INFINITY), 0)));
    assert_false(rsv_vec3_in_range(xyz(0, 0, NAN)));
}

TEST(every_status_has_words_of_its_own)
{
    for (rsv_status status = RSV_OK; status <= RSV_BAD_FILE; status++) {
        assert_string_not_equal(rsv_status_text(status), rsv_status_text(UINT32_MAX));
        for (rsv_status other = RSV_OK; other < status; other++)
            assert_string_not_equal(rsv_status_text(status), rsv_status_text(other));
    }
}

TEST(the_version_is_that_of_the_headers)
{
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", RSV_VERSION_MAJOR, RSV_VERSION_MINOR,
             RSV_VERSION_PATCH);
    assert_string_equal(rsv_version(), version);
}

TEST(an_error_is_optional_and_its_message_is_cut_to_fit)
{
    rsv_error error = {0};
    assert_status(rsv_error_set(NULL, RSV_FULL, "unheard"), RSV_FULL);
    assert_refused(rsv_error_set(&error, RSV_FULL, "%d of %s", 3, "these"), RSV_FULL, error,
                   "3 of these");
    assert_status(rsv_error_set(&error, RSV_FULL, "%400d", 1), RSV_FULL);
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
    assert_ok(rsv_error_check_size(&error, "shot_size", 8, 8));
    assert_refused(rsv_error_check_size(&error, "shot_size", 4, 8), RSV_BAD_SIZE, error,
                   "shot_size");
}

TEST(a_block_goes_back_to_the_allocator_that_it_came_from)
{
    counting_allocator counter;
    counting_allocator_init(&counter);
    rsv_allocator passing = counter.allocator;
    void *block;
    assert_ok(rsv_block_create(&passing, 1000, "scores", &block, NULL));
    assert_int_equal((uintptr_t)block % 64, 0);
    assert_int_equal(counter.live_blocks, 1);
    memset(block, 1, 1000);
    memset(&passing, 0, sizeof passing);
    rsv_block_destroy(block);
    rsv_block_destroy(NULL);
    assert_int_equal(counter.live_bytes, 0);
}

TEST(a_block_that_cannot_be_had_is_null)
{
    counting_allocator counter;
    counting_allocator_init(&counter);
    counter.fail_at = 1;
    rsv_error error = {0};
    void *block = &counter;
    assert_refused(rsv_block_create(&counter.allocator, 8, "scores", &block, &error),
                   RSV_OUT_OF_MEMORY, error, "scores");
    assert_null(block);
    assert_refused(rsv_block_create(NULL, SIZE_MAX, NULL, &block, &error), RSV_OUT_OF_MEMORY, error,
                   "a block");
    assert_status(rsv_block_create(NULL, 8, "scores", NULL, NULL), RSV_BAD_ARGUMENT);
}

TEST(reserved_fields_of_the_allocator_and_the_counters_must_be_zero)
{
    counting_allocator counter;
    counting_allocator_init(&counter);
    counter.allocator.reserved = 1;
    rsv_error error = {0};
    rsv_scratch *scratch;
    assert_refused(rsv_scratch_create(&counter.allocator, &scratch, &error), RSV_BAD_ARGUMENT,
                   error, "rsv_allocator.reserved");

    rsv_world *world;
    assert_ok(rsv_world_create(NULL, &world, NULL));
    assert_ok(rsv_world_commit(world, 0, NULL));
    assert_ok(rsv_scratch_create(NULL, &scratch, NULL));
    rsv_counters counters = {.size = sizeof counters, .reserved = 1};
    const rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .counters = &counters};
    assert_refused(rsv_cast(world, scratch, &batch, &error), RSV_BAD_ARGUMENT, error,
                   "rsv_counters.reserved");
    rsv_scratch_destroy(scratch);
    rsv_world_destroy(world);
}

TEST(trigonometry_has_the_same_bits_in_every_rounding_mode)
{
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    generator random = {9};
    for (uint32_t i = 0; i < 3000; i++) {
        float angle = random_between(&random, -7, 7), usual[3], other[3];
        rsv_sin_cos(angle, &usual[0], &usual[1]);
        usual[2] = rsv_atan2(angle, usual[1]);
        fesetround(modes[i % 3]);
        rsv_sin_cos(angle, &other[0], &other[1]);
        other[2] = rsv_atan2(angle, usual[1]);
        int mode = fegetround();
        fesetround(FE_TONEAREST);
        assert_int_equal(mode, modes[i % 3]);
        assert_memory_equal(usual, other, sizeof usual);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_within_their_bound),
        cmocka_unit_test(no_angle_gives_no_turn_and_a_huge_one_gives_nan),
        cmocka_unit_test(arc_tangent_is_within_its_bound_at_every_scale),
        cmocka_unit_test(a_vector_of_any_length_has_a_unit_vector),
        cmocka_unit_test(a_transform_turns_counter_clockwise_and_then_moves),
        cmocka_unit_test(a_third_of_a_turn_about_the_diagonal_takes_each_axis_to_the_next),
        cmocka_unit_test(a_product_turns_by_its_right_factor_first),
        cmocka_unit_test(a_quaternion_of_any_length_has_a_unit_quaternion),
        cmocka_unit_test(the_inverses_lead_into_a_transforms_own_space),
        cmocka_unit_test(a_blend_is_linear_and_takes_the_shorter_arc),
        cmocka_unit_test(points_are_in_range_up_to_the_limit),
        cmocka_unit_test(every_status_has_words_of_its_own),
        cmocka_unit_test(the_version_is_that_of_the_headers),
        cmocka_unit_test(an_error_is_optional_and_its_message_is_cut_to_fit),
        cmocka_unit_test(a_block_goes_back_to_the_allocator_that_it_came_from),
        cmocka_unit_test(a_block_that_cannot_be_had_is_null),
        cmocka_unit_test(reserved_fields_of_the_allocator_and_the_counters_must_be_zero),
        cmocka_unit_test(trigonometry_has_the_same_bits_in_every_rounding_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
