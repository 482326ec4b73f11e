/* A level: triangles with named materials, from a file or a generator. */
#ifndef CLI_LEVEL_LEVEL_H
#define CLI_LEVEL_LEVEL_H

#include <raysalvo/mesh.h>

#include "core/cli/common/error.h"
#include "core/cli/common/text.h"

#define CLI_MAX_VERTICES  (1u << 26)
#define CLI_MAX_MATERIALS 65536u

/* All zero is an empty level. */
typedef struct cli_level {
    rsv_vec3 *vertices;
    uint32_t *indices;     /* three for each triangle */
    uint16_t *materials;   /* one for each triangle */
    char **material_names; /* in the order of their first use; "" where the file names none */
    uint32_t vertex_count, triangle_count, material_count;
    uint32_t ignored_count; /* the file's points, lines and curves, which block nothing */

    size_t vertex_capacity, index_capacity, material_capacity, name_capacity;
    uint32_t *name_table; /* finds a material by its name's hash */
} cli_level;

/* Each of these refuses to go past a limit. Their messages do not name the file. */
bool cli_level_add_vertex(cli_level *level, rsv_vec3 vertex, cli_error *error);
bool cli_level_add_triangle(cli_level *level, uint32_t a, uint32_t b, uint32_t c, uint16_t material,
                            cli_error *error);

/* The material of that name, which is added if it is new. */
bool cli_level_find_material(cli_level *level, cli_text name, uint16_t *material, cli_error *error);

/* Borrows the level's arrays. */
rsv_mesh_desc cli_level_mesh_desc(const cli_level *level);

void cli_level_free(cli_level *level);

#endif
