#include "core/sim/level/import_files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct open_file {
    struct aiFile handle; /* first, so that a handle is its file */
    FILE *stream;
    size_t size;
} open_file;

static size_t read_file(struct aiFile *handle, char *bytes, size_t size, size_t count)
{
    return fread(bytes, size, count, ((open_file *)handle)->stream);
}

static size_t tell_place(struct aiFile *handle)
{
    return (size_t)ftello(((open_file *)handle)->stream);
}

static size_t tell_size(struct aiFile *handle)
{
    return ((open_file *)handle)->size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseeko(((open_file *)handle)->stream, (off_t)offset, whence) == 0 ? aiReturn_SUCCESS
                                                                             : aiReturn_FAILURE;
}

/* A level may name only plain files: to open a pipe or a device could wait for ever. */
static FILE *open_stream(const sim_import_source *source, const char *path, size_t *size)
{
    if (strcmp(path, source->path) == 0) {
        *size = sim_text_length(source->bytes);
        return fmemopen((char *)source->bytes.start, *size, "rb");
    }
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    *size = (size_t)status.st_size;
    return fopen(path, "rb");
}

static struct aiFile *open_path(struct aiFileIO *files, const char *path, const char *mode)
{
    open_file *file = mode[0] == 'r' ? calloc(1, sizeof *file) : NULL;
    if (!file)
        return NULL;
    file->handle = (struct aiFile){
        .ReadProc = read_file, .TellProc = tell_place, .FileSizeProc = tell_size, .SeekProc = seek};
    file->stream = open_stream((const sim_import_source *)files->UserData, path, &file->size);
    if (file->stream)
        return &file->handle;
    free(file);
    return NULL;
}

static void close_file(struct aiFileIO *files, struct aiFile *handle)
{
    (void)files;
    (void)fclose(((open_file *)handle)->stream);
    free(handle);
}

struct aiFileIO sim_import_files(const sim_import_source *source)
{
    return (struct aiFileIO){open_path, close_file, (aiUserData)source};
}
