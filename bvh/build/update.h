/* Changes to a tree of bodies, one at a time, that leave the rest of it alone. */
#ifndef RSV_BVH_BUILD_UPDATE_H
#define RSV_BVH_BUILD_UPDATE_H

#include "bvh/build/morton.h"

/* Adds a tagged box, and at most one node. Returns false if that would make the tree too deep:
 * it is then still sound, but lacks the box until it is built anew. */
bool rsv_bvh_insert(bvh_body_tree *tree, const bvh_box *item);

/* Takes out the leaf that was made from this tagged box, and shrinks the boxes above it. */
void rsv_bvh_remove(bvh_body_tree *tree, const bvh_box *item);

#endif
