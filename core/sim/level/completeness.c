#include "core/sim/level/completeness.h"

#include <string.h>

#include "core/sim/common/array.h"
#include "core/sim/common/number.h"
#include "core/sim/level/words.h"

enum { MOST_PROPERTIES = 256 };

typedef struct ply {
    sim_words header, body; /* the header is read again while the body is walked */
    bool is_text, is_big_endian;
} ply;

/* Sizes are in bytes. */
typedef struct element {
    sim_text name;
    double count;
    uint32_t property_count;
    struct {
        uint8_t length_size; /* 0 unless it is a list */
        uint8_t value_size;
    } properties[MOST_PROPERTIES];
} element;

/* Empty at the end of the line. */
static sim_text next_word(sim_words *words)
{
    sim_text word;
    (void)sim_words_next(words, &word);
    return word;
}

static uint8_t size_of_type(sim_text name)
{
    static const struct {
        const char *name, *other_name;
        uint8_t size;
    } types[] = {{"char", "int8", 1},     {"uchar", "uint8", 1},   {"short", "int16", 2},
                 {"ushort", "uint16", 2}, {"int", "int32", 4},     {"uint", "uint32", 4},
                 {"float", "float32", 4}, {"double", "float64", 8}};
    for (size_t i = 0; i < SIM_COUNT_OF(types); i++)
        if (sim_text_is(name, types[i].name) || sim_text_is(name, types[i].other_name))
            return types[i].size;
    return 0;
}

static bool add_property(ply *self, element *kind, sim_error *error)
{
    if (kind->property_count == MOST_PROPERTIES)
        return SIM_FAIL(error, "line %zu: more properties than the limit of %d", self->header.line,
                        MOST_PROPERTIES);
    sim_text type = next_word(&self->header);
    bool is_list = sim_text_is(type, "list");
    uint8_t length_size = is_list ? size_of_type(next_word(&self->header)) : 0;
    uint8_t value_size = size_of_type(is_list ? next_word(&self->header) : type);
    if (value_size == 0 || (is_list && length_size == 0))
        return SIM_FAIL(error, "line %zu: a property of no known type", self->header.line);
    kind->properties[kind->property_count].length_size = length_size;
    kind->properties[kind->property_count++].value_size = value_size;
    return true;
}

static bool skip_text_record(ply *self, const element *kind)
{
    sim_words *body = &self->body;
    for (sim_words ahead = *body; sim_text_length(next_word(&ahead)) == 0; ahead = *body)
        if (!sim_words_next_line(body))
            return false;
    for (uint32_t i = 0; i < kind->property_count; i++) {
        double length = 1;
        if (kind->properties[i].length_size && !sim_number_parse(next_word(body), '.', &length))
            return false;
        for (uint64_t taken = 0; (double)taken < length; taken++)
            if (sim_text_length(next_word(body)) == 0)
                return false;
    }
    (void)sim_words_next_line(body);
    return true;
}

static bool skip_binary_record(ply *self, const element *kind)
{
    sim_text *rest = &self->body.rest;
    for (uint32_t i = 0; i < kind->property_count; i++) {
        size_t size = kind->properties[i].length_size;
        if (sim_text_length(*rest) < size)
            return false;
        uint64_t length = size == 0;
        for (size_t k = 0; k < size; k++)
            length = length << 8 | (uint8_t)rest->start[self->is_big_endian ? k : size - 1 - k];
        rest->start += size;
        if (length > sim_text_length(*rest) / kind->properties[i].value_size)
            return false;
        rest->start += length * kind->properties[i].value_size;
    }
    return true;
}

static bool skip_records(ply *self, const element *kind, sim_error *error)
{
    for (uint64_t done = 0; kind->property_count > 0 && (double)done < kind->count; done++) {
        if (self->is_text ? skip_text_record(self, kind) : skip_binary_record(self, kind))
            continue;
        sim_error_set(error, "%.*s %.0f of %.0f is missing or cut short", SIM_QUOTE(kind->name),
                      (double)done + 1, kind->count);
        if (self->is_text)
            sim_error_prefix(error, "line %zu", self->body.line);
        return false;
    }
    return true;
}

static bool find_body(ply *self, sim_error *error)
{
    sim_words words = self->header;
    if (!sim_text_is(next_word(&words), "ply"))
        return SIM_FAIL(error, "line 1: a PLY file starts with \"ply\"");
    while (sim_words_next_line(&words)) {
        sim_text keyword = next_word(&words);
        if (sim_text_is(keyword, "format")) {
            sim_text format = next_word(&words);
            self->is_text = sim_text_is(format, "ascii");
            self->is_big_endian = sim_text_is(format, "binary_big_endian");
        } else if (sim_text_is(keyword, "end_header")) {
            (void)sim_words_next_line(&words);
            self->body = words;
            return true;
        }
    }
    return SIM_FAIL(error, "the header has no end_header; the file is cut short");
}

bool sim_ply_check_complete(sim_text file, sim_error *error)
{
    ply self = {.header = sim_words_of(file)};
    element kind = {0};
    bool ok = find_body(&self, error);
    while (ok && sim_words_next_line(&self.header)) {
        sim_text keyword = next_word(&self.header);
        if (sim_text_is(keyword, "end_header"))
            return skip_records(&self, &kind, error);
        if (sim_text_is(keyword, "property")) {
            ok = add_property(&self, &kind, error);
        } else if (sim_text_is(keyword, "element")) {
            ok = skip_records(&self, &kind, error);
            kind = (element){.name = next_word(&self.header)};
            ok = ok && (sim_number_parse(next_word(&self.header), '.', &kind.count) ||
                        SIM_FAIL(error, "line %zu: an element without a count", self.header.line));
        }
    }
    return ok;
}

/* A binary file may start with "solid" too, but has zero bytes, and Assimp checks its length. */
bool sim_stl_check_complete(sim_text file, sim_error *error)
{
    sim_words words = sim_words_of(file);
    if (!sim_text_is(next_word(&words), "solid") || memchr(file.start, 0, sim_text_length(file)))
        return true;
    size_t open_since = 0;
    do {
        for (sim_text word; sim_words_next(&words, &word);) {
            if (sim_text_is(word, "facet"))
                open_since = words.line;
            else if (sim_text_is(word, "endsolid"))
                open_since = 0;
        }
    } while (sim_words_next_line(&words));
    return open_since == 0 ||
           SIM_FAIL(error, "line %zu: no endsolid follows this facet; the file is cut short",
                    open_since);
}
