#include "core/capture/region.h"

#include "bvh/shape/hitbox.h"
#include "core/base/maths.h"

/* Of the coordinates' size: a hundred times what the queries' own rounding can move a hit. */
#define ROUNDING_PADDING 0x1p-16f

static bool corridor_meets_ball(const corridor *along, rsv_vec3 center, float radius)
{
    rsv_vec3 offset = rsv_vec3_sub(center, along->origin);
    float ahead = least(greatest(rsv_vec3_dot(offset, along->direction), 0), along->length);
    float padding =
        (vec3_largest(center) + vec3_largest(along->origin) + radius) * ROUNDING_PADDING;
    return rsv_vec3_length(rsv_vec3_along(offset, along->direction, -ahead)) <=
           along->radius + radius + padding;
}

static bool has_hitboxes(const capture_region *region, const bvh_pose *from, const bvh_pose *to,
                         float fraction)
{
    const rsv_transform root = rsv_transform_blend(from->root, to->root, fraction);
    for (uint32_t hitbox = 0; hitbox < from->set->hitbox_count; hitbox++) {
        const rsv_hitbox shape = rsv_bvh_pose_hitbox(from, to, fraction, hitbox);
        const rsv_vec3 center = rsv_transform_point(root, hitbox_center(&shape));
        const float radius = shape.radius + rsv_vec3_length(shape.half) +
                             rsv_vec3_length(rsv_vec3_sub(shape.b, shape.a)) / 2 +
                             vec3_largest(root.position) * ROUNDING_PADDING;
        for (uint32_t i = 0; i < region->count; i++)
            if (region->corridors[i].has_characters &&
                corridor_meets_ball(&region->corridors[i], center, radius))
                return true;
    }
    return false;
}

static void store_unscaled(double out[3], rsv_vec3 v, rsv_vec3 scale)
{
    out[0] = (double)v.x / (double)scale.x;
    out[1] = (double)v.y / (double)scale.y;
    out[2] = (double)v.z / (double)scale.z;
}

mesh_region rsv_region_for_mesh(const capture_region *region, const body_record *body,
                                const rsv_transform *root)
{
    mesh_region local = {.mesh = body->mesh, .count = region->count};
    const rsv_vec3 s = body->scale;
    const float size = vec3_largest(root->position) + body->mesh->extent * vec3_largest(s);
    for (uint32_t i = 0; i < region->count; i++) {
        const corridor *along = &region->corridors[i];
        const float radius =
            along->radius + (size + vec3_largest(along->origin)) * ROUNDING_PADDING;
        store_unscaled(local.corridors[i].origin, rsv_transform_point_inverse(*root, along->origin),
                       s);
        store_unscaled(local.corridors[i].direction,
                       rsv_quat_rotate_inverse(root->rotation, along->direction), s);
        store_unscaled(local.corridors[i].radius, (rsv_vec3){radius, radius, radius},
                       (rsv_vec3){fabsf(s.x), fabsf(s.y), fabsf(s.z)});
        local.corridors[i].length = (double)along->length;
    }
    return local;
}

static bool has_box(const mesh_region *region, const bvh_box *box)
{
    bool meets = region->is_everywhere;
    for (uint32_t i = 0; i < region->count && !meets; i++) {
        double enter = 0;
        double leave = region->corridors[i].length;
        for (int axis = 0; axis < 3; axis++) {
            const double origin = region->corridors[i].origin[axis];
            const double radius = region->corridors[i].radius[axis];
            const double direction = region->corridors[i].direction[axis];
            /* With no direction these are infinite, or a NaN that fmin and fmax pass over. */
            const double lower = ((double)box->lower[axis] - radius - origin) / direction;
            const double upper = ((double)box->upper[axis] + radius - origin) / direction;
            enter = fmax(enter, fmin(lower, upper));
            leave = fmin(leave, fmax(lower, upper));
        }
        meets = enter <= leave;
    }
    return meets;
}

static bool has_triangle(const mesh_region *region, bvh_triangle triangle)
{
    bvh_box box = box_empty();
    for (size_t i = 0; i < 3; i++) {
        const rsv_vec3 corner = triangle.corners[i];
        const quad point = quad_of(corner.x, corner.y, corner.z);
        box_cover(&box, point, point);
    }
    return has_box(region, &box);
}

typedef struct triangle_page {
    kept_triangle *items;
    uint32_t count, room;
} triangle_page;

/* A full page drops its last. */
static void insert(triangle_page *page, kept_triangle triangle)
{
    uint32_t at = page->count;
    while (at > 0 && page->items[at - 1].primitive > triangle.primitive)
        at--;
    if (at == page->room)
        return;
    page->count += page->count < page->room;
    memmove(&page->items[at + 1], &page->items[at], (page->count - 1 - at) * sizeof triangle);
    page->items[at] = triangle;
}

static void search_leaf(const mesh_region *region, bvh_link link, uint32_t first,
                        triangle_page *page)
{
    const bvh_leaf *leaf = leaf_at(region->mesh->tree, link);
    for (uint32_t number = 0; number < BVH_LEAF_TRIANGLES; number++) {
        const uint32_t slot = leaf_slot(number), primitive = leaf_primitive(leaf, slot);
        if (leaf_has(leaf, slot) && primitive >= first &&
            has_triangle(region, leaf_triangle(leaf, slot)))
            insert(page, (kept_triangle){primitive, slot, leaf});
    }
}

uint32_t rsv_region_triangles(const mesh_region *region, uint32_t first, kept_triangle *page,
                              uint32_t room)
{
    triangle_page found = {page, 0, room};
    bvh_link stack[BVH_PAIR_RESERVE];
    stack[0] = 0;
    for (uint32_t waiting = 1; waiting > 0;) {
        const bvh_link link = stack[--waiting];
        if (link & BVH_LINK_LEAF) {
            search_leaf(region, link, first, &found);
            continue;
        }
        const bvh_mesh_node *node = link_follow(region->mesh->tree, link);
        for (uint32_t slot = 0; slot < BVH_WIDTH && mesh_node_has(node, slot); slot++) {
            const bvh_box box = mesh_node_box(node, slot);
            if (has_box(region, &box))
                stack[waiting++] = mesh_node_link(node, slot);
        }
    }
    return found.count;
}

bool rsv_region_has_body(const capture_region *region, const rsv_world *world,
                         const body_record *body, const rewound_time *when)
{
    const body_state *from;
    const body_state *to;
    if (!body_states_at(world, body, when, &from, &to))
        return false;
    if (body->geometry == GEOMETRY_HITBOXES)
        return has_hitboxes(region, &from->pose, &to->pose, when->fraction);
    const rsv_transform root = rsv_transform_blend(from->pose.root, to->pose.root, when->fraction);
    const mesh_region local = rsv_region_for_mesh(region, body, &root);
    kept_triangle any;
    return has_box(&local, &body->mesh->bounds) && rsv_region_triangles(&local, 0, &any, 1) > 0;
}
