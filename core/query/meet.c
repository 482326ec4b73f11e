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
        !passes_through(phase->run->world, filter, from) && !skips(filter, from->stance.body);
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

void rsv_meet_survey_ground(const rsv_world *world, query_scope *scope)
{
    scope->ground = 0;
    for (uint32_t k = 0; k < world->still.ground_count; k++) {
        const uint32_t index = world->still.ground[k];
        const body_record *body = &world->bodies[index];
        if (body_rests_at(body, &scope->when) &&
            !passes_through(world, &scope->filter, &body->rest) && !skips(&scope->filter, index))
            scope->ground |= 1u << k;
    }
}

static void meet_ground(broad_phase *phase, const bvh_wave *traces, uint32_t k)
{
    const rsv_world *world = phase->run->world;
    const body_record *body = &world->bodies[world->still.ground[k]];
    bvh_wave seeing;
    size_t count = 0;
    for (size_t i = 0; i < traces->count; i++) {
        seeing.probes[count] = traces->probes[i];
        count += trace_of(traces->probes[i])->scope->ground >> k & 1;
    }
    seeing.count = count;
    if (phase->handlers->ground)
        phase->handlers->ground(phase->run, body, &seeing, phase->handlers->context);
    for (size_t i = 0; i < seeing.count; i++)
        add_meeting(phase, seeing.probes[i], &body->rest, &body->rest, 0, true);
    hand_over(phase);
}

static void meet_carriers(broad_phase *phase, const bvh_wave *traces)
{
    const rsv_world *world = phase->run->world;
    for (size_t i = 0; i < traces->count; i++) {
        const query_scope *scope = trace_of(traces->probes[i])->scope;
        const body_state *from, *to;
        if (scope->carrier != NO_INDEX &&
            body_states_at(&world->bodies[scope->carrier], &scope->own, &from, &to))
            add_meeting(phase, traces->probes[i], from, to, scope->own.fraction,
                        !passes_through(world, &scope->filter, from));
    }
    hand_over(phase);
}

static void offer_still_leaves(broad_phase *phase, const bvh_wave *at_leaf)
{
    for (size_t i = 0; i < at_leaf->count; i++) {
        const bvh_probe *probe = at_leaf->probes[i];
        const body_record *body = &phase->run->world->bodies[link_number(probe->link)];
        if (body_rests_at(body, &trace_of(probe)->scope->when))
            offer(phase, probe, &body->rest, &body->rest, 0);
    }
}

/* Between two ticks a body that jumps is met by its departure, and on the tick by its other leaf.
 */
static void offer_mover_leaves(broad_phase *phase, const bvh_wave *at_leaf)
{
    const uint32_t slot_count = phase->run->world->slot_count;
    struct {
        const body_state *from, *to; /* no `to` for a departure */
    } states[BVH_LANES];
    for (size_t i = 0; i < at_leaf->count; i++) {
        const uint32_t leaf = link_number(at_leaf->probes[i]->link);
        const moment *when = &trace_of(at_leaf->probes[i])->scope->when;
        states[i].from = &when->from->states[leaf < slot_count ? leaf : leaf - slot_count];
        states[i].to = leaf < slot_count ? &when->to->states[leaf] : NULL;
        prefetch(states[i].from);
        prefetch(states[i].to);
    }
    for (size_t i = 0; i < at_leaf->count; i++) {
        const bvh_probe *probe = at_leaf->probes[i];
        const moment *when = &trace_of(probe)->scope->when;
        const body_state *from = states[i].from, *to = states[i].to;
        if (to && (!to->jumps || from == to))
            offer(phase, probe, from, to, when->fraction);
        else if (!to && when->from != when->to)
            offer(phase, probe, from, from, 0);
    }
}

static void walk_trees(broad_phase *phase, const bvh_wave *traces, bool movers)
{
    const rsv_world *world = phase->run->world;
    for (size_t i = 0; i < traces->count; i++) {
        bvh_probe *probe = traces->probes[i];
        probe->root = movers ? trace_of(probe)->scope->when.to->nodes : world->still.nodes;
    }
    bvh_walk *walk = &phase->run->scratch->body_walk;
    for (; world->kernels->find_bodies(walk, traces); traces = NULL) {
        if (movers)
            offer_mover_leaves(phase, &walk->at_leaf);
        else
            offer_still_leaves(phase, &walk->at_leaf);
        hand_over(phase);
    }
}

/* The level comes first, since its hit makes the ray short for the crowd. */
void rsv_meet_bodies(const query_run *run, const bvh_wave *traces, const meet_handlers *handlers)
{
    const rsv_world *world = run->world;
    broad_phase phase;
    phase.run = run;
    phase.handlers = handlers;
    phase.meshes.count = phase.figures.count = 0;
    if (run->counters)
        run->counters->rays += traces->count;
    world->kernels->aim_probes(traces);
    for (uint32_t k = 0; k < world->still.ground_count; k++)
        meet_ground(&phase, traces, k);
    if (world->still.count > 0)
        walk_trees(&phase, traces, false);
    if (run->carried)
        meet_carriers(&phase, traces);
    if (world->newest->number < world->movers_until)
        walk_trees(&phase, traces, true);
}
