/* How bones hang together, and blends that keep them so.
 *
 * Rotations blend in the root's frame, not the parent's, so that a chest that aims is not swayed by
 * the hips under it. Positions then follow from the rotations. */
#ifndef RSV_RIG_SKELETON_H
#define RSV_RIG_SKELETON_H

#include "core/rig/records.h"
#include "core/rig/rotation.h"

typedef struct bone_link {
    uint32_t parent;
    rsv_vec3 socket; /* the joint, in the parent's frame */
    rsv_vec3 joint;  /* the same point, in the bone's own */
} bone_link;

bone_link rsv_skeleton_link(const rsv_rig_desc *desc, uint32_t index);

/* Whether `bone` is `ancestor` or hangs from it. `bone` may be RSV_BONE_ROOT. */
bool rsv_skeleton_descends(const rsv_rig_desc *desc, uint32_t bone, uint32_t ancestor);

/* Moves `pose` a share of the way to `other`. */
void rsv_skeleton_blend(const bone_link *links, uint32_t count, rsv_transform *pose,
                        const rsv_transform *other, float share);

/* Moves a bone, without turning it, so that its joint lies at `place`. */
static inline void bone_pin(rsv_transform *bone, const bone_link *link, rsv_vec3 place)
{
    bone->position = rsv_vec3_sub(place, rotate(bone->rotation, link->joint));
}

/* Pins a bone to its parent, if it has one. */
static inline void bone_hang(rsv_transform *pose, const bone_link *links, uint32_t bone)
{
    const bone_link *link = &links[bone];
    if (link->parent != RSV_BONE_ROOT)
        bone_pin(&pose[bone], link, point_on(&pose[link->parent], link->socket));
}

#endif
