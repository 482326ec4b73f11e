if(TARGET raysalvo_race)
  raysalvo_add_test(race LABEL race SOURCES race.c LIBRARIES raysalvo_race test_support)
endif()
if(TARGET raysalvo-bench)
  raysalvo_add_script_test(benchmark_filter LABEL race SCRIPT filter.sh
    ARGUMENTS $<TARGET_FILE:raysalvo-bench>)
endif()
