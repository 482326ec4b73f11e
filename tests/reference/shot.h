/* The shot rules over the brute force, one shot at a time. */
#ifndef TESTS_REFERENCE_SHOT_H
#define TESTS_REFERENCE_SHOT_H

#include <raysalvo/shot.h>

#include "tests/reference/compare.h"

typedef struct shot_tally {
    uint32_t asked, ambiguous;
    uint32_t verdicts[RSV_VERDICT_TOO_STEEP + 1];
    uint32_t pierced, blocked;
} shot_tally;

/* Fails the test where the batch's results differ. It knows nothing of breaches and tracers. */
void compare_shots(const world_model *model, const rsv_shot_batch *batch, shot_tally *seen);

#endif
