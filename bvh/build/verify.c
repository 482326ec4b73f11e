#include "bvh/build/verify.h"

#include "bvh/shape/triangle.h"

typedef struct verifier {
    const bvh_geometry *geometry;
    size_t tree_bytes;
    size_t unvisited; /* bytes: links that form a circle, or meet again, run out of them */
    uint32_t primitive_count, depth;
} verifier;

/* Sizes and differences of coordinates, with their padding. */
static bool is_modest(float value)
{
    return fabsf(value) <= 8 * RSV_MAX_COORDINATE;
}

static bool are_modest(const void *floats, size_t bytes)
{
    bool all = true;
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)floats + at, sizeof value);
        all &= is_modest(value);
    }
    return all;
}

/* NULL unless that many bytes lie at the link, within the tree. */
static const void *visit(verifier *v, bvh_link link, size_t bytes, size_t alignment)
{
    const size_t offset = (size_t)link * BVH_LINK_UNIT;
    if (offset % alignment != 0 || bytes > v->unvisited || offset > v->tree_bytes - bytes)
        return NULL;
    v->unvisited -= bytes;
    return link_follow(v->geometry->tree, link);
}

static const char STRAY_LINK[] = "a link leads out of the tree, or to a part of it twice";

/* How many corners of a quad are in use: 0, 3 or 4. */
static uint32_t corners_used(const bvh_leaf *leaf, uint32_t first)
{
    return !leaf_has(leaf, first) ? 0 : leaf_has(leaf, first + 1) ? 4 : 3;
}

static const char *verify_quad(const verifier *v, const bvh_leaf *leaf, uint32_t first)
{
    const uint32_t used = corners_used(leaf, first);
    rsv_vec3 corners[4];
    for (uint32_t i = 0; i < 4; i++) {
        const rsv_vec3 c = corners[i] = leaf_point(leaf, first + i);
        if (i < used ? !rsv_vec3_in_range(c) : !(isnan(c.x) && isnan(c.y) && isnan(c.z)))
            return "a corner is out of range, or belongs to no triangle";
    }
    if (used == 0 && leaf_has(leaf, first + 1))
        return "a triangle has no corners";
    for (uint32_t i = 0; i + 2 < used; i++) {
        if (leaf_primitive(leaf, first + i) >= v->primitive_count ||
            leaf_name(leaf, first + i) >> BVH_NAME_TURN_SHIFT > 2)
            return "a triangle's number is out of range";
        const bvh_triangle t = leaf_triangle(leaf, first + i);
        const d3 normal = triangle_normal(t.corners[0], t.corners[1], t.corners[2]);
        if (normal.x == 0 && normal.y == 0 && normal.z == 0)
            return "a triangle in the tree has no area";
    }
    return NULL;
}

static const char *verify_triangles(verifier *v, bvh_link link)
{
    const bvh_leaf *leaf = visit(v, link - BVH_LINK_LEAF, sizeof *leaf, alignof(bvh_leaf));
    if (!leaf)
        return STRAY_LINK;
    const char *fault = leaf_has(leaf, 0) ? NULL : "a leaf is empty";
    for (uint32_t first = 0; !fault && first < BVH_LEAF_CORNERS; first += 4)
        fault = verify_quad(v, leaf, first);
    return fault;
}

static bool has_sound_numbers(const bvh_solid *solid)
{
    if (solid->shape == RSV_SHAPE_HULL)
        return are_modest(&solid->hull, 2 * sizeof(rsv_vec3)) &&
               are_modest(solid + 1, solid_size(solid) - sizeof *solid);
    if (solid->shape == RSV_SHAPE_BOX)
        return are_modest(&solid->box, sizeof solid->box) && solid->box.half.x >= 0 &&
               solid->box.half.y >= 0 && solid->box.half.z >= 0;
    return are_modest(&solid->round, sizeof solid->round) && solid->round.radius >= 0;
}

static const char *verify_solid(verifier *v, bvh_link link)
{
    const bvh_solid_leaf *leaf = visit(v, link - BVH_LINK_LEAF, sizeof *leaf, BVH_SOLID_ALIGNMENT);
    const bvh_solid *solid =
        leaf ? visit(v, leaf->solid, sizeof *solid, BVH_SOLID_ALIGNMENT) : NULL;
    if (!solid)
        return STRAY_LINK;
    if (!rsv_bvh_solid_check(solid, v->tree_bytes - (size_t)leaf->solid * BVH_LINK_UNIT))
        return "a solid is of no known shape, or is not whole";
    if (!visit(v, leaf->solid, solid_size(solid) - sizeof *solid, 1))
        return STRAY_LINK;
    if (solid->primitive >= v->primitive_count || !has_sound_numbers(solid))
        return "a number of a solid is out of range";
    return NULL;
}

static const char *verify_leaf(verifier *v, bvh_link link)
{
    if (v->geometry->form == RSV_MESH_TRIANGLES)
        return verify_triangles(v, link);
    if (v->geometry->form == RSV_MESH_SOLIDS)
        return verify_solid(v, link);
    const bvh_block block = block_at(link);
    const bvh_heightfield *field = &v->geometry->field;
    return block.column < field->columns - 1 && block.row < field->rows - 1
               ? NULL
               : "a link leads out of the heightfield";
}

/* The first `count` slots must hold boxes, and the others none. */
static bool has_sound_boxes(const bvh_mesh_node *node, uint32_t count)
{
    bool all = are_modest(node->origin, sizeof node->origin);
    for (size_t axis = 0; axis < 3; axis++) {
        for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
            const uint32_t word = node->boxes[axis][slot];
            all &= slot >= count ? word == BVH_UNUSED_WORD
                                 : is_modest(float_of_bits(word)) && bfloat_value(word) > 0 &&
                                       is_modest(bfloat_value(word));
        }
    }
    return all;
}

static const char *verify_node(verifier *v, bvh_link link, uint32_t depth)
{
    const bvh_mesh_node *node = visit(v, link, sizeof *node, alignof(bvh_mesh_node));
    if (!node)
        return STRAY_LINK;
    if (depth > BVH_MAX_DEPTH)
        return "the tree is too deep";
    v->depth = depth > v->depth ? depth : v->depth;
    uint32_t count = 0;
    while (count < BVH_WIDTH && mesh_node_has(node, count))
        count++;
    if (!has_sound_boxes(node, count) || (count == 0 && depth > 1))
        return "a node is empty, or a box of it is out of range";
    const char *fault = NULL;
    for (uint32_t slot = 0; !fault && slot < count; slot++) {
        const bvh_link child = mesh_node_link(node, slot);
        fault = child & BVH_LINK_LEAF ? verify_leaf(v, child) : verify_node(v, child, depth + 1);
    }
    return fault;
}

static bool has_sound_heights(const bvh_heightfield *field)
{
    if (!field->has_floats && rsv_vec3_in_range(heightfield_point(field, 0, 0, UINT16_MAX)))
        return true;
    bool all = true;
    for (size_t i = 0, count = heightfield_rows_stored(field) * STRIP_SAMPLES; i < count; i++)
        all &= fabsf(heightfield_point(field, 0, 0, heightfield_sample(field, i)).y) <=
               RSV_MAX_COORDINATE;
    return all;
}

const char *rsv_bvh_verify(const bvh_geometry *geometry, size_t tree_bytes,
                           uint32_t primitive_count, uint32_t *depth)
{
    if (geometry->form == RSV_MESH_HEIGHTFIELD && !has_sound_heights(&geometry->field))
        return "a height is out of range";
    verifier v = {geometry, tree_bytes, tree_bytes, primitive_count, 0};
    const char *fault = verify_node(&v, 0, 1);
    *depth = v.depth;
    return fault;
}
