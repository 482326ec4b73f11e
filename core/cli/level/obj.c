#include "core/cli/level/obj.h"

#include <stdlib.h>

#include "core/cli/common/array.h"
#include "core/cli/common/number.h"
#include "core/cli/level/polygon.h"
#include "core/cli/level/words.h"

typedef struct reader {
    cli_words words;
    cli_level *level;
    cli_error *error;
    cli_text material_name; /* it becomes a material only when a face uses it */
    uint16_t material;
    bool material_is_known;
    /* Faces may come before their vertices. A file that does so is read twice: first its vertices,
     * then its faces. */
    bool wants_vertices, wants_faces, met_later_vertex;
    uint32_t vertices_so_far;
    uint32_t *corners;
} reader;

static bool read_coordinate(const reader *self, cli_text word, double *number)
{
    if (cli_number_parse(word, '.', number))
        return true;
    double ignored = 0;
    return CLI_FAIL(self->error, "\"%.*s\" is not a number%s", CLI_QUOTE(word),
                    cli_number_parse(word, ',', &ignored) ? "; OBJ needs a decimal point" : "");
}

/* After x, y and z may come a weight, which only curves use, or a colour with or without alpha. */
static bool read_vertex(reader *self)
{
    self->vertices_so_far++;
    if (!self->wants_vertices)
        return true;
    double numbers[4] = {0};
    size_t count = 0;
    for (cli_text word; cli_words_next(&self->words, &word); count++)
        if (!read_coordinate(self, word, &numbers[count < 3 ? count : 3]))
            return false;
    if (count < 3 || count == 5 || count > 7)
        return CLI_FAIL(self->error, "a vertex has %zu numbers, but needs x y z or x y z r g b",
                        count);
    for (int axis = 0; axis < 3; axis++)
        if (fabs(numbers[axis]) > (double)RSV_MAX_COORDINATE)
            return CLI_FAIL(self->error, "the coordinate %g is beyond the limit of %g",
                            numbers[axis], (double)RSV_MAX_COORDINATE);
    rsv_vec3 vertex = {(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    return cli_level_add_vertex(self->level, vertex, self->error);
}

/* "v", "v/vt", "v//vn" or "v/vt/vn", of which only v matters. */
static bool parse_corner(cli_text word, int64_t *index)
{
    const char *at = word.start + (*word.start == '-' || *word.start == '+');
    const char *digits = at;
    int64_t size = 0;
    for (; at < word.end && cli_is_digit(*at); at++)
        size = size < UINT32_MAX ? size * 10 + (*at - '0') : size;
    *index = *word.start == '-' ? -size : size;
    if (at == digits || (at < word.end && *at != '/'))
        return false;
    int slashes = 0;
    for (; at < word.end; at++) {
        slashes += *at == '/';
        if (*at != '/' && *at != '-' && !cli_is_digit(*at))
            return false;
    }
    return slashes <= 2;
}

static bool read_corner(reader *self, cli_text word, uint32_t *vertex)
{
    int64_t index = 0;
    if (!parse_corner(word, &index))
        return CLI_FAIL(self->error, "\"%.*s\" is not a corner such as 7 or 7/2/3",
                        CLI_QUOTE(word));
    if (index == 0)
        return CLI_FAIL(self->error, "a face names vertex 0, but OBJ counts from 1");
    if (index < -(int64_t)self->vertices_so_far)
        return CLI_FAIL(self->error, "a face names vertex %.*s, but only %u come before it",
                        CLI_QUOTE(word), self->vertices_so_far);
    if (index > self->level->vertex_count) {
        if (!self->wants_vertices)
            return CLI_FAIL(self->error, "a face names vertex %.*s, but the file has only %u",
                            CLI_QUOTE(word), self->level->vertex_count);
        self->met_later_vertex = true;
        self->wants_faces = false;
    }
    *vertex = (uint32_t)(index < 0 ? self->vertices_so_far + index : index - 1);
    return true;
}

static bool read_face(reader *self)
{
    uint32_t count = 0;
    for (cli_text word; self->wants_faces && cli_words_next(&self->words, &word); count++) {
        if (count == CLI_MAX_CORNERS)
            return CLI_FAIL(self->error, "a face has more corners than the limit of %u", count);
        if (!read_corner(self, word, &self->corners[count]))
            return false;
    }
    if (!self->wants_faces)
        return true;
    if (!self->material_is_known &&
        !cli_level_find_material(self->level, self->material_name, &self->material, self->error))
        return false;
    self->material_is_known = true;
    return cli_level_add_polygon(self->level, self->corners, count, self->material, self->error);
}

/* A name may have spaces in it, and may start with a number sign, as colours do. */
static void read_material(reader *self)
{
    self->material_name = cli_words_rest_of_line(&self->words);
    self->material_is_known = false;
}

static bool is_one_of(cli_text word, const char *const *keywords, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (cli_text_is(word, keywords[i]))
            return true;
    return false;
}

/* A statement that is not known may be a mistyped vertex, so it is never skipped. */
static bool read_other(reader *self, cli_text keyword)
{
    static const char *const without_area[] = {"l", "p", "curv", "curv2"};
    static const char *const harmless[] = {
        "vt",        "vn",     "s",      "g",      "o",     "mtllib",   "vp",       "vc",
        "mg",        "usemap", "maplib", "lod",    "bevel", "c_interp", "d_interp", "shadow_obj",
        "trace_obj", "ctech",  "stech",  "cstype", "deg",   "bmat",     "step",     "parm",
        "trim",      "hole",   "scrv",   "sp",     "end",   "con"};
    if (is_one_of(keyword, harmless, CLI_COUNT_OF(harmless)))
        return true;
    if (is_one_of(keyword, without_area, CLI_COUNT_OF(without_area))) {
        self->level->ignored_count += self->wants_vertices;
        return true;
    }
    if (cli_text_is(keyword, "surf"))
        return CLI_FAIL(self->error, "a free-form surface; export the level as polygons");
    return CLI_FAIL(self->error, "\"%.*s\" is not an OBJ statement", CLI_QUOTE(keyword));
}

static bool read_statement(reader *self, cli_text keyword)
{
    char letter = cli_text_length(keyword) == 1 ? cli_lower(*keyword.start) : (char)'\0';
    if (letter == 'v')
        return read_vertex(self);
    if (letter == 'f' || cli_text_is(keyword, "fo"))
        return read_face(self);
    if (!cli_text_is(keyword, "usemtl"))
        return read_other(self, keyword);
    read_material(self);
    return true;
}

static bool read_lines(reader *self, cli_text text)
{
    self->words = cli_words_of(text);
    self->material_name = cli_text_of("");
    self->material_is_known = false;
    self->vertices_so_far = 0;
    do {
        size_t line = self->words.line;
        cli_text keyword;
        if (cli_words_next(&self->words, &keyword) && !read_statement(self, keyword)) {
            cli_error_prefix(self->error, "line %zu", line);
            return false;
        }
    } while (cli_words_next_line(&self->words));
    return true;
}

static bool read_text(reader *self, cli_text text)
{
    if (!cli_text_check(text, self->error) || !read_lines(self, text))
        return false;
    if (!self->met_later_vertex)
        return true;
    self->level->triangle_count = 0;
    self->wants_vertices = false;
    self->wants_faces = true;
    return read_lines(self, text);
}

bool cli_obj_parse(const char *text, size_t size, cli_level *level, cli_error *error)
{
    *level = (cli_level){0};
    uint32_t *corners = cli_array_create(CLI_MAX_CORNERS, sizeof *corners);
    if (!corners)
        return CLI_FAIL_MEMORY(error);
    reader self = {.level = level,
                   .error = error,
                   .wants_vertices = true,
                   .wants_faces = true,
                   .corners = corners};
    bool ok = read_text(&self, (cli_text){text, text + size});
    free(corners);
    if (!ok)
        cli_level_free(level);
    return ok;
}
