#include "core/query/hit.h"

#include "bvh/shape/hitbox.h"
#include "bvh/shape/triangle.h"
#include "core/query/describe.h"

/* Takes the sign off zeros. */
static rsv_vec3 tidy(rsv_vec3 v)
{
    return rsv_vec3_add(v, (rsv_vec3){0, 0, 0});
}

static rsv_vec3 unscaled(rsv_vec3 v, rsv_vec3 scale)
{
    return (rsv_vec3){v.x / scale.x, v.y / scale.y, v.z / scale.z};
}

/* Dividing by the scale keeps the outside of a mirrored solid its front. */
static rsv_vec3 unit_unscaled(d3 normal, rsv_vec3 scale)
{
    const d3 by = d3_of(scale);
    return d3_round(d3_unit((d3){normal.x / by.x, normal.y / by.y, normal.z / by.z}));
}

static rsv_vec3 front_of(const bvh_triangle *triangle, rsv_vec3 scale)
{
    return unit_unscaled(
        triangle_normal(triangle->corners[0], triangle->corners[1], triangle->corners[2]), scale);
}

/* The point is that of the triangle or the hitbox which is nearest to where the centre stopped. */
void rsv_describe_contact(const tracer *t, const raw_hit *found, rsv_hit *hit)
{
    const size_t ray = found->ray;
    const body_record *body = &t->world->bodies[found->body];
    const seen_body pair = scope_body(t->world, t->scopes[ray], found->body);
    const rsv_transform root = rsv_transform_blend(pair.from->root, pair.to->root, pair.fraction);
    const float along = t->mode == TRACE_OVERLAP ? 0 : found->distance;
    bvh_nearest nearest;
    rsv_vec3 front = {0, 0, 0};
    name_hit(body, found, found->source == SOURCE_HITBOX, hit);
    hit->distance = hit->exit_distance = found->distance;
    if (found->source == SOURCE_HITBOX) {
        const rsv_hitbox hitbox =
            rsv_bvh_pose_hitbox(pair.from, pair.to, pair.fraction, found->primitive);
        nearest = rsv_bvh_hitbox_nearest(
            &hitbox, rsv_transform_point_inverse(root, ray_point(t, ray, along)));
        hit->exit_distance = greatest(found->exit, found->distance);
    } else {
        const bvh_triangle triangle =
            leaf_triangle(leaf_at(body->mesh->tree, found->place.leaf), found->place.slot);
        const bvh_ray local = {
            .origin = unscaled(rsv_transform_point_inverse(root, ray_origin(t, ray)), body->scale),
            .direction = unscaled(rsv_quat_rotate_inverse(root.rotation, ray_direction(t, ray)),
                                  body->scale)};
        nearest = rsv_bvh_triangle_nearest(&triangle, body->scale, &local, along);
        front = rsv_quat_rotate(root.rotation, front_of(&triangle, body->scale));
    }
    hit->point = tidy(rsv_transform_point(root, nearest.point));
    hit->normal = tidy(rsv_quat_rotate(root.rotation, nearest.normal));
    hit->flags |= rsv_vec3_dot(hit->normal, front) < 0 ? RSV_HIT_BACK_FACE : 0;
}

/* As in describe.c, to the bit. */
static rsv_vec3 front_of_hit(const body_record *body, const raw_hit *found)
{
    if (found->source == SOURCE_HITBOX)
        return rsv_vec3_unit(found->normal);
    if (found->source == SOURCE_BACKEND)
        return unit_unscaled(d3_of(found->normal), body->scale);
    const bvh_triangle triangle = mesh_triangle(body->mesh, found->place);
    if (found->source == SOURCE_TRIANGLE)
        return front_of(&triangle, body->scale);
    return d3_round(
        d3_unit(triangle_normal(triangle.corners[0], triangle.corners[1], triangle.corners[2])));
}

/* The hit of a ray without a radius. */
static void describe_crossing(const tracer *t, const raw_hit *found, rsv_hit *hit)
{
    const body_record *body = &t->world->bodies[found->body];
    const rsv_vec3 direction = ray_direction(t, found->ray);
    rsv_vec3 normal = front_of_hit(body, found);
    if (found->source != SOURCE_WORLD_TRIANGLE) {
        const seen_body seen = scope_body(t->world, t->scopes[found->ray], found->body);
        normal = rsv_quat_rotate(
            rsv_transform_blend(seen.from->root, seen.to->root, seen.fraction).rotation, normal);
    }
    name_hit(body, found, found->source == SOURCE_HITBOX, hit);
    hit->point = ray_point(t, found->ray, found->distance);
    hit->distance = hit->exit_distance = found->distance;
    if (found->source == SOURCE_HITBOX) {
        const bool is_known = found->distance > 0 && vec3_largest(normal) > 0;
        hit->normal = is_known ? normal : rsv_vec3_scale(direction, -1);
        hit->exit_distance = greatest(found->exit, found->distance);
    } else {
        const bool is_behind = rsv_vec3_dot(normal, direction) > 0;
        hit->normal = tidy(rsv_vec3_scale(normal, is_behind ? -1 : 1));
        hit->flags |= is_behind ? RSV_HIT_BACK_FACE : 0;
    }
}

void rsv_describe(const tracer *t, const raw_hit *found, bvh_ray_set *set, rsv_hit *hits)
{
    enum { WORTH_A_VECTOR = 5 };
    if (!t->sweeps && ray_set_count(set) >= WORTH_A_VECTOR) {
        ISA_CHOOSE(rsv_describer, t->world->desc.isa)->describe(t, found, set, hits);
        return;
    }
    FOR_EACH_BIT (i, set->groups, set->group_count) {
        if (found[i].body == NO_INDEX)
            set->groups[i / 8] &= (uint8_t) ~(1u << i % 8);
        else if (t->sweeps)
            rsv_describe_contact(t, &found[i], &hits[i]);
        else
            describe_crossing(t, &found[i], &hits[i]);
    }
}
