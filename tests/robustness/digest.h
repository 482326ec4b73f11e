/* All that can be asked of a random world, boiled down to a hash. */
#ifndef TESTS_ROBUSTNESS_DIGEST_H
#define TESTS_ROBUSTNESS_DIGEST_H

#include "tests/reference/questions.h"

typedef struct answer_digest {
    uint64_t hash;
    uint32_t failures; /* refused batches and invalid records */
    uint32_t hits;
} answer_digest;

/* A small world, whose level has at most that many triangles. */
random_world_settings digest_settings(uint32_t level_triangles);

/* `desc` brings the allocator, the back end and the hook. */
rsv_status digest_build_level(const random_world_settings *settings, rsv_mesh_desc desc,
                              rsv_mesh **level, rsv_error *error);

/* Leaves the history full. */
random_world *digest_open_world(random_world_settings settings);

/* Asks every kind of query, shoots and captures. It changes nothing, so threads may share `game`.
 */
answer_digest digest_answers(const random_world *game, rsv_scratch *scratch, uint64_t seed);

#endif
