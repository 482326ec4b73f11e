/* A character's hitboxes and their poses, laid out so that a ray reads few cache lines: a crowd's
 * history is far larger than the caches, and a line from memory costs more than any test.
 *
 * A pose is kept for each hitbox, not for each bone. It starts with a sketch, every bone's position
 * in four bytes, which rules out most hitboxes. Only the others' transforms are read after that. */
#ifndef RSV_BVH_FIGURE_H
#define RSV_BVH_FIGURE_H

#include <raysalvo/world.h>

#include "bvh/tree.h"

/* How far a stored rotation's squared length may be from one. Those within it are stored as they
 * come, so that storing a stored rotation changes nothing. */
#define BVH_ROTATION_TOLERANCE 0x1p-16f

/* A hitbox in its bone's frame. A sphere is a capsule of no length. A hitbox on the root gets a
 * bone of its own at its centre, which never moves. */
typedef struct bvh_capsule {
    rsv_vec3 center;
    float radius;
    rsv_vec3 axis;
    float half_length;
} bvh_capsule;

/* Eight hitboxes. */
typedef struct bvh_hitbox_block {
    alignas(32) float bound[BVH_WIDTH]; /* of a sphere about the bone; -INFINITY if unused */
    uint32_t bone[BVH_WIDTH];
    uint32_t used_bits, box_bits;
    uint32_t moving_bits; /* on one of the caller's bones */
    bvh_capsule capsules[BVH_WIDTH];
    rsv_transform rest[BVH_WIDTH]; /* the bones until they are posed */
} bvh_hitbox_block;

/* See kernel/sketch.h. */
typedef struct bvh_sketch_scale {
    float range_squared; /* a bone further from the root is not sketched */
    float units_per_length, length_per_unit;
    float error; /* how far a sketched bone may be from the true one */
} bvh_sketch_scale;

typedef struct bvh_figure {
    uint32_t hitbox_count, block_count, bone_count;
    bvh_sketch_scale sketch;
    rsv_hitbox *hitboxes; /* as given, with the fields that their shapes do not read at zero */
    bvh_hitbox_block *blocks;
    float *rest_pose;
} bvh_figure;

/* A body at one tick. Only characters have a figure and a pose. */
typedef struct bvh_stance {
    rsv_transform root;
    uint32_t body;
    const bvh_figure *figure;
    const float *pose;
} bvh_stance;

BVH_INLINE uint32_t figure_blocks_for(uint32_t hitbox_count)
{
    return (hitbox_count + BVH_WIDTH - 1) / BVH_WIDTH;
}

/* After the sketch, a cache line holds two hitboxes that are four apart, as vectors load them:
 * their positions, and then their rotations. All sizes and offsets are in floats. */
enum { POSE_LINE = 16, POSE_ROTATION = 8 };

BVH_INLINE size_t pose_sketch_floats(uint32_t block_count)
{
    return ((size_t)block_count + 1) / 2 * POSE_LINE;
}

BVH_INLINE size_t pose_floats(uint32_t block_count)
{
    return pose_sketch_floats(block_count) + (size_t)block_count * 4 * POSE_LINE;
}

BVH_INLINE size_t pose_slot_offset(size_t slot)
{
    return slot % 4 * POSE_LINE + (slot & 4);
}

/* Where a hitbox's position is. */
BVH_INLINE size_t pose_offset(const bvh_figure *figure, size_t hitbox)
{
    return pose_sketch_floats(figure->block_count) + hitbox / BVH_WIDTH * 4 * POSE_LINE +
           pose_slot_offset(hitbox % BVH_WIDTH);
}

/* Fills in a figure from its hitboxes and their count, all but its rest pose. */
void rsv_bvh_figure_prepare(bvh_figure *figure);

/* The stored pose of a hitbox's bone, in the root's frame. */
rsv_transform rsv_bvh_figure_bone(const bvh_stance *stance, uint32_t hitbox);

/* A hitbox between two stances, in the root's frame. */
rsv_hitbox rsv_bvh_figure_hitbox(const bvh_stance *from, const bvh_stance *to, float fraction,
                                 uint32_t hitbox);

#endif
