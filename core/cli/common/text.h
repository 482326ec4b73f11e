/* Stretches of a file's text, which need not end with a zero. */
#ifndef CLI_COMMON_TEXT_H
#define CLI_COMMON_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#include "core/cli/common/error.h"

typedef struct cli_text {
    const char *start, *end;
} cli_text;

/* The arguments of "%.*s" for as much of a text as a message should quote. */
#define CLI_QUOTE(text) (int)(cli_text_length(text) < 40 ? cli_text_length(text) : 40), (text).start

static inline size_t cli_text_length(cli_text text)
{
    return (size_t)(text.end - text.start);
}

static inline bool cli_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool cli_is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* Unlike tolower, it knows no locale. */
static inline char cli_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

cli_text cli_text_of(const char *string);

/* Whether it is `word`, which is in lower case, in any case. */
bool cli_text_is(cli_text text, const char *word);

/* Without the spaces, tabs and no-break spaces at its ends. */
cli_text cli_text_trim(cli_text text);

/* Steps past LF, CRLF or CR, if the text starts with one. */
bool cli_text_take_line_end(cli_text *text);

/* Refuses what has a zero byte, and so is no text, naming the line. */
bool cli_text_check(cli_text text, cli_error *error);

#endif
