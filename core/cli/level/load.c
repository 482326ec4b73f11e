#include "core/cli/level/load.h"

#include <string.h>

#include "core/cli/common/file.h"
#include "core/cli/level/built_in.h"
#include "core/cli/level/completeness.h"
#include "core/cli/level/import.h"
#include "core/cli/level/isolate.h"
#include "core/cli/level/obj.h"

#define MOST_BYTES (3072 * CLI_MEBIBYTE)

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

static bool has_extension(const char *path, const char *extension)
{
    return cli_text_is(cli_text_of(extension_of(path)), extension);
}

static bool run_import(const void *source, cli_level *level, cli_error *error)
{
    return cli_import(source, level, error);
}

/* Several of Assimp's readers trip over a byte order mark or a blank first line. Binary STL, which
 * alone may start with any bytes, has zeros near its start. */
static cli_text without_preamble(const cli_file *file)
{
    cli_text bytes = {file->bytes, file->bytes + file->size};
    if (memchr(file->bytes, 0, file->size < 256 ? file->size : 256))
        return bytes;
    bytes.start += strncmp(bytes.start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    bytes.start += strspn(bytes.start, " \t\r\n");
    return bytes;
}

static bool check_complete(const cli_import_source *source, cli_error *error)
{
    if (cli_text_length(source->bytes) == 0)
        return CLI_FAIL(error, "the file is empty");
    if (has_extension(source->path, ".ply"))
        return cli_ply_check_complete(source->bytes, error);
    return !has_extension(source->path, ".stl") || cli_stl_check_complete(source->bytes, error);
}

static bool read_with_assimp(const char *path, uint32_t up, cli_level *level, cli_error *error)
{
    cli_file file;
    bool is_text = has_extension(path, ".dae") || has_extension(path, ".gltf");
    if (!(is_text ? cli_file_read_text : cli_file_read)(path, MOST_BYTES, &file, error))
        return false;
    cli_import_source source = {path, without_preamble(&file), up == CLI_UP_DEFAULT};
    cli_isolated_reader reader = {.name = "Assimp",
                                  .read = run_import,
                                  .context = &source,
                                  .most_seconds = 20 + floor((double)file.size / CLI_MEBIBYTE),
                                  .most_bytes = (UINT64_C(3) << 30) + UINT64_C(32) * file.size};
    bool ok = check_complete(&source, error) && cli_level_isolate(&reader, level, error);
    cli_file_free(&file);
    if (!ok)
        cli_error_prefix(error, "%s", path);
    return ok;
}

static bool read_obj(const char *path, bool is_guess, cli_level *level, cli_error *error)
{
    cli_file file;
    if (!cli_file_read_text(path, MOST_BYTES, &file, error))
        return false;
    bool ok = cli_obj_parse(file.bytes, file.size, level, error);
    cli_file_free(&file);
    if (!ok)
        cli_error_prefix(error, "%s%s", path,
                         is_guess ? " (read as OBJ, since its extension is of no known format)"
                                  : "");
    return ok;
}

/* Turns, and so never mirrors: the faces keep their fronts. */
static rsv_vec3 turn_up(rsv_vec3 point, uint32_t up)
{
    if (up == CLI_UP_X)
        return rsv_vec3_make(-point.y, point.x, point.z);
    return up == CLI_UP_Z ? rsv_vec3_make(point.x, point.z, -point.y) : point;
}

/* Adding zero turns -0 into 0, so that equal levels have equal bits. */
static bool apply_options(const cli_level_options *options, cli_level *level, cli_error *error)
{
    double scale = options->scale != 0 ? options->scale : 1;
    for (uint32_t i = 0; i < level->vertex_count; i++) {
        rsv_vec3 point = turn_up(level->vertices[i], options->up);
        level->vertices[i] =
            rsv_vec3_make((float)(point.x * scale + 0), (float)(point.y * scale + 0),
                          (float)(point.z * scale + 0));
        if (!rsv_vec3_in_range(level->vertices[i]))
            return CLI_FAIL(error, "a scale of %g takes vertex %u beyond the limit of %g", scale,
                            i + 1, (double)RSV_MAX_COORDINATE);
    }
    return true;
}

static bool check_has_triangles(const cli_level *level, cli_error *error)
{
    if (level->triangle_count > 0)
        return true;
    return CLI_FAIL(error, "the file has no faces%s",
                    level->vertex_count ? ", only points or lines" : "");
}

static bool finish(const char *name, const cli_level_options *options, cli_level *level,
                   cli_error *error)
{
    if (check_has_triangles(level, error) && apply_options(options, level, error))
        return true;
    cli_level_free(level);
    cli_error_prefix(error, "%s", name);
    return false;
}

static const cli_level_options DEFAULTS = {0};

bool cli_level_read(const char *path, const cli_level_options *options, cli_level *level,
                    cli_error *error)
{
    *level = (cli_level){0};
    options = options ? options : &DEFAULTS;
    const char *extension = extension_of(path);
    bool is_obj = has_extension(path, ".obj");
    bool ok = !is_obj && *extension && cli_import_knows(extension)
                  ? read_with_assimp(path, options->up, level, error)
                  : read_obj(path, !is_obj, level, error);
    return ok && finish(path, options, level, error);
}

bool cli_level_load(const char *name, const cli_level_options *options, cli_level *level,
                    cli_error *error)
{
    options = options ? options : &DEFAULTS;
    if (strcmp(name, "arena") == 0)
        return cli_generate_arena(level, error) && finish(name, options, level, error);
    if (strcmp(name, "open-world") == 0)
        return cli_generate_open_world(level, error) && finish(name, options, level, error);
    if (cli_level_read(name, options, level, error))
        return true;
    if (!strpbrk(name, "./")) {
        cli_error cause = *error;
        cli_error_set(error, "%s (the built-in levels are arena and open-world)", cause.message);
    }
    return false;
}
