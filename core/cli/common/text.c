#include "core/cli/common/text.h"

#include <string.h>

cli_text cli_text_of(const char *string)
{
    return (cli_text){string, string + strlen(string)};
}

bool cli_text_is(cli_text text, const char *word)
{
    for (; text.start < text.end && *word; text.start++, word++)
        if (cli_lower(*text.start) != *word)
            return false;
    return text.start == text.end && !*word;
}

static bool is_no_break_space(const char *bytes)
{
    return bytes[0] == '\xC2' && bytes[1] == '\xA0';
}

cli_text cli_text_trim(cli_text text)
{
    while (text.start < text.end) {
        bool has_pair = cli_text_length(text) >= 2;
        if (*text.start == ' ' || *text.start == '\t')
            text.start++;
        else if (text.end[-1] == ' ' || text.end[-1] == '\t')
            text.end--;
        else if (has_pair && is_no_break_space(text.start))
            text.start += 2;
        else if (has_pair && is_no_break_space(text.end - 2))
            text.end -= 2;
        else
            break;
    }
    return text;
}

bool cli_text_take_line_end(cli_text *text)
{
    const char *start = text->start;
    if (text->start < text->end && *text->start == '\r')
        text->start++;
    if (text->start < text->end && *text->start == '\n')
        text->start++;
    return text->start > start;
}

bool cli_text_check(cli_text text, cli_error *error)
{
    const char *zero = text.start < text.end ? memchr(text.start, 0, cli_text_length(text)) : NULL;
    if (!zero)
        return true;
    size_t line = 1;
    for (text.end = zero; text.start < text.end;) {
        if (cli_text_take_line_end(&text))
            line++;
        else
            text.start++;
    }
    return CLI_FAIL(error, "line %zu: a zero byte; the file is damaged, or is not UTF-8 text",
                    line);
}
