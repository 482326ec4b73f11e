#include "core/sim/common/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *sim_path_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

bool sim_path_has_extension(const char *path, const char *extensions)
{
    const char *extension = sim_path_extension(path);
    while (*extensions) {
        size_t length = strcspn(extensions, " ");
        if (length == strlen(extension) && strncasecmp(extensions, extension, length) == 0)
            return true;
        extensions += length + strspn(extensions + length, " ");
    }
    return false;
}

char *sim_path_beside(const char *base, const char *name)
{
    const char *slash = strrchr(base, '/');
    size_t folder = slash && name[0] != '/' ? (size_t)(slash - base) + 1 : 0;
    size_t size = folder + strlen(name) + 1;
    char *path = malloc(size);
    if (path)
        (void)snprintf(path, size, "%.*s%s", (int)folder, base, name);
    return path;
}
