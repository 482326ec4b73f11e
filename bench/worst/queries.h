/* Workloads whose ticks ask questions. Each says what its size is. */
#ifndef BENCH_WORST_QUERIES_H
#define BENCH_WORST_QUERIES_H

#include "bench/worst/measure.h"

/* One overlap on terrain of 25 cm cells: its radius in metres. */
worst_play worst_overlap;

/* One grenade on 100 m of terrain: the cells along a side. */
worst_play worst_grenade;

/* A volley among 5,000 crates: the meshes that they are shared out to. */
worst_play worst_split_level;

/* The whole tick of 1,000 players and 167 shots: the side of the square that they stand in. */
worst_play worst_lobby;
worst_play worst_lobby_without_friendly_fire;

/* One shot, and one line of sight to the shooter: how many metres away the hand is, or the line
 * starts. For the shot, 0 is an honest one. */
worst_play worst_far_hand;
worst_play worst_far_sight;

/* One list of all hits over 100 m of debris, which counts with its time for each hit: the radius in
 * centimetres. */
worst_play worst_all_hits;

#endif
