/* Some sources are compiled once for each instruction set. Each such source defines a constant,
 * KERNEL(name), which these macros declare and choose among. */
#ifndef RSV_BVH_SIMD_ISA_H
#define RSV_BVH_SIMD_ISA_H

#include <raysalvo/base.h>

#define ISA_DECLARE(type, name)                                                                    \
    extern const type name##_scalar, name##_sse, name##_avx2, name##_avx512, name##_neon

/* The address of the one for `isa`, which is supported and not RSV_ISA_BEST. */
#if defined(BVH_HAS_X86_KERNELS)
#define ISA_CHOOSE(name, isa)                                                                      \
    ((isa) == RSV_ISA_AVX2     ? &name##_avx2                                                      \
     : (isa) == RSV_ISA_AVX512 ? &name##_avx512                                                    \
     : (isa) == RSV_ISA_SSE    ? &name##_sse                                                       \
                               : &name##_scalar)
#elif defined(BVH_HAS_NEON_KERNELS)
#define ISA_CHOOSE(name, isa) ((isa) == RSV_ISA_NEON ? &name##_neon : &name##_scalar)
#else
#define ISA_CHOOSE(name, isa) (&name##_scalar)
#endif

#endif
