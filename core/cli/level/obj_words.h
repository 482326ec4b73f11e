/* An OBJ file as lines of words: line ends of every platform, comments and continued lines. */
#ifndef CLI_LEVEL_OBJ_WORDS_H
#define CLI_LEVEL_OBJ_WORDS_H

#include "core/cli/common/text.h"

typedef struct cli_obj_words {
    cli_text rest;
    size_t line; /* of the start of `rest`, from 1 */
} cli_obj_words;

cli_obj_words cli_obj_words_of(cli_text text);

/* False at the end of the statement. A word is never empty. */
bool cli_obj_next_word(cli_obj_words *words, cli_text *word);

/* All that is left of the line before a comment, as one name. */
cli_text cli_obj_rest_of_line(cli_obj_words *words);

/* Skips what is left of the statement. False at the end of the text. */
bool cli_obj_next_line(cli_obj_words *words);

#endif
