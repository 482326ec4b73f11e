/* Explosions and flashes, and the cover that shields from them. */
#ifndef RSV_COMBAT_BLAST_H
#define RSV_COMBAT_BLAST_H

#include "core/combat/resolver.h"

/* Sets off the projectile's blast, if it has one. Its events are copies of `cause`. */
void rsv_blast_set_off(const resolver *tick, const projectile *shell, rsv_combat_event cause);

#endif
