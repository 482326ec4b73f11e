/* Four floats, for boxes and points one at a time. SSE2 is part of x86-64 and NEON of AArch64, so
 * unlike the eight-lane operations these need no choice at run time. */
#ifndef RSV_BVH_SIMD_QUAD_H
#define RSV_BVH_SIMD_QUAD_H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* The scalar kernels, and all code for other CPUs, use the compiler's generic vectors where it has
 * them. Unoptimised builds keep to plain C, which is what defines the operations. */
#if defined(__has_builtin) && defined(__OPTIMIZE__) && !defined(_MSC_VER)
#if __has_builtin(__builtin_shufflevector) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ &&         \
    (defined(BVH_ISA_SCALAR) || !(defined(__x86_64__) || defined(__aarch64__)))
#define BVH_GENERIC_VECTORS
#endif
#endif

/* Forced inlining takes minutes under sanitizers, and much stack where vectors are arrays. */
#if defined(BVH_SANITIZED) || (defined(BVH_ISA_SCALAR) && !defined(BVH_GENERIC_VECTORS))
#define BVH_INLINE static inline
#elif defined(_MSC_VER)
#define BVH_INLINE static __forceinline
#elif defined(__OPTIMIZE__)
#define BVH_INLINE static inline __attribute__((always_inline))
#else
#define BVH_INLINE static inline
#endif

#if defined(_MSC_VER)
#define BVH_NEVER_INLINE static __declspec(noinline)
#else
#define BVH_NEVER_INLINE static __attribute__((noinline))
#endif

#if defined(BVH_GENERIC_VECTORS)

typedef float quad __attribute__((vector_size(16)));
typedef int32_t quad_mask __attribute__((vector_size(16)));

BVH_INLINE uint32_t quad_mask_bits(quad_mask mask)
{
    const quad_mask four = mask & (quad_mask){1, 2, 4, 8};
    const quad_mask two = four | __builtin_shufflevector(four, four, 2, 3, 0, 1);
    return (uint32_t)(two | __builtin_shufflevector(two, two, 1, 0, 3, 2))[0];
}

/* clang-format off */
BVH_INLINE quad quad_load(const void *from)         { quad a; memcpy(&a, from, sizeof a); return a; }
BVH_INLINE void quad_store(float *to, quad a)       { memcpy(to, &a, sizeof a); }
BVH_INLINE quad quad_all(float x)                   { return (quad){x, x, x, x}; }
BVH_INLINE quad quad_of_four(float x, float y, float z, float w) { return (quad){x, y, z, w}; }
BVH_INLINE quad quad_add(quad a, quad b)            { return a + b; }
BVH_INLINE quad quad_sub(quad a, quad b)            { return a - b; }
BVH_INLINE quad quad_mul(quad a, quad b)            { return a * b; }
BVH_INLINE quad quad_min(quad a, quad b)            { return (quad)(((a < b) & (quad_mask)a) | (~(a < b) & (quad_mask)b)); }
BVH_INLINE quad quad_max(quad a, quad b)            { return (quad)(((a > b) & (quad_mask)a) | (~(a > b) & (quad_mask)b)); }
BVH_INLINE void quad_store_whole(int32_t *to, quad a) { const quad_mask whole = __builtin_convertvector(a, quad_mask); memcpy(to, &whole, sizeof whole); }
BVH_INLINE quad quad_div(quad a, quad b)            { return a / b; }
BVH_INLINE quad quad_sqrt(quad a)                   { return (quad){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }
BVH_INLINE quad quad_with_last(quad a, quad last)   { return __builtin_shufflevector(a, last, 0, 1, 2, 7); }
BVH_INLINE quad quad_abs(quad a)                    { return (quad)((quad_mask)a & INT32_MAX); }
BVH_INLINE quad quad_times_sign(quad a, quad of)    { return (quad)((quad_mask)a ^ ((quad_mask)of & INT32_MIN)); }
BVH_INLINE quad quad_turn(quad a)                   { return __builtin_shufflevector(a, a, 1, 2, 0, 3); }
BVH_INLINE quad quad_turn_back(quad a)              { return __builtin_shufflevector(a, a, 2, 0, 1, 3); }
BVH_INLINE quad quad_swap_pairs(quad a)             { return __builtin_shufflevector(a, a, 2, 3, 0, 1); }
BVH_INLINE quad quad_swap_neighbours(quad a)        { return __builtin_shufflevector(a, a, 1, 0, 3, 2); }
BVH_INLINE float quad_first(quad a)                 { return a[0]; }
BVH_INLINE uint32_t quad_at_most_bits(quad a, quad b) { return quad_mask_bits(a <= b); }
BVH_INLINE uint32_t equal_words(const uint32_t a[4], const uint32_t b[4]) { return quad_mask_bits((quad_mask)quad_load(a) == (quad_mask)quad_load(b)); }
BVH_INLINE uint32_t words_equal_to(const uint32_t a[4], uint32_t word) { return quad_mask_bits((quad_mask)quad_load(a) == (int32_t)word); }
/* clang-format on */

BVH_INLINE void quad_transpose(quad *a, quad *b, quad *c, quad *d)
{
    const quad xy_ab = __builtin_shufflevector(*a, *b, 0, 4, 1, 5),
               zw_ab = __builtin_shufflevector(*a, *b, 2, 6, 3, 7);
    const quad xy_cd = __builtin_shufflevector(*c, *d, 0, 4, 1, 5),
               zw_cd = __builtin_shufflevector(*c, *d, 2, 6, 3, 7);
    *a = __builtin_shufflevector(xy_ab, xy_cd, 0, 1, 4, 5);
    *b = __builtin_shufflevector(xy_ab, xy_cd, 2, 3, 6, 7);
    *c = __builtin_shufflevector(zw_ab, zw_cd, 0, 1, 4, 5);
    *d = __builtin_shufflevector(zw_ab, zw_cd, 2, 3, 6, 7);
}

#elif defined(__x86_64__) || defined(_M_X64)
#include <emmintrin.h>

typedef __m128 quad;

/* clang-format off */
BVH_INLINE quad quad_load(const void *from)         { return _mm_loadu_ps(from); }
BVH_INLINE void quad_store(float *to, quad a)       { _mm_storeu_ps(to, a); }
BVH_INLINE quad quad_all(float x)                   { return _mm_set1_ps(x); }
BVH_INLINE quad quad_of_four(float x, float y, float z, float w) { return _mm_setr_ps(x, y, z, w); }
BVH_INLINE quad quad_add(quad a, quad b)            { return _mm_add_ps(a, b); }
BVH_INLINE quad quad_sub(quad a, quad b)            { return _mm_sub_ps(a, b); }
BVH_INLINE quad quad_mul(quad a, quad b)            { return _mm_mul_ps(a, b); }
BVH_INLINE quad quad_min(quad a, quad b)            { return _mm_min_ps(a, b); }
BVH_INLINE quad quad_max(quad a, quad b)            { return _mm_max_ps(a, b); }
BVH_INLINE void quad_store_whole(int32_t *to, quad a) { _mm_storeu_si128((void *)to, _mm_cvttps_epi32(a)); }
BVH_INLINE quad quad_div(quad a, quad b)            { return _mm_div_ps(a, b); }
BVH_INLINE quad quad_sqrt(quad a)                   { return _mm_sqrt_ps(a); }
BVH_INLINE quad quad_with_last(quad a, quad last)   { return _mm_shuffle_ps(a, _mm_unpackhi_ps(a, last), _MM_SHUFFLE(3, 0, 1, 0)); }
BVH_INLINE quad quad_abs(quad a)                    { return _mm_andnot_ps(quad_all(-0.0f), a); }
BVH_INLINE quad quad_times_sign(quad a, quad of)    { return _mm_xor_ps(a, _mm_and_ps(quad_all(-0.0f), of)); }
BVH_INLINE quad quad_turn(quad a)                   { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(3, 0, 2, 1)); }
BVH_INLINE quad quad_turn_back(quad a)              { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(3, 1, 0, 2)); }
BVH_INLINE quad quad_swap_pairs(quad a)             { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)); }
BVH_INLINE quad quad_swap_neighbours(quad a)        { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)); }
BVH_INLINE float quad_first(quad a)                 { return _mm_cvtss_f32(a); }
BVH_INLINE uint32_t quad_at_most_bits(quad a, quad b) { return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b)); }
BVH_INLINE uint32_t equal_words(const uint32_t a[4], const uint32_t b[4]) { return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(_mm_load_si128((const void *)a), _mm_load_si128((const void *)b)))); }
BVH_INLINE uint32_t words_equal_to(const uint32_t a[4], uint32_t word) { return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(_mm_load_si128((const void *)a), _mm_set1_epi32((int)word)))); }
BVH_INLINE void quad_transpose(quad *a, quad *b, quad *c, quad *d) { _MM_TRANSPOSE4_PS(*a, *b, *c, *d); }
/* clang-format on */

#elif defined(__aarch64__) && defined(__GNUC__)
#include <arm_neon.h>

typedef float32x4_t quad;

/* clang-format off */
BVH_INLINE quad quad_load(const void *from)         { quad a; memcpy(&a, from, sizeof a); return a; }
BVH_INLINE void quad_store(float *to, quad a)       { memcpy(to, &a, sizeof a); }
BVH_INLINE quad quad_all(float x)                   { return vdupq_n_f32(x); }
BVH_INLINE quad quad_of_four(float x, float y, float z, float w) { return (quad){x, y, z, w}; }
BVH_INLINE quad quad_add(quad a, quad b)            { return vaddq_f32(a, b); }
BVH_INLINE quad quad_sub(quad a, quad b)            { return vsubq_f32(a, b); }
BVH_INLINE quad quad_mul(quad a, quad b)            { return vmulq_f32(a, b); }
/* NEON's own minimum and maximum treat NaN and the sign of zero otherwise than x86's. */
BVH_INLINE quad quad_min(quad a, quad b)            { return vbslq_f32(vcltq_f32(a, b), a, b); }
BVH_INLINE quad quad_max(quad a, quad b)            { return vbslq_f32(vcgtq_f32(a, b), a, b); }
BVH_INLINE void quad_store_whole(int32_t *to, quad a) { vst1q_s32(to, vcvtq_s32_f32(a)); }
BVH_INLINE quad quad_div(quad a, quad b)            { return vdivq_f32(a, b); }
BVH_INLINE quad quad_sqrt(quad a)                   { return vsqrtq_f32(a); }
BVH_INLINE quad quad_with_last(quad a, quad last)   { return vcopyq_laneq_f32(a, 3, last, 3); }
BVH_INLINE quad quad_abs(quad a)                    { return vabsq_f32(a); }
BVH_INLINE quad quad_times_sign(quad a, quad of)    { return (quad)veorq_u32((uint32x4_t)a, vandq_u32((uint32x4_t)of, vdupq_n_u32(1u << 31))); }
BVH_INLINE quad quad_turn(quad a)                   { return (quad){a[1], a[2], a[0], a[3]}; }
BVH_INLINE quad quad_turn_back(quad a)              { return (quad){a[2], a[0], a[1], a[3]}; }
BVH_INLINE quad quad_swap_pairs(quad a)             { return vextq_f32(a, a, 2); }
BVH_INLINE quad quad_swap_neighbours(quad a)        { return vrev64q_f32(a); }
BVH_INLINE float quad_first(quad a)                 { return vgetq_lane_f32(a, 0); }
BVH_INLINE uint32_t quad_at_most_bits(quad a, quad b) { return vaddvq_u32(vandq_u32(vcleq_f32(a, b), (uint32x4_t){1, 2, 4, 8})); }
BVH_INLINE uint32_t equal_words(const uint32_t a[4], const uint32_t b[4]) { return vaddvq_u32(vandq_u32(vceqq_u32(vld1q_u32(a), vld1q_u32(b)), (uint32x4_t){1, 2, 4, 8})); }
BVH_INLINE uint32_t words_equal_to(const uint32_t a[4], uint32_t word) { return vaddvq_u32(vandq_u32(vceqq_u32(vld1q_u32(a), vdupq_n_u32(word)), (uint32x4_t){1, 2, 4, 8})); }
/* clang-format on */

BVH_INLINE void quad_transpose(quad *a, quad *b, quad *c, quad *d)
{
    const quad xy_ac = vzip1q_f32(*a, *c), zw_ac = vzip2q_f32(*a, *c);
    const quad xy_bd = vzip1q_f32(*b, *d), zw_bd = vzip2q_f32(*b, *d);
    *a = vzip1q_f32(xy_ac, xy_bd);
    *b = vzip2q_f32(xy_ac, xy_bd);
    *c = vzip1q_f32(zw_ac, zw_bd);
    *d = vzip2q_f32(zw_ac, zw_bd);
}

#else

typedef struct quad {
    float lane[4];
} quad;

#define QUAD_EACH(expression)                                                                      \
    quad result;                                                                                   \
    for (int i = 0; i < 4; i++)                                                                    \
        result.lane[i] = (expression);                                                             \
    return result

#define QUAD_WHERE(condition)                                                                      \
    uint32_t bits = 0;                                                                             \
    for (int i = 0; i < 4; i++)                                                                    \
        bits |= (uint32_t)(condition) << i;                                                        \
    return bits

/* clang-format off */
BVH_INLINE quad quad_load(const void *from)         { quad a; memcpy(&a, from, sizeof a); return a; }
BVH_INLINE void quad_store(float *to, quad a)       { memcpy(to, &a, sizeof a); }
BVH_INLINE quad quad_all(float x)                   { QUAD_EACH(x); }
BVH_INLINE quad quad_of_four(float x, float y, float z, float w) { return (quad){{x, y, z, w}}; }
BVH_INLINE quad quad_add(quad a, quad b)            { QUAD_EACH(a.lane[i] + b.lane[i]); }
BVH_INLINE quad quad_sub(quad a, quad b)            { QUAD_EACH(a.lane[i] - b.lane[i]); }
BVH_INLINE quad quad_mul(quad a, quad b)            { QUAD_EACH(a.lane[i] * b.lane[i]); }
BVH_INLINE quad quad_min(quad a, quad b)            { QUAD_EACH(a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]); }
BVH_INLINE quad quad_max(quad a, quad b)            { QUAD_EACH(a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]); }
BVH_INLINE void quad_store_whole(int32_t *to, quad a) { for (int i = 0; i < 4; i++) to[i] = (int32_t)a.lane[i]; }
BVH_INLINE quad quad_div(quad a, quad b)            { QUAD_EACH(a.lane[i] / b.lane[i]); }
BVH_INLINE quad quad_sqrt(quad a)                   { QUAD_EACH(sqrtf(a.lane[i])); }
BVH_INLINE quad quad_with_last(quad a, quad last)   { QUAD_EACH(i < 3 ? a.lane[i] : last.lane[i]); }
BVH_INLINE quad quad_abs(quad a)                    { QUAD_EACH(fabsf(a.lane[i])); }
BVH_INLINE quad quad_times_sign(quad a, quad of)    { QUAD_EACH(a.lane[i] * copysignf(1, of.lane[i])); }
BVH_INLINE quad quad_turn(quad a)                   { return (quad){{a.lane[1], a.lane[2], a.lane[0], a.lane[3]}}; }
BVH_INLINE quad quad_turn_back(quad a)              { return (quad){{a.lane[2], a.lane[0], a.lane[1], a.lane[3]}}; }
BVH_INLINE quad quad_swap_pairs(quad a)             { QUAD_EACH(a.lane[i ^ 2]); }
BVH_INLINE quad quad_swap_neighbours(quad a)        { QUAD_EACH(a.lane[i ^ 1]); }
BVH_INLINE float quad_first(quad a)                 { return a.lane[0]; }
BVH_INLINE uint32_t quad_at_most_bits(quad a, quad b) { QUAD_WHERE(a.lane[i] <= b.lane[i]); }
/* The arrays are aligned to 16. */
BVH_INLINE uint32_t equal_words(const uint32_t a[4], const uint32_t b[4]) { QUAD_WHERE(a[i] == b[i]); }
BVH_INLINE uint32_t words_equal_to(const uint32_t a[4], uint32_t word) { QUAD_WHERE(a[i] == word); }
/* clang-format on */

BVH_INLINE void quad_transpose(quad *a, quad *b, quad *c, quad *d)
{
    const quad old[4] = {*a, *b, *c, *d};
    quad *const rows[4] = {a, b, c, d};
    for (int i = 0; i < 16; i++)
        rows[i / 4]->lane[i % 4] = old[i % 4].lane[i / 4];
}

#endif

BVH_INLINE void prefetch(const void *address)
{
#if defined(__GNUC__)
    __builtin_prefetch(address);
#elif defined(_M_X64)
    _mm_prefetch(address, _MM_HINT_T0);
#else
    (void)address;
#endif
}

BVH_INLINE quad quad_of(float x, float y, float z)
{
    return quad_of_four(x, y, z, 0);
}

/* The greatest of the first three lanes, in each of them. */
BVH_INLINE quad quad_greatest(quad a)
{
    return quad_max(a, quad_max(quad_turn(a), quad_turn_back(a)));
}

BVH_INLINE quad quad_lerp(quad from, quad to, float t)
{
    return quad_add(from, quad_mul(quad_sub(to, from), quad_all(t)));
}

/* Over all four lanes, in each of them. */
BVH_INLINE quad quad_dot(quad a, quad b)
{
    const quad products = quad_mul(a, b),
               pairs = quad_add(products, quad_swap_neighbours(products));
    return quad_add(pairs, quad_swap_pairs(pairs));
}

/* Of the first three lanes. */
BVH_INLINE quad quad_cross(quad a, quad b)
{
    return quad_turn(quad_sub(quad_mul(a, quad_turn(b)), quad_mul(quad_turn(a), b)));
}

/* For a constant, small number of them, 16 or more. Compilers make a slow string instruction of a
 * memset of about a hundred. */
BVH_INLINE void clear_bytes(void *memory, size_t bytes)
{
    for (size_t offset = 0; offset + 16 < bytes; offset += 16)
        quad_store((float *)memory + offset / 4, quad_all(0));
    quad_store((float *)memory + bytes / 4 - 4, quad_all(0));
}

/* Which may be past the end of whatever is at the address. */
BVH_INLINE void prefetch_at(const void *address, size_t offset)
{
    prefetch((const void *)((uintptr_t)address + offset));
}

BVH_INLINE void prefetch_bytes(const void *address, size_t bytes)
{
    for (size_t offset = 0; offset < bytes; offset += 64)
        prefetch_at(address, offset);
}

/* The bits of those, of eight words that are aligned to 16, that are `word`. */
BVH_INLINE uint32_t find_word(const uint32_t eight[8], uint32_t word)
{
    return words_equal_to(eight, word) | words_equal_to(eight + 4, word) << 4;
}

#endif
