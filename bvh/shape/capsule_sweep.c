/* A capsule swept at a triangle is a ray at a rounded prism: the triangle, drawn along the
 * capsule's axis. That has five faces and nine edges. The ray starts at the origin. */
#include "bvh/shape/difference.h"

#define NEVER ((double)INFINITY)

typedef struct rounded_ray {
    d3 direction;
    double radius;
} rounded_ray;

/* A triangle or a parallelogram, less its corner. The normal is u × v. */
typedef struct patch {
    d3 u, v, normal;
    double squared; /* the normal's length */
    bool triangle;
} patch;

BVH_INLINE patch patch_of(d3 u, d3 v, bool triangle)
{
    d3 normal = d3_cross(u, v);
    return (patch){u, v, normal, d3_dot(normal, normal), triangle};
}

/* A narrower one has no normal to trust, and its edges cover it. */
BVH_INLINE bool has_area(const patch *p)
{
    return p->squared > 0x1p-56 * d3_dot(p->u, p->u) * d3_dot(p->v, p->v);
}

BVH_INLINE bool is_over(const patch *p, d3 from_corner)
{
    d3 turned = d3_cross(p->normal, from_corner);
    double s = d3_dot(turned, p->v), t = -d3_dot(turned, p->u);
    return s >= 0 && t >= 0 &&
           (p->triangle ? s + t <= p->squared : s <= p->squared && t <= p->squared);
}

BVH_INLINE double patch_entry(const patch *p, d3 corner, const rounded_ray *ray)
{
    double depth = d3_dot(p->normal, corner);
    double clearance = fabs(depth) - ray->radius * sqrt(p->squared), entry = 0;
    if (clearance > 0) {
        double speed = d3_dot(p->normal, ray->direction);
        if (speed * depth <= 0)
            return NEVER;
        entry = clearance / fabs(speed);
    }
    return is_over(p, d3_sub(d3_scale(ray->direction, entry), corner)) ? entry : NEVER;
}

static double edge_entry(d3 a, d3 span, const rounded_ray *ray)
{
    d3 b = d3_along(a, span, 1);
    double entry = capsule_entry(a, b, ray->radius, ray->direction);
    if (entry > 0)
        return entry;
    d3 nearest = segment_nearest(a, b, (d3){0, 0, 0});
    bool touches = d3_dot(nearest, nearest) <= ray->radius * ray->radius;
    return touches || d3_dot(nearest, ray->direction) > 0 ? 0 : NEVER;
}

BVH_INLINE double sooner(double a, double b)
{
    return b < a ? b : a;
}

/* The triangle and the axis of the capsule, seen from its centre. */
typedef struct prism {
    d3 corners[3], edges[3], half_axis;
} prism;

/* Seen along the ray, each edge is a line. These are the offsets from the ray of the lines in one
 * direction, and the radius in the same measure. */
typedef struct outline {
    double offsets[3], radius;
} outline;

BVH_INLINE bool passes_beside(const outline *o)
{
    double lower = sooner(sooner(o->offsets[0], o->offsets[1]), o->offsets[2]);
    double upper = -sooner(sooner(-o->offsets[0], -o->offsets[1]), -o->offsets[2]);
    return lower > o->radius || upper < -o->radius;
}

static double rim_entry(const prism *p, const rounded_ray *ray)
{
    d3 axis = d3_scale(p->half_axis, 2), across = d3_cross(p->half_axis, ray->direction);
    outline uprights = {{d3_dot(across, p->corners[0]), d3_dot(across, p->corners[1]),
                         d3_dot(across, p->corners[2])},
                        ray->radius * d3_length(across)};
    if (passes_beside(&uprights))
        return NEVER;

    bool sphere = d3_dot(axis, axis) == 0;
    double first = NEVER;
    for (int i = 0; i < 3; i++) {
        d3 edge = p->edges[i], low = d3_sub(p->corners[i], p->half_axis);
        if (!sphere && fabs(uprights.offsets[i]) <= uprights.radius)
            first = sooner(first, edge_entry(low, axis, ray));

        d3 beside = d3_cross(edge, ray->direction);
        double offset = d3_dot(beside, p->corners[i]), shift = d3_dot(beside, p->half_axis);
        double radius = ray->radius * d3_length(beside);
        if (fabs(offset) > radius + fabs(shift))
            continue;
        if (fabs(offset - shift) <= radius)
            first = sooner(first, edge_entry(low, edge, ray));
        if (sphere)
            continue;
        if (fabs(offset + shift) <= radius)
            first = sooner(first, edge_entry(d3_along(low, axis, 1), edge, ray));
        patch side = patch_of(edge, axis, false);
        if (has_area(&side))
            first = sooner(first, patch_entry(&side, low, ray));
    }
    return first;
}

/* For a capsule that starts within its radius of the triangle's plane. */
static double near_face_entry(const patch *face, d3 corner, d3 half_axis, const rounded_ray *ray)
{
    double depth = d3_dot(face->normal, corner), rise = d3_dot(face->normal, half_axis);
    if (fabs(depth) < fabs(rise) &&
        is_over(face, d3_sub(d3_scale(half_axis, depth / rise), corner)))
        return 0;
    return sooner(patch_entry(face, d3_sub(corner, half_axis), ray),
                  patch_entry(face, d3_along(corner, half_axis, 1), ray));
}

double rsv_bvh_capsule_sweep(const bvh_difference *pair, d3 direction, float reach)
{
    const rounded_ray ray = {direction, difference_radius(pair)};
    d3 corner = pair->offset, half_axis = pair->moving->spans[0];
    patch face = patch_of(pair->fixed->spans[0], pair->fixed->spans[1], true);
    double plane = 0, first = NEVER;
    if (has_area(&face)) {
        double depth = d3_dot(face.normal, corner), rise = d3_dot(face.normal, half_axis);
        double clearance = fabs(depth) - fabs(rise) - ray.radius * sqrt(face.squared);
        if (clearance > 0) {
            double speed = d3_dot(face.normal, direction);
            if (speed * depth <= 0)
                return NEVER;
            plane = clearance / fabs(speed);
            if ((float)plane > reach)
                return NEVER;
            d3 leading = d3_scale(half_axis, rise * depth > 0 ? 1 : -1);
            if (is_over(&face, d3_along(d3_sub(leading, corner), direction, plane)))
                return plane;
        } else {
            first = near_face_entry(&face, corner, half_axis, &ray);
            if (first == 0)
                return 0;
        }
    }
    const prism p = {{corner, d3_along(corner, face.u, 1), d3_along(corner, face.v, 1)},
                     {face.u, d3_sub(face.v, face.u), d3_scale(face.v, -1)},
                     half_axis};
    first = sooner(first, rim_entry(&p, &ray));

    /* Nothing is touched before the plane is. Saying so keeps the reach out of the answer. */
    return first > plane ? first : plane;
}
