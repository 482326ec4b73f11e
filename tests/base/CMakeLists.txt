raysalvo_add_test(base_toolkit LABEL base SOURCES toolkit.c LIBRARIES test_support)
raysalvo_add_test(base_isa LABEL base SOURCES isa.c LIBRARIES test_support)
