#include "core/sim/gltf/uri.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "core/sim/common/array.h"
#include "core/sim/common/path.h"
#include "core/sim/common/text.h"

static int hex_value(char c)
{
    char lower = sim_lower(c);
    if (lower >= 'a' && lower <= 'f')
        return lower - 'a' + 10;
    return sim_is_digit(c) ? c - '0' : -1;
}

/* Decodes escapes such as %20. A percent sign that starts none stands for itself. */
static bool unescape(const char *text, sim_file *plain, sim_error *error)
{
    *plain = (sim_file){sim_array_create(strlen(text) + 1, 1), 0};
    if (!plain->bytes)
        return SIM_FAIL_MEMORY(error);
    while (*text) {
        bool is_escape = *text == '%' && hex_value(text[1]) >= 0 && hex_value(text[2]) >= 0;
        plain->bytes[plain->size++] =
            (char)(is_escape ? 16 * hex_value(text[1]) + hex_value(text[2]) : *text);
        text += is_escape ? 3 : 1;
    }
    return true;
}

/* In either alphabet of RFC 4648. */
static int base64_value(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (sim_is_digit(c))
        return c - '0' + 52;
    if (c == '+' || c == '-')
        return 62;
    return c == '/' || c == '_' ? 63 : -1;
}

static bool decode_base64(sim_file *file, sim_error *error)
{
    size_t size = 0;
    uint32_t bits = 0, bit_count = 0;
    bool is_padded = false;
    for (size_t at = 0; at < file->size; at++) {
        char c = file->bytes[at];
        is_padded = is_padded || c == '=';
        if (c == '=' || c == ' ' || sim_is_line_end(c))
            continue;
        int value = base64_value(c);
        if (value < 0 || is_padded)
            return SIM_FAIL(error, "the base64 data is damaged at its character %zu", at + 1);
        bits = bits << 6 | (uint32_t)value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            file->bytes[size++] = (char)(bits >> bit_count & 0xFF);
        }
    }
    file->bytes[size] = '\0';
    file->size = size;
    return true;
}

static bool read_data(const char *uri, sim_file *file, sim_error *error)
{
    static const char base64[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma)
        return SIM_FAIL(error, "the data URI has no comma before its data");
    bool is_base64 = (size_t)(comma - uri) >= strlen(base64) &&
                     sim_text_is((sim_text){comma - strlen(base64), comma}, base64);
    if (!unescape(comma + 1, file, error))
        return false;
    if (!is_base64 || decode_base64(file, error))
        return true;
    sim_file_free(file);
    return false;
}

/* To open a pipe or a device could wait for ever. For free(); NULL if there is no such file. */
static char *find_plain_file(const char *base, const char *name)
{
    char *path = sim_path_beside(base, name);
    struct stat status;
    if (path && stat(path, &status) == 0 && S_ISREG(status.st_mode))
        return path;
    free(path);
    return NULL;
}

/* After the specification's reading come those of exporters that escape nothing, that write
 * Windows' backslashes, and that leave in a folder of the author's machine. */
static char *find_file(const char *base, const char *uri, char *unescaped)
{
    char *path = find_plain_file(base, unescaped);
    path = path ? path : find_plain_file(base, uri);
    for (char *at = unescaped; (at = strchr(at, '\\'));)
        *at = '/';
    for (const char *tail = unescaped; !path && tail;) {
        path = find_plain_file(base, tail);
        tail = strchr(tail, '/');
        tail = tail ? tail + 1 : NULL;
    }
    return path;
}

bool gltf_uri_read(const char *uri, const char *base, sim_file *file, sim_error *error)
{
    if (strncasecmp(uri, "data:", 5) == 0)
        return read_data(uri, file, error);
    if (strncasecmp(uri, "file://", 7) == 0)
        uri += 7;
    sim_file name;
    if (!unescape(uri, &name, error))
        return false;
    char *path = base && strlen(name.bytes) == name.size ? find_file(base, uri, name.bytes) : NULL;
    bool ok = path ? sim_file_read(path, UINT32_MAX, file, error)
                   : SIM_FAIL(error, "found no plain file \"%.200s\"; put it beside the level",
                              name.bytes);
    free(path);
    sim_file_free(&name);
    return ok;
}
