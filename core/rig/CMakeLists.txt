option(RAYSALVO_BUILD_RIG "Build the aim rig and the views" ON)
if(NOT RAYSALVO_BUILD_RIG)
  return()
endif()

raysalvo_add_layer(rig
  actors.c axes.c camera.c check.c create.c heading.c humanoid.c humanoid_poses.c
  intent.c limb.c playback.c posture.c presolved.c skeleton.c step.c sweep.c)
