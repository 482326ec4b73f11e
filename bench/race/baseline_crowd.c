#include "bench/race/baseline_crowd.h"

#include <stdlib.h>
#include <string.h>

#include "core/sim/common/array.h"

/* The fourth lanes let the compiler merge boxes as vectors. */
typedef struct player_box {
    float lower[4], upper[4];
} player_box;

typedef struct player_pose {
    rsv_transform root;
    rsv_transform bones[SIM_BONES];
} player_pose;

/* Both rings are tick by tick. The boxes are apart, because a commit reads nothing else. */
struct baseline_crowd {
    uint32_t players, window, ring_mask, tick;
    player_box *boxes;
    player_pose *poses;
    RTCScene scene;
    RTCGeometry geometry;
};

/* Unlike fminf and fmaxf, these are one instruction. */
static float lesser(float a, float b)
{
    return a < b ? a : b;
}

static float greater(float a, float b)
{
    return a > b ? a : b;
}

static size_t ring_slot(const baseline_crowd *crowd, uint32_t tick, uint32_t player)
{
    return (size_t)(tick & crowd->ring_mask) * crowd->players + player;
}

static void grow(player_box *box, const float lower[4], const float upper[4])
{
    /* gcc makes vectors of this loop only if it has not unrolled it first. */
#pragma GCC unroll 1
    for (int lane = 0; lane < 4; lane++) {
        box->lower[lane] = lesser(box->lower[lane], lower[lane]);
        box->upper[lane] = greater(box->upper[lane], upper[lane]);
    }
}

static void bound_window(const struct RTCBoundsFunctionArguments *arguments)
{
    const baseline_crowd *crowd = arguments->geometryUserPtr;
    player_box box = crowd->boxes[ring_slot(crowd, crowd->tick, arguments->primID)];
    for (uint32_t age = 1; age <= crowd->window; age++) {
        const player_box *then =
            &crowd->boxes[ring_slot(crowd, crowd->tick - age, arguments->primID)];
        grow(&box, then->lower, then->upper);
    }
    memcpy(arguments->bounds_o, &box, sizeof box);
}

static bool meets_either_box(const struct RTCRay *ray, player_box box, const player_box *other)
{
    grow(&box, other->lower, other->upper);
    const float origin[3] = {ray->org_x, ray->org_y, ray->org_z};
    const float direction[3] = {ray->dir_x, ray->dir_y, ray->dir_z};
    float entry = 0;
    float exit = ray->tfar;
    for (int axis = 0; axis < 3; axis++) {
        const float inverse = 1.0f / direction[axis];
        const float to_lower = (box.lower[axis] - origin[axis]) * inverse;
        const float to_upper = (box.upper[axis] - origin[axis]) * inverse;
        entry = greater(lesser(to_lower, to_upper), entry);
        exit = lesser(greater(to_lower, to_upper), exit);
    }
    return entry <= exit;
}

/* The rotation is left unnormalised: its users divide by its square length, and save a root. */
static inline rsv_transform blend(const rsv_transform *from, const rsv_transform *to,
                                  float fraction)
{
    const rsv_quat a = from->rotation;
    const rsv_quat b = to->rotation;
    const float keep = 1.0f - fraction;
    const float take = copysignf(fraction, a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    return (rsv_transform){
        rsv_vec3_along(rsv_vec3_scale(from->position, keep), to->position, fraction),
        {keep * a.x + take * b.x, keep * a.y + take * b.y, keep * a.z + take * b.z,
         keep * a.w + take * b.w}};
}

/* How far along the ray it passes nearest the capsule's axis, if it is then inside. That is up to a
 * radius beyond the true entry, and much cheaper. */
static inline float pass_capsule(rsv_vec3 origin, rsv_vec3 direction, rsv_transform bone)
{
    const rsv_quat q = bone.rotation;
    const float twice = 2.0f / (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    const rsv_vec3 axis = {twice * (q.x * q.y - q.w * q.z), 1.0f - twice * (q.x * q.x + q.z * q.z),
                           twice * (q.y * q.z + q.w * q.x)};
    const rsv_vec3 to_center = rsv_vec3_sub(bone.position, origin);
    const float cosine = rsv_vec3_dot(axis, direction);
    const rsv_vec3 across = rsv_vec3_along(axis, direction, -cosine);
    const float free_height =
        -rsv_vec3_dot(to_center, across) / greater(1.0f - cosine * cosine, 1e-6f);
    const float height =
        lesser(greater(free_height, -SIM_CAPSULE_HALF_LENGTH), SIM_CAPSULE_HALF_LENGTH);

    const rsv_vec3 to_axis = rsv_vec3_along(to_center, axis, height);
    const float distance = rsv_vec3_dot(to_axis, direction);
    const rsv_vec3 miss = rsv_vec3_along(to_axis, direction, -distance);
    const bool inside = rsv_vec3_dot(miss, miss) <= SIM_CAPSULE_RADIUS * SIM_CAPSULE_RADIUS;
    return inside && distance >= 0 ? distance : INFINITY;
}

static float pass_player(const struct RTCRay *ray, const player_pose *from, const player_pose *to,
                         float fraction)
{
    const rsv_transform root = blend(&from->root, &to->root, fraction);
    rsv_quat into_root = root.rotation;
    into_root.w = -into_root.w;
    const rsv_vec3 origin = rsv_quat_rotate(
        into_root, rsv_vec3_sub((rsv_vec3){ray->org_x, ray->org_y, ray->org_z}, root.position));
    const rsv_vec3 direction =
        rsv_quat_rotate(into_root, (rsv_vec3){ray->dir_x, ray->dir_y, ray->dir_z});

    float nearest = INFINITY;
    for (uint32_t i = 0; i < SIM_BONES; i++) {
        const rsv_transform bone = blend(&from->bones[i], &to->bones[i], fraction);
        nearest = lesser(nearest, pass_capsule(origin, direction, bone));
    }
    return nearest;
}

/* Rays come one at a time, so Embree's packet of N is a plain ray. */
static void intersect_player(const struct RTCIntersectFunctionNArguments *arguments)
{
    const baseline_crowd *crowd = arguments->geometryUserPtr;
    const baseline_query *query = (const baseline_query *)arguments->context;
    struct RTCRayHit *cast = (struct RTCRayHit *)arguments->rayhit;
    const size_t from = ring_slot(crowd, query->time.tick, arguments->primID);
    const size_t to = ring_slot(crowd, query->time.tick + 1, arguments->primID);
    if (arguments->primID == query->shooter ||
        !meets_either_box(&cast->ray, crowd->boxes[from], &crowd->boxes[to]))
        return;

    const float distance =
        pass_player(&cast->ray, &crowd->poses[from], &crowd->poses[to], query->time.fraction);
    if (distance < cast->ray.tfar) {
        cast->ray.tfar = distance;
        cast->hit.geomID = arguments->geomID;
        cast->hit.primID = arguments->primID;
    }
}

baseline_crowd *baseline_crowd_create(RTCDevice device, const sim_crowd *players, bool refit)
{
    baseline_crowd *crowd = calloc(1, sizeof *crowd);
    if (!crowd)
        return NULL;
    crowd->players = players->desc.players;
    crowd->window = players->longest_rewind;
    while (crowd->ring_mask < crowd->window)
        crowd->ring_mask = 2 * crowd->ring_mask + 1;
    const size_t slots = ((size_t)crowd->ring_mask + 1) * crowd->players;
    crowd->boxes = sim_array_create(slots, sizeof *crowd->boxes);
    crowd->poses = sim_array_create(slots, sizeof *crowd->poses);

    crowd->scene = rtcNewScene(device);
    rtcSetSceneFlags(crowd->scene, RTC_SCENE_FLAG_DYNAMIC);
    rtcSetSceneBuildQuality(crowd->scene, RTC_BUILD_QUALITY_LOW);
    crowd->geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryBuildQuality(crowd->geometry,
                               refit ? RTC_BUILD_QUALITY_REFIT : RTC_BUILD_QUALITY_LOW);
    rtcSetGeometryUserPrimitiveCount(crowd->geometry, crowd->players);
    rtcSetGeometryUserData(crowd->geometry, crowd);
    rtcSetGeometryBoundsFunction(crowd->geometry, bound_window, crowd);
    rtcSetGeometryIntersectFunction(crowd->geometry, intersect_player);
    rtcAttachGeometry(crowd->scene, crowd->geometry);
    if (crowd->boxes && crowd->poses)
        return crowd;
    baseline_crowd_destroy(crowd);
    return NULL;
}

void baseline_crowd_destroy(baseline_crowd *crowd)
{
    if (!crowd)
        return;
    rtcReleaseGeometry(crowd->geometry);
    rtcReleaseScene(crowd->scene);
    free(crowd->poses);
    free(crowd->boxes);
    free(crowd);
}

/* Returns the pose's box. Circling players' roots do not turn, so it need only be moved. */
static player_box keep_pose(player_pose *pose, const rsv_transform *root,
                            const rsv_transform *bones)
{
    pose->root = *root;
    player_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < SIM_BONES; i++) {
        float center[4];
        memcpy(center, &bones[i], sizeof center);
        grow(&box, center, center);
        pose->bones[i] = bones[i];
    }
    const float shift[4] = {root->position.x, root->position.y, root->position.z};
    for (int lane = 0; lane < 4; lane++) {
        box.lower[lane] += shift[lane] - (SIM_CAPSULE_HALF_LENGTH + SIM_CAPSULE_RADIUS);
        box.upper[lane] += shift[lane] + (SIM_CAPSULE_HALF_LENGTH + SIM_CAPSULE_RADIUS);
    }
    return box;
}

void baseline_crowd_pose(baseline_crowd *crowd, const sim_crowd *players)
{
    crowd->tick = players->tick;
    for (uint32_t i = 0; i < crowd->players; i++) {
        const rsv_transform *bones = &players->bones[(size_t)i * SIM_BONES];
        const size_t slot = ring_slot(crowd, crowd->tick, i);
        crowd->boxes[slot] = keep_pose(&crowd->poses[slot], &players->roots[i], bones);
    }
}

RTCScene baseline_crowd_commit(baseline_crowd *crowd)
{
    if (crowd->players == 0)
        return NULL;
    rtcCommitGeometry(crowd->geometry);
    rtcCommitScene(crowd->scene);
    return crowd->scene;
}
