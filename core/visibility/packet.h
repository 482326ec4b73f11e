/* A packet: every line from one of 16 cameras to one of 16 points about a target. */
#ifndef RSV_VISIBILITY_PACKET_H
#define RSV_VISIBILITY_PACKET_H

#include "bvh/link.h"
#include "bvh/simd/isa.h"

enum { PACKET_SIDE = 16, PACKET_LINES = PACKET_SIDE * PACKET_SIDE };

typedef struct point_set {
    alignas(32) float coordinates[PACKET_SIDE / 8][3][8];
} point_set;

BVH_INLINE rsv_vec3 points_get(const point_set *points, size_t i)
{
    const float(*eight)[8] = points->coordinates[i / 8];
    return (rsv_vec3){eight[0][i % 8], eight[1][i % 8], eight[2][i % 8]};
}

BVH_INLINE void points_set(point_set *points, size_t i, rsv_vec3 point)
{
    float(*eight)[8] = points->coordinates[i / 8];
    eight[0][i % 8] = point.x;
    eight[1][i % 8] = point.y;
    eight[2][i % 8] = point.z;
}

typedef struct line_packet {
    point_set cameras, ends;
    /* For each end, a bit for each camera whose line to it nothing has stopped yet; and a bit for
     * each end that has any. Line n goes to end n / 16 from camera n % 16. */
    uint16_t open[PACKET_SIDE];
    uint32_t open_ends;
} line_packet;

BVH_INLINE rsv_vec3 line_camera(const line_packet *packet, uint32_t line)
{
    return points_get(&packet->cameras, line % PACKET_SIDE);
}

BVH_INLINE rsv_vec3 line_end(const line_packet *packet, uint32_t line)
{
    return points_get(&packet->ends, line / PACKET_SIDE);
}

BVH_INLINE bool packet_is_closed(const line_packet *packet)
{
    return packet->open_ends == 0;
}

BVH_INLINE void packet_open_all(line_packet *packet)
{
    memset(packet->open, 0xff, sizeof packet->open);
    packet->open_ends = (1u << PACKET_SIDE) - 1;
}

/* Closes the lines to an end from these cameras. */
BVH_INLINE void packet_close(line_packet *packet, uint32_t end, uint32_t cameras)
{
    packet->open[end] &= (uint16_t)~cameras;
    packet->open_ends &= ~((uint32_t)(packet->open[end] == 0) << end);
}

/* Corners a, b, c and d, which make the triangles a, b, c and b, c, d as a leaf's quad does. They
 * need not lie in one plane. A triangle on its own has NaN for d. */
typedef struct polygon {
    alignas(16) float corners[3][4]; /* by axis */
    rsv_vec3 back;                   /* toward the cameras */
    uint32_t body;                   /* with POLYGON_REVERSED if d, c, b is the triangle to keep */
} polygon;

#define POLYGON_REVERSED 0x80000000u

/* A polygon as it stops lines. From `origin`, at b, a point's dot products with three vectors are
 * its height over the first triangle, and its coordinates across the diagonal, which is one at a,
 * and along it, which is one at c. */
typedef struct blocker {
    alignas(16) rsv_vec3 origin;
    float fold;       /* for each step across: how far the second triangle's plane rises */
    rsv_vec3 normal;  /* of length one, and toward the cameras */
    float near_slant; /* and how far its edge through b goes along */
    rsv_vec3 across;
    float far_slant; /* and how far back its edge through c goes */
    rsv_vec3 along;
    uint32_t body;
} blocker;

typedef struct strike {
    line_packet *packet;
    const blocker *by;
    uint32_t struck; /* gets how many lines that closes */
} strike;

/* Spheres, as rows that are aligned to 32 and reach up to a multiple of 64. */
typedef struct sphere_rows {
    float *x, *y, *z;
    float *padding, *least_range;
} sphere_rows;

typedef struct packet_kernels {
    /* Both arrays have room up to a multiple of eight, and those polygons are set too. */
    void (*make_blockers)(const polygon *polygons, size_t count, blocker *made);

    /* Closes the open lines that cross each blocker in turn. */
    void (*strike_lines)(strike *strikes, size_t count);

    /* Sets a bit for each sphere whose centre is no further from `eye` than its padding, `padding`
     * and the greater of its least range and `range`. */
    void (*find_in_range)(const sphere_rows *spheres, size_t words, rsv_vec3 eye, float range,
                          float padding, uint64_t *bits);
} packet_kernels;

ISA_DECLARE(packet_kernels, rsv_packet_kernels);

#endif
