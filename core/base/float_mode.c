/* Engines often run with subnormals flushed to zero, and some with traps on. These are real calls,
 * never inlined, so that the compiler cannot move arithmetic across a change of mode. */
#include <raysalvo/toolkit.h>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>

enum { MXCSR_STANDARD = 0x1f80, MXCSR_RAISED_FLAGS = 0x3f };

uint64_t rsv_float_mode_enter(void)
{
    unsigned mode = _mm_getcsr();
    if ((mode & ~(unsigned)MXCSR_RAISED_FLAGS) != MXCSR_STANDARD)
        _mm_setcsr(MXCSR_STANDARD);
    return mode;
}

void rsv_float_mode_leave(uint64_t mode)
{
    if (_mm_getcsr() != mode)
        _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

uint64_t rsv_float_mode_enter(void)
{
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    if (mode != 0)
        __asm__ volatile("msr fpcr, xzr" : : : "memory");
    return mode;
}

void rsv_float_mode_leave(uint64_t mode)
{
    if (mode != 0)
        __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else
/* Standard C reaches only the rounding mode. */
#include <fenv.h>

uint64_t rsv_float_mode_enter(void)
{
    int mode = fegetround();
    fesetround(FE_TONEAREST);
    return (uint64_t)mode;
}

void rsv_float_mode_leave(uint64_t mode)
{
    fesetround((int)mode);
}

#endif
