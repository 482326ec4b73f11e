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

void cli_text_print(FILE *stream, const char *string)
{
    for (; *string; string++)
        (void)fputc((unsigned char)*string < ' ' || *string == '\x7F' ? '?' : *string, stream);
}
