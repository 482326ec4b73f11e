/* What a mesh is made of. All three forms have the same nodes, and differ in their leaves. */
#ifndef RSV_BVH_SHAPE_GEOMETRY_H
#define RSV_BVH_SHAPE_GEOMETRY_H

#include "bvh/heightfield.h"
#include "bvh/shape/convex.h"

typedef struct bvh_geometry {
    const void *tree;
    rsv_mesh_form form;
    bvh_heightfield field; /* if it is one */
} bvh_geometry;

/* Solids differ in size, so they follow the tree, and a leaf only links to one. */
typedef struct bvh_solid_leaf {
    alignas(BVH_SOLID_ALIGNMENT) bvh_link solid;
    uint32_t unused[3];
} bvh_solid_leaf;

BVH_INLINE const bvh_solid *solid_at(const void *tree, bvh_link leaf)
{
    return link_follow(tree,
                       ((const bvh_solid_leaf *)link_follow(tree, leaf - BVH_LINK_LEAF))->solid);
}

/* The geometry is not of solids. */
BVH_INLINE bvh_triangle geometry_triangle(const bvh_geometry *geometry, bvh_triangle_place place)
{
    return geometry->form == RSV_MESH_HEIGHTFIELD
               ? heightfield_triangle(&geometry->field, place.slot)
               : leaf_triangle(leaf_at(geometry->tree, place.leaf), place.slot);
}

/* A solid's place is its leaf. */
static inline bvh_convex geometry_convex(const bvh_geometry *geometry, bvh_triangle_place place,
                                         rsv_vec3 scale)
{
    if (geometry->form == RSV_MESH_SOLIDS)
        return rsv_bvh_convex_solid(solid_at(geometry->tree, place.leaf), scale);
    const bvh_triangle triangle = geometry_triangle(geometry, place);
    return convex_triangle(&triangle, scale);
}

#endif
