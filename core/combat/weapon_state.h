/* One player's weapon through one tick: switch, reload, trigger, dispersion and recoil. */
#ifndef RSV_COMBAT_WEAPON_STATE_H
#define RSV_COMBAT_WEAPON_STATE_H

#include "core/combat/combat.h"

/* A player's share of the state, and what it holds. */
typedef struct loadout {
    const rsv_combat *combat;
    weapon_timer *timer;
    weapon_state *state;
    weapon_slot *slots;
    weapon_slot *slot;          /* the one in hand */
    const tuned_weapon *weapon; /* NULL if that is empty */
} loadout;

static inline void select_slot(loadout *own, uint32_t slot)
{
    own->slot = &own->slots[slot];
    uint32_t weapon = own->slot->weapon_plus_one;
    own->weapon = weapon ? &own->combat->weapons[weapon - 1] : NULL;
}

static inline loadout loadout_of(const rsv_combat *combat, const state_view *state, uint32_t player)
{
    loadout own = {.combat = combat,
                   .timer = &state->timers[player],
                   .state = &state->weapon_states[player],
                   .slots = &state->slots[slot_index(combat, player, 0)]};
    select_slot(&own, own.state->slot);
    return own;
}

/* Starts the switch to a slot, which may be the one in hand. It ends a reload or a running fuse. */
void rsv_weapon_state_draw(loadout *own, uint32_t slot, subticks at);

float rsv_weapon_state_dispersion(const loadout *own, subticks at);

/* Steps the batch's player `index` through the tick that ends at its timer's `now`. */
void rsv_weapon_state_step(const rsv_combat *combat, const state_view *state,
                           const rsv_fire_batch *batch, uint32_t index);

#endif
