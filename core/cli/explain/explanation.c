#include "core/cli/explain/explanation.h"

#include <stdarg.h>

#include "core/sim/common/json.h"

void tell(explanation *story, const char *topic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char text[2 * sizeof(phrase)];
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    json_t *line = json_pack("{ssso}", "topic", topic, "text", sim_json_text(text));
    story->lines = sim_json_append(story->lines, line);
}
