target_sources(raysalvo_cli PRIVATE
  capturer.c
  cost_map.c
  progress.c
  report.c
  report_json.c
  report_page.c
  report_text.c
  run.c
  scoreboard.c
  settings.c
  simulate.c
  timed_match.c
  visibility.c
)
raysalvo_embed(raysalvo_cli cli_report_html page/report.html)
raysalvo_embed(raysalvo_cli cli_report_css page/report.css)
raysalvo_embed(raysalvo_cli cli_report_js
  page/parts.js page/chart.js page/places.js page/map.js page/summary.js)
