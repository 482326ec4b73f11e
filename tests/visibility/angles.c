/* The rough trigonometry that places cameras, held against libm's. */
#include "core/visibility/angles.h"

#include "tests/support/check.h"

TEST(every_angle_is_within_its_stated_error)
{
    for (int step = -3141; step <= 3141; step++) {
        const float angle = (float)step / 1000;
        const float sine = (float)sin((double)angle), cosine = (float)cos((double)angle);
        assert_near(quad_first(quad_sines(quad_all(angle))), sine, 2e-4);
        assert_near(quad_first(quad_cosines(quad_all(angle))), cosine, 2e-4);
        const float size = step % 3 == 0 ? 1 : step % 3 == 1 ? 1e-20f : 1e9f;
        assert_near(quad_first(quad_atan2(quad_all(sine * size), quad_all(cosine * size))), angle,
                    2e-4);
    }
}

TEST(no_direction_has_an_angle_of_zero)
{
    assert_near(quad_first(quad_atan2(quad_all(0), quad_all(0))), 0, 2e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_angle_is_within_its_stated_error),
                                       cmocka_unit_test(no_direction_has_an_angle_of_zero)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
