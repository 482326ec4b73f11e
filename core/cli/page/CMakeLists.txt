include(embed.cmake)
target_sources(raysalvo_cli PRIVATE page.c)
raysalvo_embed(raysalvo_cli cli_page_css page.css)
raysalvo_embed(raysalvo_cli cli_page_js page.js labels.js)
