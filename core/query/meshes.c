#include "core/query/meshes.h"

#include "core/query/collect.h"
#include "core/query/horizon.h"
#include "core/query/leaves.h"

void rsv_queue_instance(tracer *t, size_t ray, const body_state *from, const body_state *to,
                        bvh_link top, const bvh_ray_line *line)
{
    instance_queue *queue = &t->instances;
    if (queue->count == INSTANCE_RAYS)
        rsv_trace_instances(t);
    const body_record *body = &t->world->bodies[from->pose.body];
    const bvh_geometry *geometry = &body->mesh->geometry;
    const size_t i = queue->count, slot = WORLD_RAYS + i;
    /* A sweep meets a body once, so it looks for the first contact even when it is past it. */
    const float start = t->resumes && !t->sweeps ? resumed_start(t, ray, from) : 0;
    t->rays.start[slot] = start;
    t->rays.end[slot] = t->rays.end[ray];
    t->rays.radius[slot] = t->rays.radius[ray];
    t->rays.tree[slot] = geometry->tree;
    t->rays.geometry[slot] = geometry;
    rays_set(t->rays.scale, slot, body->scale);
    prefetch_bytes(leaf_at(geometry->tree, top), sizeof(bvh_mesh_node));
    if (line)
        t->rays.records[slot].line = *line;
    queue->pairs[i] =
        (bvh_body_pair){&from->pose, &to->pose, NULL, &t->rays.records[line ? slot : ray]};
    queue->tops[i] = top;
    queue->rays[i] = (uint16_t)ray;
    queue->is_localised[i] = false;
    if (t->shapes)
        rsv_place_shape(t, i);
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
    const size_t own = t->instances.rays[i];
    while (hit.primitive != BVH_NO_PRIMITIVE) {
        const bool counts =
            rsv_collect_hit(t, &(raw_hit){pair->from->body, hit.distance, hit.primitive,
                                          SOURCE_BACKEND, (uint16_t)own, .normal = hit.normal});
        ray.start = next_up(hit.distance + merge_tolerance(ray_origin(t, own), body, hit.distance));
        ray.end = t->rays.end[own];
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
    while (++end < t->instances.count && t->rays.tree[WORLD_RAYS + end] == mesh->geometry.tree);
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
    t->rays.radius[slot] = t->rays.radius[t->instances.rays[i]];
    const bvh_convex *shape = t->shapes ? &rsv_instance_shape(t, i)->convex : NULL;
    rsv_collect_contact(
        t, slot,
        t->kernels->nearest_primitive(&t->rays, slot, t->instances.tops[i], shape, visits));
    t->in_instances.nodes_visited += visits[0];
    t->leaf_count += visits[1];
}

/* Traces the instances of one form, and returns a bit for each form that there is. */
static uint32_t traverse_instances(tracer *t, rsv_mesh_form form)
{
    bvh_frontier *frontier = &t->in_instances;
    const size_t count = t->instances.count;
    uint32_t forms = 0;
    /* A back end gives only the closest hit, and cannot tell of faces that coincide. So a list
     * takes that hit from it, and the kernels find all the others, and all that a resumed ray
     * meets. */
    const bool asks_backends = !t->sweeps && !t->resumes && form == RSV_MESH_TRIANGLES;
    for (size_t i = 0, answered = 0; i < count;) {
        if (asks_backends && i >= answered && queued_body(t, i)->mesh->backend) {
            answered = trace_by_backend(t, i);
            i = t->mode == TRACE_LIST ? i : answered;
            continue;
        }
        const size_t slot = WORLD_RAYS + i;
        const bvh_link top = t->instances.tops[i++];
        forms |= 1u << t->rays.geometry[slot]->form;
        if (t->rays.geometry[slot]->form != form)
            continue;
        t->contacts[slot] = (bvh_mesh_contact){t->rays.end[slot], .primitive = BVH_NO_PRIMITIVE};
        pairs_push(top & BVH_LINK_LEAF ? &frontier->leaves : &frontier->nodes, top, (uint32_t)slot);
    }
    bvh_descend *descend = t->shapes ? t->kernels->descend_shapes : t->kernels->descend_meshes;
    if (frontier_due(frontier) > 0)
        rsv_traverse(t, &(tree_kind){frontier, descend, rsv_leaf_loop(form), NULL, NULL, 0, false},
                     1, count);
    return forms;
}

/* Whether the queue has only a lone ray's few instances, all of the kernels' own triangles. */
static bool is_lone(const tracer *t)
{
    bool lone = t->instances.count <= LONE_RAYS && t->is_plain && !t->shapes;
    for (size_t i = 0; lone && i < t->instances.count; i++) {
        const rsv_mesh *mesh = queued_body(t, i)->mesh;
        lone = !mesh->backend && mesh->geometry.form != RSV_MESH_SOLIDS;
    }
    return lone;
}

static void cross_alone(tracer *t, size_t i)
{
    const instance_queue *queue = &t->instances;
    const size_t slot = WORLD_RAYS + i, ray = queue->rays[i];
    t->rays.end[slot] = t->rays.end[ray];
    if (t->rays.end[slot] < t->rays.start[slot])
        return;
    t->kernels->enter_instance_alone(&t->rays, &queue->pairs[i], slot);
    uint64_t visits[2] = {0};
    const bool any = t->mode == TRACE_ANY;
    rsv_collect_contact(
        t, slot,
        t->sweeps ? t->kernels->sweep_alone(&t->rays, slot, queue->tops[i], any, visits)
                  : t->kernels->cross_alone(&t->rays, slot, t->rays.geometry[slot], queue->tops[i],
                                            first_unpassed(t, ray, state_of(queue->pairs[i].from)),
                                            any, visits));
    t->in_instances.nodes_visited += visits[0];
    t->leaf_count += visits[1];
}

void rsv_trace_instances(tracer *t)
{
    instance_queue *queue = &t->instances;
    if (queue->count == 0)
        return;
    if (is_lone(t)) {
        for (size_t i = 0; i < queue->count; i++)
            cross_alone(t, i);
        queue->count = 0;
        return;
    }
    t->kernels->enter_instances(&t->rays, queue->pairs, queue->count, WORLD_RAYS,
                                t->shapes != NULL);
    if (t->mode == TRACE_OVERLAP) {
        for (size_t i = 0; i < queue->count; i++)
            find_nearest(t, i);
    } else {
        for (uint32_t forms =
                 traverse_instances(t, RSV_MESH_TRIANGLES) & ~(1u << RSV_MESH_TRIANGLES);
             forms; forms &= forms - 1)
            traverse_instances(t, bits_lowest(forms));
        for (size_t slot = WORLD_RAYS; t->sweeps && slot < WORLD_RAYS + queue->count; slot++)
            rsv_collect_contact(t, slot, t->contacts[slot]);
    }
    queue->count = 0;
}
