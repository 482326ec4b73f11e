/* Vectors and rotations in doubles. */
#ifndef TESTS_REFERENCE_DOUBLES_H
#define TESTS_REFERENCE_DOUBLES_H

#include <math.h>

#include <raysalvo/base.h>

#define NEVER ((double)INFINITY)

typedef struct vector {
    double x, y, z;
} vector;

/* A unit quaternion. */
typedef struct rotation {
    vector axis;
    double w;
} rotation;

typedef struct frame {
    vector position;
    rotation rotation;
} frame;

/* libm's fmin and fmax are calls, which the brute force would spend much of its time in. */
static inline double lesser(double a, double b)
{
    return b < a ? b : a;
}

static inline double greater(double a, double b)
{
    return b > a ? b : a;
}

static inline vector widen(rsv_vec3 v)
{
    return (vector){(double)v.x, (double)v.y, (double)v.z};
}

static inline rsv_vec3 narrow(vector v)
{
    return (rsv_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline vector scaled(vector v, double factor)
{
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

static inline vector stretched(vector v, vector factors)
{
    return (vector){v.x * factors.x, v.y * factors.y, v.z * factors.z};
}

static inline vector along(vector from, vector direction, double distance)
{
    vector step = scaled(direction, distance);
    return (vector){from.x + step.x, from.y + step.y, from.z + step.z};
}

static inline vector plus(vector a, vector b)
{
    return along(a, b, 1);
}

static inline vector minus(vector a, vector b)
{
    return along(a, b, -1);
}

static inline double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length(vector v)
{
    return sqrt(dot(v, v));
}

static inline double distance_between(vector a, vector b)
{
    return length(minus(a, b));
}

static inline vector unit(vector v)
{
    return dot(v, v) > 0 ? scaled(v, 1 / length(v)) : v;
}

/* Zero is no rotation. */
static inline rotation unit_rotation(vector axis, double w)
{
    double size = sqrt(dot(axis, axis) + w * w);
    return size > 0 ? (rotation){scaled(axis, 1 / size), w / size} : (rotation){axis, 1};
}

static inline rotation widen_rotation(rsv_quat q)
{
    return unit_rotation(widen((rsv_vec3){q.x, q.y, q.z}), (double)q.w);
}

static inline rotation inverse(rotation q)
{
    return (rotation){scaled(q.axis, -1), q.w};
}

/* `inner`, then `outer`. */
static inline rotation product(rotation outer, rotation inner)
{
    vector axis = along(scaled(inner.axis, outer.w), outer.axis, inner.w);
    return (rotation){plus(axis, cross(outer.axis, inner.axis)),
                      outer.w * inner.w - dot(outer.axis, inner.axis)};
}

static inline vector rotated(rotation q, vector v)
{
    return product(product(q, (rotation){v, 0}), inverse(q)).axis;
}

static inline vector placed(frame where, vector point)
{
    return plus(where.position, rotated(where.rotation, point));
}

#endif
