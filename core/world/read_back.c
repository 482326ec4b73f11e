/* A mesh's triangles, as they were given. */
#include "core/base/sized.h"
#include "core/world/mesh.h"

static void read_subtree(const void *tree, bvh_link link, rsv_vec3 *corners)
{
    if (!(link & BVH_LINK_LEAF)) {
        const bvh_mesh_node *node = link_follow(tree, link);
        for (uint32_t slot = 0; slot < BVH_WIDTH && mesh_node_has(node, slot); slot++)
            read_subtree(tree, mesh_node_link(node, slot), corners);
        return;
    }
    const bvh_leaf *leaf = leaf_at(tree, link);
    for (uint32_t i = 0; i < BVH_LEAF_TRIANGLES; i++) {
        const uint32_t slot = leaf_slot(i);
        if (!leaf_has(leaf, slot))
            continue;
        const bvh_triangle triangle = leaf_triangle(leaf, slot);
        memcpy(corners + 3 * (size_t)leaf_primitive(leaf, slot), &triangle, sizeof triangle);
    }
}

static void read_cells(const bvh_heightfield *field, uint32_t count, rsv_vec3 *corners)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t column = i / 2 % (field->columns - 1), row = i / 2 / (field->columns - 1);
        const size_t at = strip_row(field, column / BLOCK_COLUMNS, row);
        if (field->holes && field->holes[at] >> column % BLOCK_COLUMNS & 1)
            continue;
        const bvh_triangle triangle = heightfield_triangle(field, i);
        memcpy(corners + 3 * (size_t)i, &triangle, sizeof triangle);
    }
}

rsv_status rsv_mesh_get_triangles(const rsv_mesh *mesh, rsv_vec3 *corners, uint16_t *materials,
                                  rsv_error *error)
{
    TRY(CHECK_GIVEN(mesh, error));
    const uint32_t count = mesh->primitive_count;
    if (mesh->geometry.form == RSV_MESH_SOLIDS || count == 0)
        return RSV_OK;
    TRY(CHECK_GIVEN(corners, error));
    memset(corners, 0, count * sizeof(bvh_triangle));
    const uint64_t float_mode = rsv_float_mode_enter();
    if (mesh->geometry.form == RSV_MESH_HEIGHTFIELD)
        read_cells(&mesh->geometry.field, count, corners);
    else
        read_subtree(mesh->geometry.tree, 0, corners);
    rsv_float_mode_leave(float_mode);
    for (uint32_t i = 0; materials && i < count; i++)
        materials[i] = mesh_material(mesh, i);
    return RSV_OK;
}
