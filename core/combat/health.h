/* Health, death and blindness, with their events and hit records. */
#ifndef RSV_COMBAT_HEALTH_H
#define RSV_COMBAT_HEALTH_H

#include "core/combat/resolver.h"

/* Takes the blow's amount from its player's health, or gives it if it is negative, and emits the
 * blow as what it did. With no player it is only emitted. `seen` is the time of its point. */
void rsv_health_change(const resolver *tick, rsv_combat_event blow, rsv_time seen);

/* Applies a bullet's or a projectile's hit, made after flying `distance`. `cause` gives the
 * instigator, the weapon, the fraction and the direction. */
void rsv_health_strike(const resolver *tick, const rsv_combat_event *cause, const rsv_hit *hit,
                       float distance, rsv_time seen);

/* Completes the hit records of the calls above. */
void rsv_health_place_hits(const resolver *tick);

/* Blinds the flash's player by its amount, of which all would wear off in `seconds`. */
void rsv_health_blind(const resolver *tick, const rsv_combat_event *flash, float seconds);

void rsv_health_recover_sight(const resolver *tick);

#endif
