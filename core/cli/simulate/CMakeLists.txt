target_sources(raysalvo_cli PRIVATE
  progress.c
  report.c
  report_json.c
  report_text.c
  run.c
  settings.c
  simulate.c
)
