/* The binary tree that a mesh's build goes through on its way to the wide one. */
#ifndef RSV_BVH_BUILD_BINARY_H
#define RSV_BVH_BUILD_BINARY_H

#include <raysalvo/mesh.h>

#include "bvh/mesh_tree.h"

typedef struct binary_node {
    bvh_box box;
    uint32_t first; /* a leaf's first item, or the first of two children that lie side by side */
    uint16_t count; /* of a leaf's items; 0 for a node with children */
    uint16_t height;
    union {
        /* While subtrees are moved. */
        struct {
            uint32_t parent;
            float cost; /* of its box */
        };
        /* After that. Given n + 1 slots of a wide node, how many go to the left child; 0 to stay in
         * one. */
        uint8_t left_slots[BVH_WIDTH];
    };
} binary_node;

/* What a tree's leaves hold. */
typedef struct leaf_kind {
    uint32_t most_items; /* one, or BVH_LEAF_QUADS */
    uint32_t bytes;
    void (*write)(const void *context, const bvh_box *items, uint32_t count, void *leaf);
    const void *context;
} leaf_kind;

typedef struct binary_tree {
    leaf_kind leaves;
    rsv_parallel_for *parallel_for; /* or NULL */
    void *parallel_user;
    bvh_box *items; /* each tagged with a number that its leaf's writer knows */
    uint32_t item_count;
    binary_node *nodes;  /* the root first; room for binary_nodes_for(item_count) */
    uint32_t *node_list; /* room for as many, up to BINARY_MOST_MOVED */
    float volume_weight; /* see box_cost */
    float costly_items;  /* a leaf whose own cost more may be split before it is too full */
} binary_tree;

/* In proportion to the chance that a ray meets a box. Shots start among the triangles and end
 * there, so its volume counts as well as its area. */
BVH_INLINE float box_cost(const bvh_box *box, float volume_weight)
{
    float size[4];
    quad_store(size, box_size(box));
    return size[0] * size[1] * (1 + volume_weight * size[2]) + size[2] * (size[0] + size[1]);
}

enum { BINARY_MAX_JOBS = 64, BINARY_MOST_MOVED = 65536 };

static inline size_t binary_nodes_for(size_t item_count)
{
    return 2 * (item_count + BINARY_MAX_JOBS);
}

/* Sorts the items, of which there is at least one, into leaves.
 * `bounds` are theirs. Sets the tree's two costs, and each leaf's box. */
void rsv_bvh_split_by_area(binary_tree *tree, const bvh_box *bounds);

/* Moves subtrees to where they cost less, and sets every other node's box. */
void rsv_bvh_reinsert(const binary_tree *tree);

typedef struct wide_size {
    size_t bytes;
    uint32_t depth;
} wide_size;

/* Chooses the wide tree, and says how large it is. */
wide_size rsv_bvh_collapse_choose(const binary_tree *tree);

/* Writes it. With no items, that is one empty node. */
void rsv_bvh_collapse(const binary_tree *tree, void *memory);

#endif
