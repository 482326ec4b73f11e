/* A seeded generator that gives the same numbers everywhere: `generator random = {seed};`.
 * C leaves the order of arguments and initialisers open, so draw at most once in a statement. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <raysalvo/toolkit.h>

typedef struct generator {
    uint64_t state;
} generator;

uint64_t random_bits(generator *random);

/* From 0 to count - 1. */
uint32_t random_below(generator *random, uint32_t count);

bool random_one_in(generator *random, uint32_t count);

float random_between(generator *random, float least, float most);

/* Within `extent` of `center` on each axis. */
rsv_vec3 random_point(generator *random, rsv_vec3 center, float extent);

/* Uniform, and of length one. */
rsv_vec3 random_direction(generator *random);
rsv_quat random_rotation(generator *random);

#endif
