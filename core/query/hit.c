#include "core/query/hit.h"

#include "bvh/shape/hitbox.h"
#include "bvh/shape/triangle.h"

BVH_INLINE rsv_transform root_of(const trace *t)
{
    return rsv_transform_blend(t->from->root, t->to->root, t->fraction);
}

/* All but where it is. */
BVH_INLINE void name_hit(const body_record *body, const trace *t, rsv_hit *hit)
{
    const bvh_figure *figure = t->from->figure;
    const uint32_t primitive = t->contact.primitive;
    hit->body = (rsv_body_id){t->body, body->generation};
    hit->user = body->user;
    hit->primitive = primitive;
    hit->part = figure ? figure->hitboxes[primitive].part : 0;
    hit->material =
        figure ? figure->hitboxes[primitive].material : mesh_material(body->mesh, primitive);
    hit->flags = figure ? RSV_HIT_CHARACTER : 0;
    hit->share = 1;
}

/* Toward the front of a trace's triangle, in its root's frame and of any length. Dividing by the
 * scale keeps the outside of a mirrored solid its front. Only a back end gives no triangle. */
BVH_INLINE d3 front_of(const rsv_world *world, const trace *t)
{
    const bvh_triangle triangle = t->probe.hit.triangle;
    const d3 normal =
        triangle.first ? triangle_normal(triangle_corner(triangle, 0), triangle_corner(triangle, 1),
                                         triangle_corner(triangle, 2))
                       : d3_of(t->contact.normal);
    if (state_of(t->from)->plain)
        return normal;
    const d3 scale = d3_of(world->bodies[t->body].scale);
    return (d3){normal.x / scale.x, normal.y / scale.y, normal.z / scale.z};
}

BVH_INLINE rsv_vec3 turn_into_world(const trace *t, rsv_vec3 normal)
{
    return state_of(t->from)->plain ? normal : rsv_quat_rotate(root_of(t).rotation, normal);
}

/* Drops the misses. Returns how many traces are on meshes; those come first. */
static size_t sort_by_kind(bvh_wave *traces)
{
    size_t count = 0, meshes = 0, figures = 0;
    for (size_t i = 0; i < traces->count; i++) {
        traces->probes[count] = traces->probes[i];
        count += trace_of(traces->probes[i])->body != NO_INDEX;
    }
    bvh_probe *on_figures[BVH_LANES];
    for (size_t i = 0; i < count; i++) {
        bvh_probe *probe = traces->probes[i];
        const bool on_figure = trace_of(probe)->from->figure != NULL;
        traces->probes[meshes] = on_figures[figures] = probe;
        figures += on_figure;
        meshes += !on_figure;
    }
    for (size_t i = meshes; i < count; i++)
        traces->probes[i] = on_figures[i - meshes];
    traces->count = count;
    return meshes;
}

/* A normal is one long chain of arithmetic. Cut into short loops, several run at once. */
void rsv_hit_collect(const rsv_world *world, bvh_wave *traces)
{
    const size_t meshes = sort_by_kind(traces), count = traces->count;
    d3 normals[BVH_LANES];
    for (size_t i = 0; i < count; i++) {
        const trace *t = trace_of(traces->probes[i]);
        normals[i] = i < meshes ? front_of(world, t) : d3_of(t->contact.normal);
    }
    for (size_t i = 0; i < count; i++)
        trace_of(traces->probes[i])->contact.normal = d3_round(d3_unit(normals[i]));
    for (size_t i = 0; i < count; i++) {
        trace *t = trace_of(traces->probes[i]);
        t->contact.normal = turn_into_world(t, t->contact.normal);
    }
}

/* Takes the sign off zeros, which would tell a body that is plain from one that is merely unmoved.
 */
BVH_INLINE rsv_vec3 tidy(rsv_vec3 v)
{
    return rsv_vec3_add(v, (rsv_vec3){0, 0, 0});
}

void rsv_hit_describe_nearest(const rsv_world *world, const trace *t, float along, rsv_hit *hit)
{
    const body_record *body = &world->bodies[t->body];
    const rsv_transform root = root_of(t);
    bvh_nearest nearest;
    name_hit(body, t, hit);
    if (t->from->figure) {
        rsv_hitbox hitbox =
            rsv_bvh_figure_hitbox(t->from, t->to, t->fraction, t->contact.primitive);
        rsv_vec3 point = rsv_vec3_along(t->probe.ray.origin, t->probe.ray.direction, along);
        nearest = rsv_bvh_hitbox_nearest(&hitbox, rsv_transform_point_inverse(root, point));
    } else {
        bvh_probe local;
        rsv_trace_into_mesh(world, &(bvh_meeting){t->fraction, t->from, t->to, &t->probe}, 0,
                            &local);
        nearest = rsv_bvh_triangle_nearest(t->probe.hit.triangle, body->scale, &local.ray, along);
    }
    hit->point = tidy(rsv_transform_point(root, nearest.point));
    hit->normal = tidy(rsv_quat_rotate(root.rotation, nearest.normal));
    hit->distance = hit->exit_distance = nearest.distance;
    if (t->from->figure)
        return;
    const rsv_vec3 front = turn_into_world(t, d3_round(d3_unit(front_of(world, t))));
    hit->flags |= rsv_vec3_dot(hit->normal, front) < 0 ? RSV_HIT_BACK_FACE : 0;
}

void rsv_hit_describe(const rsv_world *world, const trace *t, rsv_hit *hit)
{
    const body_record *body = &world->bodies[t->body];
    const bvh_ray *ray = &t->probe.ray;
    const float distance = t->contact.distance;
    if (t->probe.radius > 0) {
        rsv_hit_describe_nearest(world, t, distance, hit);
    } else if (t->from->figure) {
        name_hit(body, t, hit);
        hit->point = rsv_vec3_along(ray->origin, ray->direction, distance);
        hit->normal = distance > 0 && vec3_largest(t->contact.normal) > 0
                          ? t->contact.normal
                          : rsv_vec3_scale(ray->direction, -1);
    } else {
        name_hit(body, t, hit);
        const rsv_vec3 front = t->contact.normal;
        static const float sides[2] = {1, -1};
        const bool behind = rsv_vec3_dot(front, ray->direction) > 0;
        hit->point = rsv_vec3_along(ray->origin, ray->direction, distance);
        hit->normal = tidy(rsv_vec3_scale(front, sides[behind]));
        hit->flags = (uint32_t)behind * RSV_HIT_BACK_FACE;
    }
    hit->distance = distance;
    hit->exit_distance = t->from->figure ? greatest(t->contact.exit, distance) : distance;
    hit->flags |= distance == 0 ? RSV_HIT_INSIDE : 0;
}

bool rsv_hit_repeats(const rsv_world *world, const trace *t, const rsv_hit *earlier)
{
    const float distance = t->probe.ray.end;
    return earlier->body.index == t->body && !t->from->figure &&
           distance - earlier->distance <= merge_tolerance(t, &world->bodies[t->body], distance);
}

static bool comes_before(const rsv_hit *a, const rsv_hit *b)
{
    return a->distance < b->distance ||
           (a->distance == b->distance && a->body.index < b->body.index);
}

void rsv_hit_insert(const rsv_hit *hit, hit_list list, rsv_result *result)
{
    uint32_t at = result->hit_count;
    if (at < list.room) {
        result->hit_count++;
    } else {
        result->flags |= RSV_RESULT_TRUNCATED;
        if (!comes_before(hit, hit_list_at(list, --at)))
            return;
    }
    for (; at > 0 && comes_before(hit, hit_list_at(list, at - 1)); at--)
        hit_list_write(list, at, hit_list_at(list, at - 1));
    hit_list_write(list, at, hit);
}
