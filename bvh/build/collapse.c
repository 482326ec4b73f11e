/* From the binary tree to the wide one whose nodes cost the least, by the dynamic program of
 * Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide
 * BVHs" (2017). */
#include "bvh/build/binary.h"
#include "bvh/build/quantise.h"

/* Fills in a subtree's choices. cost[n] is the least cost of its wide nodes if it may take up n + 1
 * slots of its parent. */
static void choose(const binary_tree *tree, binary_node *node, float cost[BVH_WIDTH])
{
    memset(node->left_slots, 0, sizeof node->left_slots);
    if (node->count > 0) {
        memset(cost, 0, sizeof(float[BVH_WIDTH]));
        return;
    }
    float below[2][BVH_WIDTH];
    for (uint32_t side = 0; side < 2; side++)
        choose(tree, &tree->nodes[node->first + side], below[side]);
    for (int n = 1; n < BVH_WIDTH; n++) {
        /* Costs are not negative, so they compare as their bits do. */
        uint64_t best = UINT64_MAX;
        for (int left = 1; left <= n; left++) {
            const uint64_t shared = float_bits(below[0][left - 1] + below[1][n - left]);
            const uint64_t choice = shared << 8 | (uint64_t)left;
            best = choice < best ? choice : best;
        }
        cost[n] = float_of_bits((uint32_t)(best >> 8));
        node->left_slots[n] = (uint8_t)best;
    }
    /* The small sum makes a node cost something even where areas underflow. */
    cost[0] = cost[BVH_WIDTH - 1] + box_cost(&node->box, tree->volume_weight) + 0x1p-100f;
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

/* A node's children lie together: first the nodes, which start on a cache line, and then the
 * leaves. Returns where the first goes, if `used` bytes are taken. */
static size_t place_children(const binary_tree *tree, const binary_node *const *children,
                             uint32_t count, size_t *used)
{
    size_t nodes = 0;
    for (uint32_t slot = 0; slot < count; slot++)
        nodes += children[slot]->count == 0;
    const size_t first = nodes > 0 ? (*used + 63) / 64 * 64 : *used;
    *used = first + nodes * sizeof(bvh_mesh_node) + (count - nodes) * tree->leaves.bytes;
    return first;
}

static void measure(const binary_tree *tree, const binary_node *node, uint32_t depth,
                    wide_size *size)
{
    const binary_node *children[BVH_WIDTH];
    uint32_t count = spread(tree, node, BVH_WIDTH, children);
    place_children(tree, children, count, &size->bytes);
    size->depth = depth > size->depth ? depth : size->depth;
    for (uint32_t slot = 0; slot < count; slot++)
        if (children[slot]->count == 0)
            measure(tree, children[slot], depth + 1, size);
}

wide_size rsv_bvh_collapse_choose(const binary_tree *tree)
{
    wide_size size = {sizeof(bvh_mesh_node), 1};
    if (tree->item_count == 0)
        return size;
    float cost[BVH_WIDTH];
    choose(tree, tree->nodes, cost);
    measure(tree, tree->nodes, 1, &size);
    return size;
}

typedef struct writer {
    const binary_tree *tree;
    char *memory;
    size_t used;
} writer;

static void write_node(writer *out, const binary_node *source, bvh_mesh_node *node)
{
    const binary_node *children[BVH_WIDTH];
    const uint32_t count = spread(out->tree, source, BVH_WIDTH, children);
    bvh_box boxes[BVH_WIDTH] = {{{0}, {0}}};
    for (uint32_t slot = 0; slot < count; slot++)
        boxes[slot] = children[slot]->box;
    rsv_bvh_quantise_node(node, boxes, count);
    const size_t gap = out->used, first = place_children(out->tree, children, count, &out->used);
    memset(out->memory + gap, 0, first - gap); /* it may be baked */
    node->first_link = link_at(first);
    size_t next_node = 0, next_leaf = out->used - first;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (children[slot]->count == 0) {
            node->link_offsets[slot] = (uint16_t)link_at(next_node);
            write_node(out, children[slot], (bvh_mesh_node *)(out->memory + first + next_node));
            next_node += sizeof(bvh_mesh_node);
        } else {
            const leaf_kind *leaves = &out->tree->leaves;
            next_leaf -= leaves->bytes;
            node->link_offsets[slot] = (uint16_t)(link_at(next_leaf) | BVH_LINK_LEAF);
            leaves->write(leaves->context, out->tree->items + children[slot]->first,
                          children[slot]->count, out->memory + first + next_leaf);
        }
    }
}

void rsv_bvh_collapse(const binary_tree *tree, void *memory)
{
    if (tree->item_count == 0)
        rsv_bvh_quantise_node(memory, NULL, 0);
    else
        write_node(&(writer){tree, memory, sizeof(bvh_mesh_node)}, tree->nodes, memory);
}
