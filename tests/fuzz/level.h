/* What every reader of levels promises: a refusal has a cause, and a level is one that the library
 * takes, with its collision meshes in place too. */
#ifndef TESTS_FUZZ_LEVEL_H
#define TESTS_FUZZ_LEVEL_H

#include "core/sim/level/collision.h"
#include "tests/fuzz/fuzz.h"

static inline void check_level(const sim_level *level)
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

/* Frees the level. */
static inline void fuzz_check_outcome(bool is_read, sim_level *level, sim_error *error)
{
    if (is_read) {
        check_level(level);
        REQUIRE(sim_level_find_collision(level, true, error));
        check_level(level);
    } else {
        REQUIRE(error->message[0] != '\0');
    }
    sim_level_free(level);
}

#endif
