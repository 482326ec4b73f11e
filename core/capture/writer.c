#include "core/capture/writer.h"

#include <stdio.h>

enum { LONGEST_NAME = 100 }; /* bytes */
enum { MOST_PLACES = 16 };   /* after a decimal point */

static void flush(capture_writer *writer)
{
    const rsv_capture_desc *desc = writer->desc;
    writer->failed = writer->failed || desc->write(desc->user, writer->buffer, writer->used);
    writer->used = 0;
}

static void put_char(capture_writer *writer, char c)
{
    if (writer->used == sizeof writer->buffer)
        flush(writer);
    writer->buffer[writer->used++] = c;
}

static void put(capture_writer *writer, const char *text)
{
    for (; *text; text++)
        put_char(writer, *text);
}

/* The last `places` of its digits come after a decimal point. */
static void put_digits(capture_writer *writer, uint64_t digits, int places)
{
    char text[32] = {0};
    char *first = &text[sizeof text - 1];
    for (int place = 0; digits > 0 || place <= places; place++, digits /= 10) {
        if (place > 0 && place == places)
            *--first = '.';
        *--first = (char)('0' + digits % 10);
    }
    put(writer, first);
}

static void put_whole(capture_writer *writer, uint64_t value)
{
    put_digits(writer, value, 0);
}

static void put_quoted(capture_writer *writer, const char *word)
{
    put_char(writer, '"');
    put(writer, word);
    put_char(writer, '"');
}

static void begin_value(capture_writer *writer, const char *key)
{
    if (writer->needs_comma)
        put_char(writer, ',');
    if (writer->broken >> writer->depth & 1) {
        put_char(writer, '\n');
        for (uint32_t i = 0; i < writer->depth; i++)
            put_char(writer, ' ');
    }
    if (key) {
        put_quoted(writer, key);
        put_char(writer, ':');
    }
    writer->needs_comma = true;
}

void rsv_write_open(capture_writer *writer, const char *key, char bracket, bool one_a_line)
{
    begin_value(writer, key);
    put_char(writer, bracket);
    writer->needs_comma = false;
    writer->broken |= (uint32_t)one_a_line << ++writer->depth;
}

void rsv_write_close(capture_writer *writer, char bracket)
{
    put_char(writer, bracket);
    writer->needs_comma = true;
    writer->broken &= ~(1u << writer->depth--);
}

void rsv_write_word(capture_writer *writer, const char *key, const char *word)
{
    begin_value(writer, key);
    if (word)
        put_quoted(writer, word);
    else
        put(writer, "null");
}

void rsv_write_bool(capture_writer *writer, const char *key, bool value)
{
    begin_value(writer, key);
    put(writer, value ? "true" : "false");
}

void rsv_write_whole(capture_writer *writer, const char *key, uint32_t value)
{
    begin_value(writer, key);
    put_whole(writer, value);
}

void rsv_write_wide(capture_writer *writer, const char *key, uint64_t value)
{
    begin_value(writer, key);
    put_char(writer, '"');
    put_whole(writer, value);
    put_char(writer, '"');
}

/* The fewest decimals that read back as this float, with no help from the locale-bound printf.
 * Up to 10^22 a power of ten is exact, so the division gives the very double that a reader gets
 * (Clinger 1990). Nine digits always read back, and need no check. */
static void put_decimal(capture_writer *writer, float size)
{
    double power = 1;
    int places = 0;
    for (; (double)size * power >= 1e10; places--)
        power /= 10;
    double digits = floor((double)size * power + 0.5);
    while (digits < 1e8 && !(places <= 22 && (float)(digits / power) == size)) {
        power *= 10;
        places++;
        digits = floor((double)size * power + 0.5);
    }
    const bool needs_exponent = places < 0 || places > MOST_PLACES;
    put_digits(writer, (uint64_t)digits, needs_exponent ? 0 : places);
    if (needs_exponent) {
        put(writer, places < 0 ? "e" : "e-");
        put_whole(writer, (uint64_t)(places < 0 ? -places : places));
    }
}

void rsv_write_float(capture_writer *writer, const char *key, float value)
{
    if (!isfinite(value)) {
        const char *infinity = value > 0.0f ? "inf" : "-inf";
        rsv_write_word(writer, key, isnan(value) ? "nan" : infinity);
        return;
    }
    begin_value(writer, key);
    put(writer, signbit(value) ? "-" : "");
    put_decimal(writer, fabsf(value));
    /* Most readers take -0 for an integer, and drop its sign. */
    put(writer, value == 0 && signbit(value) ? ".0" : "");
}

static void write_floats(capture_writer *writer, const char *key, const float *values, size_t count)
{
    rsv_write_open(writer, key, '[', false);
    for (size_t i = 0; i < count; i++)
        rsv_write_float(writer, NULL, values[i]);
    rsv_write_close(writer, ']');
}

void rsv_write_vec3(capture_writer *writer, const char *key, rsv_vec3 v)
{
    write_floats(writer, key, (const float[]){v.x, v.y, v.z}, 3);
}

void rsv_write_quat(capture_writer *writer, const char *key, rsv_quat q)
{
    write_floats(writer, key, (const float[]){q.x, q.y, q.z, q.w}, 4);
}

void rsv_write_layers(capture_writer *writer, const char *key, uint64_t layers)
{
    rsv_write_open(writer, key, '[', false);
    for (uint32_t layer = 0; layer < 64; layer++)
        if (layers >> layer & 1)
            rsv_write_whole(writer, NULL, layer);
    rsv_write_close(writer, ']');
}

/* The bytes of the character that starts here, or 0 if it is not UTF-8 (RFC 3629). */
static size_t character_length(const unsigned char *text)
{
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xC0 || text[0] > 0xF4)
        return 0;
    size_t length = 2u + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    uint32_t code = text[0] & 0x7Fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3Fu);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= LEAST[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

static void put_escaped(capture_writer *writer, const char *text)
{
    while (*text) {
        unsigned char first = (unsigned char)*text;
        size_t length = character_length((const unsigned char *)text);
        if (length == 0 || first < ' ' || first == '"' || first == '\\') {
            char escape[8];
            (void)snprintf(escape, sizeof escape, "\\u%04x", length ? first : 0xFFFDu);
            put(writer, escape);
            text++;
        } else {
            for (; length > 0; length--)
                put_char(writer, *text++);
        }
    }
}

static void put_label(capture_writer *writer, rsv_named what, uint32_t number, bool needs_quotes)
{
    const rsv_capture_desc *desc = writer->desc;
    const char *given = desc->name && !writer->failed ? desc->name(desc->user, what, number) : NULL;
    if (!given && what == RSV_NAMED_BODY)
        given = "body";
    /* A copy, since writing may call back, and the name need not outlast that. */
    char name[LONGEST_NAME + 1];
    (void)snprintf(name, sizeof name, "%.*s", LONGEST_NAME, given ? given : "");

    put(writer, given || needs_quotes ? "\"" : "");
    put_escaped(writer, name);
    /* Bodies and materials are told apart by their labels, so these keep their numbers. */
    if (!given || what != RSV_NAMED_PART) {
        put(writer, given ? "#" : "");
        put_whole(writer, number);
    }
    put(writer, given || needs_quotes ? "\"" : "");
}

void rsv_write_label(capture_writer *writer, const char *key, rsv_named what, uint32_t number)
{
    begin_value(writer, key);
    put_label(writer, what, number, false);
}

void rsv_write_label_key(capture_writer *writer, rsv_named what, uint32_t number)
{
    begin_value(writer, NULL);
    put_label(writer, what, number, true);
    put_char(writer, ':');
    writer->needs_comma = false;
}

bool rsv_write_finish(capture_writer *writer)
{
    put_char(writer, '\n');
    flush(writer);
    return !writer->failed;
}
