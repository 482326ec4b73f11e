/* Four floats, for boxes and points one at a time. SSE2 is part of x86-64, so unlike the
 * eight-lane operations these need no choice at run time. */
#ifndef RSV_BVH_SIMD_QUAD_H
#define RSV_BVH_SIMD_QUAD_H

#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER)
#define BVH_INLINE static __forceinline
#elif defined(__OPTIMIZE__)
#define BVH_INLINE static inline __attribute__((always_inline))
#else
#define BVH_INLINE static inline
#endif

#if defined(__x86_64__) || defined(_M_X64)
#include <emmintrin.h>

typedef __m128 quad;

/* clang-format off */
BVH_INLINE quad quad_load(const void *from)         { return _mm_loadu_ps(from); }
BVH_INLINE void quad_store(float *to, quad a)       { _mm_storeu_ps(to, a); }
BVH_INLINE quad quad_all(float x)                   { return _mm_set1_ps(x); }
BVH_INLINE quad quad_of(float x, float y, float z)  { return _mm_setr_ps(x, y, z, 0); }
BVH_INLINE quad quad_add(quad a, quad b)            { return _mm_add_ps(a, b); }
BVH_INLINE quad quad_sub(quad a, quad b)            { return _mm_sub_ps(a, b); }
BVH_INLINE quad quad_mul(quad a, quad b)            { return _mm_mul_ps(a, b); }
BVH_INLINE quad quad_min(quad a, quad b)            { return _mm_min_ps(a, b); }
BVH_INLINE quad quad_max(quad a, quad b)            { return _mm_max_ps(a, b); }
BVH_INLINE void quad_store_whole(int32_t *to, quad a) { _mm_storeu_si128((void *)to, _mm_cvttps_epi32(a)); }
BVH_INLINE void prefetch(const void *address)       { _mm_prefetch(address, _MM_HINT_T0); }
/* clang-format on */

#else

typedef struct quad {
    float lane[4];
} quad;

#define QUAD_EACH(expression)                                                                      \
    quad result;                                                                                   \
    for (int i = 0; i < 4; i++)                                                                    \
        result.lane[i] = (expression);                                                             \
    return result

/* clang-format off */
BVH_INLINE quad quad_load(const void *from)         { quad a; memcpy(&a, from, sizeof a); return a; }
BVH_INLINE void quad_store(float *to, quad a)       { memcpy(to, &a, sizeof a); }
BVH_INLINE quad quad_all(float x)                   { QUAD_EACH(x); }
BVH_INLINE quad quad_of(float x, float y, float z)  { return (quad){{x, y, z, 0}}; }
BVH_INLINE quad quad_add(quad a, quad b)            { QUAD_EACH(a.lane[i] + b.lane[i]); }
BVH_INLINE quad quad_sub(quad a, quad b)            { QUAD_EACH(a.lane[i] - b.lane[i]); }
BVH_INLINE quad quad_mul(quad a, quad b)            { QUAD_EACH(a.lane[i] * b.lane[i]); }
BVH_INLINE quad quad_min(quad a, quad b)            { QUAD_EACH(a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]); }
BVH_INLINE quad quad_max(quad a, quad b)            { QUAD_EACH(a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]); }
BVH_INLINE void quad_store_whole(int32_t *to, quad a) { for (int i = 0; i < 4; i++) to[i] = (int32_t)a.lane[i]; }
/* clang-format on */

BVH_INLINE void prefetch(const void *address)
{
#if defined(__GNUC__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

#endif

BVH_INLINE void prefetch_bytes(const void *address, size_t bytes)
{
    for (size_t offset = 0; offset < bytes; offset += 64)
        prefetch((const char *)address + offset);
}

#endif
