#include "bvh/hitbox/pose.h"

#include "bvh/shape/hitbox.h"

void rsv_bvh_pose_rest_bones(const bvh_hitbox_set *set)
{
    for (size_t i = 0; i < (size_t)set->block_count * BVH_WIDTH; i++) {
        const rsv_transform *rest = &set->blocks[i / BVH_WIDTH].rest[i % BVH_WIDTH];
        float *stored = set->rest_bones + bone_offset(i);
        quad_store(stored, quad_load(&rest->position));
        quad_store(stored + BONE_ROTATION, quad_load(&rest->rotation));
    }
}

rsv_transform rsv_bvh_pose_bone(const bvh_pose *pose, uint32_t hitbox)
{
    rsv_transform bone = rsv_transform_at(0, 0, 0);
    if (pose->set->hitboxes[hitbox].bone != RSV_BONE_ROOT) {
        const float *stored = pose->bones + bone_offset(hitbox);
        memcpy(&bone.position, stored, sizeof bone.position);
        memcpy(&bone.rotation, stored + BONE_ROTATION, sizeof bone.rotation);
    }
    return bone;
}

rsv_hitbox rsv_bvh_pose_hitbox(const bvh_pose *from, const bvh_pose *to, float fraction,
                               uint32_t hitbox)
{
    return rsv_bvh_hitbox_moved(&from->set->hitboxes[hitbox],
                                rsv_transform_blend(rsv_bvh_pose_bone(from, hitbox),
                                                    rsv_bvh_pose_bone(to, hitbox), fraction));
}
