/* A batch of shots, as waves of hand, camera and weapon traces.
 *
 * Square roots and divisions have short loops of their own, where those of several shots overlap.
 */
#include "core/base/sized.h"
#include "core/query/hit.h"
#include "core/query/scratch.h"
#include "core/shot/lane.h"
#include "core/shot/spread.h"

typedef struct shot_lanes {
    shot_lane lanes[BVH_LANES];
    query_scope camera_checks[BVH_LANES];
    /* By rank and then by lane, since most flights use only the first. */
    rsv_hit camera_surfaces[RSV_MAX_SHOT_SURFACES][BVH_LANES];
    rsv_hit weapon_surfaces[RSV_MAX_SHOT_SURFACES][BVH_LANES];
    /* For a caller whose structs are shorter than this build's. */
    rsv_shot shot_rooms[BVH_LANES];
    rsv_shot_rules rule_rooms[BVH_LANES];
    rsv_shot_result result_rooms[BVH_LANES];
} shot_lanes;

static_assert(sizeof(shot_lanes) <= SCRATCH_BATCH_BYTES, "the scratch has room for a wave");

/* The lanes whose shots are still undecided. */
typedef struct live_lanes {
    uint32_t count;
    shot_lane *lanes[BVH_LANES];
} live_lanes;

/* Points that are no further apart than this give no direction. */
#define LEAST_SPAN 0x1p-50f

/* The unit direction from one point to another, or `otherwise` if they are the same. */
BVH_INLINE rsv_vec3 way_between(rsv_vec3 from, rsv_vec3 to, rsv_vec3 otherwise, float *distance)
{
    const rsv_vec3 span = rsv_vec3_sub(to, from);
    *distance = rsv_vec3_length(span);
    return *distance > LEAST_SPAN ? rsv_vec3_scale(span, 1 / *distance) : otherwise;
}

BVH_INLINE const rsv_shot_rules *rules_at(const rsv_shot_batch *batch, uint32_t index,
                                          rsv_shot_rules *room)
{
    return SIZED_READ(rsv_shot_rules, batch->rules, batch->rules->size, index, room);
}

static void admit_shots(query_run *run, const rsv_shot_batch *batch, uint32_t first,
                        live_lanes *live)
{
    shot_lanes *all = run->scratch->batch;
    live->count = 0;
    for (uint32_t i = 0; i < wave_length(first, batch->count); i++) {
        shot_lane *lane = &all->lanes[i];
        lane->index = first + i;
        lane->shot =
            SIZED_READ(rsv_shot, batch->shots, batch->shot_size, lane->index, &all->shot_rooms[i]);
        lane->result = SIZED_STAGE(rsv_shot_result, batch->results, batch->result_size, lane->index,
                                   &all->result_rooms[i]);
        *lane->result = (rsv_shot_result){0};
        lane->rules = lane->shot->rules < batch->rule_count
                          ? rules_at(batch, lane->shot->rules, &all->rule_rooms[i])
                          : NULL;
        lane->camera.rules = lane->weapon.rules = lane->rules;
        lane->camera.surfaces = &all->camera_surfaces[0][i];
        lane->weapon.surfaces = &all->weapon_surfaces[0][i];
        lane->weapon_ran = false;
        live->lanes[live->count] = lane;
        live->count += rsv_shot_admit(run->world, lane);
        run->carried |= !id_names_none(lane->shot->carrier);
    }
}

static void aim_shots(const live_lanes *live)
{
    for (uint32_t i = 0; i < live->count; i++)
        live->lanes[i]->aim = rsv_vec3_unit(live->lanes[i]->shot->aim);
    for (uint32_t i = 0; i < live->count; i++) {
        shot_lane *lane = live->lanes[i];
        const rsv_shot *shot = lane->shot;
        if (shot->spread > 0)
            lane->aim = rsv_spread_turn(lane->aim, shot->spread, shot->seed, shot->pellet);
    }
}

static bool trusts_clients(const rsv_shot_batch *batch)
{
    for (uint32_t i = 0; i < batch->rule_count; i++) {
        rsv_shot_rules room;
        const rsv_shot_rules *rules = rules_at(batch, i, &room);
        if (rules_check_body(rules) || (rules->switches & RSV_RULE_VOID_BREACHES))
            return false;
    }
    return true;
}

static void check_clients(const query_run *run, live_lanes *live)
{
    shot_lanes *all = run->scratch->batch;
    shot_lane *checked[BVH_LANES];
    bvh_wave booms;
    booms.count = 0;
    for (uint32_t i = 0; i < live->count; i++) {
        if (rsv_shot_check_client(run->world, live->lanes[i], &all->camera_checks[i])) {
            checked[booms.count] = live->lanes[i];
            wave_add(&booms, &live->lanes[i]->hand.probe);
        }
    }
    const size_t boom_count = booms.count;
    rsv_trace(run, &booms, true);
    for (uint32_t i = 0; i < boom_count; i++)
        if (checked[i]->hand.body != NO_INDEX)
            checked[i]->result->breaches |= RSV_BREACH_CAMERA_HIDDEN;

    uint32_t kept = 0;
    for (uint32_t i = 0; i < live->count; i++) {
        shot_lane *lane = live->lanes[i];
        live->lanes[kept] = lane;
        kept += !(lane->result->breaches && (lane->rules->switches & RSV_RULE_VOID_BREACHES));
    }
    live->count = kept;
}

/* Whether two shots differ only in how their aims are spread, as the pellets of a blast do. */
BVH_INLINE bool same_blast(const rsv_shot *a, const rsv_shot *b)
{
    return a->pellet != b->pellet && memcmp(a, b, offsetof(rsv_shot, spread)) == 0;
}

/* A blast has one hand and one muzzle, so its first pellet's trace serves the others. */
static void trace_hands(const query_run *run, const live_lanes *live)
{
    bvh_wave hands;
    hands.count = 0;
    uint32_t followers[BVH_LANES], follower_count = 0;
    for (uint32_t i = 0; i < live->count; i++) {
        shot_lane *lane = live->lanes[i];
        const rsv_shot *shot = lane->shot;
        float length;
        const rsv_vec3 way = way_between(shot->hand, shot->muzzle, lane->aim, &length);
        /* It goes a hair past the muzzle, or a wall right there could slip between this trace and
         * the weapon's. */
        const float hair = lane->rules->target_tolerance / 16 + length * 0x1p-20f;
        lane->hand_reach = length > 0 ? length + hair : 0;
        lane->hand_ran = (lane->rules->switches & RSV_RULE_HAND_TRACE) != 0;
        if (i > 0 && same_blast(shot, live->lanes[i - 1]->shot) && length > LEAST_SPAN) {
            followers[follower_count++] = i;
            continue;
        }
        trace_begin(&lane->hand, &lane->scope, shot->hand, way, lane->hand_reach, 0);
        if (lane->hand_ran)
            wave_add(&hands, &lane->hand.probe);
    }
    rsv_trace(run, &hands, false);
    rsv_hit_collect(run->world, &hands);
    for (uint32_t i = 0; i < follower_count; i++)
        live->lanes[followers[i]]->hand = live->lanes[followers[i] - 1]->hand;
}

static void fly_cameras(const query_run *run, const live_lanes *live)
{
    bvh_wave cameras;
    cameras.count = 0;
    for (uint32_t i = 0; i < live->count; i++) {
        shot_lane *lane = live->lanes[i];
        flight_begin(&lane->camera, &lane->scope, lane->shot->camera, lane->aim,
                     lane->rules->range);
        lane->camera.ahead_of = &lane->shot->muzzle;
        wave_add(&cameras, &lane->camera.trace.probe);
    }
    rsv_fly(run, &cameras);
}

static void find_targets(const live_lanes *live)
{
    for (uint32_t i = 0; i < live->count; i++) {
        shot_lane *lane = live->lanes[i];
        const flight *camera = &lane->camera;
        const rsv_vec3 crosshair =
            camera->count ? flight_surface(camera, 0)->point : flight_point(camera, camera->reach);
        const rsv_hit *last = flight_last_hit(camera);
        const bool flies = (lane->rules->switches & RSV_RULE_FLY_FROM_MUZZLE) != 0;
        lane->result->crosshair = crosshair;
        lane->target = last && !flies ? last->point : crosshair;
    }
    for (uint32_t i = 0; i < live->count; i++) {
        shot_lane *lane = live->lanes[i];
        lane->way_to_target =
            way_between(lane->shot->muzzle, lane->target, lane->aim, &lane->target_distance);
    }
}

static bool is_too_steep(const shot_lane *lane, rsv_vec3 way)
{
    if (lane->rules->max_angle >= RSV_PI)
        return false;
    const float sine = rsv_vec3_length(rsv_vec3_cross(way, lane->aim));
    return rsv_atan2(sine, rsv_vec3_dot(way, lane->aim)) > lane->rules->max_angle;
}

/* The weapon trace that only checks for something between the muzzle and the camera's last hit. */
static void begin_check(shot_lane *lane, const rsv_hit *last, rsv_vec3 way)
{
    const float tolerance = target_tolerance(lane->rules, lane->target, lane->target_distance);
    const float reach = least(lane->rules->weapon_reach, lane->target_distance - tolerance);
    flight_begin(&lane->weapon, &lane->scope, lane->shot->muzzle, way, greatest(reach, 0));
    lane->weapon.checks = &lane->camera;
    /* The flight would pass a victim anyway; skipping the last saves testing it. */
    if (last) {
        lane->skip[lane->scope.filter.skip_count] = last->body;
        lane->scope.filter.skip_count += last->flags & RSV_HIT_CHARACTER;
    }
}

/* Chooses the muzzle's line from what the camera saw. Returns the verdict if nothing overrules. */
static rsv_verdict begin_weapon(shot_lane *lane)
{
    const rsv_shot_rules *rules = lane->rules;
    const flight *camera = &lane->camera;
    const rsv_vec3 muzzle = lane->shot->muzzle;
    const bool flies = (rules->switches & RSV_RULE_FLY_FROM_MUZZLE) != 0;
    if (!lies_ahead(lane->result->crosshair, muzzle, lane->aim)) {
        flight_begin(&lane->weapon, &lane->scope, muzzle, lane->aim, rules->range);
        return RSV_VERDICT_TARGET_BEHIND;
    }
    const rsv_hit *last = flight_last_hit(camera);
    rsv_vec3 way = lane->way_to_target;
    if (is_too_steep(lane, way)) {
        way = way_between(muzzle, flight_point(camera, rules->range), lane->aim,
                          &lane->target_distance);
        flight_begin(&lane->weapon, &lane->scope, muzzle, way, rules->range);
        return RSV_VERDICT_TOO_STEEP;
    }
    if (flies) {
        /* A camera ahead of the muzzle may see a target that is out of range from here. */
        float tolerance = target_tolerance(rules, lane->target, lane->target_distance);
        flight_begin(&lane->weapon, &lane->scope, muzzle, way,
                     greatest(rules->range, last ? lane->target_distance + tolerance : 0));
    } else {
        begin_check(lane, last, way);
    }
    lane->weapon.blind_from = rules->corner_from;
    lane->weapon.blind_to = lane->target_distance - rules->corner_short;
    return flies ? RSV_VERDICT_MUZZLE : RSV_VERDICT_CAMERA;
}

static void fly_weapons(const query_run *run, const live_lanes *live)
{
    bvh_wave weapons;
    weapons.count = 0;
    for (uint32_t i = 0; i < live->count; i++) {
        shot_lane *lane = live->lanes[i];
        lane->weapon_ran = lane->hand.body == NO_INDEX;
        lane->result->verdict = lane->weapon_ran ? begin_weapon(lane) : RSV_VERDICT_HAND;
        if (lane->weapon_ran)
            wave_add(&weapons, &lane->weapon.trace.probe);
    }
    rsv_fly(run, &weapons);
}

static void report_traces(const query_run *run, const rsv_shot_batch *batch, uint32_t first,
                          const live_lanes *live)
{
    const uint32_t size = batch->trace_size;
    memset(SIZED_AT(rsv_shot_trace, batch->traces, size, (size_t)first * RSV_TRACE_COUNT), 0,
           (size_t)size * RSV_TRACE_COUNT * wave_length(first, batch->count));
    for (uint32_t i = 0; i < live->count; i++) {
        const size_t start = (size_t)live->lanes[i]->index * RSV_TRACE_COUNT;
        rsv_shot_trace traces[RSV_TRACE_COUNT] = {0};
        rsv_shot_report_traces(run->world, live->lanes[i], traces);
        for (size_t k = 0; k < RSV_TRACE_COUNT; k++)
            SIZED_WRITE(rsv_shot_trace, batch->traces, size, start + k, &traces[k]);
    }
}

/* `batch` has its defaults filled in. */
static void shoot_wave(query_run *run, const rsv_shot_batch *batch, uint32_t first, bool trusted)
{
    live_lanes live;
    admit_shots(run, batch, first, &live);
    if (!trusted)
        check_clients(run, &live);
    aim_shots(&live);
    trace_hands(run, &live);
    fly_cameras(run, &live);
    find_targets(&live);
    fly_weapons(run, &live);
    const hit_list lists = {batch->hits, batch->hit_size, batch->max_hits};
    for (uint32_t i = 0; i < live.count; i++)
        rsv_shot_report(run->world, live.lanes[i], hit_list_of(lists, live.lanes[i]->index));
    if (batch->traces)
        report_traces(run, batch, first, &live);
    const shot_lanes *all = run->scratch->batch;
    for (uint32_t i = 0; i < wave_length(first, batch->count); i++)
        SIZED_FLUSH(rsv_shot_result, batch->results, batch->result_size, first + i,
                    all->lanes[i].result);
}

static rsv_status check_rules(const rsv_shot_batch *batch, rsv_error *error)
{
    if (!batch->rules && batch->rule_count > 1)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rules is NULL, but rule_count is %u",
                             batch->rule_count);
    for (uint32_t i = 0; batch->rules && (i == 0 || i < batch->rule_count); i++) {
        const rsv_shot_rules *rules = SIZED_AT(rsv_shot_rules, batch->rules, batch->rules->size, i);
        rsv_error cause;
        if (CHECK_STRIDE(batch->rules, rules, &cause) || rsv_shot_rules_check(rules, &cause))
            return rsv_error_set(error, cause.status, "rules[%u]: %s", i, cause.message);
    }
    return RSV_OK;
}

rsv_status rsv_shoot(const rsv_world *world, rsv_scratch *scratch, const rsv_shot_batch *batch,
                     rsv_error *error)
{
    rsv_shot_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_shot_batch, batch, &room, error));
    TRY(CHECK_RECORDS(rsv_shot, batch->shots, batch->shot_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_shot_result, batch->results, batch->result_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_hit, batch->hits, batch->hit_size, batch->count, error));
    TRY(CHECK_SIZE(rsv_shot_trace, batch->trace_size, error));
    TRY(check_rules(batch, error));
    query_run run = {.world = world, .scratch = scratch, .counters = batch->counters};
    TRY(rsv_batch_begin(&run, error));

    rsv_shot_batch filled = *batch;
    rsv_shot_rules preset = {RSV_SHOT_RULES_SIZES};
    if (!filled.rules) {
        rsv_shot_rules_preset(&preset, RSV_PRESET_THREE_TRACE, world->desc.units_per_metre, NULL);
        filled.rules = &preset;
    }
    filled.rule_count = filled.rule_count ? filled.rule_count : 1;
    filled.max_hits = filled.max_hits ? filled.max_hits : 1;
    const bool trusted = trusts_clients(&filled);
    for (uint32_t first = 0; first < batch->count; first += wave_length(first, batch->count))
        shoot_wave(&run, &filled, first, trusted);
    rsv_batch_end(&run);
    return RSV_OK;
}
