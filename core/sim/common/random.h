/* Seeded random numbers that are the same on every platform: SplitMix64 (Steele, Lea and Flood
 * 2014). Draw in separate statements, since C leaves open the order of a call's arguments. */
#ifndef SIM_COMMON_RANDOM_H
#define SIM_COMMON_RANDOM_H

#include <stdint.h>

/* Any value is a good seed: sim_random random = {seed}. */
typedef struct sim_random {
    uint64_t state;
} sim_random;

static inline uint64_t sim_random_next(sim_random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

/* From 0 to count - 1. */
static inline uint32_t sim_random_below(sim_random *random, uint32_t count)
{
    return (uint32_t)((sim_random_next(random) >> 32) * count >> 32);
}

static inline float sim_random_between(sim_random *random, float least, float most)
{
    return least + (most - least) * ((float)(sim_random_next(random) >> 40) * 0x1p-24f);
}

#endif
