#include "core/rig/limb.h"

/* The sine of the least angle between two directions that still spans a plane worth trusting. */
static const float CLEAR_ANGLE = 0.1f;

static limb_segment measure(const rsv_rig_desc *desc, uint32_t child)
{
    uint32_t bone = bone_at(desc, child).parent;
    rsv_vec3 span = rsv_vec3_sub(rsv_skeleton_link(desc, child).socket, bone_at(desc, bone).joint);
    return (limb_segment){.bone = bone, .length = rsv_vec3_length(span), .span = span};
}

static rsv_vec3 rest_direction(const rsv_rig_desc *desc, const limb_segment *segment)
{
    return rsv_vec3_unit(
        rsv_quat_rotate(bone_at(desc, segment->bone).rest.rotation, segment->span));
}

static rsv_vec3 rest_hinge(rsv_vec3 upper, rsv_vec3 lower, rsv_vec3 rest_pole)
{
    const rsv_vec3 bends[] = {upper, rest_pole, {0, 1, 0}, {1, 0, 0}};
    rsv_vec3 hinge = {0};
    for (size_t i = 0; i < sizeof bends / sizeof *bends && rsv_vec3_length(hinge) < CLEAR_ANGLE;
         i++)
        hinge = rsv_vec3_cross(lower, bends[i]);
    return hinge;
}

static void lay_flat(limb_segment *segment, const two_bone_limb *limb, const rsv_rig_desc *desc,
                     rsv_vec3 hinge_at_rest)
{
    rsv_vec3 along = rest_direction(desc, segment);
    rsv_quat at_rest = quat_from_axes(along, rsv_vec3_unit(vec3_across(hinge_at_rest, along)));
    rsv_quat to_home =
        rsv_quat_multiply(quat_from_axes(limb->home, limb->hinge), rsv_quat_conjugate(at_rest));
    segment->flat =
        rsv_quat_multiply(to_home, quat_renormalise(bone_at(desc, segment->bone).rest.rotation));
    segment->folded = rsv_quat_multiply(quat_make(limb->hinge, 0), segment->flat);
}

two_bone_limb rsv_limb_make(const rsv_rig_desc *desc, uint32_t end, rsv_vec3 home, rsv_vec3 pole,
                            rsv_vec3 rest_pole)
{
    two_bone_limb limb = {.upper = measure(desc, bone_at(desc, end).parent),
                          .lower = measure(desc, end),
                          .home = home,
                          .hinge = rsv_vec3_cross(home, pole)};
    rsv_vec3 hinge =
        rest_hinge(rest_direction(desc, &limb.upper), rest_direction(desc, &limb.lower), rest_pole);
    lay_flat(&limb.upper, &limb, desc, hinge);
    lay_flat(&limb.lower, &limb, desc, hinge);

    /* Folded flat on itself, the limb would have no direction to its end. */
    float a = limb.upper.length, b = limb.lower.length;
    limb.shortest = fabsf(a - b) + 0.01f * least(a, b);
    limb.longest = a + b;
    return limb;
}

/* The segment runs `run` along the limb and `rise` toward the pole. (length + run, rise) points at
 * half of that angle, which is what a quaternion is made of. */
static rsv_quat bend(const limb_segment *segment, rsv_quat swing, float run, float rise)
{
    rsv_quat bent =
        quat_sum(segment->flat, 1 + run / segment->length, segment->folded, rise / segment->length);
    return quat_renormalise(rsv_quat_multiply(swing, bent));
}

bool rsv_limb_reach(const two_bone_limb *limb, const bone_link *links, rsv_vec3 start,
                    rsv_vec3 *end, rsv_transform *pose)
{
    rsv_vec3 way = rsv_vec3_sub(*end, start);
    float distance = rsv_vec3_length(way);
    way = distance > 1e-6f * limb->longest ? rsv_vec3_scale(way, 1 / distance) : limb->home;
    rsv_quat swing = quat_swing(limb->home, way, limb->hinge);

    float a = limb->upper.length, b = limb->lower.length;
    float reach = clamp(distance, limb->shortest, limb->longest);
    float run = (reach * reach + (a - b) * (a + b)) / (2 * reach);
    float rise = sqrtf(greatest((a - run) * (a + run), 0));

    rsv_transform *upper = &pose[limb->upper.bone], *lower = &pose[limb->lower.bone];
    upper->rotation = bend(&limb->upper, swing, run, rise);
    lower->rotation = bend(&limb->lower, swing, reach - run, -rise);
    bone_pin(upper, &links[limb->upper.bone], start);
    bone_pin(lower, &links[limb->lower.bone],
             rsv_vec3_add(start, rotate(upper->rotation, limb->upper.span)));
    *end = rsv_vec3_along(start, way, reach);
    return reach == distance;
}
