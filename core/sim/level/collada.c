#include "core/sim/level/collada.h"

#include <string.h>

#include "core/sim/common/array.h"

#define WHITE_SPACE " \t\r\n"

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *after(const char *text, const char *ending)
{
    const char *found = strstr(text, ending);
    return found ? found + strlen(ending) : NULL;
}

/* The end of the tag, comment or CDATA section that starts here, or NULL if it has none. */
static const char *end_of_markup(const char *at)
{
    if (starts_with(at, "<!--"))
        return after(at, "-->");
    if (starts_with(at, "<![CDATA["))
        return after(at, "]]>");
    for (at = strpbrk(at, "\"'>"); at && *at != '>'; at = at ? strpbrk(at + 1, "\"'>") : NULL)
        at = strchr(at + 1, *at);
    return at ? at + 1 : NULL;
}

/* The end of the element whose start tag is here, or NULL if it has none. */
static const char *end_of_element(const char *at)
{
    for (size_t depth = 0; at; at = strchr(at, '<')) {
        const char *end = end_of_markup(at);
        if (!end)
            return NULL;
        if (at[1] == '/')
            depth--;
        else if (at[1] != '!' && at[1] != '?' && end[-2] != '/')
            depth++;
        if (depth == 0)
            return end;
        at = end;
    }
    return NULL;
}

/* An effect must stay for its material's sake, but may be empty. */
static bool starts_unused_element(const char *tag)
{
    static const char *const names[] = {
        "instance_camera", "instance_light", "library_animation_clips", "library_animations",
        "library_cameras", "library_images", "library_lights",          "profile_COMMON"};
    for (size_t i = 0; i < SIM_COUNT_OF(names); i++)
        if (starts_with(tag + 1, names[i]) && strspn(tag + 1 + strlen(names[i]), WHITE_SPACE "/>"))
            return true;
    return false;
}

static char *copy(char *out, const char *start, const char *end)
{
    return (char *)memmove(out, start, (size_t)(end - start)) + (end - start);
}

void sim_collada_tidy(sim_file *file)
{
    const char *at = file->bytes;
    char *out = file->bytes;
    char *text = out; /* where the text since the last tag went */
    for (const char *tag; (tag = strchr(at, '<'));) {
        bool is_unused = starts_unused_element(tag);
        const char *end = is_unused ? end_of_element(tag) : end_of_markup(tag);
        if (!end)
            break;
        out = copy(out, out == text ? at + strspn(at, WHITE_SPACE) : at, tag);
        at = end;
        if (is_unused || starts_with(tag, "<!--"))
            continue;
        while (out > text && strchr(WHITE_SPACE, out[-1]))
            out--;
        text = out = copy(out, tag, end);
    }
    out = copy(out, at, file->bytes + file->size);
    *out = '\0';
    file->size = (size_t)(out - file->bytes);
}
