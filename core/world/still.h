/* The mesh bodies that are at rest. */
#ifndef RSV_WORLD_STILL_H
#define RSV_WORLD_STILL_H

#include "core/world/world.h"

void rsv_still_lay_out(still_set *still, memory_layout *layout, uint32_t max_bodies);

/* Adds a body where its rest state puts it. Queries meet it after the next rsv_still_update. */
void rsv_still_add(rsv_world *world, uint32_t index);

/* Takes a body out, if it is in. */
void rsv_still_remove(rsv_world *world, uint32_t index);

void rsv_still_update(rsv_world *world);

#endif
