/* Solids, hulls and pairs of convex shapes, held against brute force over their vertices.
 * An argument multiplies the number of random trials. */
#include "bvh/shape/convex.h"

#include <stdlib.h>
#include <string.h>

#include "bvh/build/hull.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

static uint32_t effort = 1;
static const rsv_vec3 zero = {0, 0, 0}, unscaled = {1, 1, 1};

/* Null unless it is built. */
static bvh_solid *hull_of(const rsv_vec3 *points, uint32_t count, bvh_hull_outcome *outcome)
{
    void *work = malloc(rsv_bvh_hull_work_size(count));
    bvh_solid *solid = aligned_alloc(BVH_SOLID_ALIGNMENT, rsv_bvh_hull_max_size(count));
    memset(solid, (int)count, rsv_bvh_hull_max_size(count));
    *outcome = rsv_bvh_hull_build(points, count, 7, work, solid);
    free(work);
    if (*outcome == BVH_HULL_BUILT)
        return solid;
    free(solid);
    return NULL;
}

static bvh_solid *built_hull(const rsv_vec3 *points, uint32_t count)
{
    bvh_hull_outcome outcome;
    bvh_solid *solid = hull_of(points, count, &outcome);
    assert_int_equal(outcome, BVH_HULL_BUILT);
    return solid;
}

static d3 corner_signs(int i)
{
    return (d3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
}

/* v + 2 q × (q × v + w v) / |q|² */
static d3 turned(rsv_quat q, d3 v)
{
    d3 axis = d3_of(xyz(q.x, q.y, q.z));
    double w = (double)q.w;
    return d3_along(v, d3_cross(axis, d3_along(d3_cross(axis, v), v, w)),
                    2 / (d3_dot(axis, axis) + w * w));
}

/* A shape as the library has it, and as vertices grown by a sphere or an ellipsoid. */
typedef struct specimen {
    bvh_convex convex;
    d3 vertices[8], radii;
    int count;
    double radius;
    bvh_solid *solid;
} specimen;

/* On a grid, shapes touch, line up and lose dimensions all the time. */
typedef struct draw {
    generator random;
    bool grid;
    rsv_vec3 center;
} draw;

static rsv_vec3 draw_point(draw *d, rsv_vec3 center, float extent)
{
    rsv_vec3 p = random_point(&d->random, zero, extent);
    if (d->grid)
        p = xyz(roundf(2 * p.x) / 2, roundf(2 * p.y) / 2, roundf(2 * p.z) / 2);
    return rsv_vec3_add(center, p);
}

static d3 draw_direction(draw *d)
{
    d3 way = d3_unit(d3_of(draw_point(d, zero, 0.6f)));
    return d3_length(way) > 0 ? way : (d3){0, 0, 1};
}

static rsv_hitbox draw_hitbox(draw *d, rsv_shape shape)
{
    rsv_hitbox h = {.shape = shape, .center = draw_point(d, d->center, 1)};
    h.a = h.center;
    h.b = shape == RSV_SHAPE_CAPSULE ? draw_point(d, h.a, 1.2f) : h.a;
    h.half = vec3_abs(draw_point(d, zero, 1.2f));
    h.radius = d->grid ? 0.5f : random_between(&d->random, 0.05f, 0.8f);
    h.rotation = (rsv_quat){0, 0, 0, 1};
    if (!d->grid)
        h.rotation = random_rotation(&d->random);
    else if (random_one_in(&d->random, 3))
        h.rotation = (rsv_quat){0, 0.3826834f, 0, 0.9238795f};
    return h;
}

static specimen hitbox_specimen(const rsv_hitbox *h, rsv_vec3 scale)
{
    specimen s = {.count = h->shape == RSV_SHAPE_BOX ? 8 : 2};
    s.solid = aligned_alloc(BVH_SOLID_ALIGNMENT, sizeof *s.solid);
    *s.solid = rsv_bvh_solid_of_hitbox(h, 7);
    s.convex = rsv_bvh_convex_solid(s.solid, scale);
    for (int i = 0; i < s.count; i++) {
        d3 corner = turned(h->rotation, d3_mul(d3_of(h->half), corner_signs(i)));
        s.vertices[i] = d3_mul(d3_of(scale), s.count == 8 ? d3_along(d3_of(h->center), corner, 1)
                                                          : d3_of(i ? h->b : h->a));
    }
    if (s.count == 2 && fabsf(scale.x) == fabsf(scale.y))
        s.radius = (double)h->radius * fabs((double)scale.x);
    else if (s.count == 2)
        s.radii = d3_scale(d3_of(scale), (double)h->radius);
    return s;
}

static specimen draw_hull(draw *d, rsv_vec3 scale)
{
    specimen s = {.count = 7};
    rsv_vec3 points[7];
    for (bvh_hull_outcome outcome; !s.solid; s.solid = hull_of(points, 7, &outcome)) {
        for (int i = 0; i < 7; i++) {
            points[i] = draw_point(d, d->center, 1.2f);
            s.vertices[i] = d3_mul(d3_of(points[i]), d3_of(scale));
        }
    }
    s.convex = rsv_bvh_convex_solid(s.solid, scale);
    return s;
}

static specimen draw_solid(draw *d, rsv_vec3 scale)
{
    rsv_shape shape = random_below(&d->random, 4);
    rsv_hitbox hitbox = draw_hitbox(d, shape);
    return shape == RSV_SHAPE_HULL ? draw_hull(d, scale) : hitbox_specimen(&hitbox, scale);
}

static specimen draw_triangle(draw *d, rsv_vec3 scale)
{
    specimen s = {.count = 3};
    bvh_triangle triangle;
    bool huge = random_one_in(&d->random, 4);
    for (int i = 0; i < 3; i++)
        triangle.corners[i] = draw_point(d, d->center, huge ? 1000 : 1.5f);
    if (huge) { /* its centroid or the middle of an edge is near */
        rsv_vec3 sum = rsv_vec3_sub(triangle.corners[0], d->center);
        if (random_one_in(&d->random, 2))
            sum = rsv_vec3_add(sum, rsv_vec3_sub(triangle.corners[1], d->center));
        triangle.corners[2] = rsv_vec3_sub(d->center, sum);
    }
    for (int i = 0; i < 3; i++)
        s.vertices[i] = d3_mul(d3_of(triangle.corners[i]), d3_of(scale));
    s.convex = convex_triangle(&triangle, scale);
    return s;
}

static specimen draw_query(draw *d)
{
    rsv_hitbox h = draw_hitbox(d, random_below(&d->random, 3));
    specimen s = hitbox_specimen(&h, unscaled);
    if (h.shape == RSV_SHAPE_BOX) {
        s.radius = random_one_in(&d->random, 3) ? 0.5 : 0;
        s.convex = rsv_bvh_convex_box(d3_of(h.center), d3_of(h.half), h.rotation, s.radius);
    }
    return s;
}

static specimen shifted(specimen s, d3 direction, double distance)
{
    s.convex.origin = d3_along(s.convex.origin, direction, distance);
    for (int i = 0; i < s.count; i++)
        s.vertices[i] = d3_along(s.vertices[i], direction, distance);
    return s;
}

static void draw_pair(draw *d, uint32_t trial, specimen *moving, specimen *fixed)
{
    static const rsv_vec3 scales[] = {{1, 1, 1}, {1, 1, 1}, {-2, 2, 2}, {1.5f, -0.5f, 1}};
    rsv_vec3 scale = scales[random_below(&d->random, 4)];
    d->grid = trial % 2;
    d->center = trial % 3 ? zero : xyz(3000, -500, 4000);
    *fixed = random_one_in(&d->random, 2) ? draw_triangle(d, scale) : draw_solid(d, scale);
    d->center = d3_round(d3_mul(d3_of(d->center), d3_of(scale)));
    *moving = random_one_in(&d->random, 10) ? draw_hull(d, unscaled) : draw_query(d);
}

static double extent(const specimen *s, d3 n)
{
    double most = -(double)INFINITY;
    for (int i = 0; i < s->count; i++)
        most = d3_dot(s->vertices[i], n) > most ? d3_dot(s->vertices[i], n) : most;
    return most + s->radius + d3_length(d3_mul(s->radii, n));
}

/* The signed distance is the greatest of these over all directions. */
static double gap_along(const specimen *moving, const specimen *fixed, d3 direction)
{
    if (d3_dot(direction, direction) < 1e-40)
        return -(double)INFINITY;
    d3 n = d3_unit(direction);
    return -extent(moving, d3_scale(n, -1)) - extent(fixed, n);
}

static bool is_ellipsoid(const specimen *s)
{
    return s->radii.x != 0;
}

/* A random search, which can only fall short. */
static double sampled_distance(const specimen *moving, const specimen *fixed)
{
    generator random = {1};
    d3 best = {1, 0, 0};
    double most = gap_along(moving, fixed, best), spread = 4;
    for (int i = 0; i < 1500; i++) {
        spread *= i < 500 ? 1 : 0.99;
        d3 n = d3_along(best, d3_of(random_point(&random, zero, 1)), spread);
        if (gap_along(moving, fixed, n) > most) {
            best = d3_unit(n);
            most = gap_along(moving, fixed, n);
        }
    }
    return most;
}

static int add_chords(const specimen *s, d3 *chords, int count)
{
    for (int i = 0; i < s->count; i++) {
        for (int j = 0; j < i; j++)
            chords[count++] = d3_sub(s->vertices[i], s->vertices[j]);
    }
    return count;
}

/* Tries every direction that two vertices, a vertex and a chord, or two chords can give. */
static double brute_distance(const specimen *moving, const specimen *fixed)
{
    if (is_ellipsoid(fixed))
        return sampled_distance(moving, fixed);
    d3 chords[59] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int count = add_chords(fixed, chords, add_chords(moving, chords, 3));
    double most = -(double)INFINITY;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++)
            most = fmax(most, gap_along(moving, fixed, d3_cross(chords[i], chords[j])));
    }
    for (int i = 0; i < moving->count * fixed->count; i++) {
        d3 apart = d3_sub(moving->vertices[i % moving->count], fixed->vertices[i / moving->count]);
        most = fmax(most, gap_along(moving, fixed, apart));
        for (int j = 3; j < count; j++)
            most = fmax(most,
                        gap_along(moving, fixed, d3_cross(chords[j], d3_cross(apart, chords[j]))));
    }
    return most;
}

static specimen point_specimen(d3 at)
{
    return (specimen){rsv_bvh_convex_capsule(at, (d3){0, 0, 0}, 0), {at}, .count = 1};
}

/* The normal leads out by just the distance, and the point is then on both shapes. */
static void check_witness(const specimen *moving, const specimen *fixed, bvh_separation found,
                          double tolerance)
{
    assert_near(d3_length(found.normal), 1, 1e-12);
    assert_near(gap_along(moving, fixed, found.normal), found.distance, tolerance);
    assert_near(d3_dot(found.point, found.normal), extent(fixed, found.normal), tolerance);
    specimen on_fixed = point_specimen(found.point);
    specimen on_moving = shifted(on_fixed, found.normal, found.distance);
    assert_between(brute_distance(&on_fixed, fixed), -INFINITY, tolerance);
    assert_between(brute_distance(&on_moving, moving), -INFINITY, tolerance);
}

TEST(separations_agree_with_brute_force)
{
    draw d = {.random = {1}};
    for (uint32_t trial = 0; trial < 1500 * effort; trial++) {
        specimen moving, fixed;
        draw_pair(&d, trial, &moving, &fixed);
        moving = shifted(moving, d3_of(draw_point(&d, zero, 1)), 1);
        bvh_separation found = rsv_bvh_convex_separation(&moving.convex, &fixed.convex);
        double expected = brute_distance(&moving, &fixed);
        if (is_ellipsoid(&fixed))
            assert_between(found.distance, expected - 1e-7, INFINITY);
        else
            assert_near(found.distance, expected, 1e-7);
        check_witness(&moving, &fixed, found, 1e-5);

        d3 way = draw_direction(&d), lower, upper;
        assert_near(rsv_bvh_convex_extent(&fixed.convex, d3_scale(way, 2)), 2 * extent(&fixed, way),
                    1e-9);
        rsv_bvh_convex_bounds(&fixed.convex, &lower, &upper);
        assert_near(lower.y, -extent(&fixed, (d3){0, -1, 0}), 1e-9);
        assert_near(upper.z, extent(&fixed, (d3){0, 0, 1}), 1e-9);
        free(moving.solid);
        free(fixed.solid);
    }
}

/* By the library's separation, which the test above holds to brute force. */
static double distance_at(const specimen *moving, const specimen *fixed, d3 way, double along)
{
    specimen moved = shifted(*moving, way, along);
    return rsv_bvh_convex_separation(&moved.convex, &fixed->convex).distance;
}

/* The signed distance along a line is convex. */
static double least_distance(const specimen *moving, const specimen *fixed, d3 way, double from,
                             double to)
{
    for (int i = 0; i < 36; i++) {
        double a = from + (to - from) * 0.45, b = from + (to - from) * 0.55;
        if (distance_at(moving, fixed, way, a) < distance_at(moving, fixed, way, b))
            to = b;
        else
            from = a;
    }
    return distance_at(moving, fixed, way, from);
}

static void check_hit(const specimen *moving, const specimen *fixed, d3 way, float entry)
{
    const bvh_convex *a = &moving->convex, *b = &fixed->convex;
    assert_true(rsv_bvh_convex_sweep(a, b, way, entry) == entry);
    bvh_separation impact = rsv_bvh_convex_impact(a, b, way);
    assert_true((float)impact.distance == entry);
    if (entry > 0) {
        assert_true(isinf(rsv_bvh_convex_sweep(a, b, way, nextafterf(entry, 0))));
        /* The shapes touch, and a plane parted them until then. */
        specimen moved = shifted(*moving, way, impact.distance);
        impact.distance = 0;
        check_witness(&moved, fixed, impact, 1e-5);
        assert_between(gap_along(moving, fixed, impact.normal), -1e-5, INFINITY);
    } else {
        assert_between(distance_at(moving, fixed, way, 0), -INFINITY, 1e-8);
    }
    double exit = (double)rsv_bvh_convex_exit(a, b, way, entry), tolerance = 1e-7 * (1 + exit);
    assert_near(distance_at(moving, fixed, way, exit), 0, tolerance);
    assert_between(distance_at(moving, fixed, way, exit + 0.01), -tolerance, INFINITY);
}

TEST(sweeps_stop_at_the_first_touch_and_never_pass_through)
{
    draw d = {.random = {2}};
    uint32_t hits = 0, misses = 0;
    for (uint32_t trial = 0; trial < 4000 * effort; trial++) {
        specimen moving, fixed;
        draw_pair(&d, trial, &moving, &fixed);
        d3 way = draw_direction(&d);
        if (fixed.count == 3 && trial % 5 == 0) /* along an edge, or all but */
            way = d3_unit(d3_along(d3_sub(fixed.vertices[1], fixed.vertices[0]), way, 1e-4));
        moving = shifted(moving, way, -2.0 * random_below(&d.random, 4));
        float entry = rsv_bvh_convex_sweep(&moving.convex, &fixed.convex, way, 20);
        if (isinf(entry))
            assert_between(least_distance(&moving, &fixed, way, 0, 20), -1e-8, INFINITY);
        else
            check_hit(&moving, &fixed, way, entry);
        hits += entry > 0 && entry <= 20;
        misses += entry > 20;
        free(moving.solid);
        free(fixed.solid);
    }
    assert_true(hits > 1000 * effort && misses > 500 * effort);
}

/* A flat box that skims the long edge of a triangle, a little more deeply with every metre. */
TEST(a_sweep_almost_along_a_long_edge_is_not_lost)
{
    draw d = {.random = {11}, .grid = true};
    const bvh_triangle triangle = {{{567, 1681.5f, 531}, {0, 0, 0}, {-770, -95.5f, -698}}};
    specimen fixed = {convex_triangle(&triangle, unscaled), .count = 3};
    for (int i = 0; i < 3; i++)
        fixed.vertices[i] = d3_of(triangle.corners[i]);
    for (uint32_t trial = 0; trial < 300 * effort; trial++) {
        rsv_hitbox box = draw_hitbox(&d, RSV_SHAPE_BOX);
        box.half.z = 0;
        specimen moving = hitbox_specimen(&box, unscaled);
        d3 way = d3_unit(d3_along(fixed.vertices[0], draw_direction(&d), 1e-2));
        moving = shifted(moving, way, -2000);
        float entry = rsv_bvh_convex_sweep(&moving.convex, &fixed.convex, way, INFINITY);
        if (isinf(entry))
            assert_between(least_distance(&moving, &fixed, way, 1900, 4000), -1e-7, INFINITY);
        else
            check_hit(&moving, &fixed, way, entry);
        free(moving.solid);
    }
}

TEST(a_shape_lying_on_a_huge_triangle_gets_its_exact_normal)
{
    const bvh_triangle floor = {{{2000, 7, 2000}, {3100, 7, 4000}, {4000, 7, 2100}}};
    const bvh_convex fixed = convex_triangle(&floor, unscaled);
    generator random = {3};
    for (uint32_t trial = 0; trial < 300; trial++) {
        d3 at = d3_of(random_point(&random, xyz(3000, 0, 2700), 300));
        d3 flat = d3_unit((d3){at.y, 0, 100});
        at.y = 7.25 + (trial % 5) * 0.125 - 0.375;
        bvh_convex moving =
            trial % 2 ? rsv_bvh_convex_capsule(at, d3_scale(flat, 0.15), 0.25)
                      : rsv_bvh_convex_box(at, (d3){0.1, 0.25, 0.3},
                                           (rsv_quat){0, (float)flat.x, 0, (float)flat.z}, 0);
        double up = at.y < 7 ? -1 : 1;
        bvh_separation found = rsv_bvh_convex_separation(&moving, &fixed);
        assert_near(found.distance, fabs(at.y - 7) - 0.25, 1e-10);
        assert_vec3_near(d3_round(found.normal),
                         xyz(0, at.y == 7 ? (float)found.normal.y : (float)up, 0), 0);

        moving.origin.y = 7.25 + 0x1p-20;
        assert_true(isinf(rsv_bvh_convex_sweep(&moving, &fixed, flat, INFINITY)));
        found = rsv_bvh_convex_impact(&moving, &fixed, d3_unit((d3){flat.x, -0x1p-22, flat.z}));
        assert_near(found.distance, 4, 1e-6);
        assert_vec3_near(d3_round(found.normal), xyz(0, 1, 0), 0);
    }
}

static void check_ray(const specimen *s, d3 origin, d3 way, double speed)
{
    specimen start = point_specimen(origin);
    bvh_contact contact = rsv_bvh_solid_ray(s->solid, origin, d3_scale(way, speed));
    if (isinf(contact.distance)) {
        assert_between(least_distance(&start, s, way, 0, 20), -1e-9, INFINITY);
        return;
    }
    /* Far out, a seam between boxes is as wide as a float's step. */
    double tolerance = 3e-6 + (s->count == 8 ? 1.2e-7 * d3_length(origin) : 0);
    double entry = (double)contact.distance * speed, exit = (double)contact.exit * speed;
    specimen in = shifted(start, way, entry), out = shifted(start, way, exit);
    assert_between(brute_distance(&in, s), entry > 0 ? -tolerance : -(double)INFINITY, tolerance);
    assert_near(brute_distance(&out, s), 0, tolerance);
    assert_between(distance_at(&out, s, way, 0.01), -tolerance, INFINITY);
    assert_int_equal(contact.primitive, 7);
    if (entry > 0) {
        assert_near(gap_along(&in, s, d3_of(contact.normal)), 0, tolerance);
        assert_between(d3_dot(d3_of(contact.normal), way), -1.000001, 1e-6);
    }
}

TEST(rays_enter_and_leave_solids_at_their_surfaces)
{
    draw d = {.random = {4}};
    for (uint32_t trial = 0; trial < 3000 * effort; trial++) {
        d.grid = trial % 2;
        d.center = trial % 3 ? zero : xyz(3000, -500, 4000);
        specimen s = draw_solid(&d, unscaled);
        d3 way = draw_direction(&d), target = d3_of(draw_point(&d, d.center, 1));
        check_ray(&s, d3_along(target, way, -1.0 * (trial % 5)), way, trial % 7 ? 0.3 : 1);

        bvh_box box = rsv_bvh_solid_bounds(s.solid);
        assert_between((double)box.upper[0] - extent(&s, (d3){1, 0, 0}), 0, 2e-3);
        assert_between(-(double)box.lower[2] - extent(&s, (d3){0, 0, -1}), 0, 2e-3);
        if (s.solid->shape != RSV_SHAPE_HULL) {
            rsv_hitbox source = rsv_bvh_solid_hitbox(s.solid);
            bvh_solid again = rsv_bvh_solid_of_hitbox(&source, 7);
            assert_memory_equal(&again, s.solid, sizeof again);
        }
        free(s.solid);
    }
}

TEST(a_small_solid_is_exact_from_far_away)
{
    for (rsv_shape shape = 0; shape < 3; shape++) {
        rsv_hitbox h = {shape,
                        .radius = 0.05f,
                        .center = {0, 0, 3000},
                        .a = {0, -1, 3000},
                        .b = {0, 1, 3000},
                        .half = {0.05f, 0.05f, 0.05f}};
        bvh_solid solid = rsv_bvh_solid_of_hitbox(&h, 0);
        bvh_contact hit = rsv_bvh_solid_ray(&solid, (d3){0.03, 0, 0}, (d3){0, 0, 1});
        bool box = shape == RSV_SHAPE_BOX;
        assert_near(hit.distance, box ? 2999.95f : 2999.96f, 0);
        assert_vec3_near(hit.normal, box ? xyz(0, 0, -1) : xyz(0.6f, 0, -0.8f), 1e-6);
        assert_true(isinf(rsv_bvh_solid_ray(&solid, (d3){0.050001, 0, 0}, (d3){0, 0, 1}).distance));
    }
}

TEST(no_ray_slips_between_solids_that_share_a_face)
{
    generator random = {5};
    for (uint32_t trial = 0; trial < 1000 * effort; trial++) {
        rsv_quat q = random_rotation(&random);
        d3 middle = d3_of(random_point(&random, zero, trial % 2 ? 3000 : 1)), half = {0.3, 1, 1};
        bvh_solid boxes[2], *hulls[2];
        rsv_vec3 corners[2][8];
        for (int side = 0; side < 2; side++) {
            d3 center = {side ? 0.3 : -0.3, 0, 0};
            rsv_hitbox box = {RSV_SHAPE_BOX, .half = d3_round(half), .rotation = q,
                              .center = d3_round(d3_along(middle, turned(q, center), 1))};
            boxes[side] = rsv_bvh_solid_of_hitbox(&box, 0);
            for (int i = 0; i < 8; i++) {
                d3 corner = d3_along(center, d3_mul(half, corner_signs(i)), 1);
                corners[side][i] = d3_round(d3_along(middle, turned(q, corner), 1));
            }
            hulls[side] = built_hull(corners[side], 8);
        }
        d3 way = turned(q, (d3){0, 1, (double)random_between(&random, -1, 1)});
        d3 origin = d3_along(middle, way, -5);
        assert_true(least(rsv_bvh_solid_ray(&boxes[0], origin, way).distance,
                          rsv_bvh_solid_ray(&boxes[1], origin, way).distance) < 5);
        assert_true(least(rsv_bvh_solid_ray(hulls[0], origin, way).distance,
                          rsv_bvh_solid_ray(hulls[1], origin, way).distance) < 5);
        if (trial % 2 == 0)
            assert_int_equal(hulls[0]->hull.plane_count, 6);
        free(hulls[0]);
        free(hulls[1]);
    }
}

/* The vertices reach as far as the points do, the planes enclose the points and add nothing to
 * them, and the vertices in reverse give the same record. */
static void check_hull(const bvh_solid *hull, const rsv_vec3 *points, uint32_t count,
                       generator *random)
{
    assert_true(rsv_bvh_solid_check(hull, rsv_bvh_hull_max_size(count)));
    bvh_convex convex = rsv_bvh_convex_solid(hull, unscaled);
    double size = d3_length(d3_sub(d3_of(hull->hull.upper), d3_of(hull->hull.lower)));
    for (int trial = 0; trial < 20; trial++) {
        d3 way = d3_unit(d3_of(random_direction(random)));
        double most = -(double)INFINITY;
        for (uint32_t i = 0; i < count; i++)
            most = fmax(most, d3_dot(d3_of(points[i]), way));
        assert_near(rsv_bvh_convex_extent(&convex, way), most, 1e-10);
        d3 inside = d3_of(points[random_below(random, count)]);
        bvh_contact contact = rsv_bvh_solid_ray(hull, inside, way);
        assert_near(contact.distance, 0, 0);
        specimen out = point_specimen(d3_along(inside, way, (double)contact.exit));
        assert_near(rsv_bvh_convex_separation(&out.convex, &convex).distance, 0, 1e-4 * size);
    }
    uint32_t vertex_count = hull->hull.vertex_count;
    rsv_vec3 *reversed = malloc(vertex_count * sizeof *reversed);
    for (uint32_t i = 0; i < vertex_count; i++)
        reversed[i] = hull_vertices(hull)[vertex_count - 1 - i];
    bvh_solid *again = built_hull(reversed, vertex_count);
    assert_int_equal(solid_size(again), solid_size(hull));
    assert_memory_equal(again, hull, solid_size(hull));
    free(again);
    free(reversed);
}

TEST(hulls_of_awkward_points_are_right_and_repeatable)
{
    draw d = {.random = {6}};
    rsv_vec3 points[120];
    for (uint32_t trial = 0; trial < 400 * effort; trial++) {
        d.grid = trial % 4 != 0;
        uint32_t count = 12 + random_below(&d.random, COUNT_OF(points) - 12);
        rsv_quat q = trial % 3 ? random_rotation(&d.random) : (rsv_quat){0, 0, 0, 1};
        d3 center = {trial % 5 ? 0 : 3000, 0, trial % 5 ? 0 : -4000};
        d3 squash = {1, trial % 7 ? 1 : 0.01, trial % 11 ? 1 : 0.02};
        for (uint32_t i = 0; i < count; i++) {
            d3 local = d3_mul(d3_of(draw_point(&d, zero, 1.2f)), squash);
            points[i] = d3_round(d3_along(center, turned(q, local), 1));
        }
        bvh_solid *hull = built_hull(points, count);
        check_hull(hull, points, count, &d.random);
        free(hull);
    }
}

TEST(a_hull_that_is_all_but_flat_ends_at_its_rim)
{
    generator random = {10};
    uint32_t built = 0;
    for (uint32_t trial = 0; trial < 400 * effort; trial++) {
        rsv_vec3 points[40];
        uint32_t count = 4 + random_below(&random, 37);
        rsv_quat q = random_rotation(&random);
        d3 squash = {1, trial % 4 ? 1 : 1e-4, 2e-7 * (1 << trial % 11)};
        for (uint32_t i = 0; i < count; i++)
            points[i] = d3_round(turned(q, d3_mul(d3_of(random_point(&random, zero, 1)), squash)));
        bvh_hull_outcome outcome;
        bvh_solid *hull = hull_of(points, count, &outcome);
        if (!hull) {
            assert_int_equal(outcome, BVH_HULL_FLAT);
            continue;
        }
        built++;
        check_hull(hull, points, count, &random);
        bvh_convex convex = rsv_bvh_convex_solid(hull, unscaled);
        for (int i = 0; i < 20; i++) {
            d3 way = turned(q, (d3){0, 0, 1}), at = d3_of(random_point(&random, zero, 1.2f));
            bvh_contact hit = rsv_bvh_solid_ray(hull, d3_along(at, way, -3), way);
            if (isinf(hit.distance))
                continue;
            specimen point = point_specimen(d3_along(at, way, (double)hit.distance - 3));
            assert_near(rsv_bvh_convex_separation(&point.convex, &convex).distance, 0, 1e-4);
        }
        free(hull);
    }
    assert_true(built > 200 * effort);
}

TEST(a_lattice_is_a_box_and_a_sphere_keeps_its_points)
{
    static rsv_vec3 points[2197];
    generator random = {7};
    for (int i = 0; i < 2197; i++) {
        int column = i % 13, row = i / 13 % 13, layer = i / 169;
        points[i] = xyz((float)column, (float)row, (float)layer);
    }
    bvh_solid *hull = built_hull(points, 2197);
    assert_int_equal(hull->hull.vertex_count, 8);
    assert_int_equal(hull->hull.plane_count, 6);
    assert_near(rsv_bvh_solid_ray(hull, (d3){-3, 12, 5}, (d3){2, 0, 0}).distance, 1.5, 0);
    free(hull);

    for (int i = 0; i < 2197; i++)
        points[i] = random_direction(&random);
    hull = built_hull(points, 2197);
    assert_between(hull->hull.vertex_count, 2190, 2197);
    check_hull(hull, points, 2197, &random);
    bvh_convex ball = rsv_bvh_convex_solid(hull, unscaled);
    bvh_convex inner = rsv_bvh_convex_capsule((d3){0.1, 0.2, 0.2}, (d3){0, 0, 0}, 0.1);
    assert_between(rsv_bvh_convex_separation(&inner, &ball).distance, -0.8, -0.79);
    free(hull);
}

TEST(points_that_make_no_hull_say_why)
{
    generator random = {8};
    rsv_vec3 points[30] = {{0, 0, 0}};
    bvh_hull_outcome outcome;
    free(hull_of(points, 3, &outcome));
    assert_int_equal(outcome, BVH_HULL_TOO_FEW_POINTS);
    free(hull_of(points, BVH_HULL_MAX_POINTS + 1, &outcome));
    assert_int_equal(outcome, BVH_HULL_TOO_MANY_POINTS);
    for (uint32_t trial = 0; trial < 300 * effort; trial++) {
        rsv_quat q = random_rotation(&random);
        d3 keep = {trial % 3 > 0, trial % 3 > 1, 0}, center = {trial % 2 * 3000, 1, 0};
        for (int i = 0; i < 30; i++) {
            d3 local = d3_mul(d3_of(random_point(&random, zero, 1)), keep);
            points[i] = d3_round(d3_along(center, turned(q, local), 1));
        }
        free(hull_of(points, 30, &outcome));
        assert_int_equal(outcome, BVH_HULL_FLAT);
    }
    points[9].y = NAN;
    free(hull_of(points, 30, &outcome));
    assert_int_equal(outcome, BVH_HULL_BAD_POINT);
}

/* Under the sanitizers, this also shows that nothing outside the record is read. */
TEST(a_damaged_record_is_refused_or_safe_to_ask)
{
    static const uint32_t damage[] = {0,          1,          3,          0x7f800000,
                                      0x7fc00000, 0xff7fffff, 0xbf800000, 0xffffffff};
    draw d = {.random = {9}};
    uint32_t refused = 0;
    for (uint32_t trial = 0; trial < 2000 * effort; trial++) {
        specimen fixed = draw_solid(&d, unscaled), moving = draw_query(&d);
        size_t size = solid_size(fixed.solid);
        assert_false(rsv_bvh_solid_check(fixed.solid, size - 1));
        bvh_solid *copy = memcpy(aligned_alloc(BVH_SOLID_ALIGNMENT, size), fixed.solid, size);
        for (int i = 0; i < 3; i++) {
            size_t word = random_below(&d.random, (uint32_t)size / 4);
            memcpy((char *)copy + 4 * word, &damage[random_below(&d.random, 8)], 4);
        }
        if (rsv_bvh_solid_check(copy, size)) {
            assert_true(solid_size(copy) <= size);
            bvh_convex shape = rsv_bvh_convex_solid(copy, xyz(1, 1, trial % 2 ? 1 : 2));
            d3 way = draw_direction(&d);
            rsv_bvh_solid_bounds(copy);
            rsv_bvh_solid_ray(copy, moving.convex.origin, way);
            rsv_bvh_convex_separation(&moving.convex, &shape);
            rsv_bvh_convex_impact(&moving.convex, &shape, way);
            assert_true(rsv_bvh_convex_sweep(&moving.convex, &shape, way, 9) >= 0);
            assert_true(rsv_bvh_convex_exit(&moving.convex, &shape, way, 1) >= 1);
        } else {
            refused++;
        }
        free(copy);
        free(fixed.solid);
        free(moving.solid);
    }
    assert_true(refused > 0);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        effort = (uint32_t)strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separations_agree_with_brute_force),
        cmocka_unit_test(sweeps_stop_at_the_first_touch_and_never_pass_through),
        cmocka_unit_test(a_sweep_almost_along_a_long_edge_is_not_lost),
        cmocka_unit_test(a_shape_lying_on_a_huge_triangle_gets_its_exact_normal),
        cmocka_unit_test(rays_enter_and_leave_solids_at_their_surfaces),
        cmocka_unit_test(a_small_solid_is_exact_from_far_away),
        cmocka_unit_test(no_ray_slips_between_solids_that_share_a_face),
        cmocka_unit_test(hulls_of_awkward_points_are_right_and_repeatable),
        cmocka_unit_test(a_hull_that_is_all_but_flat_ends_at_its_rim),
        cmocka_unit_test(a_lattice_is_a_box_and_a_sphere_keeps_its_points),
        cmocka_unit_test(points_that_make_no_hull_say_why),
        cmocka_unit_test(a_damaged_record_is_refused_or_safe_to_ask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
