#include "tests/sim/levels.h"

sim_level must_read(const char *path, sim_level_options options)
{
    sim_level level;
    sim_error error;
    if (!sim_level_load(path, &options, &level, &error))
        fail_msg("%s", error.message);
    return level;
}

void assert_unreadable(const char *path, const char *words)
{
    sim_level level;
    sim_error error;
    if (sim_level_load(path, NULL, &level, &error))
        fail_msg("%s was read, but should have been refused: %s", path, words);
    assert_mentions(error.message, path);
    assert_mentions(error.message, words);
    assert_null(level.vertices);
}

rsv_vec3 corner_of(const sim_level *level, uint32_t triangle, uint32_t corner)
{
    assert_true(triangle < level->triangle_count);
    return level->vertices[level->indices[3 * triangle + corner]];
}

rsv_vec3 facing_of(const sim_level *level, uint32_t triangle)
{
    rsv_vec3 a = corner_of(level, triangle, 0);
    return rsv_vec3_scale(rsv_vec3_cross(rsv_vec3_sub(corner_of(level, triangle, 1), a),
                                         rsv_vec3_sub(corner_of(level, triangle, 2), a)),
                          0.5f);
}

const char *material_of(const sim_level *level, uint32_t triangle)
{
    return level->material_names[level->materials[triangle]];
}
