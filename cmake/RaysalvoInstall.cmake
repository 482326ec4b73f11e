# What is installed, and the packages of it. An installed tree may be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/raysalvo)
set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

file(RELATIVE_PATH pkgconfig_to_headers
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# A library, static and shared, with its CMake targets and its pkg-config file.
function(raysalvo_install_library name target)
  set(targets ${target})
  if(TARGET ${target}_shared)
    list(APPEND targets ${target}_shared)
  endif()
  install(TARGETS ${targets} EXPORT ${name}-targets)
  install(EXPORT ${name}-targets NAMESPACE raysalvo:: DESTINATION ${package_folder})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${pkgconfig_folder})
endfunction()

raysalvo_install_library(raysalvo raysalvo)
install(DIRECTORY core/include/raysalvo TYPE INCLUDE PATTERN embree.h EXCLUDE)

if(TARGET raysalvo_embree)
  set(embree_search_flag "")
  if(NOT Embree_LIBRARY_DIR IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    set(embree_search_flag "-L\"${Embree_LIBRARY_DIR}\" ")
  endif()
  raysalvo_install_library(raysalvo-embree raysalvo_embree)
  install(FILES core/include/raysalvo/embree.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/raysalvo)
  install(FILES cmake/FindEmbree.cmake DESTINATION ${package_folder})
endif()

# An Embree from outside the system's folders is still found once these two are installed.
if(TARGET raysalvo_embree_shared)
  set_target_properties(raysalvo_embree_shared PROPERTIES
    INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
endif()
if(TARGET raysalvo_command)
  set_target_properties(raysalvo_command PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS raysalvo_command)
endif()

configure_file(cmake/raysalvo-config.cmake.in raysalvo-config.cmake @ONLY)
write_basic_package_version_file(raysalvo-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/raysalvo-config.cmake ${PROJECT_BINARY_DIR}/raysalvo-config-version.cmake
  DESTINATION ${package_folder})

install(FILES LICENSE README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC PATTERN build EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(RAYSALVO_DPKG dpkg)
  mark_as_advanced(RAYSALVO_DPKG)
  if(RAYSALVO_DPKG AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_FILE_NAME
    raysalvo-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_VENDOR "The raysalvo maintainers")
  set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
  set(CPACK_PACKAGE_DESCRIPTION
    "A C library that decides, every tick, what each of a crowd's shots hit,\nwith its headers and the raysalvo command.")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "${PROJECT_SOURCE_DIR}/build[^/]*/")
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  include(CPack)
endif()
