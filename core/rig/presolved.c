#include "core/rig/presolved.h"

#include <string.h>

/* Covers only the rounding of an aim that lies in the plane. */
static const float IN_PLANE = 1e-5f;

static presolved_row *rows_of(const rsv_rig *rig, uint32_t weapon, bool still)
{
    return rig->presolved + (size_t)weapon * PRESOLVED_ROWS_PER_WEAPON +
           (still ? SWEEP_LAST_ROW + 1 : 0);
}

static presolved_row solve_at(const rsv_rig *rig, uint32_t weapon, bool still, float place)
{
    posture_order order = {.aim = rsv_sweep_aim_at(place),
                           .raised = 1,
                           .still = still ? 1.0f : 0.0f,
                           .weapon = weapon};
    rsv_transform pose[RSV_MAX_RIG_BONES];
    presolved_row row;
    row.flags = rsv_posture_solve(rig, &order, pose, &row.arm.marks);
    row.arm.upper = pose[rig->arm.upper.bone];
    row.arm.lower = pose[rig->arm.lower.bone];
    row.arm.hand = pose[rig->hand];
    return row;
}

static void match_signs(arm_pose *arm, const arm_pose *other)
{
    arm->upper.rotation = quat_beside(arm->upper.rotation, other->upper.rotation);
    arm->lower.rotation = quat_beside(arm->lower.rotation, other->lower.rotation);
    arm->hand.rotation = quat_beside(arm->hand.rotation, other->hand.rotation);
    arm->marks.gun.rotation = quat_beside(arm->marks.gun.rotation, other->marks.gun.rotation);
}

static arm_pose lerp_rows(const presolved_row *row, float share)
{
    arm_pose arm;
    lerp_floats(&arm, &row[0].arm, &row[1].arm, sizeof arm, share);
    return arm;
}

static bool are_close(const rsv_rig *rig, rsv_transform a, rsv_transform b)
{
    rsv_quat apart = quat_sum(a.rotation, 1, quat_beside(b.rotation, a.rotation), -1);
    return rsv_vec3_distance(a.position, b.position) <= rig->tolerance &&
           rsv_quat_dot(apart, apart) <= LERP_TOLERANCE * LERP_TOLERANCE;
}

static bool lerp_holds(const rsv_rig *rig, const presolved_row *row, const presolved_row *middle)
{
    arm_pose guess = lerp_rows(row, 0.5f);
    return row[0].flags == row[1].flags && are_close(rig, guess.upper, middle->arm.upper) &&
           are_close(rig, guess.lower, middle->arm.lower) &&
           are_close(rig, guess.hand, middle->arm.hand) &&
           are_close(rig, guess.marks.gun, middle->arm.marks.gun);
}

static void bake_circle(rsv_rig *rig, uint32_t weapon, bool still)
{
    presolved_row *rows = rows_of(rig, weapon, still);
    rows[0] = solve_at(rig, weapon, still, 0);
    for (uint32_t i = 0; i < SWEEP_LAST_ROW; i++) {
        rows[i + 1] = solve_at(rig, weapon, still, (float)(i + 1));
        match_signs(&rows[i + 1].arm, &rows[i].arm);
        presolved_row middle = solve_at(rig, weapon, still, (float)i + 0.5f);
        if (!lerp_holds(rig, &rows[i], &middle))
            rows[i].flags = 0;
    }
}

void rsv_presolved_bake(rsv_rig *rig)
{
    for (uint32_t weapon = 0; weapon < rig->weapon_count; weapon++) {
        rsv_transform pose[RSV_MAX_RIG_BONES];
        rsv_posture_solve(rig, &(posture_order){.weapon = weapon}, pose,
                          &rig->weapons[weapon].lowered);
        bake_circle(rig, weapon, false);
        bake_circle(rig, weapon, true);
    }
}

uint32_t rsv_presolved_pose(const rsv_rig *rig, const posture_order *order, rsv_transform *pose,
                            landmarks *marks)
{
    if (order->raised == 0 && !order->animation) {
        memcpy(pose, rig->rest, rig->bone_count * sizeof *pose);
        *marks = rig->weapons[order->weapon].lowered;
        return 0;
    }
    bool still = order->still == 1;
    /* A still body's pose owes nothing to the animation. */
    bool settled = order->raised == 1 && (still || (order->still == 0 && !order->animation));
    sweep_place place = sweep_place_of(order->aim);
    const presolved_row *row = rows_of(rig, order->weapon, still) + place.row;
    if (!settled || fabsf(order->aim.outward) > IN_PLANE || row->flags == 0)
        return rsv_posture_solve(rig, order, pose, marks);

    rsv_sweep_lerp(still ? &rig->still : &rig->moving, place, pose);
    arm_pose arm = lerp_rows(row, place.share);
    pose[rig->arm.upper.bone] = arm.upper;
    pose[rig->arm.lower.bone] = arm.lower;
    pose[rig->hand] = arm.hand;
    *marks = arm.marks;
    return row->flags;
}
