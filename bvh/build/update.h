/* Changes to a tree of bodies, one at a time, that leave the rest of it alone. */
#ifndef RSV_BVH_BUILD_UPDATE_H
#define RSV_BVH_BUILD_UPDATE_H

#include "bvh/tree.h"

/* Adds a leaf, and at most one node. Returns false if that would make the tree too deep: it is
 * then still sound, but lacks the leaf until it is built anew. */
bool rsv_bvh_insert(bvh_node *nodes, uint32_t *node_count, const bvh_box *item, uint32_t number);

/* Takes out a leaf that has this box, and shrinks the boxes above it. */
void rsv_bvh_remove(bvh_node *nodes, const bvh_box *item, uint32_t number);

#endif
