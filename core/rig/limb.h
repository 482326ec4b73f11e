/* Two-bone inverse kinematics, in closed form.
 *
 * The limb is bent in one home plane, then swung to its target by the shortest turn, as an eye or a
 * shoulder does (Listing's law). A pole that stood still would spin the elbow whenever the limb
 * pointed along it; one that swings with the limb does so only opposite its home. */
#ifndef RSV_RIG_LIMB_H
#define RSV_RIG_LIMB_H

#include "core/rig/skeleton.h"

typedef struct limb_segment {
    uint32_t bone;
    float length;
    rsv_vec3 span;   /* from its joint to the next, in its own frame */
    rsv_quat flat;   /* lays it along `home`, hinged on `hinge` */
    rsv_quat folded; /* that, and a half turn about the hinge: any bend is a sum of the two */
} limb_segment;

typedef struct two_bone_limb {
    limb_segment upper, lower;
    rsv_vec3 home, hinge;
    float shortest, longest; /* its reach */
} two_bone_limb;

/* The limb that ends at the joint of `end`. Reaching along `home`, its elbow points along `pole`;
 * both have length one and are at right angles. If it is straight at rest, its elbow is taken to
 * point toward `rest_pole` there. */
two_bone_limb rsv_limb_make(const rsv_rig_desc *desc, uint32_t end, rsv_vec3 home, rsv_vec3 pole,
                            rsv_vec3 rest_pole);

/* Poses the two bones from `start` toward `*end`, and returns whether they reach it. `*end`
 * receives where they do end. */
bool rsv_limb_reach(const two_bone_limb *limb, const bone_link *links, rsv_vec3 start,
                    rsv_vec3 *end, rsv_transform *pose);

#endif
