option(RAYSALVO_BUILD_RIG "Build the aim rig and the views, which need cglm's headers" ON)
if(NOT RAYSALVO_BUILD_RIG)
  return()
endif()

find_package(Cglm)
if(NOT Cglm_FOUND)
  message(FATAL_ERROR
    "raysalvo's aim rig needs the headers of cglm. Install them (libcglm-dev on Debian and "
    "Ubuntu), set Cglm_ROOT to a copy of cglm, or build the library without the calls of "
    "<raysalvo/rig.h> and <raysalvo/view.h>: -DRAYSALVO_BUILD_RIG=OFF.")
endif()

raysalvo_add_layer(rig
  actors.c axes.c camera.c check.c create.c heading.c humanoid.c humanoid_poses.c
  intent.c limb.c playback.c posture.c presolved.c skeleton.c step.c sweep.c)
target_link_libraries(raysalvo_rig PRIVATE Cglm::Headers)
