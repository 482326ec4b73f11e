raysalvo_add_layer(shot admit.c flight.c report.c rules.c shoot.c spread.c)
raysalvo_add_layer(capture
  capture.c capture_bodies.c capture_mesh.c capture_poses.c capture_query.c capture_region.c
  capture_writer.c)
