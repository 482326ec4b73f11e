/* The tick against the number of players, who all hold fire at 600 rounds a minute. */
#ifndef BENCH_RACE_PLAYERS_H
#define BENCH_RACE_PLAYERS_H

#include "bench/race/trial.h"

enum { SWEEP_POINTS = 7 };

/* Median ticks at 60 Hz, in microseconds. */
typedef struct players_sweep {
    const char *level;
    uint32_t players[SWEEP_POINTS];
    double library[SWEEP_POINTS], baseline[SWEEP_POINTS];
} players_sweep;

/* Measures the sweep, and prints it as a Markdown table. */
bool players_measure_sweep(const race_scene *scene, players_sweep *sweep, sim_error *error);

/* Prints how many players fit a tenth of a tick at 30, 60 and 128 Hz, as a Markdown table. */
bool players_measure_fit(const race_scene *scene, sim_error *error);

#endif
