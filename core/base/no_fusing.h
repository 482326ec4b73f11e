/* Forbids the compiler to fuse a multiply with an add, which would make meshes leak and results
 * differ between CPUs. The build includes this ahead of every source, so it covers the inline
 * functions of every header too.
 *
 * /fp:precise is not enough: clang-cl fuses under it, and so does MSVC before 2022, which has no
 * flag against that. gcc knows no such pragma, and has -ffp-contract=off. */
#ifndef RSV_BASE_NO_FUSING_H
#define RSV_BASE_NO_FUSING_H

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#endif
