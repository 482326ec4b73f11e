/* One hitbox at a time. Rays meet spheres and capsules eight at a time, in kernel/capsules.h. */
#ifndef RSV_BVH_SHAPE_HITBOX_H
#define RSV_BVH_SHAPE_HITBOX_H

#include <raysalvo/toolkit.h>
#include <raysalvo/world.h>

#include "bvh/shape/contact.h"

static inline rsv_vec3 hitbox_center(const rsv_hitbox *hitbox)
{
    return hitbox->shape == RSV_SHAPE_CAPSULE
               ? rsv_vec3_scale(rsv_vec3_add(hitbox->a, hitbox->b), 0.5f)
               : hitbox->center;
}

static inline rsv_hitbox hitbox_scaled(rsv_hitbox hitbox, float scale)
{
    hitbox.radius *= scale;
    hitbox.center = rsv_vec3_scale(hitbox.center, scale);
    hitbox.a = rsv_vec3_scale(hitbox.a, scale);
    hitbox.b = rsv_vec3_scale(hitbox.b, scale);
    hitbox.half = rsv_vec3_scale(hitbox.half, scale);
    return hitbox;
}

rsv_hitbox rsv_bvh_hitbox_moved(const rsv_hitbox *hitbox, rsv_transform transform);

bvh_nearest rsv_bvh_hitbox_nearest(const rsv_hitbox *hitbox, rsv_vec3 point);

/* A ray with no radius, or a swept sphere, against a box. The direction has length one. */
bvh_contact rsv_bvh_box_contact(const rsv_hitbox *box, rsv_vec3 origin, rsv_vec3 direction,
                                float radius);

#endif
