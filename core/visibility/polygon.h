/* From the hit that stopped one line to a polygon that may stop many. */
#ifndef RSV_VISIBILITY_POLYGON_H
#define RSV_VISIBILITY_POLYGON_H

#include "core/query/tracer.h"
#include "core/visibility/packet.h"

BVH_INLINE void polygon_set_corner(polygon *of, size_t i, rsv_vec3 corner)
{
    of->corners[0][i] = corner.x;
    of->corners[1][i] = corner.y;
    of->corners[2][i] = corner.z;
}

/* From corners that go round it, with the diagonal from the first to the third. A triangle repeats
 * its first corner last. */
static inline polygon polygon_around(const rsv_vec3 corners[4], rsv_vec3 back, uint32_t body)
{
    polygon made = {.back = back, .body = body};
    for (size_t i = 0; i < 4; i++)
        polygon_set_corner(&made, i < 2 ? 1 - i : i, corners[i]);
    return made;
}

/* For the closest hit of a ray of the wave that ran last, which went along this line. False if
 * what it met has no polygon to give. */
bool rsv_polygon_of_hit(const tracer *t, size_t ray, const line_packet *packet, uint32_t line,
                        polygon *found);

/* The same for a sphere that has met a solid, near where the line did. Only a sweep's hit tells
 * where a solid is stored. */
void rsv_polygon_of_solid(const tracer *t, size_t ray, const line_packet *packet, uint32_t line,
                          polygon *found);

#endif
