/* Compiled once for each instruction set. All of its arithmetic decides, so none of it is rough.
 *
 * Take a point's height h over a triangle's plane, and its offset u from a second plane through an
 * edge. The line from a, above, to b, below, passes inside that edge if u(a) / h(a) is at least
 * u(b) / h(b). So the arithmetic is done once for each of a packet's 32 points, and each of its 256
 * lines takes only one comparison for each edge. */
#include "core/visibility/packet.h"

#include "bvh/simd/lanes.h"

enum { EDGES = 4, HALVES = PACKET_SIDE / 8 };

/* Each plane passes through the blocker's first corner or its third. */
typedef struct blocker_planes {
    float normals[2][4];
    float inward[EDGES][4];
} blocker_planes;

BVH_INLINE quad cross_of(quad a, quad b)
{
    return quad_turn(quad_sub(quad_mul(a, quad_turn(b)), quad_mul(quad_turn(a), b)));
}

BVH_INLINE void find_planes(const blocker *by, blocker_planes *planes)
{
    quad corners[EDGES], edges[EDGES];
    for (int i = 0; i < EDGES; i++)
        corners[i] = quad_with_last(quad_load(&by->corners[i]), quad_all(0));
    for (int i = 0; i < EDGES; i++)
        edges[i] = quad_sub(corners[(i + 1) % EDGES], corners[i]);
    const bool is_triangle = quad_at_most_bits(quad_abs(edges[3]), quad_all(0)) == 15;
    const quad first = cross_of(edges[0], edges[1]);
    const quad normals[2] = {first, is_triangle ? first : cross_of(edges[2], edges[3])};
    for (int i = 0; i < 2; i++)
        quad_store(planes->normals[i], normals[i]);
    for (int i = 0; i < EDGES; i++)
        quad_store(planes->inward[i], cross_of(normals[i / 2], edges[i]));
}

BVH_INLINE v8 everywhere(const float *v)
{
    return (v8){f8_all(v[0]), f8_all(v[1]), f8_all(v[2])};
}

/* Gives eight points their u / h for each edge. Returns the bits of those that lie on the wanted
 * side of both triangles. */
BVH_INLINE uint32_t project(const blocker *by, const blocker_planes *planes, const float *eight,
                            bool above, f8 ratios[EDGES])
{
    const v8 points = v8_load(eight);
    const v8 offsets[2] = {v8_sub(points, everywhere(&by->corners[0].x)),
                           v8_sub(points, everywhere(&by->corners[2].x))};
    const f8 heights[2] = {v8_dot(offsets[0], everywhere(planes->normals[0])),
                           v8_dot(offsets[0], everywhere(planes->normals[1]))};
    const f8 inverses[2] = {f8_div(f8_all(1), heights[0]), f8_div(f8_all(1), heights[1])};
    ratios[0] = f8_mul(v8_dot(offsets[0], everywhere(planes->inward[0])), inverses[0]);
    ratios[1] = f8_mul(v8_dot(offsets[1], everywhere(planes->inward[1])), inverses[0]);
    ratios[2] = f8_mul(v8_dot(offsets[1], everywhere(planes->inward[2])), inverses[1]);
    ratios[3] = f8_mul(v8_dot(offsets[0], everywhere(planes->inward[3])), inverses[1]);
    /* Nearer the plane than this, an inverse could overflow. */
    const f8 least = f8_all(above ? FLT_MIN : -FLT_MIN);
    return m8_bits(above ? m8_and(f8_less(least, heights[0]), f8_less(least, heights[1]))
                         : m8_and(f8_less(heights[0], least), f8_less(heights[1], least)));
}

BVH_INLINE uint64_t inside_edges(const f8 cameras[EDGES], const f8 end[EDGES])
{
    return m8_bits(m8_and(m8_and(f8_at_most(end[0], cameras[0]), f8_at_most(end[1], cameras[1])),
                          m8_and(f8_at_most(end[2], cameras[2]), f8_at_most(end[3], cameras[3]))));
}

/* Four bits, each spread over sixteen. */
BVH_INLINE uint64_t rows_of(uint32_t bits)
{
    return ((bits & 15) * 0x0000200040008001u & 0x0001000100010001u) * 0xffff;
}

/* The lines to the four ends from `first` on that pass inside every edge. */
BVH_INLINE uint64_t cross_rows(f8 cameras[HALVES][EDGES], float ends[EDGES][PACKET_SIDE],
                               size_t first)
{
    uint64_t crossing = 0;
    for (size_t row = 0; row < 4; row++) {
        const f8 end[EDGES] = {f8_all(ends[0][first + row]), f8_all(ends[1][first + row]),
                               f8_all(ends[2][first + row]), f8_all(ends[3][first + row])};
        crossing |= (inside_edges(cameras[0], end) | inside_edges(cameras[1], end) << 8)
                    << PACKET_SIDE * row;
    }
    return crossing;
}

static uint32_t KERNEL(strike_lines)(line_packet *packet, const blocker *by)
{
    blocker_planes planes;
    find_planes(by, &planes);
    f8 cameras[HALVES][EDGES];
    alignas(32) float ends[EDGES][PACKET_SIDE];
    uint32_t above = 0, below = 0;
    for (size_t half = 0; half < HALVES; half++) {
        f8 ratios[EDGES];
        below |= project(by, &planes, *packet->ends.coordinates[half], false, ratios) << 8 * half;
        for (int edge = 0; edge < EDGES; edge++)
            f8_store(ends[edge] + 8 * half, ratios[edge]);
        above |= project(by, &planes, *packet->cameras.coordinates[half], true, cameras[half])
                 << 8 * half;
    }
    size_t struck = 0;
    for (size_t word = 0; word < PACKET_LINES / 64; word++) {
        uint64_t lines =
            packet->open[word] & above * 0x0001000100010001u & rows_of(below >> 4 * word);
        if (!lines)
            continue;
        lines &= cross_rows(cameras, ends, 4 * word);
        packet->open[word] ^= lines;
        struck += bits_count_64(lines);
    }
    return (uint32_t)struck;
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

const packet_kernels KERNEL(rsv_packet_kernels) = {KERNEL(strike_lines), KERNEL(find_in_range)};
