/* A text as lines of words, with any line ends, and with comments and continued lines as in OBJ. */
#ifndef CLI_LEVEL_WORDS_H
#define CLI_LEVEL_WORDS_H

#include "core/cli/common/text.h"

typedef struct cli_words {
    cli_text rest;
    size_t line; /* of the start of `rest`, from 1 */
} cli_words;

cli_words cli_words_of(cli_text text);

/* False at the end of the statement. A word is never empty. */
bool cli_words_next(cli_words *words, cli_text *word);

/* All that is left of the line before a comment, as one name. */
cli_text cli_words_rest_of_line(cli_words *words);

/* Skips what is left of the statement. False at the end of the text. */
bool cli_words_next_line(cli_words *words);

#endif
