#include "core/query/meet.h"

#include "core/query/scratch.h"

typedef struct broad_phase {
    const query_run *run;
    const meet_handlers *handlers;
    meeting_list meshes, figures;
} broad_phase;

BVH_INLINE bool passes_through(const rsv_world *world, const rsv_filter *filter,
                               const body_state *state)
{
    if ((state->layers & filter->ignore_layers) | (state->kind & filter->ignore_kinds))
        return true;
    return filter->ignore_team && state->kind == RSV_KIND_CHARACTER &&
           world->bodies[state->stance.body].team == filter->ignore_team;
}

BVH_INLINE bool skips(const rsv_filter *filter, uint32_t body)
{
    bool found = false;
    for (uint32_t i = 0; i < filter->skip_count; i++)
        found |= (filter->skip[i].index == body) & (filter->skip[i].generation != 0);
    return found;
}

BVH_INLINE void add_meeting(broad_phase *phase, const bvh_probe *probe, const body_state *from,
                            const body_state *to, float fraction, bool wanted)
{
    meeting_list *list = from->stance.figure ? &phase->figures : &phase->meshes;
    list->meetings[list->count] = (bvh_meeting){fraction, &from->stance, &to->stance, probe};
    list->count += wanted;
}

BVH_INLINE void offer(broad_phase *phase, const bvh_probe *probe, const body_state *from,
                      const body_state *to, float fraction)
{
    const rsv_filter *filter = &trace_of(probe)->scope->filter;
    bool wanted =
        !passes_through(phase->run->world, filter, from) & !skips(filter, from->stance.body);
    add_meeting(phase, probe, from, to, fraction, wanted);
}

static void hand_over(broad_phase *phase)
{
    const meet_handlers *handlers = phase->handlers;
    if (phase->meshes.count > 0)
        handlers->meshes(phase->run, &phase->meshes, handlers->context);
    if (phase->figures.count > 0)
        handlers->figures(phase->run, &phase->figures, handlers->context);
    for (uint32_t i = 0; phase->run->counters && i < phase->figures.count; i++)
        phase->run->counters->hitboxes += phase->figures.meetings[i].from->figure->hitbox_count;
    phase->meshes.count = phase->figures.count = 0;
}

BVH_INLINE bool is_over(const bvh_probe *probe)
{
    return probe->ray.end < probe->ray.start;
}

BVH_INLINE void offer_at_rest(broad_phase *phase, const bvh_probe *probe, const body_record *body)
{
    if (body_rests_at(body, &trace_of(probe)->scope->when))
        offer(phase, probe, &body->rest, &body->rest, 0);
}

static void meet_ground(broad_phase *phase, const wave *traces)
{
    const rsv_world *world = phase->run->world;
    for (uint32_t k = 0; k < world->still.ground_count; k++) {
        const body_record *body = &world->bodies[world->still.ground[k]];
        for (uint32_t i = 0; i < traces->count; i++)
            offer_at_rest(phase, traces->probes[i], body);
        hand_over(phase);
    }
}

static void meet_carriers(broad_phase *phase, const wave *traces)
{
    const rsv_world *world = phase->run->world;
    for (uint32_t i = 0; i < traces->count; i++) {
        const query_scope *scope = trace_of(traces->probes[i])->scope;
        const body_state *from, *to;
        if (scope->carrier != NO_INDEX &&
            body_states_at(&world->bodies[scope->carrier], &scope->own, &from, &to))
            add_meeting(phase, traces->probes[i], from, to, scope->own.fraction,
                        !passes_through(world, &scope->filter, from));
    }
    hand_over(phase);
}

static void offer_still_leaves(broad_phase *phase, const bvh_walk *walk,
                               const bvh_probe *const *probes)
{
    const body_record *bodies = phase->run->world->bodies;
    for (uint32_t i = 0; i < walk->at_leaf.count; i++) {
        uint32_t lane = walk->at_leaf.lanes[i];
        offer_at_rest(phase, probes[lane], &bodies[link_number(walk->link[lane])]);
    }
}

/* Between two ticks a body that jumps is met by its departure, and on the tick by its other leaf.
 */
static void offer_mover_leaves(broad_phase *phase, const bvh_walk *walk,
                               const bvh_probe *const *probes)
{
    for (uint32_t i = 0; i < walk->at_leaf.count; i++) {
        uint32_t lane = walk->at_leaf.lanes[i], leaf = link_number(walk->link[lane]);
        const moment *when = &trace_of(probes[lane])->scope->when;
        const body_state *from = &when->from->states[leaf >> 1], *to = &when->to->states[leaf >> 1];
        if (leaf & LEAF_DEPARTURE) {
            if (from != to)
                offer(phase, probes[lane], from, from, 0);
        } else if (!to->jumps || from == to) {
            offer(phase, probes[lane], from, to, when->fraction);
        }
    }
}

static void walk_trees(broad_phase *phase, const wave *traces, bool movers)
{
    const rsv_world *world = phase->run->world;
    const bvh_probe *probes[BVH_LANES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < traces->count; i++) {
        bvh_probe *probe = traces->probes[i];
        const frame *then = trace_of(probe)->scope->when.to;
        const bvh_body_tree *tree = movers ? &then->tree : &world->still.tree;
        probe->root = tree->nodes;
        probe->extent = tree->extent;
        probes[count] = probe;
        count += !is_over(probe) && (!movers || then->leaf_count > 0);
    }
    bvh_walk *walk = &phase->run->scratch->body_walk;
    world->kernels->begin_bodies(walk, probes, count);
    while (world->kernels->find_bodies(walk, probes)) {
        if (movers)
            offer_mover_leaves(phase, walk, probes);
        else
            offer_still_leaves(phase, walk, probes);
        hand_over(phase);
    }
}

/* The level comes first, since its hit makes the ray short for the crowd. */
void rsv_meet_bodies(const query_run *run, const wave *traces, const meet_handlers *handlers)
{
    const rsv_world *world = run->world;
    broad_phase phase;
    phase.run = run;
    phase.handlers = handlers;
    phase.meshes.count = phase.figures.count = 0;
    if (run->counters)
        run->counters->rays += traces->count;
    meet_ground(&phase, traces);
    if (world->still.in_tree > 0)
        walk_trees(&phase, traces, false);
    meet_carriers(&phase, traces);
    if (world->newest->number < world->movers_until)
        walk_trees(&phase, traces, true);
}
