/* A mesh of any form. Each form is made in a file of its own. */
#ifndef RSV_WORLD_MESH_H
#define RSV_WORLD_MESH_H

#include "bvh/backend.h"
#include "bvh/build/binary.h"
#include "bvh/shape/geometry.h"
#include "core/base/memory.h"

/* One allocation: this, and all that it points to but a back end's scene or a baked file. */
struct rsv_mesh {
    float extent;              /* its largest coordinate */
    const uint16_t *materials; /* by primitive, or by a heightfield's cell; NULL if all are 0 */
    /* If a heightfield has few materials, those are a palette, and this has each cell's entry. */
    const uint8_t *palette_entries;
    const rsv_backend *backend;
    bvh_geometry geometry;
    void *backend_scene;
    bvh_box bounds; /* zero if it has nothing to hit */
    uint32_t primitive_count, degenerate_count, depth;
    uint32_t attachment_length;
    const void *attachment;
    size_t bytes, tree_bytes;
    rsv_allocator allocator;
};

static inline uint16_t mesh_material(const rsv_mesh *mesh, uint32_t primitive)
{
    if (!mesh->materials)
        return 0;
    const uint32_t index = primitive >> (mesh->geometry.form == RSV_MESH_HEIGHTFIELD);
    return mesh->materials[mesh->palette_entries ? mesh->palette_entries[index] : index];
}

/* Allocates what a layout has measured, and starts it again in that memory, with a mesh that has
 * only its bytes and its allocator. NULL if there is no memory. */
rsv_mesh *rsv_mesh_allocate(const rsv_allocator *allocator, memory_layout *layout,
                            rsv_error *error);

/* A layout that has measured the mesh itself. */
static inline memory_layout mesh_layout(void)
{
    memory_layout layout = {0};
    layout_take(&layout, 1, sizeof(rsv_mesh));
    return layout;
}

/* Sets its bounds, which may be empty. */
void rsv_mesh_bound(rsv_mesh *mesh, const bvh_box *bounds);

/* A builder's working memory, for up to `count` items. */
void rsv_mesh_lay_out_tree(binary_tree *tree, memory_layout *layout, size_t count);

/* Sorts the tree's items, whose unpadded bounds these are, and says how large it will be. */
wide_size rsv_mesh_choose_tree(binary_tree *tree, const bvh_box *bounds);

/* Checks a heightfield's grid, and leaves its samples and its holes aside. */
rsv_status rsv_heightfield_describe(const rsv_heightfield_desc *desc, bvh_heightfield *field,
                                    rsv_error *error);

#endif
