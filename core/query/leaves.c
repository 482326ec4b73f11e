#include "core/query/leaves.h"

#include "core/query/collect.h"
#include "core/query/shapes.h"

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

/* Tests a shape against a primitive. Of `found`, the distance is yet to be set. */
static void meet_primitive(tracer *t, size_t slot, const bvh_convex *primitive,
                           bvh_mesh_contact found)
{
    const size_t i = slot - WORLD_RAYS;
    found.distance = rsv_shape_meet(t, t->instances.rays[i], &t->instances.shapes[i], primitive,
                                    t->rays.end[slot]);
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
    const size_t count = t->kernels->cross_triangles(&t->rays, base, leaves, &t->work);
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

static void meet_triangles(tracer *t, const void *base, bvh_round leaves)
{
    const size_t count = t->kernels->list_triangles(&t->rays, base, leaves, &t->work);
    for (size_t i = 0; i < count; i++) {
        const size_t slot = key_ray(t->work.found.keys[i]);
        if (float_of_bits(t->work.crossed[i]) > t->rays.limit[slot])
            continue;
        const bvh_triangle_place place = found_place(&t->work, i);
        const bvh_leaf *leaf = leaf_at(base ? base : t->rays.tree[slot], place.leaf);
        const bvh_triangle triangle = leaf_triangle(leaf, place.slot);
        const bvh_convex convex = convex_triangle(&triangle, rays_get(t->rays.scale, slot));
        meet_primitive(t, slot, &convex,
                       (bvh_mesh_contact){0, leaf_primitive(leaf, place.slot), place});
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
        test_triangles(t, t->work.made_leaves,
                       t->kernels->open_blocks(&t->rays, NULL, blocks, &next, &t->work));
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
    for (size_t i = 0; i < leaves.count; i++) {
        const size_t slot = key_ray(leaves.keys[i]);
        const bvh_solid *solid = solid_at(t->rays.tree[slot], leaves.links[i]);
        if (key_distance(leaves.keys[i]) > t->rays.limit[slot])
            continue;
        t->leaf_count++;
        if (t->sweeps) {
            const bvh_convex convex = rsv_bvh_convex_solid(solid, rays_get(t->rays.scale, slot));
            meet_primitive(t, slot, &convex,
                           (bvh_mesh_contact){0, solid->primitive, {leaves.links[i], 0}});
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
