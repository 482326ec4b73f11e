/* One player's weapon through one tick: switch, reload, trigger, dispersion and recoil. */
#ifndef RSV_COMBAT_GUNNER_H
#define RSV_COMBAT_GUNNER_H

#include "core/combat/combat.h"

/* A player's share of the state, and what it holds. */
typedef struct hands {
    const rsv_combat *combat;
    pulse *pulse;
    gunner *gunner;
    weapon_slot *slots;
    weapon_slot *slot;          /* the one in hand */
    const tuned_weapon *weapon; /* NULL if that is empty */
} hands;

static inline void hands_take(hands *own, uint32_t slot)
{
    own->slot = &own->slots[slot];
    uint32_t weapon = own->slot->weapon_plus_one;
    own->weapon = weapon ? &own->combat->weapons[weapon - 1] : NULL;
}

static inline hands hands_of(const rsv_combat *combat, const state_view *state, uint32_t player)
{
    hands own = {.combat = combat,
                 .pulse = &state->pulses[player],
                 .gunner = &state->gunners[player],
                 .slots = &state->slots[slot_index(combat, player, 0)]};
    hands_take(&own, own.gunner->slot);
    return own;
}

/* Starts the switch to a slot, which may be the one in hand. It ends a reload or a running fuse. */
void rsv_gunner_draw(hands *own, uint32_t slot, moment at);

float rsv_gunner_dispersion(const hands *own, moment at);

/* Steps the batch's player `index` through the tick that ends at its pulse's `now`. */
void rsv_gunner_step(const rsv_combat *combat, const state_view *state, const rsv_fire_batch *batch,
                     uint32_t index);

#endif
