#include "tests/support/variants.h"

#include <stdlib.h>
#include <string.h>

#ifdef WITH_EMBREE
#include <raysalvo/embree.h>
#endif

#include "core/sim/common/isa.h"

static uint64_t variant;

static int run_variant(const char *name, const struct CMUnitTest *tests, uint32_t count)
{
    variant++;
    print_message("On %s:\n", name);
    return _cmocka_run_group_tests(name, tests, count, NULL, NULL);
}

static int run_on_embree(const struct CMUnitTest *tests, uint32_t count)
{
#ifdef WITH_EMBREE
    rsv_backend *backend;
    assert_ok(rsv_embree_create(NULL, &backend, NULL));
    scene_choose(RSV_ISA_BEST, backend);
    int failures = run_variant("embree", tests, count);
    rsv_embree_destroy(backend);
    return failures;
#else
    (void)tests;
    print_message("The Embree back end is not built: %u tests do not run on it.\n", count);
    return 0;
#endif
}

int run_variants(const struct CMUnitTest *tests, uint32_t count, bool with_embree)
{
    const char *only = getenv("RAYSALVO_TEST_ISA");
    bool ran = false;
    int failures = 0;
    for (rsv_isa isa = RSV_ISA_SCALAR; isa; isa = sim_isa_next(isa)) {
        if (only && strcmp(only, rsv_isa_name(isa)) != 0)
            continue;
        scene_choose(isa, NULL);
        failures += run_variant(rsv_isa_name(isa), tests, count);
        ran = true;
    }
    if (!ran) {
        print_error("RAYSALVO_TEST_ISA: this CPU has no instruction set named \"%s\"\n", only);
        return EXIT_FAILURE;
    }
    if (with_embree && !only)
        failures += run_on_embree(tests, count);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

uint64_t variant_seed(uint64_t seed)
{
    const char *text = getenv("RAYSALVO_TEST_SEED");
    uint64_t extra = text ? strtoull(text, NULL, 10) : 0;
    return seed + (variant << 16) + (extra << 24);
}
