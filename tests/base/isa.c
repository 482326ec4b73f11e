/* Which instruction sets there are, and which of them this CPU has. */
#include <raysalvo/world.h>

#include "tests/support/check.h"

enum { MOST_ISAS = 64 };

static rsv_isa isa_count(void)
{
    rsv_isa count = 0;
    while (count < MOST_ISAS && rsv_isa_name(count))
        count++;
    return count;
}

TEST(names_keep_their_numbers_and_have_no_gaps_or_repeats)
{
    const char *first_names[] = {"best", "scalar", "sse", "avx2", "avx512", "neon"};
    for (rsv_isa isa = 0; isa < COUNT_OF(first_names); isa++)
        assert_string_equal(rsv_isa_name(isa), first_names[isa]);
    for (rsv_isa isa = 0; isa < isa_count(); isa++)
        for (rsv_isa other = 0; other < isa; other++)
            assert_string_not_equal(rsv_isa_name(isa), rsv_isa_name(other));
    for (rsv_isa isa = isa_count(); isa <= MOST_ISAS; isa++)
        assert_null(rsv_isa_name(isa));
    assert_null(rsv_isa_name(UINT32_MAX));
}

TEST(the_best_and_the_scalar_are_supported_and_an_unknown_one_is_not)
{
    assert_int_equal(rsv_isa_supported(RSV_ISA_BEST), 1);
    assert_int_equal(rsv_isa_supported(RSV_ISA_SCALAR), 1);
    assert_int_not_equal(rsv_isa_best(), RSV_ISA_BEST);
    assert_int_equal(rsv_isa_supported(rsv_isa_best()), 1);
    assert_int_equal(rsv_isa_supported(isa_count()), 0);
    assert_int_equal(rsv_isa_supported(UINT32_MAX), 0);
}

TEST(support_agrees_with_the_compilers_own_detection)
{
#if !defined(__GNUC__)
    skip();
#elif defined(__x86_64__)
    assert_int_equal(rsv_isa_supported(RSV_ISA_SSE), __builtin_cpu_supports("sse4.1") != 0);
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    assert_int_equal(rsv_isa_supported(RSV_ISA_AVX2), avx2);
    assert_int_equal(rsv_isa_supported(RSV_ISA_AVX512), avx2 && (avx512 || EMULATES_AVX512));
    assert_int_equal(rsv_isa_supported(RSV_ISA_NEON), 0);
#else
    assert_int_equal(rsv_isa_supported(RSV_ISA_SSE), 0);
    assert_int_equal(rsv_isa_supported(RSV_ISA_AVX2), 0);
    assert_int_equal(rsv_isa_supported(RSV_ISA_AVX512), 0);
#endif
}

TEST(a_world_runs_on_just_those_that_are_supported)
{
    for (rsv_isa isa = RSV_ISA_SCALAR; isa <= isa_count(); isa++) {
        const rsv_world_desc desc = {.size = sizeof desc, .isa = isa, .max_bodies = 1};
        rsv_world *world = NULL;
        assert_int_equal(rsv_world_create(&desc, &world, NULL) == RSV_OK, rsv_isa_supported(isa));
        if (!world)
            continue;
        rsv_world_info info = {.size = sizeof info};
        assert_ok(rsv_world_get_info(world, &info, NULL));
        assert_int_equal(info.isa, isa);
        rsv_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_keep_their_numbers_and_have_no_gaps_or_repeats),
        cmocka_unit_test(the_best_and_the_scalar_are_supported_and_an_unknown_one_is_not),
        cmocka_unit_test(support_agrees_with_the_compilers_own_detection),
        cmocka_unit_test(a_world_runs_on_just_those_that_are_supported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
