#include "bench/race/baseline_shots.h"

#include "bench/race/baseline_crowd.h"

/* The three-trace preset's, in metres. */
static const float range = 500.0f;
static const float weapon_reach = 7.0f;
static const float target_tolerance = 0.001f;

typedef struct shot_scenes {
    RTCScene level, crowd;
    baseline_query query;
} shot_scenes;

#if RAYSALVO_EMBREE_MAJOR >= 4
#define init_context rtcInitRayQueryContext

static void intersect(RTCScene scene, baseline_context *context, struct RTCRayHit *cast)
{
    struct RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.context = context;
    rtcIntersect1(scene, cast, &arguments);
}
#else
#define init_context rtcInitIntersectContext
#define intersect    rtcIntersect1
#endif

/* The level goes first, which leaves a shorter ray for the crowd. */
static baseline_result trace(shot_scenes *scenes, rsv_vec3 origin, rsv_vec3 direction, float reach)
{
    struct RTCRayHit cast;
    cast.ray = (struct RTCRay){.org_x = origin.x,
                               .org_y = origin.y,
                               .org_z = origin.z,
                               .dir_x = direction.x,
                               .dir_y = direction.y,
                               .dir_z = direction.z,
                               .tfar = reach,
                               .mask = UINT32_MAX};
    cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    intersect(scenes->level, &scenes->query.context, &cast);
    sim_ending ending =
        cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? SIM_ENDED_NOTHING : SIM_ENDED_SCENERY;

    if (scenes->crowd) {
        cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        intersect(scenes->crowd, &scenes->query.context, &cast);
        if (cast.hit.geomID != RTC_INVALID_GEOMETRY_ID)
            ending = SIM_ENDED_CHARACTER;
    }
    return (baseline_result){ending, rsv_vec3_along(origin, direction, cast.ray.tfar)};
}

/* Stops `short_by` before `to`, and after `longest` at most. */
static baseline_result trace_toward(shot_scenes *scenes, rsv_vec3 from, rsv_vec3 to, float short_by,
                                    float longest)
{
    const rsv_vec3 way = rsv_vec3_sub(to, from);
    const float length = rsv_vec3_length(way);
    const float reach = length - short_by;
    if (reach <= 0)
        return (baseline_result){SIM_ENDED_NOTHING, from};
    return trace(scenes, from, rsv_vec3_scale(way, 1.0f / length),
                 reach < longest ? reach : longest);
}

static baseline_result resolve(shot_scenes *scenes, const rsv_shot *shot)
{
    const baseline_result barrel = trace_toward(scenes, shot->hand, shot->muzzle, 0, range);
    if (barrel.ending != SIM_ENDED_NOTHING)
        return barrel;

    const baseline_result target = trace(scenes, shot->camera, shot->aim, range);
    if (rsv_vec3_dot(rsv_vec3_sub(target.point, shot->muzzle), shot->aim) <= 0)
        return trace(scenes, shot->muzzle, shot->aim, range);

    const baseline_result obstacle =
        trace_toward(scenes, shot->muzzle, target.point, target_tolerance, weapon_reach);
    return obstacle.ending == SIM_ENDED_NOTHING ? target : obstacle;
}

void baseline_shoot(RTCScene level, RTCScene crowd, const sim_crowd *players,
                    baseline_result *results)
{
    shot_scenes scenes = {.level = level, .crowd = crowd};
    init_context(&scenes.query.context);
    for (uint32_t i = 0; i < players->desc.shots_per_tick; i++) {
        scenes.query.time = players->shots[i].view_time;
        scenes.query.shooter = players->shooters[i];
        results[i] = resolve(&scenes, &players->shots[i]);
    }
}
