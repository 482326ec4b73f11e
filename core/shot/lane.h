/* One shot while its wave runs. */
#ifndef RSV_SHOT_LANE_H
#define RSV_SHOT_LANE_H

#include "core/query/hit.h"
#include "core/shot/flight.h"

typedef struct shot_lane {
    flight camera, weapon;
    trace hand; /* the check for a hidden camera borrows it first */
    query_scope scope;
    rsv_body_id skip[4]; /* the shooter, its cover, its carrier and the camera's last victim */
    const rsv_shot *shot;
    const rsv_shot_rules *rules;
    rsv_shot_result *result;
    uint32_t index;                 /* in the batch */
    rsv_vec3 aim;                   /* of length one, after the spread */
    rsv_vec3 target, way_to_target; /* the way is from the muzzle, and of length one */
    float hand_reach, target_distance;
    bool hand_ran, weapon_ran;
} shot_lane;

/* Whether rules hold a shot against its shooter's body. */
BVH_INLINE bool rules_check_body(const rsv_shot_rules *rules)
{
    return (rules->switches & RSV_RULE_CHECK_CAMERA) ||
           least(least(rules->max_hand_distance, rules->max_muzzle_distance),
                 rules->max_camera_distance) < INFINITY;
}

/* Checks a shot, sets up what it sees, and starts its result, which is zero. Returns whether it is
 * valid. */
bool rsv_shot_admit(const rsv_world *world, shot_lane *lane);

/* Flags the breaches of the rules' distances. If the way to the camera is still to be checked,
 * begins the lane's hand trace as that, in `scope`, and returns true. */
bool rsv_shot_check_client(const rsv_world *world, shot_lane *lane, query_scope *scope);

/* Once the traces have run: picks the hits that stand, and writes all that the caller gets. */
void rsv_shot_report(const rsv_world *world, shot_lane *lane, hit_list hits);
void rsv_shot_report_traces(const rsv_world *world, const shot_lane *lane, rsv_shot_trace *traces);

#endif
