/* A blocker that is no triangle of the level, but lies inside a hill.
 *
 * Lines graze a terrain, so each of its triangles stops few of them, and soon none as the players
 * move. But a ball that is under the ground and touches no surface is solid all through, and any
 * polygon within it stops lines as a wall does. See Schaufler, Dorsey, Decoret and Sillion,
 * "Conservative Volumetric Visibility with Occluder Fusion" (2000). */
#ifndef RSV_VISIBILITY_BURIAL_H
#define RSV_VISIBILITY_BURIAL_H

#include "core/visibility/search.h"
#include "core/visibility/surroundings.h"

enum { BURIAL_PROBES = 10, BURIALS_AT_ONCE = SCENERY_WAVE / BURIAL_PROBES / 8 * 8 };

typedef struct burial_work {
    rsv_hit hits[SCENERY_WAVE];
    raw_hit nearest[BURIALS_AT_ONCE];
} burial_work;

/* Adds such a blocker to the memory of each finished look for which it finds one. The look is
 * buried if that stops most of its lines. `turn` varies where it searches. */
void rsv_looks_bury(tracer *t, const packet_kernels *kernels, const ground *on, uint32_t turn,
                    look *const *list, size_t count, burial_work *work);

#endif
