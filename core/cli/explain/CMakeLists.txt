target_sources(raysalvo_cli PRIVATE
  explain.c
  explanation.c
  findings.c
  phrase.c
  picture.c
  placed.c
  scenery.c
  story.c
  tell_miss.c
  tell_shot.c
)
raysalvo_embed(raysalvo_cli cli_explain_html page/explain.html)
raysalvo_embed(raysalvo_cli cli_explain_css page/explain.css)
raysalvo_embed(raysalvo_cli cli_explain_js
  page/geometry.js page/scene.js page/camera.js page/view.js page/explain.js)
