/* What comes before a shot's traces: whether it is valid, what it sees, and whether its client can
 * be believed. */
#ifndef RSV_SHOT_ADMIT_H
#define RSV_SHOT_ADMIT_H

#include "core/shot/volley.h"

/* Whether rules hold a shot against its shooter's body. */
BVH_INLINE bool rules_check_body(const rsv_shot_rules *rules)
{
    return (rules->switches & RSV_RULE_CHECK_CAMERA) ||
           least(least(rules->max_hand_distance, rules->max_muzzle_distance),
                 rules->max_camera_distance) < INFINITY;
}

/* Checks all of the live lanes' shots but their points, aims and spreads, sets up what they see,
 * and starts their results. */
void rsv_admit_shots(volley *v);

/* Checks the rest of a lane's shot. */
void rsv_admit_numbers(volley *v, size_t lane);

/* Makes a lane one that is not live, with a result that has only this status. */
void rsv_refuse_shot(volley *v, size_t lane, rsv_status status);

/* Flags the breaches of the rules' limits on where a shot may come from, and ends the lanes that a
 * breach makes void. It borrows the weapon rays. */
void rsv_check_clients(volley *v, query_scope camera_scopes[QUERY_LANES]);

#endif
