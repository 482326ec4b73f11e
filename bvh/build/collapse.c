/* From the binary tree to the wide one whose nodes have the least area, by the dynamic program of
 * Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide
 * BVHs" (2017). */
#include "bvh/build/binary.h"

/* Fills in a subtree's boxes and choices. cost[n] is the least area of its wide nodes if it may
 * take up n + 1 slots of its parent. */
static void plan(const binary_tree *tree, binary_node *node, float cost[BVH_WIDTH])
{
    node->box = box_empty();
    if (node->count > 0) {
        for (uint32_t i = 0; i < node->count; i++)
            box_merge(&node->box, &tree->items[node->first + i]);
        memset(cost, 0, sizeof(float[BVH_WIDTH]));
        return;
    }
    float below[2][BVH_WIDTH];
    for (uint32_t side = 0; side < 2; side++) {
        plan(tree, &tree->nodes[node->first + side], below[side]);
        box_merge(&node->box, &tree->nodes[node->first + side].box);
    }
    for (int n = 1; n < BVH_WIDTH; n++) {
        cost[n] = INFINITY;
        for (int left = 1; left <= n; left++) {
            float shared = below[0][left - 1] + below[1][n - left];
            node->left_slots[n] = shared < cost[n] ? (uint8_t)left : node->left_slots[n];
            cost[n] = least(shared, cost[n]);
        }
    }
    /* The small sum makes a node cost something even where areas underflow. */
    cost[0] = cost[BVH_WIDTH - 1] + box_area(&node->box) + 0x1p-100f;
    for (int n = 1; n < BVH_WIDTH - 1; n++) {
        if (cost[0] < cost[n]) {
            cost[n] = cost[0];
            node->left_slots[n] = 0;
        }
    }
}

/* Lists the subtrees that `node` becomes in `slots` slots. Returns how many. */
static uint32_t spread(const binary_tree *tree, const binary_node *node, uint32_t slots,
                       const binary_node **list)
{
    uint32_t left = node->left_slots[slots - 1];
    if (left == 0) {
        *list = node;
        return 1;
    }
    uint32_t count = spread(tree, &tree->nodes[node->first], left, list);
    return count + spread(tree, &tree->nodes[node->first + 1], slots - left, list + count);
}

static void measure(const binary_tree *tree, const binary_node *node, uint32_t depth,
                    wide_size *size)
{
    const binary_node *children[BVH_WIDTH];
    uint32_t count = spread(tree, node, BVH_WIDTH, children);
    size->node_count++;
    size->depth = depth > size->depth ? depth : size->depth;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (children[slot]->count > 0)
            size->leaf_count++;
        else
            measure(tree, children[slot], depth + 1, size);
    }
}

wide_size rsv_bvh_collapse_plan(const binary_tree *tree)
{
    float cost[BVH_WIDTH];
    wide_size size = {0};
    plan(tree, tree->nodes, cost);
    measure(tree, tree->nodes, 1, &size);
    return size;
}

typedef struct writer {
    const binary_tree *tree;
    bvh_node *nodes;
    size_t next_node;
    bvh_leaf *next_leaf;
} writer;

static bvh_link write_leaf(writer *out, const binary_node *source)
{
    bvh_leaf *leaf = out->next_leaf++;
    for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
        bool used = slot < source->count;
        uint32_t triangle = used ? box_tag(&out->tree->items[source->first + slot]) : UINT32_MAX;
        leaf->primitives[slot] = triangle;
        for (size_t corner = 0; corner < 3; corner++) {
            rsv_vec3 point =
                used ? mesh_corner(out->tree->mesh, triangle, corner) : (rsv_vec3){NAN, NAN, NAN};
            leaf->corners[0][corner][slot] = point.x;
            leaf->corners[1][corner][slot] = point.y;
            leaf->corners[2][corner][slot] = point.z;
        }
    }
    return link_to_leaf((size_t)((char *)leaf - (char *)out->nodes) / BVH_LINK_STEP);
}

static bvh_link write_node(writer *out, const binary_node *source)
{
    const binary_node *children[BVH_WIDTH];
    uint32_t count = spread(out->tree, source, BVH_WIDTH, children);
    size_t index = out->next_node++;
    node_clear(&out->nodes[index]);
    for (uint32_t slot = 0; slot < count; slot++) {
        const binary_node *child = children[slot];
        bvh_link link = child->count > 0 ? write_leaf(out, child) : write_node(out, child);
        node_set(&out->nodes[index], slot, &child->box, link);
    }
    return link_to_node(index);
}

void rsv_bvh_collapse(const binary_tree *tree, bvh_node *nodes, size_t node_room)
{
    writer out = {tree, nodes, 0, (bvh_leaf *)(nodes + node_room)};
    write_node(&out, tree->nodes);
}
