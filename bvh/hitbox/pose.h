/* A body at one tick, laid out so that a ray reads few cache lines: a crowd's history is far larger
 * than the caches, and a line from memory costs more than any test.
 *
 * One line holds the quantised centres of sixteen hitboxes, which rule most of them out. Only for
 * the others are the root and the bones read. */
#ifndef RSV_BVH_HITBOX_POSE_H
#define RSV_BVH_HITBOX_POSE_H

#include "bvh/hitbox/set.h"

/* It starts a cache line, of which the rest is its owner's. With hitboxes, their quantised bones
 * fill the lines after that. */
typedef struct bvh_pose {
    rsv_transform root;
    uint32_t body;
    const bvh_hitbox_set *set; /* NULL for a mesh, as are the bones */
    const float *bones;        /* one for each hitbox, in the root's frame */
} bvh_pose;

/* In the world's frame, a hitbox's centre is at center + step * its three bytes. */
typedef struct bvh_quantised_bones {
    alignas(64) int8_t positions[3][BVH_SIFT_WIDTH]; /* by axis */
    float center[3];
    /* Two bfloat16s: the step above the margin, which is how far a bone can be from a blend of the
     * tick before and this one, as both are quantised. */
    uint32_t step_and_margin;
} bvh_quantised_bones;

static_assert(sizeof(bvh_quantised_bones) == 64, "sixteen bones are one cache line");

BVH_INLINE bvh_quantised_bones *pose_quantised(const bvh_pose *pose)
{
    return (bvh_quantised_bones *)pose + 1;
}

/* This many steps span the longest side of a pose's box. A bone is up to half a step off on each of
 * three axes, which is the second share of that side. */
#define BVH_QUANTISED_STEPS 254.0f
#define BVH_QUANTISED_ERROR (0.9f / BVH_QUANTISED_STEPS)

/* Writes the set's rest bones, once it is prepared. */
void rsv_bvh_pose_rest_bones(const bvh_hitbox_set *set);

/* The stored bone of a hitbox, in the root's frame. */
rsv_transform rsv_bvh_pose_bone(const bvh_pose *pose, uint32_t hitbox);

/* What a hitbox's bone blends into in a later pose. If that has other hitboxes and none on this
 * bone, the bone holds still. */
rsv_transform rsv_bvh_pose_later_bone(const bvh_pose *from, const bvh_pose *to, uint32_t hitbox);

/* Fills `row` with the bones of `pose`, but for those that `other` has too, which it takes from
 * that. */
void rsv_bvh_pose_borrow_bones(const bvh_pose *pose, const bvh_pose *other, float *row);

/* A hitbox of the first of two poses, between them and in the root's frame. */
rsv_hitbox rsv_bvh_pose_hitbox(const bvh_pose *from, const bvh_pose *to, float fraction,
                               uint32_t hitbox);

#endif
