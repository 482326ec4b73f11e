/* A heightfield's tree, which is regular, and so needs no search. */
#ifndef RSV_BVH_BUILD_HEIGHTFIELD_H
#define RSV_BVH_BUILD_HEIGHTFIELD_H

#include "bvh/heightfield.h"

/* These two need only its columns and rows. */
size_t rsv_bvh_heightfield_nodes(const bvh_heightfield *field);
uint32_t rsv_bvh_heightfield_depth(const bvh_heightfield *field);

/* Returns the box of the cells that are no holes, which is empty if there are none. */
bvh_box rsv_bvh_heightfield_build(const bvh_heightfield *field, bvh_mesh_node *nodes);

#endif
