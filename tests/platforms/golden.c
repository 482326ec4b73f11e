/* Plays one mixed match, and one of visibility, on each instruction set that the CPU has, with
 * flush-to-zero off and on, and compares their hashes with the arguments. It needs only standard C,
 * to run on any platform. */
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/sim/common/isa.h"
#include "core/sim/level/built_in.h"
#include "core/sim/match/hash.h"
#include "tests/platforms/golden_visibility.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <pmmintrin.h>

static void flush_to_zero(bool on)
{
    const unsigned bits = _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON;
    _mm_setcsr(on ? _mm_getcsr() | bits : _mm_getcsr() & ~bits);
}

#elif defined(__aarch64__)

static void flush_to_zero(bool on)
{
    uint64_t mode = on ? 1u << 24 : 0;
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#elif defined(__powerpc64__)
#define NEVER_FLUSHES

static void flush_to_zero(bool on)
{
    (void)on;
}

#else
#error "this test does not know how to flush subnormals to zero on this CPU"
#endif

enum { PLAYERS = 60, TICKS = 600 };

static bool flushes_to_zero(void)
{
    volatile float least = FLT_MIN;
    volatile float half = least / 2;
    return half == 0;
}

static bool plays_to(const uint64_t expected[2], const sim_level *level, rsv_isa isa, bool flush)
{
    uint64_t hashes[2] = {0};
    sim_error error;
    flush_to_zero(flush);
    bool played = sim_match_hash(level, isa, PLAYERS, TICKS, &hashes[0], &error) &&
                  golden_visibility(level, isa, &hashes[1], &error);
    bool mode_kept = flushes_to_zero() == flush;
    flush_to_zero(false);

    const char *fault = !played                    ? error.message
                        : !mode_kept               ? "the mode was not given back"
                        : hashes[0] != expected[0] ? "not the match's golden hash"
                        : hashes[1] != expected[1] ? "not visibility's golden hash"
                                                   : NULL;
    printf("%016" PRIx64 " %016" PRIx64 " %-6s flush-to-zero %-3s %s\n", hashes[0], hashes[1],
           rsv_isa_name(isa), flush ? "on" : "off", fault ? fault : "ok");
    return !fault;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: golden MATCH_HASH VISIBILITY_HASH\n", stderr);
        return 2;
    }
    const uint64_t expected[2] = {strtoull(argv[1], NULL, 16), strtoull(argv[2], NULL, 16)};
    sim_level level = {0};
    sim_error error;
    if (!sim_generate_arena(&level, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    bool same = true;
    for (rsv_isa isa = RSV_ISA_SCALAR; isa; isa = sim_isa_next(isa)) {
        same &= plays_to(expected, &level, isa, false);
#if !defined(NEVER_FLUSHES)
        same &= plays_to(expected, &level, isa, true);
#endif
    }
    printf("the best here is %s\n", rsv_isa_name(rsv_isa_best()));
    sim_level_free(&level);
    return same ? 0 : 1;
}
