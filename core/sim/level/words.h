/* A text as lines of words, with any line ends, and with comments and continued lines as in OBJ. */
#ifndef SIM_LEVEL_WORDS_H
#define SIM_LEVEL_WORDS_H

#include "core/sim/common/text.h"

typedef struct sim_words {
    sim_text rest;
    size_t line; /* of the start of `rest`, from 1 */
} sim_words;

sim_words sim_words_of(sim_text text);

/* False at the end of the statement. A word is never empty. */
bool sim_words_next(sim_words *words, sim_text *word);

/* All that is left of the line before a comment, as one name. */
sim_text sim_words_rest_of_line(sim_words *words);

/* Skips what is left of the statement. False at the end of the text. */
bool sim_words_next_line(sim_words *words);

#endif
