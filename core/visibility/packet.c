/* Compiled once for each instruction set. All of its arithmetic decides, so none of it is rough.
 *
 * Take a point's height h over a triangle's plane, and its offset u from a second plane through an
 * edge. The line from a, above, to b, below, passes inside that edge if u(a) / h(a) is at least
 * u(b) / h(b). So the arithmetic is done once for each of a packet's 32 points, and each of its 256
 * lines takes only one comparison for each edge. */
#include "core/visibility/packet.h"

#include "bvh/simd/lanes.h"

enum { EDGES = 4, HALVES = PACKET_SIDE / 8 };

/* Puts the far edge of a triangle on its own within rounding of its diagonal. */
#define STEEPEST_SLANT 0x1p20f

/* Nearer a plane than this, a ratio could overflow. */
#define LEAST_HEIGHT 0x1p-60f

/* A blocker stops only the lines that pass inside all its edges, and through both its planes. So
 * the second triangle is kept only if the two are convex, and it faces the cameras too. */
BVH_INLINE void make_eight(const polygon *polygons, blocker *made)
{
    void *eight[8];
    point_at_eight(polygons, sizeof *polygons, eight);
    const void *const *from = (const void *const *)eight;
    f8 x[4], y[4], z[4], tag;
    f8_gather(from, offsetof(polygon, corners[0]), x);
    f8_gather(from, offsetof(polygon, corners[1]), y);
    f8_gather(from, offsetof(polygon, corners[2]), z);
    const v8 back = v8_gather(from, offsetof(polygon, back), &tag);
    const m8 reversed = i8_greater(i8_all(0), f8_bits(tag));
    const v8 a = {x[0], y[0], z[0]}, origin = {x[1], y[1], z[1]}, d = {x[3], y[3], z[3]};
    const v8 side = v8_sub(v8_select(reversed, d, a), origin);
    const v8 diagonal = v8_sub((v8){x[2], y[2], z[2]}, origin);
    const v8 last = v8_sub(v8_select(reversed, a, d), origin);

    const f8 zero = f8_all(0), one = f8_all(1);
    const v8 front = v8_cross(side, diagonal);
    const f8 squared = v8_dot(front, front);
    const f8 shrink =
        f8_select(f8_less(f8_all(FLT_MIN), squared), f8_div(one, f8_sqrt(squared)), zero);
    const v8 unit = v8_scale(front, shrink), normal = v8_times_sign(unit, v8_dot(front, back));
    const v8 across = v8_scale(v8_cross(diagonal, unit), shrink);
    const v8 along = v8_scale(v8_cross(unit, side), shrink);

    const f8 last_across = v8_dot(last, across), last_along = v8_dot(last, along);
    const f8 per_step = f8_div(one, last_across), fold = f8_mul(v8_dot(last, normal), per_step);
    const m8 is_convex =
        m8_and(f8_at_most(zero, last_along), f8_at_most(f8_add(last_along, last_across), one));
    const m8 faces = f8_less(f8_mul(fold, v8_dot(back, across)), v8_dot(back, normal));
    const m8 widens = m8_and(m8_and(is_convex, faces), f8_less(last_across, f8_all(-0x1p-8f)));
    v8_scatter(&made->origin, sizeof *made, origin, f8_select(widens, fold, zero));
    v8_scatter(&made->normal, sizeof *made, normal,
               f8_select(widens, f8_mul(last_along, per_step), f8_all(-STEEPEST_SLANT)));
    v8_scatter(&made->across, sizeof *made, across,
               f8_select(widens, f8_mul(f8_sub(one, last_along), per_step), one));
    v8_scatter(&made->along, sizeof *made, along,
               f8_of_bits(i8_and(f8_bits(tag), i8_all(~POLYGON_REVERSED))));
}

static void KERNEL(make_blockers)(const polygon *polygons, size_t count, blocker *made)
{
    for (size_t first = 0; first < count; first += 8)
        make_eight(polygons + first, made + first);
}

/* Gives eight points their u / h for each edge. Returns the bits of those that lie on the wanted
 * side of both triangles. */
BVH_INLINE uint32_t project(const blocker *by, const float *eight, bool above, f8 ratios[EDGES])
{
    const f8 one = f8_all(1);
    const v8 offset = v8_sub(v8_load(eight), v8_of(by->origin));
    const f8 height = v8_dot(offset, v8_of(by->normal)), across = v8_dot(offset, v8_of(by->across));
    const f8 along = v8_dot(offset, v8_of(by->along)), left = f8_sub(one, along);
    const f8 second = f8_sub(height, f8_mul(across, f8_all(by->fold)));
    const f8 inverses[2] = {f8_div(one, height), f8_div(one, second)};
    ratios[0] = f8_mul(along, inverses[0]);
    ratios[1] = f8_mul(f8_sub(left, across), inverses[0]);
    ratios[2] = f8_mul(f8_sub(left, f8_mul(across, f8_all(by->far_slant))), inverses[1]);
    ratios[3] = f8_mul(f8_sub(along, f8_mul(across, f8_all(by->near_slant))), inverses[1]);
    return m8_bits(above ? f8_less(f8_all(LEAST_HEIGHT), f8_min(height, second))
                         : f8_less(f8_max(height, second), f8_all(-LEAST_HEIGHT)));
}

BVH_INLINE uint32_t inside_edges(const f8 cameras[EDGES], const f8 ends[EDGES])
{
    return m8_bits(
        m8_and(m8_and(f8_at_most(ends[0], cameras[0]), f8_at_most(ends[1], cameras[1])),
               m8_and(f8_at_most(ends[2], cameras[2]), f8_at_most(ends[3], cameras[3]))));
}

/* For each edge, the greatest ratio of any camera, in every lane. */
BVH_INLINE void best_ratios(f8 cameras[HALVES][EDGES], f8 best[EDGES])
{
    for (int edge = 0; edge < EDGES; edge++)
        best[edge] = f8_max(cameras[0][edge], cameras[1][edge]);
    f8_transpose(best);
    const f8 halves = f8_max(f8_max(best[0], best[1]), f8_max(best[2], best[3]));
    float four[EDGES];
    quad_store(four, quad_max(f8_low(halves), f8_high(halves)));
    for (int edge = 0; edge < EDGES; edge++)
        best[edge] = f8_all(four[edge]);
}

/* A packet's points as a blocker sees them. */
typedef struct projection {
    f8 cameras[HALVES][EDGES];
    alignas(32) float ends[EDGES][PACKET_SIDE];
    uint32_t above;  /* the cameras that face it */
    uint32_t shaded; /* the ends that some camera may see it in front of */
} projection;

BVH_INLINE void project_packet(const line_packet *packet, const blocker *by, projection *seen)
{
    f8 best[EDGES];
    seen->above = project(by, *packet->cameras.coordinates[0], true, seen->cameras[0]) |
                  project(by, *packet->cameras.coordinates[1], true, seen->cameras[1]) << 8;
    best_ratios(seen->cameras, best);
    uint32_t shaded = 0;
    for (size_t half = 0; half < HALVES; half++) {
        f8 ratios[EDGES];
        const uint32_t below = project(by, *packet->ends.coordinates[half], false, ratios);
        shaded |= (below & inside_edges(best, ratios)) << 8 * half;
        for (int edge = 0; edge < EDGES; edge++)
            f8_store(seen->ends[edge] + 8 * half, ratios[edge]);
    }
    seen->shaded = shaded;
}

BVH_INLINE uint32_t close_lines(line_packet *restrict packet, const projection *seen)
{
    size_t struck = 0;
    for (uint32_t ends = seen->shaded & packet->open_ends; ends; ends &= ends - 1) {
        const uint32_t i = bits_lowest(ends);
        const f8 end[EDGES] = {f8_all(seen->ends[0][i]), f8_all(seen->ends[1][i]),
                               f8_all(seen->ends[2][i]), f8_all(seen->ends[3][i])};
        const uint32_t inside =
            inside_edges(seen->cameras[0], end) | inside_edges(seen->cameras[1], end) << 8;
        const uint32_t lines = packet->open[i] & seen->above & inside;
        packet_close(packet, i, lines);
        struck += bits_count_64(lines);
    }
    return (uint32_t)struck;
}

/* Each is projected a turn early, so that the CPU knows in good time how many ends it shades. */
static void KERNEL(strike_lines)(strike *strikes, size_t count)
{
    projection seen[2];
    for (size_t i = 0; i <= count; i++) {
        if (i < count && !packet_is_closed(strikes[i].packet))
            project_packet(strikes[i].packet, strikes[i].by, &seen[i % 2]);
        else
            seen[i % 2].shaded = 0;
        if (i > 0)
            strikes[i - 1].struck = close_lines(strikes[i - 1].packet, &seen[(i - 1) % 2]);
    }
}

static void KERNEL(find_in_range)(const sphere_rows *spheres, size_t words, rsv_vec3 eye,
                                  float range, float padding, uint64_t *bits)
{
    const v8 from = {f8_all(eye.x), f8_all(eye.y), f8_all(eye.z)};
    for (size_t word = 0; word < words; word++) {
        uint64_t found = 0;
        for (size_t i = 64 * word; i < 64 * word + 64; i += 8) {
            const v8 way = v8_sub(
                (v8){f8_load(spheres->x + i), f8_load(spheres->y + i), f8_load(spheres->z + i)},
                from);
            const f8 reach = f8_add(f8_max(f8_load(spheres->least_range + i), f8_all(range)),
                                    f8_add(f8_load(spheres->padding + i), f8_all(padding)));
            found |= (uint64_t)m8_bits(f8_at_most(v8_dot(way, way), f8_mul(reach, reach)))
                     << i % 64;
        }
        bits[word] = found;
    }
}

const packet_kernels KERNEL(rsv_packet_kernels) = {KERNEL(make_blockers), KERNEL(strike_lines),
                                                   KERNEL(find_in_range)};
