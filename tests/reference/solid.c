#include "tests/reference/solid.h"

solid solid_segment(vector a, vector b, double radius)
{
    return (solid){.kind = CORE_SEGMENT,
                   .corners = {a, b},
                   .center = scaled(plus(a, b), 0.5),
                   .radius = radius,
                   .extent = distance_between(a, b) / 2};
}

solid solid_box(frame where, vector half)
{
    return (solid){.kind = CORE_BOX,
                   .center = where.position,
                   .half = half,
                   .rotation = where.rotation,
                   .extent = length(half)};
}

solid solid_triangle(vector a, vector b, vector c)
{
    solid triangle = {.kind = CORE_TRIANGLE, .corners = {a, b, c}};
    triangle.center = scaled(plus(plus(a, b), c), 1.0 / 3);
    for (int i = 0; i < 3; i++)
        triangle.extent =
            greater(triangle.extent, distance_between(triangle.center, triangle.corners[i]));
    return triangle;
}

solid solid_grown(const solid *shape, double amount)
{
    solid grown = *shape;
    grown.radius += amount;
    if (grown.kind == CORE_BOX && grown.radius < 0) {
        grown.half = along(grown.half, (vector){1, 1, 1}, grown.radius);
        grown.radius = 0;
    }
    return grown;
}

vector triangle_front(const solid *triangle)
{
    const vector *corners = triangle->corners;
    return unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
}

double triangle_inset(const solid *triangle, vector point)
{
    vector front = triangle_front(triangle);
    double inset = NEVER;
    for (int i = 0; i < 3; i++) {
        vector from = triangle->corners[i], to = triangle->corners[(i + 1) % 3];
        inset = lesser(inset, dot(minus(point, from), unit(cross(front, minus(to, from)))));
    }
    return inset;
}

static double clamp(double value, double least, double most)
{
    return lesser(greater(value, least), most);
}

static vector nearest_on_segment(vector from, vector to, vector point)
{
    vector direction = unit(minus(to, from));
    double ahead = dot(minus(point, from), direction);
    return along(from, direction, clamp(ahead, 0, distance_between(from, to)));
}

static vector nearest_on_triangle(const solid *triangle, vector point)
{
    const vector *corners = triangle->corners;
    if (triangle_inset(triangle, point) > 0) {
        vector front = triangle_front(triangle);
        return along(point, front, dot(minus(corners[0], point), front));
    }
    vector nearest = corners[0];
    for (int i = 0; i < 3; i++) {
        vector other = nearest_on_segment(corners[i], corners[(i + 1) % 3], point);
        if (distance_between(other, point) < distance_between(nearest, point))
            nearest = other;
    }
    return nearest;
}

static vector within_box(const solid *box, vector point)
{
    return rotated(inverse(box->rotation), minus(point, box->center));
}

static vector nearest_on_core(const solid *shape, vector point)
{
    if (shape->kind == CORE_SEGMENT)
        return nearest_on_segment(shape->corners[0], shape->corners[1], point);
    if (shape->kind == CORE_TRIANGLE)
        return nearest_on_triangle(shape, point);
    vector local = within_box(shape, point), half = shape->half;
    local = (vector){clamp(local.x, -half.x, half.x), clamp(local.y, -half.y, half.y),
                     clamp(local.z, -half.z, half.z)};
    return placed((frame){shape->center, shape->rotation}, local);
}

double solid_gap(const solid *shape, vector point)
{
    if (shape->kind == CORE_BOX) {
        vector local = within_box(shape, point);
        vector out = minus((vector){fabs(local.x), fabs(local.y), fabs(local.z)}, shape->half);
        double outermost = greater(out.x, greater(out.y, out.z));
        if (outermost < 0)
            return outermost - shape->radius;
    }
    return distance_between(nearest_on_core(shape, point), point) - shape->radius;
}

vector solid_nearest(const solid *shape, vector point)
{
    vector core = nearest_on_core(shape, point);
    return along(core, unit(minus(point, core)), shape->radius);
}

/* The gap to a convex solid is a convex function along a ray, so Newton's method closes in on its
 * first root and never passes it. That takes no formula that a kernel could share. */
double solid_entry(const solid *shape, vector origin, vector direction)
{
    double distance = 0;
    for (;;) {
        vector point = along(origin, direction, distance);
        vector toward = minus(nearest_on_core(shape, point), point);
        double gap = length(toward) - shape->radius;
        if (gap < 1e-9)
            return distance;
        double closing = dot(unit(toward), direction);
        if (!(closing > 1e-12))
            return NEVER;
        distance += gap / closing;
    }
}

double solid_exit(const solid *shape, vector origin, vector direction)
{
    double beyond = distance_between(origin, shape->center) + shape->extent + shape->radius + 1;
    double back = solid_entry(shape, along(origin, direction, beyond), scaled(direction, -1));
    return back < NEVER ? beyond - back : NEVER;
}
