/* The simulation's seeded generator under short names, and the draws that only tests need. Start
 * with `generator random = {seed};`. C leaves the order of arguments and initialisers open, so draw
 * at most once in a statement. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <raysalvo/toolkit.h>

#include "core/sim/common/random.h"

typedef sim_random generator;

#define random_bits    sim_random_next
#define random_below   sim_random_below
#define random_between sim_random_between

bool random_one_in(generator *random, uint32_t count);

/* Within `extent` of `center` on each axis. */
rsv_vec3 random_point(generator *random, rsv_vec3 center, float extent);

/* Uniform, and of length one. */
rsv_vec3 random_direction(generator *random);
rsv_quat random_rotation(generator *random);

#endif
