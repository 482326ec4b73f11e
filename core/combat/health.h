/* Health, death and blindness, with their events and hit records. */
#ifndef RSV_COMBAT_HEALTH_H
#define RSV_COMBAT_HEALTH_H

#include "core/combat/resolver.h"

/* Takes the blow's amount from its player's health, or gives it if it is negative, and makes the
 * blow what it really did. With no player it is only emitted. */
void rsv_health_change(const resolver *tick, const cause *from, effect *blow);

/* A spawn takes the next tick for its life's first. This corrects that if ticks were skipped. */
void rsv_health_date_births(const resolver *tick);

/* Whether at that time the player's body was still that of a life before this one. */
bool rsv_health_saw_earlier_life(const resolver *tick, uint32_t player, rsv_time seen);

/* Applies a bullet's or a projectile's hit, made after flying `distance`. */
void rsv_health_strike(const resolver *tick, const cause *from, const rsv_hit *hit, float distance,
                       const rsv_vec3 *direction);

/* Fetches what a hit on this body will change. */
void rsv_health_prefetch(const resolver *tick, rsv_body_id body);

/* Completes the hit records of the calls above. */
void rsv_health_place_hits(const resolver *tick);

/* Blinds the flash's player by its amount, of which all would wear off in `seconds`. */
void rsv_health_blind(const resolver *tick, const cause *from, const effect *flash, float seconds);

void rsv_health_recover_sight(const resolver *tick);

#endif
