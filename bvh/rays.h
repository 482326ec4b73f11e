/* The rays that are being traced, kept field by field: they are set up eight at a time, and a test
 * of one ray against eight things broadcasts its fields straight from these rows. */
#ifndef RSV_BVH_RAYS_H
#define RSV_BVH_RAYS_H

#include "bvh/backend.h"
#include "bvh/mesh_tree.h"

/* A row is a cache line longer than it must be, or all of a ray's fields would share a cache set.
 */
enum { BVH_RAY_SLOTS = 768, BVH_RAY_ROW = BVH_RAY_SLOTS + 16 };

/* A ray as the triangle test needs it, with the axes turned round so that the direction's longest
 * comes last. */
typedef struct bvh_sheared_ray {
    alignas(32) float origin[3];
    float along;     /* the direction on the last axis */
    float shear[2];  /* that on the first two, over `along` */
    uint8_t rows[4]; /* where each axis is in a leaf, in bytes */
    float end;
} bvh_sheared_ray;

/* A ray as the tests of bodies need it. */
typedef struct bvh_ray_line {
    alignas(32) float origin[3];
    float radius;
    float direction[3];
    float fraction;
} bvh_ray_line;

/* What tests of eight different rays gather of each. */
typedef struct bvh_ray_record {
    bvh_sheared_ray sheared;
    bvh_ray_line line; /* only in the world's frame */
} bvh_ray_record;

/* Bits of a ray's entries. The rest links to the root of a tree of bodies, or is zero. */
enum { BVH_ENTERS_MESH = 1, BVH_ENTERS_SHARED_TREE = 2, BVH_ENTRY_BITS = 3 };

typedef struct bvh_rays {
    /* Set by the caller. A ray covers origin + t * direction for t from start to end, both
     * included; with a radius, which is in world units, it is a swept sphere. */
    alignas(64) float origin[3][BVH_RAY_ROW];
    float direction[3][BVH_RAY_ROW];
    float start[BVH_RAY_ROW], end[BVH_RAY_ROW], radius[BVH_RAY_ROW];
    float fraction[BVH_RAY_ROW]; /* of its time, between two poses of a body */
    /* Only in a wave of shapes, where it takes the radius's place for boxes: half the size of the
     * shape's box, in the ray's own frame. */
    float swell[3][BVH_RAY_ROW];
    uint32_t entries[BVH_RAY_ROW]; /* the trees that it starts in */

    /* For boxes. A plane at coordinate c is met at c * inverse + offset, give or take the padding.
     * That is measured from the start, as is the limit, beyond which nothing matters any more. */
    float inverse[3][BVH_RAY_ROW], offset[3][BVH_RAY_ROW], padding[3][BVH_RAY_ROW];
    float limit[BVH_RAY_ROW];
    float escort_limit[BVH_RAY_ROW]; /* up to which its leaves are another ray's too; or -1 */

    bvh_ray_record records[BVH_RAY_SLOTS];

    /* Only for a ray in an instance's frame. */
    const void *tree[BVH_RAY_ROW];
    const struct bvh_geometry *geometry[BVH_RAY_ROW];
    const struct bvh_rough_shape *shape[BVH_RAY_ROW]; /* in a wave of shapes */
    float scale[3][BVH_RAY_ROW];
    float fine[3][BVH_RAY_ROW]; /* half the size of a box that is far smaller than its shape */
} bvh_rays;

/* A bit for each of some slots. */
typedef struct bvh_ray_set {
    uint8_t groups[BVH_RAY_SLOTS / 8];
    uint32_t group_count; /* those from here on are zero */
} bvh_ray_set;

BVH_INLINE size_t ray_set_count(const bvh_ray_set *set)
{
    size_t count = 0;
    for (size_t first = 0; first < set->group_count; first += 8)
        count += bits_count_64(bits_from(set->groups, first, set->group_count));
    return count;
}

BVH_INLINE rsv_vec3 rays_get(const float field[3][BVH_RAY_ROW], size_t ray)
{
    return (rsv_vec3){field[0][ray], field[1][ray], field[2][ray]};
}

BVH_INLINE void rays_set(float field[3][BVH_RAY_ROW], size_t ray, rsv_vec3 v)
{
    field[0][ray] = v.x;
    field[1][ray] = v.y;
    field[2][ray] = v.z;
}

BVH_INLINE bvh_ray rays_one(const bvh_rays *rays, size_t ray)
{
    return (bvh_ray){rays_get(rays->origin, ray), rays->start[ray], rays_get(rays->direction, ray),
                     rays->end[ray]};
}

/* After a hit. An end before the start drops all of the ray's pairs. */
BVH_INLINE void rays_shorten(bvh_rays *rays, size_t ray, float end)
{
    rays->end[ray] = rays->records[ray].sheared.end = end;
    rays->limit[ray] = end - rays->start[ray];
}

#endif
