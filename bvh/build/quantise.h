#ifndef RSV_BVH_BUILD_QUANTISE_H
#define RSV_BVH_BUILD_QUANTISE_H

#include "bvh/mesh_tree.h"

/* Writes a node whose first `count` slots cover these boxes, and whose links are zero. */
void rsv_bvh_quantise_node(bvh_mesh_node *node, const bvh_box *boxes, uint32_t count);

#endif
