#include "core/rig/skeleton.h"

#include <string.h>

bone_link rsv_skeleton_link(const rsv_rig_desc *desc, uint32_t index)
{
    const rsv_rig_bone bone = bone_at(desc, index);
    rsv_transform rest = transform_renormalise(bone.rest);
    bone_link link = {bone.parent, point_on(&rest, bone.joint), bone.joint};
    if (link.parent != RSV_BONE_ROOT) {
        rsv_transform parent = transform_renormalise(bone_at(desc, link.parent).rest);
        link.socket =
            rotate(rsv_quat_conjugate(parent.rotation), rsv_vec3_sub(link.socket, parent.position));
    }
    return link;
}

bool rsv_skeleton_descends(const rsv_rig_desc *desc, uint32_t bone, uint32_t ancestor)
{
    while (bone != RSV_BONE_ROOT && bone != ancestor)
        bone = bone_at(desc, bone).parent;
    return bone == ancestor;
}

/* Two poses often share their legs, which then cost nothing. */
void rsv_skeleton_blend(const bone_link *links, uint32_t count, rsv_transform *pose,
                        const rsv_transform *other, float share)
{
    bool moves[RSV_MAX_RIG_BONES];
    for (uint32_t i = 0; i < count; i++) {
        moves[i] = memcmp(&pose[i], &other[i], sizeof *pose) != 0 ||
                   (links[i].parent != RSV_BONE_ROOT && moves[links[i].parent]);
        if (moves[i])
            pose[i].rotation = quat_nlerp(pose[i].rotation, other[i].rotation, share);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (links[i].parent == RSV_BONE_ROOT)
            pose[i].position = vec3_lerp(pose[i].position, other[i].position, share);
        else if (moves[i])
            bone_hang(pose, links, i);
    }
}
