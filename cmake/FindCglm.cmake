# Finds cglm's headers and defines Cglm::Headers. Only its inline functions are used, so nothing is
# linked. Cglm_ROOT names a prefix to look in first.

find_path(Cglm_INCLUDE_DIR cglm/cglm.h PATH_SUFFIXES include)
mark_as_advanced(Cglm_INCLUDE_DIR)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Cglm REQUIRED_VARS Cglm_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "install cglm (Debian: libcglm-dev), or set Cglm_ROOT to a copy of it")

if(Cglm_FOUND AND NOT TARGET Cglm::Headers)
  add_library(Cglm::Headers INTERFACE IMPORTED)
  set_property(TARGET Cglm::Headers PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${Cglm_INCLUDE_DIR})
endif()
