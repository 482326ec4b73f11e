#include "core/shot/admit.h"

#include "core/query/locate.h"
#include "core/query/missing.h"
#include "core/query/trace.h"
#include "core/shot/spread.h"

static void end_lane(volley *v, size_t lane)
{
    v->live[lane / 8] &= (uint8_t) ~(1u << lane % 8);
    v->results[lane] = &v->unread;
}

void rsv_refuse_shot(volley *v, size_t lane, rsv_status status)
{
    *(rsv_shot_result *)v->results[lane] = (rsv_shot_result){.status = status};
    end_lane(v, lane);
}

static bool has_valid_times(const rsv_shot *shot)
{
    return ((shot->flags & RSV_SHOT_NOW) || time_is_valid(shot->view_time)) &&
           (!(shot->flags & RSV_SHOT_OWN_TIME) || time_is_valid(shot->shooter_time));
}

/* Leaves its ids aside. */
static rsv_status shot_status(const rsv_shot *shot)
{
    if (shot->flags > (RSV_SHOT_OWN_TIME | RSV_SHOT_NOW))
        return RSV_BAD_ARGUMENT;
    if (!rsv_vec3_in_range(shot->hand) || !rsv_vec3_in_range(shot->muzzle) ||
        !rsv_vec3_in_range(shot->camera) || !is_spread(shot->spread) || !has_valid_times(shot))
        return RSV_BAD_NUMBER;
    return direction_status(shot->aim);
}

void rsv_admit_numbers(volley *v, size_t lane)
{
    const rsv_status status = shot_status(v->shots[lane]);
    if (status)
        rsv_refuse_shot(v, lane, status);
}

/* Adds a body, unless the id names none, to those that the shot passes through. */
BVH_INLINE bool skip_body(volley *v, const rsv_world *world, size_t lane, rsv_body_id id)
{
    if (id_names_none(id))
        return true;
    const body_record *body = world_find(world, id);
    if (!body)
        return false;
    v->skipped[lane][v->scopes[lane].filter.skip_count] = id;
    scope_skip(&v->scopes[lane], body);
    return true;
}

/* Finds a time, after moving it up to the rules' limit if it is older. */
BVH_INLINE void rewind_within_limit(const rsv_world *world, const rsv_shot_rules *rules,
                                    rsv_time *time, rewound_time *when, rsv_shot_result *result)
{
    const double limit = (double)rules->max_rewind;
    if (rules->max_rewind < INFINITY &&
        (double)world_age_of(world, time->tick) - (double)time->fraction > limit) {
        const double ticks = ceil(limit);
        *time = (rsv_time){world->tick - (uint32_t)ticks, (float)(ticks - limit)};
        result->breaches |= RSV_BREACH_REWIND;
    }
    if (world_rewind(world, time, when))
        result->flags |= RSV_RESULT_CLAMPED;
}

/* For the few shots with a cover, a carrier or a flag. Returns whether those are valid. */
static bool admit_options(volley *v, size_t lane)
{
    const rsv_world *world = v->t->world;
    const rsv_shot *shot = v->shots[lane];
    query_scope *scope = &v->scopes[lane];
    if (shot->flags > (RSV_SHOT_OWN_TIME | RSV_SHOT_NOW) || !has_valid_times(shot) ||
        !skip_body(v, world, lane, shot->cover) || !skip_body(v, world, lane, shot->carrier))
        return false;
    if (!id_names_none(shot->carrier) && !rsv_body_id_equal(shot->carrier, shot->cover) &&
        !rsv_body_id_equal(shot->carrier, shot->shooter)) {
        scope->carrier = shot->carrier.index;
    }
    scope->own = (rewound_time){world->newest, world->newest, 0};
    if (shot->flags & RSV_SHOT_OWN_TIME) {
        rsv_time own = shot->shooter_time;
        rewind_within_limit(world, v->rules[lane], &own, &scope->own, v->results[lane]);
    }
    return true;
}

/* Riders need a carrier that was there at both times. */
static void admit_riders(tracer *t, query_scope *scope, uint32_t carrier)
{
    ride on;
    t->carried = true;
    scope->ridden = carrier;
    if (!rsv_find_ride(t->world, scope, &on))
        scope->ridden = NO_INDEX;
}

BVH_INLINE bool admit(volley *v, tracer *t, const rsv_world *world, size_t lane)
{
    const rsv_shot *shot = v->shots[lane];
    const rsv_shot_rules *rules = v->rules[lane];
    rsv_shot_result *result = v->results[lane];
    query_scope *scope = &v->scopes[lane];
    clear_bytes(result, sizeof *result);
    scope_set_filter(scope, shot->ignore_layers | rules->ignore_layers, RSV_KIND_OCCLUDER, 0,
                     v->skipped[lane]);
    if (!skip_body(v, world, lane, shot->shooter))
        return false;
    if (!(rules->switches & RSV_RULE_FRIENDLY_FIRE) && !id_names_none(shot->shooter))
        scope->filter.ignore_team = world->bodies[shot->shooter.index].team;
    rsv_time view_time = shot->view_time;
    const bool has_options =
        (int)!id_names_none(shot->cover) | !id_names_none(shot->carrier) | (shot->flags != 0);
    if (has_options ? !admit_options(v, lane) : !time_is_valid(view_time))
        return false;
    if (has_options && (shot->flags & RSV_SHOT_NOW))
        view_time = rsv_world_now(world);
    rewind_within_limit(world, rules, &view_time, &scope->when, result);
    result->time = view_time;
    scope->flags = &result->flags;
    if (has_options && !id_names_none(shot->carrier))
        admit_riders(t, scope, shot->carrier.index);
    const uint32_t entries = scope_entries(world, scope);
    const ray_view view = scope_view(scope);
    ray_set_scope(t, lane, scope, &view, entries);
    return true;
}

/* A shot's three rays have one scope. It goes `width` lanes at a time. */
BVH_INLINE void copy_scopes(const volley *v, size_t width)
{
    tracer *t = v->t;
    for (size_t from = 0, count = v->count, stride = v->stride; from < count; from += width) {
        for (size_t to = from + stride; to <= from + 2 * stride; to += stride) {
            memcpy(t->scopes + to, t->scopes + from, width * sizeof(const query_scope *));
            memcpy(t->views + to, t->views + from, width * sizeof *t->views);
            memcpy(t->rays.fraction + to, t->rays.fraction + from, width * sizeof(float));
            memcpy(t->rays.entries + to, t->rays.entries + from, width * sizeof(uint32_t));
        }
    }
}

void rsv_admit_shots(volley *v)
{
    tracer *t = v->t;
    const rsv_world *world = t->world;
    for (size_t lane = 0, count = v->count; lane < count; lane++) {
        if (v->results[lane] == &v->unread || admit(v, t, world, lane))
            continue;
        const rsv_status status = shot_status(v->shots[lane]);
        rsv_refuse_shot(v, lane, status ? status : RSV_STALE_ID);
    }
    if (v->count <= 2)
        copy_scopes(v, 1);
    else
        copy_scopes(v, 8);
}

static uint32_t breach_if_beyond(rsv_vec3 point, rsv_vec3 middle, float limit, uint32_t breach)
{
    return rsv_vec3_distance(point, middle) > limit ? breach : 0;
}

/* Flags the breaches of the rules' distances. If the way to the camera is still to be checked,
 * begins the lane's weapon ray as that, in `scope`, and returns true. */
static bool check_distances(volley *v, size_t lane, query_scope *scope)
{
    const rsv_world *world = v->t->world;
    const rsv_shot *shot = v->shots[lane];
    const rsv_shot_rules *rules = v->rules[lane];
    rsv_shot_result *result = v->results[lane];
    const rewound_time now = {world->newest, world->newest, 0};
    const rewound_time *own = shot->flags & RSV_SHOT_OWN_TIME ? &v->scopes[lane].own : &now;
    const body_state *from, *to;
    if (id_names_none(shot->shooter) ||
        !body_states_at(world, &world->bodies[shot->shooter.index], own, &from, &to)) {
        result->breaches |= RSV_BREACH_NO_SHOOTER;
        return false;
    }
    rsv_need_bones(v->t, &result->flags, own, from, to);
    rsv_vec3 middle;
    rsv_locate_middle(world, &world->bodies[shot->shooter.index], own, &middle);
    result->breaches |=
        breach_if_beyond(shot->hand, middle, rules->max_hand_distance, RSV_BREACH_HAND) |
        breach_if_beyond(shot->muzzle, middle, rules->max_muzzle_distance, RSV_BREACH_MUZZLE) |
        breach_if_beyond(shot->camera, middle, rules->max_camera_distance, RSV_BREACH_CAMERA);

    const rsv_vec3 boom = rsv_vec3_sub(shot->camera, middle);
    if (!(rules->switches & RSV_RULE_CHECK_CAMERA) || vec3_is_zero(boom))
        return false;
    *scope = v->scopes[lane];
    scope->filter.ignore_kinds |= RSV_KIND_CHARACTER;
    scope->is_selective = true;
    ray_begin(v->t, weapon_ray(v, lane), scope, middle, rsv_vec3_unit(boom), rsv_vec3_length(boom),
              0);
    return true;
}

void rsv_check_clients(volley *v, query_scope camera_scopes[QUERY_LANES])
{
    tracer *t = v->t;
    ray_wave booms = wave_below(weapon_ray(v, v->stride), false);
    for (size_t lane = 0; lane < v->count; lane++)
        if (lane_is_live(v, lane) && rules_check_body(v->rules[lane]) &&
            check_distances(v, lane, &camera_scopes[lane]))
            wave_add(&booms, weapon_ray(v, lane));
    rsv_trace(t, &booms, TRACE_ANY);
    for (size_t lane = 0; lane < v->count; lane++) {
        const size_t ray = weapon_ray(v, lane);
        const rsv_shot_rules *rules = v->rules[lane];
        rsv_shot_result *result = v->results[lane];
        if (wave_has(&booms, ray)) {
            result->breaches |= t->hits[ray].body != NO_INDEX ? RSV_BREACH_CAMERA_HIDDEN : 0;
            ray_set_scope(t, ray, t->scopes[lane], &t->views[lane], t->rays.entries[lane]);
            rays_set(t->rays.origin, ray, ((const rsv_shot *)v->shots[lane])->muzzle);
        }
        if (result->breaches && (rules->switches & RSV_RULE_VOID_BREACHES))
            end_lane(v, lane);
    }
}
