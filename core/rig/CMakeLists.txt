raysalvo_add_layer(rig
  axes.c check.c create.c heading.c humanoid.c humanoid_poses.c
  intent.c limb.c posture.c presolved.c skeleton.c step.c sweep.c)
