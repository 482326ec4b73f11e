#include "core/query/bodies.h"

#include "core/query/collect.h"
#include "core/query/meshes.h"

BVH_INLINE void collect_hitbox(tracer *t, size_t candidate, bool is_plain, bool any)
{
    const bvh_workspace *work = &t->work;
    const bvh_body_pair *pair = candidate_pair(work, work->candidates[candidate])->pair;
    const uint32_t body = pair->from->body, hitbox = candidate_hitbox(work->candidates[candidate]);
    const float distance = work->contacts[BVH_ENTRY][candidate];
    raw_hit found, *hit = &found;
    if (is_plain)
        hit = claim_hit(t, pair->ray, body, distance, hitbox, any);
    else
        found = (raw_hit){body, distance, hitbox, .ray = (uint16_t)pair->ray};
    hit->source = SOURCE_HITBOX;
    hit->exit = work->contacts[BVH_EXIT][candidate];
    hit->normal =
        (rsv_vec3){work->contacts[BVH_NORMAL][candidate], work->contacts[BVH_NORMAL + 1][candidate],
                   work->contacts[BVH_NORMAL + 2][candidate]};
    prefetch(&t->world->bodies[body]);
    if (!is_plain)
        rsv_collect_hit(t, &found);
}

static void test_characters(tracer *t)
{
    const size_t pair_count = t->character_count;
    const bool any = t->mode == TRACE_ANY;
    bvh_test_hitboxes *test =
        t->mode == TRACE_OVERLAP ? t->kernels->nearest_hitboxes : t->kernels->cross_hitboxes;
    t->character_count = 0;
    for (size_t i = 0; t->counts_hitboxes && i < pair_count; i++)
        t->hitbox_count += t->characters[i].set->hitbox_count;
    for (size_t next = 0; next < pair_count;) {
        const size_t count = test(&t->rays, t->characters, pair_count, &next, &t->work);
        for (size_t k = 0; t->is_plain && k < count; k++)
            collect_hitbox(t, t->work.crossed[k], true, any);
        for (size_t k = 0; !t->is_plain && k < count; k++)
            collect_hitbox(t, t->work.crossed[k], false, any);
    }
}

static void queue_body(tracer *t, uint32_t ray, const body_state *from, const body_state *to,
                       float fraction, bvh_link top)
{
    const bvh_body_pair pair = {&from->pose, &to->pose, from->pose.set, fraction, ray};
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
        queue_body(t, ray, from, to, from == to ? 0 : when->fraction, top);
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

void rsv_test_body_leaves(tracer *restrict t, bvh_round leaves)
{
    const mover_summary *summaries = t->world->summaries;
    const size_t stride = t->world->state_stride;
    uint16_t irregular[BVH_ROUND];
    size_t irregular_count = 0;
    bvh_body_pair *pair = t->characters;
    for (size_t i = 0; i < leaves.count; i++) {
        const bvh_link link = leaves.links[i];
        const size_t ray = key_ray(leaves.keys[i]), slot = link >> BVH_LEAF_SHIFT;
        const query_scope *scope = t->scopes[ray];
        const bool matters =
            (int32_t)(leaves.keys[i] - ray) <= (int32_t)float_bits(t->rays.limit[ray]);
        if ((link & LEAF_IRREGULAR) || scope->is_selective) {
            prefetch_leaf(t, link, scope);
            irregular[irregular_count] = (uint16_t)i;
            irregular_count += matters;
            continue;
        }
        const bvh_pose *from = (const void *)(scope->when.from->states + slot * stride);
        const bvh_pose *to = (const void *)(scope->when.to->states + slot * stride);
        prefetch(pose_quantised(from));
        prefetch(pose_quantised(to));
        *pair = (bvh_body_pair){from, to, summaries[slot].hitboxes, scope->when.fraction,
                                (uint32_t)ray};
        pair += matters & (slot != scope->skipped_slot) & (slot != t->spared_slots[ray]) &
                (summaries[slot].team != scope->filter.ignore_team);
    }
    t->character_count = (size_t)(pair - t->characters);
    for (size_t i = 0; i < irregular_count; i++)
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
        if (scope->carrier != NO_INDEX &&
            body_states_at(world, &world->bodies[scope->carrier], &scope->own, &from, &to) &&
            !filter_ignores(world, &scope->filter, from))
            queue_body(t, (uint32_t)ray, from, to, from == to ? 0 : scope->own.fraction, 0);
        if (t->character_count == BVH_ROUND)
            test_characters(t);
    }
    rsv_trace_instances(t);
    test_characters(t);
}
