raysalvo_add_test(base_toolkit LABEL base SOURCES toolkit.c LIBRARIES test_support)
