#include "core/query/meshes.h"

#include "core/query/collect.h"
#include "core/query/horizon.h"

/* Of a candidate that was crossed. */
BVH_INLINE bvh_triangle_place crossed_place(const bvh_workspace *work, size_t candidate)
{
    return (bvh_triangle_place){work->found.links[candidate], work->found.keys[candidate] >> 16};
}

/* Where a resumed ray's search of one mesh starts, so that it finds nothing that it has passed. */
static float resumed_start(const tracer *t, size_t ray, const body_state *state)
{
    const hit_cursor *cursor = &t->cursors[ray];
    const uint32_t body = state->pose.body;
    float start = body < cursor->body ? next_up(cursor->distance) : cursor->distance;
    if (state->role == RSV_KIND_SCENERY)
        start = greatest(start, cursor->scenery_from);
    return t->is_far ? greatest(start * (1 - 0x1p-22f) - t->travelled[ray], 0) : start;
}

BVH_INLINE void claim_level_hits(tracer *t, size_t count, bool any)
{
    const void *tree = t->in_level.base;
    const uint32_t level = t->world->statics.level;
    for (size_t k = 0; k < count; k++) {
        const size_t i = t->work.crossed[k];
        const bvh_triangle_place place = crossed_place(&t->work, i);
        claim_hit(t, key_ray(t->work.found.keys[i]), level, t->work.distances[i],
                  leaf_primitive(leaf_at(tree, place.leaf), place.slot), SOURCE_WORLD_TRIANGLE, any)
            ->place = place;
    }
}

static void collect_level_hits(tracer *t, size_t count)
{
    const body_state *level = &t->world->bodies[t->world->statics.level].rest;
    for (size_t k = 0; k < count; k++) {
        const size_t i = t->work.crossed[k], ray = key_ray(t->work.found.keys[i]);
        const bvh_triangle_place place = crossed_place(&t->work, i);
        if (!t->resumes || t->work.distances[i] >= resumed_start(t, ray, level))
            rsv_collect_hit(
                t, &(raw_hit){level->pose.body, t->work.distances[i],
                              leaf_primitive(leaf_at(t->in_level.base, place.leaf), place.slot),
                              SOURCE_WORLD_TRIANGLE, (uint16_t)ray, .place = place});
    }
}

void rsv_test_level_leaves(tracer *t, bvh_round leaves)
{
    const size_t count = t->kernels->cross_triangles(&t->rays, t->in_level.base, leaves, &t->work);
    if (!t->is_plain)
        collect_level_hits(t, count);
    else if (t->mode == TRACE_ANY)
        claim_level_hits(t, count, true);
    else
        claim_level_hits(t, count, false);
    t->leaf_count += leaves.count;
}

/* Hands a hit in an instance to the ray that it is a copy of, and shortens the copy with it. */
BVH_INLINE void collect_triangle(tracer *t, size_t slot, float distance, bvh_triangle_place place)
{
    const bvh_body_pair *pair = &t->instances.pairs[slot - WORLD_RAYS];
    const uint16_t source =
        state_of(pair->from)->untransformed ? SOURCE_WORLD_TRIANGLE : SOURCE_TRIANGLE;
    const uint32_t primitive = leaf_primitive(leaf_at(t->rays.tree[slot], place.leaf), place.slot);
    rsv_collect_hit(t, &(raw_hit){pair->from->body, distance, primitive, source,
                                  (uint16_t)pair_ray(&t->rays, pair), .place = place});
    rays_shorten(&t->rays, slot, t->rays.end[pair_ray(&t->rays, pair)]);
}

static void cross_leaves(tracer *t, bvh_round leaves)
{
    const size_t count = t->kernels->cross_triangles(&t->rays, NULL, leaves, &t->work);
    for (size_t k = 0; k < count; k++) {
        const size_t i = t->work.crossed[k], slot = key_ray(t->work.found.keys[i]);
        if (t->work.distances[i] >= t->rays.start[slot])
            collect_triangle(t, slot, t->work.distances[i], crossed_place(&t->work, i));
    }
    t->leaf_count += leaves.count;
}

static void sweep_leaves(tracer *t, bvh_round leaves)
{
    t->kernels->sweep_triangles(&t->rays, leaves, t->contacts);
    t->leaf_count += leaves.count;
}

static void collect_contact(tracer *t, size_t slot, const bvh_mesh_contact *contact)
{
    if (contact->primitive != BVH_NO_PRIMITIVE)
        collect_triangle(t, slot, contact->distance, contact->place);
}

void rsv_queue_instance(tracer *t, const bvh_body_pair *pair, bvh_link top)
{
    instance_queue *queue = &t->instances;
    if (queue->count == INSTANCE_RAYS)
        rsv_trace_instances(t);
    const body_record *body = &t->world->bodies[pair->from->body];
    const size_t ray = pair_ray(&t->rays, pair), slot = WORLD_RAYS + queue->count;
    /* A sweep meets a body once, so it looks for the first contact even when it is past it. */
    const float start = t->resumes && !t->sweeps ? resumed_start(t, ray, state_of(pair->from)) : 0;
    t->rays.start[slot] = start;
    t->rays.end[slot] = t->rays.end[ray];
    t->rays.radius[slot] = t->rays.radius[ray];
    t->rays.tree[slot] = body->mesh->tree;
    rays_set(t->rays.scale, slot, body->scale);
    prefetch_bytes(leaf_at(body->mesh->tree, top), sizeof(bvh_mesh_node));
    queue->pairs[queue->count] = *pair;
    queue->tops[queue->count] = top;
    queue->count += start <= t->rays.end[ray];
}

static const body_record *queued_body(const tracer *t, size_t i)
{
    return &t->world->bodies[t->instances.pairs[i].from->body];
}

/* A hit at the very start of a far ray's leg does not count, so the ray asks again from there. */
static void collect_from_backend(tracer *t, size_t i, bvh_ray ray, bvh_backend_hit hit)
{
    const bvh_body_pair *pair = &t->instances.pairs[i];
    const body_record *body = queued_body(t, i);
    while (hit.primitive != BVH_NO_PRIMITIVE) {
        const bool counts = rsv_collect_hit(
            t, &(raw_hit){pair->from->body, hit.distance, hit.primitive, SOURCE_BACKEND,
                          (uint16_t)pair_ray(&t->rays, pair), .normal = hit.normal});
        ray.start = next_up(hit.distance + merge_tolerance(ray_origin(t, pair_ray(&t->rays, pair)),
                                                           body, hit.distance));
        ray.end = t->rays.end[pair_ray(&t->rays, pair)];
        if (counts || !(ray.start <= ray.end))
            return;
        body->mesh->backend->trace(body->mesh->backend_scene, &ray, 1, false, &hit);
    }
}

/* One call for the run of pairs from `first` that have the same mesh. Returns where that ends. */
static size_t trace_by_backend(tracer *t, size_t first)
{
    const rsv_mesh *mesh = queued_body(t, first)->mesh;
    bvh_ray rays[INSTANCE_RAYS];
    bvh_backend_hit hits[INSTANCE_RAYS];
    size_t end = first;
    do
        rays[end] = rays_one(&t->rays, WORLD_RAYS + end);
    while (++end < t->instances.count && t->rays.tree[WORLD_RAYS + end] == mesh->tree);
    mesh->backend->trace(mesh->backend_scene, rays + first, (uint32_t)(end - first),
                         t->mode == TRACE_ANY && t->is_plain, hits + first);
    for (size_t i = first; i < end; i++)
        collect_from_backend(t, i, rays[i], hits[i]);
    return end;
}

static void find_nearest(tracer *t, size_t i)
{
    const size_t slot = WORLD_RAYS + i;
    uint64_t visits[2] = {0};
    t->rays.radius[slot] = t->rays.radius[pair_ray(&t->rays, &t->instances.pairs[i])];
    const bvh_mesh_contact contact =
        t->kernels->nearest_triangle(&t->rays, slot, t->instances.tops[i], visits);
    collect_contact(t, slot, &contact);
    t->in_instances.nodes_visited += visits[0];
    t->leaf_count += visits[1];
}

static void traverse_instances(tracer *t)
{
    bvh_frontier *frontier = &t->in_instances;
    const size_t count = t->instances.count;
    /* A back end gives only the closest hit, and cannot tell of faces that coincide. So a list
     * takes that hit from it, and the kernels find all the others, and all that a resumed ray
     * meets. */
    const bool asks_backends = !t->sweeps && !t->resumes;
    for (size_t i = 0, answered = 0; i < count;) {
        if (asks_backends && i >= answered && queued_body(t, i)->mesh->backend) {
            answered = trace_by_backend(t, i);
            i = t->mode == TRACE_LIST ? i : answered;
            continue;
        }
        const size_t slot = WORLD_RAYS + i;
        const bvh_link top = t->instances.tops[i++];
        t->contacts[slot] = (bvh_mesh_contact){t->rays.end[slot], .primitive = BVH_NO_PRIMITIVE};
        pairs_push(top & BVH_LINK_LEAF ? &frontier->leaves : &frontier->nodes, top, (uint32_t)slot);
    }
    const tree_kind meshes = {
        frontier, t->kernels->descend_meshes, t->sweeps ? sweep_leaves : cross_leaves, NULL, 0,
        false};
    rsv_traverse(t, &meshes, 1, count);
    for (size_t slot = WORLD_RAYS; t->sweeps && slot < WORLD_RAYS + count; slot++)
        collect_contact(t, slot, &t->contacts[slot]);
}

void rsv_trace_instances(tracer *t)
{
    instance_queue *queue = &t->instances;
    if (queue->count == 0)
        return;
    t->kernels->enter_instances(&t->rays, queue->pairs, queue->count, WORLD_RAYS);
    if (t->mode == TRACE_OVERLAP) {
        for (size_t i = 0; i < queue->count; i++)
            find_nearest(t, i);
    } else {
        traverse_instances(t);
    }
    queue->count = 0;
}
