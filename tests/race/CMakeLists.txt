if(TARGET raysalvo_race)
  raysalvo_add_test(race LABEL race SOURCES race.c LIBRARIES raysalvo_race test_support)
endif()
