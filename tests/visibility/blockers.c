/* The lines that a blocker closes, held against a test of each line and triangle in doubles. */
#include "bvh/shape/precise.h"
#include "core/visibility/polygon.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

/* How far inside a triangle a line crosses it, as the least of three barycentric weights. */
static double depth_inside(rsv_vec3 from, rsv_vec3 to, rsv_vec3 a, rsv_vec3 b, rsv_vec3 c)
{
    const d3 way = d3_sub(d3_of(to), d3_of(from)), offset = d3_sub(d3_of(from), d3_of(a));
    const d3 u = d3_sub(d3_of(b), d3_of(a)), v = d3_sub(d3_of(c), d3_of(a));
    const double volume = d3_dot(u, d3_cross(way, v));
    const double first = d3_dot(offset, d3_cross(way, v)) / volume;
    const double second = d3_dot(way, d3_cross(offset, u)) / volume;
    const double share = d3_dot(v, d3_cross(offset, u)) / volume;
    return share > 0 && share < 1 ? fmin(fmin(first, second), 1 - first - second) : -1;
}

typedef struct trial {
    rsv_vec3 corners[4]; /* going round */
    line_packet packet;
} trial;

/* The packet runs along z, and the polygon lies across it, `rough` being how far each of its
 * corners strays from a square's. Returns how many lines were struck. */
static uint32_t strike_a_packet(trial *made, generator *random, float unit, rsv_vec3 rough,
                                bool is_triangle)
{
    const float turn = random_one_in(random, 2) ? 1.0f : -1.0f;
    for (size_t i = 0; i < 4; i++) {
        const rsv_vec3 stray = random_point(random, (rsv_vec3){0, 0, 0}, 1);
        const rsv_vec3 corner = {(i % 3 ? turn : -turn) + stray.x * rough.x,
                                 (i < 2 ? -1.0f : 1.0f) + stray.y * rough.y, stray.z * rough.z};
        made->corners[i] = i == 3 && is_triangle ? made->corners[0] : rsv_vec3_scale(corner, unit);
    }
    for (size_t i = 0; i < PACKET_SIDE; i++) {
        points_set(&made->packet.cameras, i,
                   random_point(random, (rsv_vec3){0, 0, 4 * unit}, 3 * unit));
        points_set(&made->packet.ends, i,
                   random_point(random, (rsv_vec3){0, 0, -9 * unit}, 3 * unit));
    }
    packet_open_all(&made->packet);
    polygon given[8];
    blocker by[8];
    for (size_t i = 0; i < 8; i++)
        given[i] = polygon_around(made->corners, (rsv_vec3){0, 0, 1}, 7);
    rsv_packet_kernels_scalar.make_blockers(given, 1, by);
    assert_int_equal(by->body, 7);
    strike one = {&made->packet, by, 0};
    rsv_packet_kernels_scalar.strike_lines(&one, 1);
    return one.struck;
}

static bool is_closed(const trial *made, uint32_t line)
{
    return !(made->packet.open[line / PACKET_SIDE] >> line % PACKET_SIDE & 1);
}

static double depth_in_either(const trial *made, uint32_t line)
{
    const rsv_vec3 from = line_camera(&made->packet, line), to = line_end(&made->packet, line);
    const rsv_vec3 *c = made->corners;
    return fmax(depth_inside(from, to, c[0], c[1], c[2]), depth_inside(from, to, c[2], c[3], c[0]));
}

static const float UNITS[] = {1, 1e-4f, 1e5f};

TEST(however_bent_a_polygon_is_it_closes_no_line_that_misses_it)
{
    generator random = {1};
    uint32_t total = 0;
    for (uint32_t i = 0; i < 3000; i++) {
        trial made;
        const uint32_t struck =
            strike_a_packet(&made, &random, UNITS[i % 3], (rsv_vec3){2, 2, 2}, i % 7 == 0);
        uint32_t closed = 0;
        for (uint32_t line = 0; line < PACKET_LINES; line++) {
            assert_true(!is_closed(&made, line) || depth_in_either(&made, line) > -1e-3);
            closed += is_closed(&made, line);
        }
        assert_int_equal(struck, closed);
        total += closed;
    }
    assert_true(total > 3000 * 10);
}

TEST(a_convex_polygon_that_is_nearly_flat_closes_every_line_that_crosses_it)
{
    generator random = {2};
    for (uint32_t i = 0; i < 1000; i++) {
        trial made;
        strike_a_packet(&made, &random, UNITS[i % 3], (rsv_vec3){0.3f, 0.3f, 0.05f}, i % 7 == 0);
        for (uint32_t line = 0; line < PACKET_LINES; line++)
            assert_true(is_closed(&made, line) || depth_in_either(&made, line) < 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(however_bent_a_polygon_is_it_closes_no_line_that_misses_it),
        cmocka_unit_test(a_convex_polygon_that_is_nearly_flat_closes_every_line_that_crosses_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
