#include "core/query/bodies.h"

#include "core/query/collect.h"
#include "core/query/meshes.h"

BVH_INLINE void claim_hitboxes(tracer *t, size_t count, bool any)
{
    const bvh_workspace *work = &t->work;
    const bool is_busy = t->was_busy;
    for (size_t k = 0; k < count; k++) {
        const size_t i = work->crossed[k];
        const bvh_body_pair *pair = &work->candidates[i].near->pair;
        /* Hard to predict as a rule, but not in a throng, where nearly all are beyond a hit. */
        if (is_busy && work->distances[i] > pair->ray->sheared.end)
            continue;
        raw_hit *hit = claim_hit(t, pair_ray(&t->rays, pair), pair->from->body, work->distances[i],
                                 candidate_hitbox(work, i), SOURCE_HITBOX, any);
        memcpy(&hit->normal, &work->contacts[i], sizeof *work->contacts);
    }
}

/* A pair's candidates lie together, in the order of their hitboxes. Only the first of the nearest
 * counts. */
static void collect_hitboxes(tracer *t, size_t count)
{
    const bvh_workspace *work = &t->work;
    for (size_t k = 0; k < count;) {
        uint32_t best = work->crossed[k];
        const bvh_near_pair *near = work->candidates[best].near;
        while (++k < count && work->candidates[work->crossed[k]].near == near)
            best =
                work->distances[work->crossed[k]] < work->distances[best] ? work->crossed[k] : best;
        rsv_collect_hit(t, &(raw_hit){near->pair.from->body, work->distances[best],
                                      candidate_hitbox(work, best), SOURCE_HITBOX,
                                      (uint16_t)pair_ray(&t->rays, &near->pair),
                                      .normal = work->contacts[best].normal,
                                      .exit = work->contacts[best].exit});
    }
}

static void test_characters(tracer *t)
{
    const size_t pair_count = t->character_count;
    if (pair_count == 0)
        return;
    bvh_test_hitboxes *test =
        t->mode == TRACE_OVERLAP ? t->kernels->nearest_hitboxes : t->kernels->cross_hitboxes;
    t->character_count = 0;
    for (size_t i = 0; t->counts_hitboxes && i < pair_count; i++)
        t->hitbox_count += t->characters[i].set->hitbox_count;
    const size_t line_count = t->kernels->sift_hitboxes(t->characters, pair_count, &t->work);
    for (size_t next = 0; next < line_count;) {
        const size_t count = test(line_count, &next, &t->work);
        if (!t->is_plain)
            collect_hitboxes(t, count);
        else if (t->mode == TRACE_ANY)
            claim_hitboxes(t, count, true);
        else
            claim_hitboxes(t, count, false);
    }
}

static void queue_body(tracer *t, uint32_t ray, const body_state *from, const body_state *to,
                       bvh_link top)
{
    const bvh_body_pair pair = {&from->pose, &to->pose, from->pose.set, &t->rays.records[ray]};
    if (from->geometry == GEOMETRY_HITBOXES)
        t->characters[t->character_count++] = pair;
    else
        rsv_queue_instance(t, &pair, top);
}

/* The body of a leaf of the static tree, and where in its mesh the leaf begins. */
BVH_INLINE const body_record *static_body(const rsv_world *world, uint32_t leaf, bvh_link *top)
{
    if (leaf < world->desc.max_bodies) {
        *top = 0;
        return &world->bodies[leaf];
    }
    const mesh_part *part = &world->statics.parts[leaf - world->desc.max_bodies];
    *top = part->top;
    return &world->bodies[part->body];
}

/* Between two ticks a body that jumps is met by its departure, and on the tick by its other leaf.
 */
static void test_irregular_leaf(tracer *t, bvh_link link, uint32_t ray)
{
    const rsv_world *world = t->world;
    const query_scope *scope = t->scopes[ray];
    const rewound_time *when = &scope->when;
    const uint32_t leaf = link >> BVH_LEAF_SHIFT;
    const body_state *from, *to;
    bvh_link top = 0;
    bool is_there;
    if (link & LEAF_STATIC) {
        const body_record *body = static_body(world, leaf, &top);
        from = to = &body->rest;
        is_there = body_rests_at(body, when);
    } else if (leaf >= world->slot_count) {
        from = to = snapshot_state(world, when->from, leaf - world->slot_count);
        is_there = when->from != when->to;
    } else {
        from = snapshot_state(world, when->from, leaf);
        to = snapshot_state(world, when->to, leaf);
        is_there = !to->jumps || from == to;
    }
    if (is_there && scope_sees(world, scope, from))
        queue_body(t, ray, from, to, top);
}

BVH_INLINE void prefetch_leaf(const tracer *t, bvh_link link, const query_scope *scope)
{
    const uint32_t leaf = link >> BVH_LEAF_SHIFT;
    bvh_link top;
    if (link & LEAF_STATIC) {
        prefetch_bytes(static_body(t->world, leaf, &top), sizeof(body_record));
    } else if (leaf < t->world->slot_count) {
        prefetch(snapshot_state(t->world, scope->when.from, leaf));
        prefetch(snapshot_state(t->world, scope->when.to, leaf));
    }
}

/* Whether a leaf is not yet behind a hit. */
BVH_INLINE bool still_matters(const tracer *t, uint32_t key)
{
    return (int32_t)(key - key_ray(key)) <= (int32_t)float_bits(t->rays.limit[key_ray(key)]);
}

/* Pairs up the regular leaves, lists the others' numbers, and says how many those are. */
static size_t pair_regular_leaves(tracer *restrict t, const bvh_link *links, const uint32_t *keys,
                                  size_t count, uint16_t *irregular)
{
    const mover_summary *summaries = t->world->summaries;
    size_t irregular_count = 0;
    bvh_body_pair *pair = t->characters;
    for (size_t i = 0; i < count; i++) {
        const size_t ray = key_ray(keys[i]);
        const ray_view *view = &t->views[ray];
        const mover_summary *summary =
            &summaries[links[i] & LEAF_IRREGULAR ? 0 : links[i] >> BVH_LEAF_SHIFT];
        const uint32_t equal =
            links[i] & LEAF_IRREGULAR ? 0 : equal_words(view->marks, summary->marks);
        if (equal < 1 << MARK_REGULAR) {
            irregular[irregular_count++] = (uint16_t)i;
            continue;
        }
        const bvh_pose *from = (const void *)(view->from_states + summary->offset);
        const bvh_pose *to = (const void *)(view->to_states + summary->offset);
        prefetch(pose_quantised(from));
        prefetch(pose_quantised(to));
        *pair = (bvh_body_pair){from, to, summary->hitboxes, &t->rays.records[ray]};
        pair += (equal == 1 << MARK_REGULAR) & still_matters(t, keys[i]);
    }
    t->character_count = (size_t)(pair - t->characters);
    return irregular_count;
}

void rsv_test_body_leaves(tracer *t, bvh_round leaves)
{
    uint16_t irregular[BVH_ROUND];
    const size_t count = pair_regular_leaves(t, leaves.links, leaves.keys, leaves.count, irregular);
    for (size_t i = 0; i < count; i++)
        prefetch_leaf(t, leaves.links[irregular[i]], t->scopes[key_ray(leaves.keys[irregular[i]])]);
    for (size_t i = 0; i < count; i++)
        if (still_matters(t, leaves.keys[irregular[i]]))
            test_irregular_leaf(t, leaves.links[irregular[i]], key_ray(leaves.keys[irregular[i]]));
    rsv_trace_instances(t);
    test_characters(t);
}

static bool ignores_all(const tracer *t, const query_scope *scope, const bvh_tags *tags)
{
    const rsv_filter *filter = &scope->filter;
    return (tags->layers & filter->ignore_layers) || (tags->roles & filter->ignore_kinds) ||
           (tags->team != 0 && tags->team == filter->ignore_team &&
            scope->when.to->number >= t->world->teams_from);
}

void rsv_filter_body_nodes(tracer *t)
{
    bvh_pairs *nodes = &t->in_bodies.nodes;
    size_t first = nodes->count, kept = first;
    /* Those that are kept gather at the end, until they fill a round. */
    while (first > 0 && nodes->count - kept < BVH_ROUND) {
        const bvh_link link = nodes->links[--first];
        const uint32_t key = nodes->keys[first];
        const bvh_body_node *node = link_follow(t->world, link);
        if (!ignores_all(t, t->scopes[key_ray(key)], &node->tags)) {
            nodes->links[--kept] = link;
            nodes->keys[kept] = key;
        }
    }
    const size_t length = nodes->count - kept;
    memmove(nodes->links + first, nodes->links + kept, length * sizeof *nodes->links);
    memmove(nodes->keys + first, nodes->keys + kept, length * sizeof *nodes->keys);
    nodes->count = first + length;
}

void rsv_test_carriers(tracer *t, const ray_wave *wave)
{
    const rsv_world *world = t->world;
    FOR_EACH_RAY (ray, wave) {
        const query_scope *scope = t->scopes[ray];
        const body_state *from, *to;
        if (scope->carrier == NO_INDEX)
            continue;
        const rsv_vec3 o = ray_origin(t, ray), d = ray_direction(t, ray);
        t->rays.records[ray].line =
            (bvh_ray_line){{o.x, o.y, o.z}, 0, {d.x, d.y, d.z}, scope->own.fraction};
        if (body_states_at(world, &world->bodies[scope->carrier], &scope->own, &from, &to) &&
            !filter_ignores(world, &scope->filter, from))
            queue_body(t, (uint32_t)ray, from, to, 0);
        if (t->character_count == BVH_ROUND)
            test_characters(t);
    }
    rsv_trace_instances(t);
    test_characters(t);
    FOR_EACH_RAY (ray, wave)
        t->rays.records[ray].line.fraction = t->rays.fraction[ray];
}
