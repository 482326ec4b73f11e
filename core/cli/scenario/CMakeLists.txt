target_sources(raysalvo_cli PRIVATE
  answer.c
  answer_json.c
  compare.c
  labels.c
  node.c
  read_body.c
  read_mesh.c
  read_queries.c
  read_rules.c
  read_timeline.c
  read_world.c
  scenario.c
  trace.c
)
