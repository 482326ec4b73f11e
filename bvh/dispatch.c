/* Which kernels this CPU can run. */
#include "bvh/kernels.h"

#if defined(BVH_HAS_X86_KERNELS)

#if defined(_MSC_VER)
#include <intrin.h>
#else
#include <cpuid.h>
#endif

typedef struct registers {
    uint32_t a, b, c, d;
} registers;

static registers read_cpuid(uint32_t leaf)
{
    registers r;
#if defined(_MSC_VER)
    __cpuidex((int *)&r, (int)leaf, 0);
#else
    __cpuid_count(leaf, 0, r.a, r.b, r.c, r.d);
#endif
    return r;
}

static bool system_saves_avx_registers(void)
{
    uint32_t saved;
#if defined(_MSC_VER)
    saved = (uint32_t)_xgetbv(0);
#else
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
#endif
    return (saved & 6) == 6;
}

rsv_isa rsv_isa_best(void)
{
    enum { FMA = 1 << 12, SSE41 = 1 << 19, POPCNT = 1 << 23, XGETBV = 1 << 27, AVX = 1 << 28 };
    enum { AVX2 = 1 << 5 };
    const uint32_t wanted = FMA | POPCNT | XGETBV | AVX, features = read_cpuid(1).c;
    if ((features & wanted) == wanted && system_saves_avx_registers() && read_cpuid(0).a >= 7 &&
        (read_cpuid(7).b & AVX2))
        return RSV_ISA_AVX2;
    return features & SSE41 ? RSV_ISA_SSE : RSV_ISA_SCALAR;
}

const bvh_kernels *rsv_bvh_kernels(rsv_isa isa)
{
    if (isa == RSV_ISA_AVX2)
        return &rsv_bvh_kernels_avx2;
    return isa == RSV_ISA_SSE ? &rsv_bvh_kernels_sse : &rsv_bvh_kernels_scalar;
}

#else

rsv_isa rsv_isa_best(void)
{
    return RSV_ISA_SCALAR;
}

const bvh_kernels *rsv_bvh_kernels(rsv_isa isa)
{
    (void)isa;
    return &rsv_bvh_kernels_scalar;
}

#endif

int rsv_isa_supported(rsv_isa isa)
{
    const rsv_isa best = rsv_isa_best();
    return isa == RSV_ISA_BEST || isa == RSV_ISA_SCALAR || isa == best ||
           (isa == RSV_ISA_SSE && best == RSV_ISA_AVX2);
}

const char *rsv_isa_name(rsv_isa isa)
{
    static const char *const names[] = {"best", "scalar", "sse", "avx2"};
    return isa < sizeof names / sizeof *names ? names[isa] : NULL;
}
