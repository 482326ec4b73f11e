/* Lets MinGW's C headers stand in for Microsoft's, under clang-cl. */
#define USE_NO_MINGW_SETJMP_TWO_ARGS /* as clang's <intrin.h> declares it */
#include <_mingw.h>

#undef __forceinline /* a keyword here, which they replace with one that cannot be static */
