raysalvo_add_test(base_toolkit LABEL base SOURCES toolkit.c LIBRARIES test_support)
raysalvo_add_test(base_isa LABEL base SOURCES isa.c LIBRARIES test_support)
target_compile_definitions(test_base_isa PRIVATE EMULATES_AVX512=$<BOOL:${RAYSALVO_EMULATE_AVX512}>)
