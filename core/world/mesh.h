#ifndef RSV_WORLD_MESH_H
#define RSV_WORLD_MESH_H

#include "bvh/backend.h"
#include "bvh/mesh_tree.h"

/* One allocation: this, the tree's nodes and leaves, and the materials. */
struct rsv_mesh {
    const void *tree;
    float extent;              /* its largest coordinate */
    const uint16_t *materials; /* NULL if all are 0 */
    const rsv_backend *backend;
    void *backend_scene;
    bvh_box bounds; /* zero if no triangle has an area */
    uint32_t triangle_count, degenerate_count, depth;
    size_t bytes;
    rsv_allocator allocator;
};

static inline uint16_t mesh_material(const rsv_mesh *mesh, uint32_t triangle)
{
    return mesh->materials ? mesh->materials[triangle] : 0;
}

static inline bvh_triangle mesh_triangle(const rsv_mesh *mesh, bvh_triangle_place place)
{
    return leaf_triangle(leaf_at(mesh->tree, place.leaf), place.slot);
}

#endif
