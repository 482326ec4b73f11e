# Finds Embree 4, or else 3, and defines RaysalvoEmbree::Embree and Embree_VERSION. The target
# defines RAYSALVO_EMBREE_MAJOR for the code that links it. Embree_ROOT names a prefix, whose Embree
# is taken before any other, even a later one.
#
# Embree's own package files are of no use here: they insist on TBB's development files, which a
# user of the shared library does not need and which distributions do not install with it.
#
# This also runs inside users' projects, so the target and the cache entries have raysalvo's name.

set(Embree_HEADERS embree4/rtcore_config.h embree3/rtcore_config.h)
if(Embree_FIND_VERSION_EXACT)
  set(Embree_HEADERS embree${Embree_FIND_VERSION_MAJOR}/rtcore_config.h)
endif()
# One search would try every place for the first name before any for the second.
find_file(RAYSALVO_EMBREE_HEADER NAMES ${Embree_HEADERS}
  PATHS ${Embree_ROOT} ENV Embree_ROOT PATH_SUFFIXES include NO_DEFAULT_PATH)
find_file(RAYSALVO_EMBREE_HEADER NAMES ${Embree_HEADERS} PATH_SUFFIXES include)

if(RAYSALVO_EMBREE_HEADER)
  file(STRINGS ${RAYSALVO_EMBREE_HEADER} Embree_VERSION REGEX "define RTC_VERSION_STRING")
  string(REGEX MATCH "([0-9]+)\\.[0-9]+\\.[0-9]+" Embree_VERSION "${Embree_VERSION}")
  set(Embree_VERSION_MAJOR ${CMAKE_MATCH_1})
  get_filename_component(Embree_INCLUDE_DIR ${RAYSALVO_EMBREE_HEADER}/../.. ABSOLUTE)
  get_filename_component(Embree_PREFIX ${Embree_INCLUDE_DIR} DIRECTORY)
  # The library that belongs to those headers, if it lies beside them.
  find_library(RAYSALVO_EMBREE_LIBRARY NAMES embree${Embree_VERSION_MAJOR} PATHS ${Embree_PREFIX}
    PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib NO_DEFAULT_PATH)
  find_library(RAYSALVO_EMBREE_LIBRARY NAMES embree${Embree_VERSION_MAJOR})
endif()
mark_as_advanced(RAYSALVO_EMBREE_HEADER RAYSALVO_EMBREE_LIBRARY)
get_filename_component(Embree_LIBRARY_DIR "${RAYSALVO_EMBREE_LIBRARY}" DIRECTORY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Embree
  REQUIRED_VARS RAYSALVO_EMBREE_LIBRARY RAYSALVO_EMBREE_HEADER VERSION_VAR Embree_VERSION)

if(Embree_FOUND AND NOT TARGET RaysalvoEmbree::Embree)
  add_library(RaysalvoEmbree::Embree UNKNOWN IMPORTED)
  set_target_properties(RaysalvoEmbree::Embree PROPERTIES
    IMPORTED_LOCATION ${RAYSALVO_EMBREE_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${Embree_INCLUDE_DIR}
    INTERFACE_COMPILE_DEFINITIONS RAYSALVO_EMBREE_MAJOR=${Embree_VERSION_MAJOR})

  # conda-forge's build needs the newer libstdc++ that lies beside it. Naming that one outright
  # keeps the system's from being loaded first, on behalf of another C++ library.
  if(EXISTS ${Embree_LIBRARY_DIR}/../conda-meta AND EXISTS ${Embree_LIBRARY_DIR}/libstdc++.so.6)
    set_property(TARGET RaysalvoEmbree::Embree PROPERTY INTERFACE_LINK_LIBRARIES
      -Wl,--push-state,--no-as-needed ${Embree_LIBRARY_DIR}/libstdc++.so.6 -Wl,--pop-state)
  endif()
endif()
