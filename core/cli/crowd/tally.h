/* How shots ended, and a hash of every result. */
#ifndef CLI_CROWD_TALLY_H
#define CLI_CROWD_TALLY_H

#include <raysalvo/shot.h>

#include "core/cli/common/hash.h"

typedef enum cli_ending {
    CLI_ENDED_CHARACTER,
    CLI_ENDED_SCENERY,
    CLI_ENDED_NOTHING,
    CLI_ENDING_COUNT
} cli_ending;

/* Start one as {.hash = CLI_HASH_START}. */
typedef struct cli_tally {
    uint64_t shots;
    uint64_t ended[CLI_ENDING_COUNT];
    uint64_t blocked_at_hand, blocked_at_weapon;
    uint64_t invalid; /* these also count as ended on nothing */
    uint64_t hash;
} cli_tally;

/* "character", "scenery" or "nothing". */
const char *cli_ending_name(cli_ending ending);

/* By the last hit of a shot of a batch that has been resolved. */
cli_ending cli_ending_of(const rsv_shot_batch *batch, uint32_t shot);

void cli_tally_add(cli_tally *tally, const rsv_shot_batch *batch);

#endif
