#include "core/visibility/changes.h"

#include "core/world/check.h"

static void note_change(scenery_changes *changes, uint32_t body)
{
    changes->hider_bits |= hider_bit(body);
    row_add(changes->bodies, body);
}

static const body_state *state_in(const rsv_world *world, const body_record *body,
                                  const snapshot *held)
{
    const body_state *state, *same;
    return body_states_at(world, body, &(rewound_time){held, held, 0}, &state, &same) ? state
                                                                                      : NULL;
}

/* A body is a mover from a change until that has left the history. */
static void find_moves(const rsv_world *world, const index_pool *slots, const snapshot *since,
                       scenery_changes *changes)
{
    for (uint32_t slot = slots->first; slot < slots->first + slots->issued; slot++) {
        const uint32_t index = world->movers[slot].body;
        const body_record *body = &world->bodies[index];
        if (!(world->mover_flags[slot] & MOVER_ACTIVE) || body->role == RSV_KIND_CHARACTER)
            continue;
        const body_state *before = state_in(world, body, since);
        const body_state *now = state_in(world, body, world->newest);
        if (before && now &&
            (before->layers != now->layers ||
             !same_bits(&before->pose, &now->pose, sizeof now->pose) ||
             !same_bits(state_extras(world, since, before), state_extras(world, world->newest, now),
                        sizeof(body_extras))))
            note_change(changes, index);
    }
}

static void find_removals(const rsv_world *world, uint64_t since, scenery_changes *changes)
{
    for (uint32_t left = world->removal_count; left > 0; left--) {
        const removal *recent =
            &world->removals[(world->first_removal + left - 1) % world->desc.max_bodies];
        if (recent->clock <= since)
            return;
        if (recent->clock != NEVER && world->bodies[recent->body].role != RSV_KIND_CHARACTER)
            note_change(changes, recent->body);
    }
}

void rsv_changes_find(const rsv_world *world, uint64_t ticks, scenery_changes *changes)
{
    if (changes->hider_bits)
        memset(changes->bodies, 0, row_words_for(world->body_pool.issued) * sizeof(uint64_t));
    changes->is_everything = ticks > world->span;
    changes->hider_bits = changes->is_everything ? UINT32_MAX : 0;
    if (changes->is_everything)
        return;
    const snapshot *since = world_snapshot_at(world, (uint32_t)ticks);
    find_moves(world, &world->hitbox_slots, since, changes);
    find_moves(world, &world->mesh_slots, since, changes);
    find_removals(world, world->clock - ticks, changes);
}

bool rsv_changes_upset(const scenery_changes *changes, const recollection *memory)
{
    bool is_upset = changes->is_everything || memory->hider_count > MOST_HIDERS;
    for (uint32_t i = 0; !is_upset && i < memory->hider_count; i++)
        is_upset = row_has(changes->bodies, memory->hiders[i]);
    return is_upset;
}
