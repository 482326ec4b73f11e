# The game itself needs only the library, so that it builds for every platform.
target_sources(raysalvo_cli_base PRIVATE armory.c fighter.c hash.c match.c score.c tick.c)
target_sources(raysalvo_cli PRIVATE command.c scoreboard.c)
