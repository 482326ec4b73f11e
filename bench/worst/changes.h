/* Workloads whose ticks add props, remove them and commit. */
#ifndef BENCH_WORST_CHANGES_H
#define BENCH_WORST_CHANGES_H

#include "bench/worst/measure.h"
#include "core/sim/stress/props.h"

/* Streaming takes whole tiles of the world, or props from all over it. */
enum { WORST_SCATTERED, WORST_BY_TILE };
enum { WORST_BATCH = 3100, WORST_TICKS_A_BATCH = 30 };

sim_props_desc worst_streamed_world(uint32_t kind);

/* A batch of its 200,000 props leaves now and then, and another arrives. The size is the kind. */
worst_play worst_stream;

/* One tick, which counts with those props' share of loading that world. */
worst_play worst_load_share;

/* Among 100,000 props, the oldest leaves and another arrives. */
worst_play worst_churn;

/* One of them is removed and added again. */
enum { WORST_ANY_SPOT, WORST_ONE_SPOT };
worst_play worst_respawn;

/* One tick, which loads 100,000 props that each ask for their index. */
enum { WORST_RISING, WORST_SHUFFLED };
worst_play worst_load_indexed;

#endif
