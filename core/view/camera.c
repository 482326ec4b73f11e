/* The shot's camera: the eye, or the end of a boom that a sweep keeps out of walls. */
#include <raysalvo/view.h>

#include "core/base/maths.h"
#include "core/base/sized.h"

/* Booms swept in one call, from arrays on the stack. */
enum { WAVE = 64 };

/* The walls beside the eye that a boom may have to leave, as in a corner. */
enum { MAX_WALLS = 4 };

typedef struct boom_shape {
    float right, up, back, radius;
    rsv_filter filter;
} boom_shape;

typedef struct boom_wave {
    uint32_t count;
    rsv_ray rays[WAVE];
    uint32_t cameras[WAVE]; /* the index of each in the batch */
} boom_wave;

static rsv_status check_batch(const rsv_camera_batch *batch, rsv_error *error)
{
    TRY(CHECK_RECORDS(rsv_camera, batch->cameras, batch->camera_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_camera_result, batch->results, batch->result_size, batch->count, error));
    if (!rsv_vec3_in_range(rsv_vec3_make(batch->boom_right, batch->boom_up, batch->boom_back)))
        return rsv_error_set(error, RSV_BAD_NUMBER, "the boom is NaN or out of range");
    if (!in_range(batch->radius, 0, RSV_MAX_COORDINATE))
        return rsv_error_set(error, RSV_BAD_NUMBER, "radius is negative, huge or NaN");
    return RSV_OK;
}

static boom_shape boom_of(const rsv_camera_batch *batch, float metre)
{
    rsv_vec3 end = rsv_vec3_make(batch->boom_right, batch->boom_up, batch->boom_back);
    if (vec3_is_zero(end))
        end = rsv_vec3_scale(rsv_vec3_make(0.5f, 0.2f, 2.5f), metre);
    return (boom_shape){
        end.x, end.y, end.z, or_default(batch->radius, 0.15f * metre),
        .filter = {.ignore_layers = batch->ignore_layers, .ignore_kinds = RSV_KIND_CHARACTER}};
}

static rsv_status camera_status(const rsv_camera *camera)
{
    if (camera->view > RSV_VIEW_REMOTE)
        return RSV_BAD_ARGUMENT;
    if (!rsv_vec3_in_range(camera->eye))
        return RSV_BAD_NUMBER;
    if (camera->view == RSV_VIEW_FIRST_PERSON)
        return RSV_OK;
    if (!vec3_is_finite(camera->aim) || !vec3_is_finite(camera->right) ||
        !vec3_is_finite(camera->up))
        return RSV_BAD_NUMBER;
    if (vec3_is_zero(camera->aim) || vec3_is_zero(camera->right) || vec3_is_zero(camera->up))
        return RSV_NO_DIRECTION;
    return RSV_OK;
}

static void deliver(const rsv_camera_batch *batch, uint32_t index, rsv_camera_result result)
{
    SIZED_WRITE(rsv_camera_result, batch->results, batch->result_size, index, &result);
}

/* Leaves the camera at the eye, and queues the sweep that takes it from there, if any does. */
static void begin_camera(const rsv_camera_batch *batch, uint32_t index, const boom_shape *boom,
                         boom_wave *wave)
{
    rsv_camera room;
    const rsv_camera *camera =
        SIZED_READ(rsv_camera, batch->cameras, batch->camera_size, index, &room);
    rsv_status status = camera_status(camera);
    if (status) {
        deliver(batch, index, (rsv_camera_result){.status = status});
        return;
    }
    deliver(batch, index, (rsv_camera_result){.position = camera->eye});
    if (camera->view == RSV_VIEW_FIRST_PERSON)
        return;
    basis axes = {rsv_vec3_unit(camera->right), rsv_vec3_unit(camera->up),
                  rsv_vec3_unit(camera->aim)};
    rsv_vec3 way = basis_apply(&axes, rsv_vec3_make(boom->right, boom->up, -boom->back));
    float length = rsv_vec3_length(way);
    if (length == 0)
        return;
    wave->cameras[wave->count] = index;
    wave->rays[wave->count++] = (rsv_ray){.origin = camera->eye,
                                          .reach = length,
                                          .direction = way,
                                          .radius = boom->radius,
                                          .time = camera->time,
                                          .filter = boom->filter};
}

/* This and the next ask what the wave's sweep has just asked, so neither can fail. */
static bool cast_one(const rsv_world *world, rsv_scratch *scratch, const rsv_ray *ray, rsv_hit *hit)
{
    rsv_result result = {0};
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = 1, .rays = ray, .results = &result,
                            .hits = hit};
    (void)rsv_cast(world, scratch, &batch, NULL);
    return result.hit_count > 0;
}

static bool find_nearest(const rsv_world *world, rsv_scratch *scratch, const rsv_ray *ray,
                         rsv_hit *hit)
{
    rsv_sphere sphere = {
        .center = ray->origin, .radius = ray->radius, .time = ray->time, .filter = ray->filter};
    rsv_result result = {0};
    rsv_overlap_batch batch = {RSV_OVERLAP_BATCH_SIZES, .count = 1, .spheres = &sphere,
                               .results = &result, .hits = hit};
    (void)rsv_overlap(world, scratch, &batch, NULL);
    return result.hit_count > 0;
}

/* How far out a boom gets whose sphere touches scenery at the eye. If it leads away from that
 * scenery, its sweep starts where the sphere has come free. */
static float leave_walls(const rsv_world *world, rsv_scratch *scratch, const rsv_ray *boom)
{
    const rsv_vec3 way = rsv_vec3_unit(boom->direction);
    const float margin = boom->radius / 256 + vec3_largest(boom->origin) * (8 * FLT_EPSILON);
    rsv_ray rest = *boom, gap = *boom;
    gap.reach = gap.radius = 0;
    rsv_hit hit;
    for (uint32_t walls = 0; find_nearest(world, scratch, &rest, &hit); walls++) {
        float depth = boom->radius - hit.distance + margin, rate = rsv_vec3_dot(way, hit.normal);
        if (walls == MAX_WALLS || depth >= rate * rest.reach)
            return 0;
        gap.reach += depth / rate;
        rest.origin = rsv_vec3_along(boom->origin, way, gap.reach);
        rest.reach = greatest(boom->reach - gap.reach, 0);
    }
    if (cast_one(world, scratch, &gap, &hit))
        return 0;
    return cast_one(world, scratch, &rest, &hit) ? least(gap.reach + hit.distance, boom->reach)
                                                 : boom->reach;
}

static rsv_status sweep_booms(const rsv_world *world, rsv_scratch *scratch,
                              const rsv_camera_batch *batch, const boom_wave *wave,
                              rsv_error *error)
{
    rsv_result outcomes[WAVE];
    rsv_hit hits[WAVE];
    rsv_cast_batch cast = {RSV_CAST_BATCH_SIZES, .count = wave->count, .rays = wave->rays,
                           .results = outcomes, .hits = hits};
    TRY(rsv_cast(world, scratch, &cast, error));
    for (uint32_t i = 0; i < wave->count; i++) {
        const rsv_ray *ray = &wave->rays[i];
        rsv_camera_result result = {.status = outcomes[i].status, .flags = outcomes[i].flags};
        if (!result.status) {
            float out = outcomes[i].hit_count > 0 ? hits[i].distance : ray->reach;
            result.extension = (out > 0 ? out : leave_walls(world, scratch, ray)) / ray->reach;
            result.position = rsv_vec3_along(ray->origin, ray->direction, result.extension);
        }
        deliver(batch, wave->cameras[i], result);
    }
    return RSV_OK;
}

static rsv_status place(const rsv_world *world, rsv_scratch *scratch, const rsv_camera_batch *batch,
                        rsv_error *error)
{
    rsv_camera_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_camera_batch, batch, &room, error));
    TRY(check_batch(batch, error));
    rsv_world_info info = {.size = sizeof info};
    TRY(rsv_world_get_info(world, &info, error));

    boom_shape boom = boom_of(batch, info.units_per_metre);
    for (uint32_t next = 0; next < batch->count;) {
        boom_wave wave;
        for (wave.count = 0; next < batch->count && wave.count < WAVE; next++)
            begin_camera(batch, next, &boom, &wave);
        TRY(sweep_booms(world, scratch, batch, &wave, error));
    }
    return RSV_OK;
}

rsv_status rsv_camera_place(const rsv_world *world, rsv_scratch *scratch,
                            const rsv_camera_batch *batch, rsv_error *error)
{
    uint64_t mode = rsv_float_mode_enter();
    rsv_status status = place(world, scratch, batch, error);
    rsv_float_mode_leave(mode);
    return status;
}
