/* Every primitive as one kind of thing: a convex core, thickened by a radius. */
#ifndef TESTS_REFERENCE_SOLID_H
#define TESTS_REFERENCE_SOLID_H

#include "tests/reference/doubles.h"

typedef enum core_kind { CORE_SEGMENT, CORE_BOX, CORE_TRIANGLE } core_kind;

typedef struct solid {
    core_kind kind;
    vector corners[3]; /* two for a segment; a triangle's run counter-clockwise around its front */
    vector center;
    vector half;       /* of a box */
    rotation rotation; /* of a box */
    double radius;
    double extent; /* no point of the core is further from the centre */
    uint16_t part, material;
} solid;

solid solid_segment(vector a, vector b, double radius);
solid solid_box(frame where, vector half);
solid solid_triangle(vector a, vector b, vector c);

/* Larger all round by `amount`, which may be negative. */
solid solid_grown(const solid *shape, double amount);

/* From the surface to a point: negative inside. */
double solid_gap(const solid *shape, vector point);

/* The point of the surface that is nearest to one outside. */
vector solid_nearest(const solid *shape, vector point);

/* How far a ray goes until it is first in the solid, and until it leaves it; or NEVER. */
double solid_entry(const solid *shape, vector origin, vector direction);
double solid_exit(const solid *shape, vector origin, vector direction);

vector triangle_front(const solid *triangle);

/* How far a point lies within a triangle's nearest edge, seen along its normal. */
double triangle_inset(const solid *triangle, vector point);

#endif
