#include "core/query/leaves.h"

#include "core/query/collect.h"
#include "core/query/shapes.h"
#include "core/query/supports.h"

/* Also shortens the copy with its ray. */
BVH_INLINE void collect(tracer *t, size_t slot, raw_hit *hit)
{
    hit->body = t->instances.pairs[slot - WORLD_RAYS].from->body;
    hit->ray = t->instances.rays[slot - WORLD_RAYS];
    rsv_collect_hit(t, hit);
    rays_shorten(&t->rays, slot, t->rays.end[hit->ray]);
}

void rsv_collect_contact(tracer *t, size_t slot, bvh_mesh_contact contact)
{
    if (contact.primitive == BVH_NO_PRIMITIVE)
        return;
    raw_hit hit = {.distance = contact.distance,
                   .primitive = contact.primitive,
                   .source = SOURCE_TRIANGLE,
                   .place = contact.place};
    if (t->rays.geometry[slot]->form == RSV_MESH_HEIGHTFIELD) {
        hit.source = SOURCE_HEIGHTFIELD;
        hit.place = heightfield_place(contact.primitive);
    } else if (t->rays.geometry[slot]->form == RSV_MESH_SOLIDS) {
        hit.source = SOURCE_SOLID;
    } else if (state_of(t->instances.pairs[slot - WORLD_RAYS].from)->untransformed) {
        hit.source = SOURCE_WORLD_TRIANGLE;
    }
    collect(t, slot, &hit);
}

/* Shapes. */

const local_shape *rsv_instance_shape(tracer *t, size_t i)
{
    instance_queue *queue = &t->instances;
    if (queue->is_localised[i])
        return &queue->shapes[i];
    const bvh_body_pair *pair = &queue->pairs[i];
    const size_t ray = queue->rays[i];
    rsv_transform blend;
    if (pair->from != pair->to)
        blend = rsv_transform_blend(pair->from->root, pair->to->root, t->rays.fraction[ray]);
    rsv_shape_localise(t, ray, pair->from == pair->to ? &pair->from->root : &blend, 1,
                       &queue->shapes[i]);
    queue->is_localised[i] = true;
    return &queue->shapes[i];
}

/* The kernels rule out all that most shapes come near, and then the doubles are never needed. */
void rsv_place_shape(tracer *t, size_t i)
{
    instance_queue *queue = &t->instances;
    const bvh_body_pair *pair = &queue->pairs[i];
    const size_t ray = queue->rays[i], slot = WORLD_RAYS + i;
    rough_copy *copy = &queue->rough[i];
    copy->supports_seen = 0;
    t->rays.shape[slot] = &copy->shape;
    if (pair->from == pair->to && is_unturned(&pair->from->root))
        rsv_shape_roughen_unturned(t, ray, &pair->from->root, &copy->shape);
    else
        rsv_shape_roughen(t, ray, rsv_instance_shape(t, i), &copy->shape);
    rays_set(t->rays.swell, slot, copy->shape.swell);
    t->rays.fine[0][slot] = (copy->shape.core + copy->shape.radius) / 4;
}

BVH_INLINE void update_supports(tracer *t, size_t slot)
{
    instance_queue *queue = &t->instances;
    const size_t i = slot - WORLD_RAYS;
    const swept_shape *shape = &t->shapes[queue->rays[i]];
    if (queue->rough[i].supports_seen >= shape->supports.count)
        return;
    const d3 origin =
        d3_mul(d3_of(rays_get(t->rays.origin, slot)), d3_of(rays_get(t->rays.scale, slot)));
    rsv_copy_supports(shape, rsv_instance_shape(t, i), queue->pairs[i].from->body, &origin,
                      &queue->rough[i]);
}

static void seek_footing(tracer *t, size_t slot, const bvh_convex *primitive)
{
    const size_t i = slot - WORLD_RAYS, ray = t->instances.rays[i];
    rsv_seek_footing(&t->shapes[ray], rsv_instance_shape(t, i), primitive, t->rays.radius[ray]);
}

/* The distance of `found` is the least that it can have. */
static void meet_primitive(tracer *t, size_t slot, const bvh_convex *primitive,
                           bvh_mesh_contact found)
{
    const size_t i = slot - WORLD_RAYS;
    /* The kernel leaves out most of these, but which may depend on its rounding. */
    if (t->mode == TRACE_CONTACTS &&
        rsv_is_flush(&t->shapes[t->instances.rays[i]].supports, t->instances.pairs[i].from->body,
                     rsv_instance_shape(t, i), primitive))
        return;
    found.distance = rsv_shape_meet(t, t->instances.rays[i], rsv_instance_shape(t, i), primitive,
                                    found.distance, t->rays.end[slot]);
    if (found.distance == INFINITY)
        return;
    if (t->mode == TRACE_CONTACTS)
        rsv_collect_contact(t, slot, found);
    else if (contact_keep(&t->contacts[slot], found))
        rays_shorten(&t->rays, slot, found.distance);
}

/* Triangles. `base` is that of their leaves, or NULL where each ray has its own. */

static void cross_triangles(tracer *t, const void *base, bvh_round leaves)
{
    size_t count = t->kernels->cross_triangles(&t->rays, base, leaves, &t->work);
    if (t->is_plain && !t->resumes)
        count = keep_nearest_crossed(t, count);
    for (size_t k = 0; k < count; k++) {
        const size_t i = t->work.crossed[k], slot = key_ray(t->work.found.keys[i]);
        const bvh_triangle_place place = found_place(&t->work, i);
        const bvh_leaf *leaf = leaf_at(base ? base : t->rays.tree[slot], place.leaf);
        if (t->work.distances[i] >= t->rays.start[slot])
            rsv_collect_contact(
                t, slot,
                (bvh_mesh_contact){t->work.distances[i], leaf_primitive(leaf, place.slot), place});
    }
}

BVH_INLINE const bvh_leaf *listed_leaf(const tracer *t, const void *base, size_t i)
{
    return leaf_at(base ? base : t->rays.tree[key_ray(t->work.found.keys[i])],
                   t->work.found.links[i]);
}

BVH_INLINE bvh_convex listed_triangle(const tracer *t, const void *base, size_t i)
{
    const bvh_triangle triangle =
        leaf_triangle(listed_leaf(t, base, i), found_place(&t->work, i).slot);
    return convex_triangle(&triangle, rays_get(t->rays.scale, key_ray(t->work.found.keys[i])));
}

static void meet_listed(tracer *t, const void *base, size_t i)
{
    const size_t slot = key_ray(t->work.found.keys[i]);
    const float entry = float_of_bits(t->work.entries[i]);
    if (entry > t->rays.limit[slot])
        return;
    const bvh_triangle_place place = found_place(&t->work, i);
    const bvh_convex triangle = listed_triangle(t, base, i);
    meet_primitive(
        t, slot, &triangle,
        (bvh_mesh_contact){entry, leaf_primitive(listed_leaf(t, base, i), place.slot), place});
}

/* All footings come before any hit, since they may take that away. */
static void meet_triangles(tracer *t, const void *base, bvh_round leaves)
{
    const uint32_t *keys = t->work.found.keys, *entries = t->work.entries;
    for (size_t i = 0, count = t->kernels->list_footings(&t->rays, base, leaves, &t->work);
         i < count; i++) {
        const bvh_convex triangle = listed_triangle(t, base, i);
        seek_footing(t, key_ray(keys[i]), &triangle);
    }
    for (size_t i = 0; i < leaves.count; i++)
        update_supports(t, key_ray(leaves.keys[i]));
    const size_t count = t->kernels->list_triangles(&t->rays, base, leaves, &t->work);
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && key_ray(keys[end]) == key_ray(keys[first]);)
            end++;
        const size_t nearest = nearest_entry(entries, first, end);
        meet_listed(t, base, nearest);
        for (size_t i = first; i < end; i++)
            if (i != nearest)
                meet_listed(t, base, i);
    }
}

static void test_triangles(tracer *t, const void *base, bvh_round leaves)
{
    if (!t->sweeps)
        cross_triangles(t, base, leaves);
    else if (t->shapes)
        meet_triangles(t, base, leaves);
    else
        t->kernels->sweep_triangles(&t->rays, base, leaves, t->contacts);
    t->leaf_count += leaves.count;
}

static void test_stored_triangles(tracer *t, bvh_round leaves)
{
    test_triangles(t, NULL, leaves);
}

static void test_blocks(tracer *t, bvh_round blocks)
{
    t->in_instances.nodes_visited += blocks.count;
    for (size_t next = 0; next < blocks.count;)
        test_triangles(
            t, t->work.made_leaves,
            t->kernels->open_blocks(&t->rays, NULL, t->shapes != NULL, blocks, &next, &t->work));
}

/* Solids. */

static void cross_solid(tracer *t, size_t slot, const bvh_solid *solid)
{
    const bvh_ray ray = rays_one(&t->rays, slot);
    const bvh_contact met = rsv_bvh_solid_ray(solid, d3_of(ray.origin), d3_of(ray.direction));
    if (met.distance >= ray.start && met.distance <= ray.end && met.distance < INFINITY)
        collect(t, slot,
                &(raw_hit){.distance = met.distance,
                           .primitive = met.primitive,
                           .source = SOURCE_SOLID,
                           .normal = met.normal,
                           .exit = met.exit});
}

static void test_solids(tracer *t, bvh_round leaves)
{
    for (size_t i = 0; i < leaves.count; i++)
        prefetch(solid_at(t->rays.tree[key_ray(leaves.keys[i])], leaves.links[i]));
    for (size_t i = 0; t->shapes && i < leaves.count; i++) {
        const size_t slot = key_ray(leaves.keys[i]);
        if (key_distance(leaves.keys[i]) > 0 || t->rays.shape[slot]->margin == 0)
            continue;
        const bvh_convex convex = rsv_bvh_convex_solid(
            solid_at(t->rays.tree[slot], leaves.links[i]), rays_get(t->rays.scale, slot));
        seek_footing(t, slot, &convex);
    }
    for (size_t i = 0; i < leaves.count; i++) {
        const size_t slot = key_ray(leaves.keys[i]);
        const bvh_solid *solid = solid_at(t->rays.tree[slot], leaves.links[i]);
        if (key_distance(leaves.keys[i]) > t->rays.limit[slot])
            continue;
        t->leaf_count++;
        if (t->sweeps) {
            const bvh_convex convex = rsv_bvh_convex_solid(solid, rays_get(t->rays.scale, slot));
            meet_primitive(t, slot, &convex,
                           (bvh_mesh_contact){key_distance(leaves.keys[i]),
                                              solid->primitive,
                                              {leaves.links[i], 0}});
        } else {
            cross_solid(t, slot, solid);
        }
    }
}

leaf_loop *rsv_leaf_loop(rsv_mesh_form form)
{
    return form == RSV_MESH_TRIANGLES     ? test_stored_triangles
           : form == RSV_MESH_HEIGHTFIELD ? test_blocks
                                          : test_solids;
}
