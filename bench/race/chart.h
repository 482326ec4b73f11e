/* Draws sweeps as an SVG chart of tick time against players. */
#ifndef BENCH_RACE_CHART_H
#define BENCH_RACE_CHART_H

#include "bench/race/players.h"

enum { CHART_MAX_SWEEPS = 2 };

bool chart_write(const char *path, const char *caption, const players_sweep *sweeps, uint32_t count,
                 sim_error *error);

#endif
