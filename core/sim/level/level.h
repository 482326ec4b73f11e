/* A level: triangles with named materials, from a file or a generator. */
#ifndef SIM_LEVEL_LEVEL_H
#define SIM_LEVEL_LEVEL_H

#include <raysalvo/mesh.h>

#include "core/sim/common/error.h"
#include "core/sim/common/text.h"
#include "core/sim/level/axes.h"

#define SIM_MAX_VERTICES  (1u << 26)
#define SIM_MAX_MATERIALS 65536u

/* All zero is an empty level. */
typedef struct sim_level {
    rsv_vec3 *vertices;
    uint32_t *indices;     /* three for each triangle */
    uint16_t *materials;   /* one for each triangle */
    char **material_names; /* in the order of their first use; "" where the file names none */
    uint32_t vertex_count, triangle_count, material_count;
    uint32_t ignored_count; /* the file's points, lines and curves, which block nothing */
    /* The way back to the file's coordinates, through the options and whatever its format implies.
     * Every level that is loaded has it, a built-in one too. */
    sim_file_axes file_axes;

    size_t vertex_capacity, index_capacity, material_capacity, name_capacity;
    uint32_t *name_table; /* finds a material by its name's hash */
} sim_level;

/* Each of these refuses to go past a limit. Their messages do not name the file. */
bool sim_level_add_vertex(sim_level *level, rsv_vec3 vertex, sim_error *error);
bool sim_level_add_triangle(sim_level *level, uint32_t a, uint32_t b, uint32_t c, uint16_t material,
                            sim_error *error);

/* The material of that name, which is added if it is new. */
bool sim_level_find_material(sim_level *level, sim_text name, uint16_t *material, sim_error *error);

/* Borrows the level's arrays. */
rsv_mesh_desc sim_level_mesh_desc(const sim_level *level);

void sim_level_free(sim_level *level);

#endif
