/* Ear clipping (Meisters 1975) in the plane that the polygon faces most. */
#include "core/sim/level/polygon.h"

#include <stdlib.h>

#include "core/sim/common/array.h"

/* Tests of a corner against an ear. Hard outlines take cubic time; this many take seconds. */
enum { MOST_TESTS = 1 << 30 };

typedef struct corner {
    double u, v;
    uint32_t vertex;
    uint32_t before, after; /* in the ring of corners that are not yet clipped */
} corner;

/* Positive where a, b, c turn the way that the outline runs. */
static double turn(const corner *a, const corner *b, const corner *c)
{
    return (b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u);
}

static void offset_from_first(const sim_level *level, const uint32_t *corners, uint32_t i,
                              double offset[3])
{
    rsv_vec3 first = level->vertices[corners[0]];
    rsv_vec3 point = level->vertices[corners[i]];
    offset[0] = (double)point.x - (double)first.x;
    offset[1] = (double)point.y - (double)first.y;
    offset[2] = (double)point.z - (double)first.z;
}

/* Fills the ring so that it runs counter-clockwise in u and v. */
static void flatten(const sim_level *level, const uint32_t *corners, uint32_t count, corner *ring)
{
    double area[3] = {0};
    for (uint32_t i = 1; i + 1 < count; i++) {
        double a[3];
        double b[3];
        offset_from_first(level, corners, i, a);
        offset_from_first(level, corners, i + 1, b);
        for (int k = 0; k < 3; k++)
            area[k] += a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
    }
    int axis = fabs(area[1]) > fabs(area[0]);
    axis = fabs(area[2]) > fabs(area[axis]) ? 2 : axis;
    for (uint32_t i = 0; i < count; i++) {
        double offset[3];
        offset_from_first(level, corners, i, offset);
        ring[i] = (corner){.u = offset[(axis + 1) % 3],
                           .v = area[axis] < 0 ? -offset[(axis + 2) % 3] : offset[(axis + 2) % 3],
                           .vertex = corners[i],
                           .before = (i + count - 1) % count,
                           .after = (i + 1) % count};
    }
}

static bool same_place(const corner *a, const corner *b)
{
    return a->u == b->u && a->v == b->v;
}

/* The bridge to a hole visits its ends twice, so corners at the ear's own places do not count. */
static bool is_ear(const corner *ring, const corner *tip)
{
    const corner *a = &ring[tip->before];
    const corner *c = &ring[tip->after];
    if (turn(a, tip, c) <= 0)
        return false;
    for (const corner *other = &ring[c->after]; other != a; other = &ring[other->after]) {
        if (turn(c, a, other) >= 0 && turn(a, tip, other) >= 0 && turn(tip, c, other) >= 0 &&
            !same_place(other, a) && !same_place(other, tip) && !same_place(other, c))
            return false;
    }
    return true;
}

/* Whether the corner lies on its neighbours' line, as far as the file's floats can tell. */
static bool is_flat(const corner *ring, const corner *tip)
{
    const corner *a = &ring[tip->before];
    const corner *c = &ring[tip->after];
    double size =
        fabs(a->u - tip->u) + fabs(a->v - tip->v) + fabs(c->u - tip->u) + fabs(c->v - tip->v);
    return fabs(turn(a, tip, c)) <= 1e-4 * size * size;
}

/* A repeated corner hides whether the outline turns there, so it goes first. */
static bool is_repeated(const corner *ring, const corner *tip)
{
    return same_place(tip, &ring[tip->before]) || same_place(tip, &ring[tip->after]);
}

static bool is_ear_or_repeated(const corner *ring, const corner *tip)
{
    return is_repeated(ring, tip) || is_ear(ring, tip);
}

/* The first corner from `start` on that passes the test, or NULL. */
static corner *find_corner(corner *ring, corner *start,
                           bool (*test)(const corner *, const corner *), uint64_t *tries)
{
    corner *tip = start;
    do {
        ++*tries;
        if (test(ring, tip))
            return tip;
        tip = &ring[tip->after];
    } while (tip != start);
    return NULL;
}

/* A star turns one way at every corner too, but its fan folds over. */
static bool is_convex(const corner *ring, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const corner *next = &ring[ring[i].after];
        if (turn(&ring[ring[i].before], &ring[i], next) <= 0 ||
            (i > 0 && next != ring && turn(ring, &ring[i], next) <= 0))
            return false;
    }
    return true;
}

/* A convex polygon needs no search, and becomes the usual fan around its first corner. Flat corners
 * go last and still give a triangle: to drop one would open a crack along its edge. */
static bool clip_ears(sim_level *level, corner *ring, uint32_t count, uint16_t material,
                      sim_error *error)
{
    corner *start = &ring[1];
    uint64_t tries = 0;
    bool convex = is_convex(ring, count);
    for (uint32_t left = count; left >= 3; left--) {
        corner *tip = convex ? start : find_corner(ring, start, is_ear_or_repeated, &tries);
        if (!tip)
            tip = find_corner(ring, start, is_flat, &tries);
        /* A quad that is twisted out of its plane looks crossed, and is common enough to accept. */
        if (!tip && count == 4)
            tip = start;
        if (!tip)
            return SIM_FAIL(error, "the face's outline crosses itself; cut it into triangles");
        if (tries * count > MOST_TESTS)
            return SIM_FAIL(error, "the face's outline is too intricate; cut it into triangles");
        corner *before = &ring[tip->before];
        start = &ring[tip->after];
        if (!sim_level_add_triangle(level, before->vertex, tip->vertex, start->vertex, material,
                                    error))
            return false;
        before->after = tip->after;
        start->before = tip->before;
    }
    return true;
}

bool sim_level_add_polygon(sim_level *level, const uint32_t *corners, uint32_t count,
                           uint16_t material, sim_error *error)
{
    if (count < 3 || count > SIM_MAX_CORNERS)
        return SIM_FAIL(error, "a face has %u corners, but must have 3 to %u", count,
                        SIM_MAX_CORNERS);
    if (count == 3)
        return sim_level_add_triangle(level, corners[0], corners[1], corners[2], material, error);
    corner few[16];
    corner *ring = count <= SIM_COUNT_OF(few) ? few : sim_array_create(count, sizeof *ring);
    if (!ring)
        return SIM_FAIL_MEMORY(error);
    flatten(level, corners, count, ring);
    bool ok = clip_ears(level, ring, count, material, error);
    if (ring != few)
        free(ring);
    return ok;
}
