/* Explosions, flashes and smoke going off. */
#ifndef RSV_COMBAT_BLAST_H
#define RSV_COMBAT_BLAST_H

#include "core/combat/cover.h"

/* Its weapon must have a blast. */
void rsv_blast_set_off(const resolver *tick, const blast *bang);

/* The order must have been checked. */
void rsv_blast_detonate(const resolver *tick, const rsv_detonation *order);

#endif
