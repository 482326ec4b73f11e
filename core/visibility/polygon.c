#include "core/visibility/polygon.h"

#include "core/query/placed.h"
#include "core/visibility/extent.h"

static bool is_corner_of(const bvh_triangle *triangle, rsv_vec3 point)
{
    bool is_corner = false;
    for (size_t i = 0; i < 3; i++)
        is_corner |= vec3_is_zero(rsv_vec3_sub(triangle->corners[i], point));
    return is_corner;
}

/* A cell's two triangles share its diagonal. */
static void cell_corners(const bvh_heightfield *field, uint32_t primitive, rsv_vec3 corners[4])
{
    const bvh_triangle own = heightfield_triangle(field, primitive),
                       other = heightfield_triangle(field, primitive ^ 1);
    size_t apart = 0, other_apart = 0;
    for (size_t i = 1; i < 3; i++) {
        apart = is_corner_of(&other, own.corners[i]) ? apart : i;
        other_apart = is_corner_of(&own, other.corners[i]) ? other_apart : i;
    }
    for (size_t i = 0; i < 3; i++)
        corners[i] = own.corners[(apart + i + 2) % 3];
    corners[3] = other.corners[other_apart];
}

static void place_in_world(const tracer *t, size_t ray, polygon *found)
{
    const uint32_t body = t->hits[ray].body;
    const rsv_transform root = rsv_place_body(t->world, t->scopes[ray], body).root;
    const rsv_vec3 scale = t->world->bodies[body].scale;
    for (size_t i = 0; i < 4; i++) {
        const rsv_vec3 scaled = {found->corners[0][i] * scale.x, found->corners[1][i] * scale.y,
                                 found->corners[2][i] * scale.z};
        polygon_set_corner(found, i, rsv_transform_point(root, scaled));
    }
}

/* A square inside a ball, across the middle of the line's way through it and with a corner on the
 * line's side. False if the line misses the ball. */
static bool square_in_ball(rsv_vec3 center, float radius, rsv_vec3 from, rsv_vec3 to,
                           rsv_vec3 corners[4])
{
    const rsv_vec3 span = rsv_vec3_sub(to, from), way = rsv_vec3_unit(span);
    const float ahead = rsv_vec3_dot(rsv_vec3_sub(center, from), way);
    const rsv_vec3 aside = rsv_vec3_sub(rsv_vec3_along(from, way, ahead), center);
    const float half_chord = sqrtf(greatest(radius * radius - rsv_vec3_dot(aside, aside), 0));
    const float enters = greatest(ahead - half_chord, 0);
    const float leaves = least(ahead + half_chord, rsv_vec3_length(span));
    if (!(enters < leaves))
        return false;
    const float depth = (enters + leaves) / 2 - ahead;
    const float reach = sqrtf(greatest(radius * radius - depth * depth, 0));
    const bool is_central = vec3_largest(aside) < radius / 64;
    const rsv_vec3 any = fabsf(way.x) < 0.5f ? (rsv_vec3){1, 0, 0} : (rsv_vec3){0, 0, 1};
    const rsv_vec3 u = rsv_vec3_unit(vec3_across(is_central ? any : aside, way));
    const rsv_vec3 v = rsv_vec3_cross(u, way), middle = rsv_vec3_along(center, way, depth);
    for (int i = 0; i < 4; i++)
        corners[i] = rsv_vec3_along(middle, i % 2 ? v : u, i < 2 ? reach : -reach);
    return true;
}

/* The points of a convex shape that lie furthest toward four directions across a line, in turn. */
static void furthest_points(const bvh_convex *shape, d3 first, d3 way, rsv_vec3 corners[4])
{
    for (int i = 0; i < 4; i++, first = d3_cross(first, way)) {
        const d3 core = d3_along(shape->origin, rsv_bvh_core_support(shape, first), 1);
        corners[i] = d3_round(d3_along(core, first, shape->radius));
    }
}

static bool surrounds(const rsv_vec3 corners[4], rsv_vec3 from, rsv_vec3 way)
{
    bool is_inside = true;
    for (int i = 0; i < 4; i++)
        is_inside &= rsv_vec3_dot(rsv_vec3_cross(rsv_vec3_sub(corners[i], from),
                                                 rsv_vec3_sub(corners[(i + 1) % 4], corners[i])),
                                  way) <= 0;
    return is_inside;
}

/* Any polygon between points of a convex shape lies inside it. Toward the diagonals, they span all
 * of an upright wall. If that misses the line, one corner goes to the line's side instead. */
static void polygon_in_convex(const bvh_convex *shape, rsv_vec3 from, rsv_vec3 to,
                              rsv_vec3 corners[4])
{
    const rsv_vec3 way = rsv_vec3_unit(rsv_vec3_sub(to, from));
    const rsv_vec3 size = {fabsf(way.x), fabsf(way.y), fabsf(way.z)};
    const rsv_vec3 axis = size.y <= least(size.x, size.z) ? (rsv_vec3){0, 1, 0}
                          : size.z <= size.x              ? (rsv_vec3){0, 0, 1}
                                                          : (rsv_vec3){1, 0, 0};
    const rsv_vec3 diagonal = rsv_vec3_add(vec3_across(axis, way), rsv_vec3_cross(axis, way));
    furthest_points(shape, d3_unit(d3_of(diagonal)), d3_of(way), corners);
    if (!surrounds(corners, from, way)) {
        const rsv_vec3 aside = vec3_across(rsv_vec3_sub(from, d3_round(shape->origin)), way);
        furthest_points(shape, d3_unit(d3_of(aside)), d3_of(way), corners);
    }
    /* Where two are the same, it is a triangle, which must repeat its first corner last. */
    for (int turn = 0; turn < 3 && !vec3_is_zero(rsv_vec3_sub(corners[3], corners[0])); turn++) {
        const rsv_vec3 first = corners[0];
        memmove(corners, corners + 1, 3 * sizeof *corners);
        corners[3] = first;
    }
}

void rsv_polygon_of_solid(const tracer *t, size_t ray, const line_packet *packet, uint32_t line,
                          polygon *found)
{
    const rsv_vec3 from = line_camera(packet, line), to = line_end(packet, line);
    const raw_hit *hit = &t->hits[ray];
    const body_record *body = &t->world->bodies[hit->body];
    const rsv_transform root = rsv_place_body(t->world, t->scopes[ray], hit->body).root;
    const bvh_convex solid = geometry_convex(&body->mesh->geometry, hit->place, body->scale);
    rsv_vec3 corners[4];
    polygon_in_convex(&solid, rsv_transform_point_inverse(root, from),
                      rsv_transform_point_inverse(root, to), corners);
    for (int i = 0; i < 4; i++)
        corners[i] = rsv_transform_point(root, corners[i]);
    *found = polygon_around(corners, rsv_vec3_sub(from, to), hit->body);
}

/* Hitboxes are solid, and a cloud of smoke is mostly made of spheres. */
static bool polygon_in_hitboxes(const tracer *t, size_t ray, rsv_vec3 from, rsv_vec3 to,
                                rsv_vec3 corners[4])
{
    body_extent extent;
    rsv_extent_of_body(t->world, &t->world->bodies[t->hits[ray].body], &t->scopes[ray]->when,
                       &extent);
    for (const rounded_box *part = extent.parts; part < extent.parts + extent.count; part++)
        if (square_in_ball(part->center, part->radius, from, to, corners))
            return true;
    const uint32_t met = t->hits[ray].primitive;
    if (met >= extent.count || extent.parts[met].axis_count == 0)
        return false;
    const rounded_box *part = &extent.parts[met];
    bvh_convex shape = {BVH_CORE_BOX, (double)part->radius, .origin = d3_of(part->center)};
    for (uint32_t k = 0; k < part->axis_count; k++)
        shape.spans[k] = d3_of(part->axes[k]);
    polygon_in_convex(&shape, from, to, corners);
    return true;
}

/* For a hit that has no leaf. */
static bool polygon_of_rare_hit(const tracer *t, size_t ray, rsv_vec3 from, rsv_vec3 to,
                                polygon *found)
{
    const raw_hit *hit = &t->hits[ray];
    rsv_vec3 corners[4];
    if (hit->source == SOURCE_HEIGHTFIELD)
        cell_corners(&t->world->bodies[hit->body].mesh->geometry.field, hit->primitive, corners);
    else if (hit->source != SOURCE_HITBOX || !polygon_in_hitboxes(t, ray, from, to, corners))
        return false;
    *found = polygon_around(corners, rsv_vec3_sub(from, to), hit->body);
    if (hit->source == SOURCE_HEIGHTFIELD)
        place_in_world(t, ray, found);
    return true;
}

bool rsv_polygon_of_hit(const tracer *t, size_t ray, const line_packet *packet, uint32_t line,
                        polygon *found)
{
    const raw_hit *hit = &t->hits[ray];
    if (hit->source != SOURCE_WORLD_TRIANGLE && hit->source != SOURCE_TRIANGLE)
        return polygon_of_rare_hit(t, ray, line_camera(packet, line), line_end(packet, line),
                                   found);
    const bvh_leaf *leaf =
        leaf_at(t->world->bodies[hit->body].mesh->geometry.tree, hit->place.leaf);
    const uint32_t is_second = hit->place.slot % 2;
    for (size_t axis = 0; axis < 3; axis++)
        quad_store(found->corners[axis],
                   quad_load(leaf->corners[axis] + hit->place.slot - is_second));
    found->back = rsv_vec3_sub(line_camera(packet, line), line_end(packet, line));
    found->body = hit->body | is_second * POLYGON_REVERSED;
    if (hit->source == SOURCE_TRIANGLE)
        place_in_world(t, ray, found);
    return true;
}
