/* A character's hitboxes and their poses, laid out to be tested eight at a time.
 *
 * A pose is kept for each hitbox and not for each bone, so that a test gathers nothing: first all
 * blocks' positions, which are enough to rule out most rays, and then all blocks' rotations. */
#ifndef RSV_BVH_FIGURE_H
#define RSV_BVH_FIGURE_H

#include <raysalvo/world.h>

#include "bvh/tree.h"

enum { BLOCK_POSITION_FLOATS = 3 * BVH_WIDTH, BLOCK_ROTATION_FLOATS = 4 * BVH_WIDTH };

/* How far a stored rotation's squared length may be from one. Those within it are stored as they
 * come, so that storing a stored rotation changes nothing. */
#define BVH_ROTATION_TOLERANCE 0x1p-16f

/* Eight hitboxes in their bones' frames. A sphere is a capsule of no length. A hitbox on the root
 * gets a bone of its own at its centre, which never moves. */
typedef struct bvh_hitbox_block {
    alignas(32) float center[3][BVH_WIDTH];
    float axis[3][BVH_WIDTH];
    float half_length[BVH_WIDTH];
    float radius[BVH_WIDTH];
    float bound[BVH_WIDTH];   /* of a sphere about the bone that holds it; -INFINITY if unused */
    float moving[BVH_WIDTH];  /* 1 if it is on one of the caller's bones */
    uint32_t bone[BVH_WIDTH]; /* which; otherwise any bone that is in use */
    uint32_t used_bits, box_bits, moving_bits;
    uint32_t centered; /* every centre is its bone's origin, and need not be rotated */
    uint32_t unused[4];
} bvh_hitbox_block;

typedef struct bvh_figure {
    uint32_t hitbox_count, block_count, bone_count;
    rsv_hitbox *hitboxes; /* as given, with the fields that their shapes do not read at zero */
    bvh_hitbox_block *blocks;
    float *rest_pose; /* every bone at the root */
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

BVH_INLINE size_t pose_floats(uint32_t block_count)
{
    return (size_t)block_count * (BLOCK_POSITION_FLOATS + BLOCK_ROTATION_FLOATS);
}

BVH_INLINE size_t pose_positions(uint32_t block)
{
    return (size_t)block * BLOCK_POSITION_FLOATS;
}

BVH_INLINE size_t pose_rotations(const bvh_figure *figure, uint32_t block)
{
    return pose_positions(figure->block_count) + (size_t)block * BLOCK_ROTATION_FLOATS;
}

/* Fills in the rest of a figure from its hitboxes and their count. */
void rsv_bvh_figure_prepare(bvh_figure *figure);

/* The stored pose of a hitbox's bone, in the root's frame. */
rsv_transform rsv_bvh_figure_bone(const bvh_stance *stance, uint32_t hitbox);

/* A hitbox between two stances, in the root's frame. */
rsv_hitbox rsv_bvh_figure_hitbox(const bvh_stance *from, const bvh_stance *to, float fraction,
                                 uint32_t hitbox);

#endif
