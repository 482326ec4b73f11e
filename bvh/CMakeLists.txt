raysalvo_add_layer(bvh
  dispatch.c figure.c
  build/collapse.c build/morton.c build/sah.c build/plan.c
  shape/hitbox.c shape/triangle.c)

# One source, compiled for each instruction set. Nothing else may use more than the baseline.
raysalvo_add_layer(kernels_scalar kernel/kernels.c)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  target_compile_definitions(raysalvo_bvh PRIVATE BVH_HAS_X86_KERNELS)
  raysalvo_add_layer(kernels_sse kernel/kernels.c)
  raysalvo_add_layer(kernels_avx2 kernel/kernels.c)
  target_compile_definitions(raysalvo_kernels_sse PRIVATE BVH_ISA_SSE)
  target_compile_definitions(raysalvo_kernels_avx2 PRIVATE BVH_ISA_AVX2)
  if(MSVC)
    target_compile_options(raysalvo_kernels_avx2 PRIVATE /arch:AVX2)
    target_compile_options(raysalvo_kernels_sse PRIVATE $<$<C_COMPILER_ID:Clang>:-msse4.1>)
  else()
    target_compile_options(raysalvo_kernels_sse PRIVATE -msse4.1)
    target_compile_options(raysalvo_kernels_avx2 PRIVATE -mavx2 -mfma)
  endif()
  if(MINGW)
    # GCC cannot align the stack to 32 bytes on Windows, but spills as if it had.
    target_compile_options(raysalvo_kernels_avx2 PRIVATE
      $<$<C_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  endif()
endif()
