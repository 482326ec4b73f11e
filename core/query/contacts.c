/* One traversal gathers the primitives that a shape touches, deepest first. Each then stands for a
 * surface, unless an earlier one does. So the answer does not depend on the order of the traversal.
 */
#include "core/query/contacts.h"

#include <float.h>

#include "core/query/collect.h"
#include "core/query/shapes.h"
#include "core/query/trace.h"

/* The first part of the pool has room for each ray's usual few, and the rest serves one that has
 * more. */
enum { USUAL_ROOM = 64, FIRST_SPARE = QUERY_LANES * USUAL_ROOM };

/* One ray's touched primitives, in order. */
typedef struct touch_reader {
    tracer *t;
    const ray_wave *wave;
    size_t ray;
    raw_hit *spare;
    uint32_t next;
} touch_reader;

static void begin_touching(tracer *t, size_t ray, raw_hit *hits, uint32_t room)
{
    t->heaps[ray] = (hit_heap){hits, 0, room};
    t->rays.start[ray] = t->rays.end[ray] = 0;
    t->hits[ray].body = NO_INDEX;
    t->hits[ray].distance = FLT_MAX;
}

static void trace_touching(tracer *t, const ray_wave *wave, list_memory *memory)
{
    FOR_EACH_RAY (ray, wave)
        begin_touching(t, ray, memory->pool + ray * USUAL_ROOM, USUAL_ROOM);
    rsv_trace(t, wave, TRACE_CONTACTS);
    FOR_EACH_RAY (ray, wave)
        rsv_heap_sort(&t->heaps[ray]);
}

/* NULL after the last. */
static const raw_hit *read_touch(touch_reader *reader)
{
    tracer *t = reader->t;
    hit_heap *heap = &t->heaps[reader->ray];
    if (reader->next == heap->room) {
        const raw_hit *last = &heap->hits[heap->count - 1];
        t->cursors[reader->ray] = (hit_cursor){last->distance, last->body, last->primitive, 0};
        begin_touching(t, reader->ray, reader->spare, LIST_POOL - FIRST_SPARE);
        ray_wave one = wave_below(reader->ray + 1, true);
        one.resumes = true;
        one.shapes = reader->wave->shapes;
        wave_add(&one, reader->ray);
        rsv_trace(t, &one, TRACE_CONTACTS);
        rsv_heap_sort(heap);
        reader->next = 0;
    }
    return reader->next < heap->count ? &heap->hits[reader->next++] : NULL;
}

/* The plane through a point of a body's frame. */
static support_plane plane_through(const tracer *t, size_t ray, const local_shape *local, d3 point,
                                   d3 normal)
{
    const d3 world_normal = shape_to_world(local, normal);
    return (support_plane){world_normal,
                           d3_dot(normal, d3_sub(point, local->convex.origin)) * local->scale +
                               d3_dot(world_normal, d3_of(ray_origin(t, ray)))};
}

static bool lies_in(const tracer *t, size_t ray, const met_primitive *met,
                    const support_plane *plane, double flatness)
{
    const support_plane opposite = {d3_scale(plane->normal, -1), -plane->offset};
    return rsv_shape_height_above(t, ray, &met->shape, &met->primitive, plane) <= flatness &&
           rsv_shape_height_above(t, ray, &met->shape, &met->primitive, &opposite) <= flatness;
}

/* Toward the shape's centre. */
static d3 face_normal(const met_primitive *met)
{
    const bvh_convex *triangle = &met->primitive;
    const d3 normal = d3_unit(d3_cross(triangle->spans[0], triangle->spans[1]));
    return d3_scale(
        normal, d3_dot(normal, d3_sub(met->shape.convex.origin, triangle->origin)) < 0 ? -1 : 1);
}

/* A shape that is deep in a surface may get out of one triangle quickest over an edge. That is no
 * way out if another triangle of the same plane lies beyond that edge, and then the face's normal
 * is. */
static bvh_separation find_way_out(const touch_reader *reader, const raw_hit *found,
                                   const met_primitive *met)
{
    const tracer *t = reader->t;
    const bvh_separation out = rsv_bvh_convex_separation(&met->shape.convex, &met->primitive);
    if (met->primitive.core != BVH_CORE_TRIANGLE)
        return out;
    const d3 normal = face_normal(met);
    if (d3_dot(normal, out.normal) > 1 - 0x1p-30)
        return out;
    const support_plane edge = plane_through(t, found->ray, &met->shape, out.point, out.normal);
    const support_plane face = plane_through(t, found->ray, &met->shape, out.point, normal);
    const hit_heap *heap = &t->heaps[reader->ray];
    met_primitive other = *met;
    for (uint32_t i = reader->next; i < heap->count && i < reader->next + USUAL_ROOM; i++) {
        if (heap->hits[i].body != found->body)
            continue;
        const body_record *body = &t->world->bodies[found->body];
        other.primitive = geometry_convex(&body->mesh->geometry, heap->hits[i].place, body->scale);
        const double flatness = rsv_shape_flatness(t, found->ray, &other.shape, &other.primitive);
        const bvh_separation own = rsv_bvh_convex_separation(&other.shape.convex, &other.primitive);
        if (lies_in(t, found->ray, &other, &face, flatness) &&
            d3_dot(own.normal, out.normal) < 0.5 &&
            rsv_shape_height_above(t, found->ray, &other.shape, &other.primitive, &edge) >
                flatness) {
            const double lowest = -rsv_bvh_convex_extent(&met->shape.convex, d3_scale(normal, -1));
            return (bvh_separation){lowest - d3_dot(normal, out.point), out.point, normal};
        }
    }
    return out;
}

static bool is_known(const tracer *t, const raw_hit *found, const met_primitive *met,
                     const known_surface *surfaces, uint32_t count)
{
    if (met->primitive.core != BVH_CORE_TRIANGLE)
        return false;
    const double flatness = rsv_shape_flatness(t, found->ray, &met->shape, &met->primitive);
    for (uint32_t i = 0; i < count; i++)
        if (surfaces[i].body == found->body &&
            (fabs(rsv_shape_height_above(t, found->ray, &met->shape, &met->primitive,
                                         &surfaces[i].contact)) <= flatness ||
             lies_in(t, found->ray, met, &surfaces[i].face, flatness)))
            return true;
    return false;
}

/* A face's normal may make a contact deeper than one before it. */
static void insert_contact(hit_list list, uint32_t count, const rsv_hit *hit)
{
    for (; count > 0 && hit_list_at(list, count - 1)->exit_distance < hit->exit_distance; count--) {
        rsv_hit room;
        hit_list_write(list, count,
                       SIZED_READ(rsv_hit, list.hits, list.hit_size, count - 1, &room));
    }
    hit_list_write(list, count, hit);
}

static void list_surfaces(touch_reader *reader, known_surface *surfaces, hit_list list,
                          rsv_result *result)
{
    const tracer *t = reader->t;
    for (const raw_hit *found; (found = read_touch(reader));) {
        const met_primitive met = rsv_find_primitive(t, found);
        if (is_known(t, found, &met, surfaces, result->hit_count))
            continue;
        if (result->hit_count == list.room || result->hit_count == RSV_MAX_CONTACTS) {
            result->flags |= RSV_RESULT_TRUNCATED;
            return;
        }
        const bvh_separation out = find_way_out(reader, found, &met);
        const d3 face = met.primitive.core == BVH_CORE_TRIANGLE ? face_normal(&met) : out.normal;
        surfaces[result->hit_count] = (known_surface){
            found->body, plane_through(t, found->ray, &met.shape, out.point, out.normal),
            plane_through(t, found->ray, &met.shape, out.point, face)};
        raw_hit touching = *found;
        touching.distance = 0;
        rsv_hit hit;
        rsv_describe_separation(t, &touching, &met, &out, &hit);
        hit.exit_distance = greatest((float)(-out.distance * met.shape.scale), 0);
        insert_contact(list, result->hit_count++, &hit);
    }
}

void rsv_list_contacts(tracer *t, const ray_wave *wave, list_memory *memory, contact_memory *known,
                       hit_list lists, rsv_result *results)
{
    trace_touching(t, wave, memory);
    FOR_EACH_RAY (ray, wave)
        list_surfaces(&(touch_reader){t, wave, ray, memory->pool + FIRST_SPARE, 0}, known->surfaces,
                      hit_list_of(lists, ray), &results[ray]);
}

static void find_supports(touch_reader *reader)
{
    const tracer *t = reader->t;
    swept_shape *shape = &reader->wave->shapes[reader->ray];
    for (const raw_hit *found;
         shape->support_count < MOST_SUPPORTS && (found = read_touch(reader));) {
        const met_primitive met = rsv_find_primitive(t, found);
        if (rsv_shape_is_supported_by(t, reader->ray, &met.shape, &met.primitive))
            continue;
        const bvh_separation out = find_way_out(reader, found, &met);
        if (!goes_deeper(met.shape.direction, out.normal))
            shape->supports[shape->support_count++] =
                plane_through(t, reader->ray, &met.shape, out.point, out.normal);
    }
}

/* A shape that was set down on a surface may lie a rounding above it, and would then snag on the
 * next triangle, which lies a rounding higher. So it looks for its supports with a thin skin. */
static void add_skin(tracer *t, size_t ray, swept_shape *shape)
{
    const float skin = vec3_largest(ray_origin(t, ray)) * 0x1p-20f + t->rays.radius[ray] * 0x1p-12f;
    shape->convex.radius += (double)skin;
    t->rays.radius[ray] += skin;
    rays_set(t->rays.swell, ray, rsv_shape_swell(&shape->convex));
}

static void remove_skin(tracer *t, size_t ray, swept_shape *shape)
{
    shape->convex.radius = shape->bare.radius;
    t->rays.radius[ray] = shape->bare.bound;
    rays_set(t->rays.swell, ray, rsv_shape_swell(&shape->convex));
}

static bool is_snag(const tracer *t, const raw_hit *found)
{
    if (t->shapes[found->ray].support_count == 0)
        return false;
    const met_primitive met = rsv_find_primitive(t, found);
    return rsv_shape_is_supported_by(t, found->ray, &met.shape, &met.primitive);
}

/* Supports only take hits away, so only a sweep that has a hit needs them, and it goes again only
 * if they take that one. */
void rsv_sweep_from_rest(tracer *t, const ray_wave *wave, list_memory *memory)
{
    FOR_EACH_RAY (ray, wave)
        memory->lists[ray].reach = t->rays.end[ray];
    rsv_trace(t, wave, TRACE_CLOSEST);
    ray_wave stopped = *wave;
    FOR_EACH_RAY (ray, wave) {
        swept_shape *shape = &wave->shapes[ray];
        shape->bare = (bare_sweep){shape->convex.radius, t->rays.radius[ray], t->hits[ray]};
        if (t->hits[ray].body == NO_INDEX)
            wave_drop(&stopped, ray);
        else
            add_skin(t, ray, shape);
    }
    trace_touching(t, &stopped, memory);
    ray_wave snagged = stopped;
    FOR_EACH_RAY (ray, &stopped) {
        swept_shape *shape = &wave->shapes[ray];
        find_supports(&(touch_reader){t, wave, ray, memory->pool + FIRST_SPARE, 0});
        remove_skin(t, ray, shape);
        t->hits[ray] = shape->bare.hit;
        if (is_snag(t, &shape->bare.hit))
            ray_restart(t, ray, memory->lists[ray].reach);
        else
            wave_drop(&snagged, ray);
    }
    rsv_trace(t, &snagged, TRACE_CLOSEST);
}
