#include "core/sim/level/baked.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/sim/common/array.h"

/* It starts the attachment. Each material's name follows, and ends with a zero as this does. */
static const char TAG[] = "raysalvo materials";

/* Materials that the attachment does not name go by their numbers. */
static bool name_materials(const rsv_mesh_info *info, sim_level *level, sim_error *error)
{
    sim_text rest = sim_text_of("");
    if (info->attachment_length >= sizeof TAG && memcmp(info->attachment, TAG, sizeof TAG) == 0) {
        const char *attachment = info->attachment;
        rest = (sim_text){attachment + sizeof TAG, attachment + info->attachment_length};
    }
    uint32_t highest = 0;
    for (uint32_t i = 0; i < level->triangle_count; i++)
        highest = level->materials[i] > highest ? level->materials[i] : highest;
    for (uint32_t i = 0; i <= highest || (rest.start < rest.end && i < SIM_MAX_MATERIALS); i++) {
        char number[16];
        (void)snprintf(number, sizeof number, "%u", i);
        const char *end = memchr(rest.start, 0, sim_text_length(rest));
        const sim_text name = end ? (sim_text){rest.start, end} : sim_text_of(number);
        rest.start = end ? end + 1 : rest.end;
        uint16_t material;
        if (!sim_level_find_material(level, name, &material, error))
            return false;
        if (material != i)
            return SIM_FAIL(error, "materials %u and %u have the same name", material, i);
    }
    return true;
}

static bool read_triangles(const rsv_mesh *mesh, sim_level *level, sim_error *error)
{
    rsv_mesh_info info = {.size = sizeof info};
    (void)rsv_mesh_get_info(mesh, &info, NULL);
    if (info.form == RSV_MESH_SOLIDS)
        return SIM_FAIL(error, "the baked mesh holds solids, but a level is made of triangles");
    if (info.triangle_count > SIM_MAX_VERTICES / 3)
        return SIM_FAIL(error, "the baked mesh has %u triangles; the limit for a level is %u",
                        info.triangle_count, SIM_MAX_VERTICES / 3);
    const uint32_t count = info.triangle_count, corners = 3 * count;
    level->vertices = sim_array_create(corners, sizeof *level->vertices);
    level->indices = sim_array_create(corners, sizeof *level->indices);
    level->materials = sim_array_create(count, sizeof *level->materials);
    if (!level->vertices || !level->indices || !level->materials)
        return SIM_FAIL_MEMORY(error);
    level->vertex_capacity = level->index_capacity = level->vertex_count = corners;
    level->material_capacity = level->triangle_count = count;
    for (uint32_t i = 0; i < corners; i++)
        level->indices[i] = i;
    (void)rsv_mesh_get_triangles(mesh, level->vertices, level->materials, NULL);
    return name_materials(&info, level, error);
}

bool sim_baked_parse(sim_text bytes, sim_level *level, sim_error *error)
{
    const size_t length = sim_text_length(bytes);
    *level = (sim_level){.baked = aligned_alloc(64, length / 64 * 64 + 64), .baked_length = length};
    if (!level->baked)
        return SIM_FAIL_MEMORY(error);
    memcpy(level->baked, bytes.start, length);
    rsv_mesh *mesh;
    const bool ok = sim_level_open_baked(level, &mesh, error) && read_triangles(mesh, level, error);
    rsv_mesh_destroy(mesh);
    if (!ok)
        sim_level_free(level);
    return ok;
}

static rsv_status write_to_stream(void *stream, const void *bytes, size_t length)
{
    return fwrite(bytes, 1, length, stream) == length ? RSV_OK : RSV_WRITE_FAILED;
}

/* Closes the stream. On failure, errno says why. */
static bool write_mesh(const sim_level *level, const rsv_mesh *mesh, FILE *stream)
{
    size_t length = sizeof TAG;
    for (uint32_t i = 0; i < level->material_count; i++)
        length += strlen(level->material_names[i]) + 1;
    char *names = length <= UINT32_MAX ? malloc(length) : NULL;
    bool ok = names != NULL;
    if (ok) {
        char *next = stpcpy(names, TAG) + 1;
        for (uint32_t i = 0; i < level->material_count; i++)
            next = stpcpy(next, level->material_names[i]) + 1;
        const rsv_bake_desc desc = {sizeof desc, (uint32_t)length, names, write_to_stream, stream};
        ok = rsv_mesh_bake(mesh, &desc, NULL) == RSV_OK;
    }
    free(names);
    return fclose(stream) == 0 && ok;
}

static bool replace_file(const sim_level *level, const rsv_mesh *mesh, const char *path)
{
    const size_t room = strlen(path) + 32;
    char *draft = malloc(room);
    if (!draft)
        return false;
    (void)snprintf(draft, room, "%s.%ld.part", path, (long)getpid());
    FILE *stream = fopen(draft, "wbx");
    const bool ok = stream && write_mesh(level, mesh, stream) && rename(draft, path) == 0;
    const int cause = errno;
    if (stream && !ok)
        (void)remove(draft);
    free(draft);
    errno = cause;
    return ok;
}

bool sim_baked_save(const sim_level *level, const rsv_mesh *mesh, const char *path,
                    sim_error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return SIM_FAIL(error, "cannot write %s: it is no plain file", path);
    return replace_file(level, mesh, path) ||
           SIM_FAIL(error, "cannot write %s: %s", path, strerror(errno));
}
