/* Explosions and flashes, and the cover that shields from them. */
#ifndef RSV_COMBAT_BLAST_H
#define RSV_COMBAT_BLAST_H

#include "core/combat/resolver.h"

/* Sets off the blast, if it has one, of a projectile that ended while flying in `direction`. */
void rsv_blast_set_off(const resolver *tick, const projectile *shell, const cause *from,
                       const rsv_vec3 *direction);

#endif
