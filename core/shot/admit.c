/* What comes before a shot's traces: whether it is valid, what it sees, and whether its client can
 * be believed. */
#include "core/query/locate.h"
#include "core/query/meet.h"
#include "core/query/scratch.h"
#include "core/shot/lane.h"
#include "core/shot/spread.h"

/* The three points lie in a row, and the aim after them, so each can be read as a quad. */
BVH_INLINE bool points_in_range(const rsv_shot *shot)
{
    const quad limit = quad_all(RSV_MAX_COORDINATE);
    return (quad_at_most_bits(quad_abs(quad_load(&shot->hand)), limit) &
            quad_at_most_bits(quad_abs(quad_load(&shot->muzzle)), limit) &
            quad_at_most_bits(quad_abs(quad_load(&shot->camera)), limit) & 7) == 7;
}

BVH_INLINE rsv_status shot_status(const rsv_shot *shot)
{
    if (shot->flags & ~(uint32_t)(RSV_SHOT_OWN_TIME | RSV_SHOT_NOW))
        return RSV_BAD_ARGUMENT;
    if (!points_in_range(shot) || !is_spread(shot->spread) ||
        (!(shot->flags & RSV_SHOT_NOW) && !time_is_valid(shot->view_time)) ||
        ((shot->flags & RSV_SHOT_OWN_TIME) && !time_is_valid(shot->shooter_time)))
        return RSV_BAD_NUMBER;
    return direction_status(shot->aim);
}

/* Adds a body, unless the id names none, to those that the shot passes through. */
BVH_INLINE bool skip_body(const rsv_world *world, shot_lane *lane, rsv_body_id id)
{
    if (id_names_none(id))
        return true;
    lane->skip[lane->scope.filter.skip_count++] = id;
    return world_find(world, id) != NULL;
}

/* Finds a time, after moving it up to the rules' limit if it is older. */
BVH_INLINE void rewind_within_limit(const rsv_world *world, shot_lane *lane, rsv_time *time,
                                    moment *when)
{
    const double limit = (double)lane->rules->max_rewind;
    if (limit < (double)INFINITY &&
        (double)world_age_of(world, time->tick) - (double)time->fraction > limit) {
        const double ticks = ceil(limit);
        *time = (rsv_time){world->tick - (uint32_t)ticks, (float)(ticks - limit)};
        lane->result->breaches |= RSV_BREACH_REWIND;
    }
    if (world_rewind(world, time, when))
        lane->result->flags |= RSV_RESULT_CLAMPED;
}

bool rsv_shot_admit(const rsv_world *world, shot_lane *lane)
{
    const rsv_shot *shot = lane->shot;
    rsv_shot_result *result = lane->result;
    query_scope *scope = &lane->scope;
    rsv_status status = lane->rules ? shot_status(shot) : RSV_BAD_ARGUMENT;
    scope->filter = (rsv_filter){.ignore_kinds = RSV_KIND_VEIL, .skip = lane->skip};
    if (!status && !(skip_body(world, lane, shot->shooter) && skip_body(world, lane, shot->cover) &&
                     skip_body(world, lane, shot->carrier)))
        status = RSV_STALE_ID;
    result->status = status;
    if (status)
        return false;

    scope->filter.ignore_layers = shot->ignore_layers | lane->rules->ignore_layers;
    if (!(lane->rules->switches & RSV_RULE_FRIENDLY_FIRE) && !id_names_none(shot->shooter))
        scope->filter.ignore_team = world->bodies[shot->shooter.index].team;
    const bool carried = !id_names_none(shot->carrier) &&
                         !rsv_body_id_equal(shot->carrier, shot->cover) &&
                         !rsv_body_id_equal(shot->carrier, shot->shooter);
    scope->carrier = carried ? shot->carrier.index : NO_INDEX;
    scope->own = (moment){world->newest, world->newest, 0};
    if (shot->flags & RSV_SHOT_OWN_TIME) {
        rsv_time own = shot->shooter_time;
        rewind_within_limit(world, lane, &own, &scope->own);
    }
    rsv_time view = shot->flags & RSV_SHOT_NOW ? rsv_world_now(world) : shot->view_time;
    rewind_within_limit(world, lane, &view, &scope->when);
    result->time = view;
    rsv_meet_survey_ground(world, scope);
    return true;
}

static uint32_t breach_if_beyond(rsv_vec3 point, rsv_vec3 middle, float limit, uint32_t breach)
{
    return rsv_vec3_distance(point, middle) > limit ? breach : 0;
}

bool rsv_shot_check_client(const rsv_world *world, shot_lane *lane, query_scope *scope)
{
    const rsv_shot *shot = lane->shot;
    const rsv_shot_rules *rules = lane->rules;
    if (!rules_check_body(rules))
        return false;
    rsv_vec3 middle;
    if (id_names_none(shot->shooter) ||
        !rsv_locate_middle(&world->bodies[shot->shooter.index], &lane->scope.own, &middle)) {
        lane->result->breaches |= RSV_BREACH_NO_SHOOTER;
        return false;
    }
    lane->result->breaches |=
        breach_if_beyond(shot->hand, middle, rules->max_hand_distance, RSV_BREACH_HAND) |
        breach_if_beyond(shot->muzzle, middle, rules->max_muzzle_distance, RSV_BREACH_MUZZLE) |
        breach_if_beyond(shot->camera, middle, rules->max_camera_distance, RSV_BREACH_CAMERA);

    const rsv_vec3 boom = rsv_vec3_sub(shot->camera, middle);
    if (!(rules->switches & RSV_RULE_CHECK_CAMERA) || vec3_largest(boom) == 0)
        return false;
    *scope = lane->scope;
    scope->filter.ignore_kinds |= RSV_KIND_CHARACTER;
    trace_begin(&lane->hand, scope, middle, rsv_vec3_unit(boom), rsv_vec3_length(boom), 0);
    return true;
}
