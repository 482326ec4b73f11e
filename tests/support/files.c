#define _XOPEN_SOURCE 700 /* for nftw */

#include "tests/support/files.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/sim/common/file.h"

static char folder[4096];

int scratch_folder_enter(void **state)
{
    (void)state;
    const char *parent = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/raysalvo-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int scratch_folder_leave(void **state)
{
    (void)state;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
    return path;
}

const char *write_text(const char *path, const char *text)
{
    return write_bytes(path, text, strlen(text));
}

char *read_text(const char *path)
{
    sim_file file;
    sim_error error;
    if (!sim_file_read(path, 256 * SIM_MEBIBYTE, &file, &error))
        fail_msg("%s", error.message);
    return file.bytes;
}

void check_mentions(const char *text, const char *words, const char *file, int line)
{
    if (strstr(text, words))
        return;
    print_error("\"%s\" is not in: %.2000s\n", words, text);
    _fail(file, line);
}
