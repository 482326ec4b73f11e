/* The mesh bodies that stand still. */
#ifndef RSV_WORLD_STATIC_H
#define RSV_WORLD_STATIC_H

#include "core/world/world.h"

void rsv_static_lay_out(static_set *statics, memory_layout *layout, uint32_t max_bodies);

/* Adds bodies where their rest states put them. The list is spoilt. */
void rsv_static_add(rsv_world *world, uint32_t *bodies, uint32_t count);

/* Takes a body out, if it is in. */
void rsv_static_remove(rsv_world *world, uint32_t index);

/* Brings the summary up to date, once a commit has made its changes. */
void rsv_static_summarise(rsv_world *world);

#endif
