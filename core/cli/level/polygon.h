/* Polygons, concave ones too, cut into triangles. */
#ifndef CLI_LEVEL_POLYGON_H
#define CLI_LEVEL_POLYGON_H

#include "core/cli/level/level.h"

#define CLI_MAX_CORNERS 16384u

/* Adds the triangles of the polygon whose 3 to CLI_MAX_CORNERS corners are these vertices of the
 * level. They wind as it does. An outline that crosses itself has no one meaning, and may be
 * refused. */
bool cli_level_add_polygon(cli_level *level, const uint32_t *corners, uint32_t count,
                           uint16_t material, cli_error *error);

#endif
