#include "core/sim/common/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/sim/common/array.h"

static bool fail_too_large(size_t limit, sim_error *error)
{
    return SIM_FAIL(error, "the file is larger than the limit of %zu MiB", limit / SIM_MEBIBYTE);
}

/* `expected` is only a hint: a pipe has no size, and a file may grow. */
static bool read_stream(FILE *stream, size_t expected, size_t limit, sim_file *file,
                        sim_error *error)
{
    for (size_t room = expected + 4096;; room = room < limit / 2 ? 2 * room : limit + 1) {
        char *bytes = realloc(file->bytes, room + 1);
        if (!bytes)
            return SIM_FAIL_MEMORY(error);
        file->bytes = bytes;
        file->size += fread(bytes + file->size, 1, room - file->size, stream);
        bytes[file->size] = '\0';
        if (ferror(stream))
            return SIM_FAIL(error, "%s", strerror(errno));
        if (file->size > limit)
            return fail_too_large(limit, error);
        if (file->size < room)
            return true;
    }
}

static bool read_path(const char *path, size_t limit, sim_file *file, sim_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return SIM_FAIL(error, "%s", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return SIM_FAIL(error, "this is a folder, not a file");
    if ((uint64_t)status.st_size > limit)
        return fail_too_large(limit, error);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return SIM_FAIL(error, "%s", strerror(errno));
    bool ok = read_stream(stream, (size_t)status.st_size, limit, file, error);
    (void)fclose(stream);
    return ok;
}

static bool give_up(const char *path, sim_file *file, sim_error *error)
{
    sim_file_free(file);
    sim_error_prefix(error, "%s", path);
    return false;
}

bool sim_file_read(const char *path, size_t limit, sim_file *file, sim_error *error)
{
    *file = (sim_file){0};
    return read_path(path, limit, file, error) || give_up(path, file, error);
}

bool sim_file_read_text(const char *path, size_t limit, sim_file *file, sim_error *error)
{
    if (!sim_file_read(path, limit, file, error))
        return false;
    return sim_file_decode(file, error) || give_up(path, file, error);
}

static size_t put_utf8(char *out, uint32_t code)
{
    static const uint8_t lead[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    size_t length = 1u + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(lead[length] | code);
    return length;
}

static uint32_t utf16_unit(const sim_file *file, size_t at, bool big_endian)
{
    const uint8_t *pair = (const uint8_t *)file->bytes + at;
    return (uint32_t)pair[!big_endian] << 8 | pair[big_endian];
}

static bool decode_utf16(sim_file *file, bool big_endian, sim_error *error)
{
    if (file->size % 2 != 0)
        return SIM_FAIL(error, "the UTF-16 text ends in the middle of a character");
    char *utf8 = sim_array_create(file->size / 2, 3);
    if (!utf8)
        return SIM_FAIL_MEMORY(error);
    size_t size = 0;
    for (size_t at = 2; at < file->size; at += 2) {
        uint32_t code = utf16_unit(file, at, big_endian);
        uint32_t next = at + 2 < file->size ? utf16_unit(file, at + 2, big_endian) : 0;
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        size += put_utf8(utf8 + size, code);
    }
    free(file->bytes);
    *file = (sim_file){utf8, size};
    return true;
}

static bool starts_with(const sim_file *file, const char *mark, size_t length)
{
    return file->size >= length && memcmp(file->bytes, mark, length) == 0;
}

bool sim_file_decode(sim_file *file, sim_error *error)
{
    if (starts_with(file, "\xFF\xFE\0\0", 4) || starts_with(file, "\0\0\xFE\xFF", 4))
        return SIM_FAIL(error, "the text is UTF-32; save it as UTF-8");
    if (starts_with(file, "\xFF\xFE", 2) || starts_with(file, "\xFE\xFF", 2))
        return decode_utf16(file, file->bytes[0] == '\xFE', error);
    if (starts_with(file, "\xEF\xBB\xBF", 3)) {
        file->size -= 3;
        memmove(file->bytes, file->bytes + 3, file->size + 1);
    }
    return true;
}

void sim_file_free(sim_file *file)
{
    free(file->bytes);
    *file = (sim_file){0};
}
