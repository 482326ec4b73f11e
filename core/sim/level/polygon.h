/* Polygons, concave ones too, cut into triangles. */
#ifndef SIM_LEVEL_POLYGON_H
#define SIM_LEVEL_POLYGON_H

#include "core/sim/level/level.h"

#define SIM_MAX_CORNERS 16384u

/* Adds the triangles of the polygon whose 3 to SIM_MAX_CORNERS corners are these vertices of the
 * level. They wind as it does. An outline that crosses itself has no one meaning, and may be
 * refused. */
bool sim_level_add_polygon(sim_level *level, const uint32_t *corners, uint32_t count,
                           uint16_t material, sim_error *error);

#endif
