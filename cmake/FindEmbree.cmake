# Finds Embree 4, or else 3, and defines Embree::Embree and Embree_VERSION. The target defines
# RAYSALVO_EMBREE_MAJOR for the code that links it. Embree_ROOT names a prefix to look in first.
#
# Embree's own package files are of no use here: they insist on TBB's development files, which a
# user of the shared library does not need and which distributions do not install with it.

foreach(major IN ITEMS 4 3)
  if(NOT Embree_FIND_VERSION_EXACT OR major EQUAL Embree_FIND_VERSION_MAJOR)
    find_file(Embree_CONFIG_HEADER NAMES embree${major}/rtcore_config.h PATH_SUFFIXES include)
  endif()
endforeach()

if(Embree_CONFIG_HEADER)
  file(STRINGS ${Embree_CONFIG_HEADER} Embree_VERSION REGEX "define RTC_VERSION_STRING")
  string(REGEX MATCH "([0-9]+)\\.[0-9]+\\.[0-9]+" Embree_VERSION "${Embree_VERSION}")
  set(Embree_VERSION_MAJOR ${CMAKE_MATCH_1})
  get_filename_component(Embree_INCLUDE_DIR ${Embree_CONFIG_HEADER}/../.. ABSOLUTE)
  find_library(Embree_LIBRARY NAMES embree${Embree_VERSION_MAJOR}
    HINTS ${Embree_INCLUDE_DIR}/.. PATH_SUFFIXES lib lib64)
endif()
mark_as_advanced(Embree_CONFIG_HEADER Embree_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Embree
  REQUIRED_VARS Embree_LIBRARY Embree_CONFIG_HEADER VERSION_VAR Embree_VERSION)

if(Embree_FOUND AND NOT TARGET Embree::Embree)
  add_library(Embree::Embree UNKNOWN IMPORTED)
  set_target_properties(Embree::Embree PROPERTIES
    IMPORTED_LOCATION ${Embree_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${Embree_INCLUDE_DIR}
    INTERFACE_COMPILE_DEFINITIONS RAYSALVO_EMBREE_MAJOR=${Embree_VERSION_MAJOR})

  # conda-forge's build needs the newer libstdc++ that lies beside it. Naming that one outright
  # keeps the system's from being loaded first, on behalf of another C++ library.
  get_filename_component(Embree_LIBRARY_DIR ${Embree_LIBRARY} DIRECTORY)
  if(EXISTS ${Embree_LIBRARY_DIR}/../conda-meta AND EXISTS ${Embree_LIBRARY_DIR}/libstdc++.so.6)
    set_property(TARGET Embree::Embree PROPERTY INTERFACE_LINK_LIBRARIES
      -Wl,--push-state,--no-as-needed ${Embree_LIBRARY_DIR}/libstdc++.so.6 -Wl,--pop-state)
  endif()
endif()
