/* Runs a group of tests once on each instruction set that this CPU has, and once on the Embree
 * back end if it is built. Scenes follow by themselves. The environment's RAYSALVO_TEST_ISA names
 * one instruction set to run on alone. */
#ifndef TESTS_SUPPORT_VARIANTS_H
#define TESTS_SUPPORT_VARIANTS_H

#include "tests/support/ask.h"
#include "tests/support/check.h"

/* Both give main's exit status. The second leaves Embree out, for what it does not promise. */
#define run_on_every_variant(tests) run_variants(tests, COUNT_OF(tests), true)
#define run_on_every_isa(tests)     run_variants(tests, COUNT_OF(tests), false)

int run_variants(const struct CMUnitTest *tests, uint32_t count, bool with_embree);

/* A seed that differs between variants, so that each covers other ground. The environment's
 * RAYSALVO_TEST_SEED is mixed in, to search further than the suite does. */
uint64_t variant_seed(uint64_t seed);

#endif
