/* A file is refused with a cause, or gives a level that the library takes. */
#include "core/sim/level/obj.h"
#include "tests/fuzz/text.h"

static void check_level(const sim_level *level)
{
    for (uint32_t i = 0; i < level->triangle_count; i++)
        REQUIRE(level->materials[i] < level->material_count);
    for (uint32_t i = 0; i < level->material_count; i++)
        REQUIRE(level->material_names[i] != NULL);

    /* The reader leaves the range of coordinates to be judged after --scale. */
    const rsv_mesh_desc desc = sim_level_mesh_desc(level);
    bool in_range = true;
    for (uint32_t i = 0; i < 3 * level->triangle_count; i++) {
        REQUIRE(level->indices[i] < level->vertex_count);
        in_range = in_range && rsv_vec3_in_range(level->vertices[level->indices[i]]);
    }
    rsv_mesh *mesh = NULL;
    REQUIRE((rsv_mesh_create(&desc, &mesh, NULL) == RSV_OK) == in_range);
    rsv_mesh_destroy(mesh);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sim_file file;
    if (fuzz_decode(data, size, &file)) {
        sim_level level = {0};
        sim_error error = {""};
        if (sim_obj_parse(file.bytes, file.size, &level, &error)) {
            check_level(&level);
            sim_level_free(&level);
        } else {
            REQUIRE(error.message[0] != '\0');
        }
    }
    sim_file_free(&file);
    return 0;
}
