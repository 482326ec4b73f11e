/* Joining triangles that share an edge into the quads that leaves hold. */
#ifndef RSV_BVH_BUILD_PAIRING_H
#define RSV_BVH_BUILD_PAIRING_H

#include <raysalvo/mesh.h>

#include "bvh/mesh_tree.h"

/* The other triangle of a quad, above two bits that name its corner that is not on the shared edge.
 */
typedef uint32_t bvh_partner;
#define BVH_NO_PARTNER UINT32_MAX

static inline uint32_t partner_triangle(bvh_partner partner)
{
    return partner >> 2;
}

/* The mesh is valid, with its vertex_stride filled in. */
BVH_INLINE rsv_vec3 mesh_corner(const rsv_mesh_desc *mesh, size_t triangle, size_t corner)
{
    const char *from = (const char *)mesh->vertices +
                       (size_t)mesh->indices[3 * triangle + corner] * mesh->vertex_stride;
    /* One by one, they go straight to registers. */
    float x, y, z;
    memcpy(&x, from + offsetof(rsv_vec3, x), sizeof x);
    memcpy(&y, from + offsetof(rsv_vec3, y), sizeof y);
    memcpy(&z, from + offsetof(rsv_vec3, z), sizeof z);
    return (rsv_vec3){x, y, z};
}

BVH_INLINE bvh_triangle mesh_triangle(const rsv_mesh_desc *mesh, size_t triangle)
{
    return (bvh_triangle){{mesh_corner(mesh, triangle, 0), mesh_corner(mesh, triangle, 1),
                           mesh_corner(mesh, triangle, 2)}};
}

/* Gives each triangle a partner or BVH_NO_PARTNER. Only those take part that have a bit in
 * `has_area`, and they have `boxes`. `work` has room for five entries a triangle, and 16 more. */
void rsv_bvh_pair_triangles(const rsv_mesh_desc *mesh, const uint8_t *has_area,
                            const bvh_box *boxes, uint64_t *work, bvh_partner *partners);

/* Writes a triangle, and its partner if it has one, as a leaf's quad number `place`. */
void rsv_bvh_write_quad(const rsv_mesh_desc *mesh, const bvh_partner *partners, uint32_t triangle,
                        bvh_leaf *leaf, uint32_t place);

#endif
