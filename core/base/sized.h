/* The structs that grow, as <raysalvo/base.h> describes, and the checks that a call begins with.
 *
 * A caller's struct may be shorter than this build's. So check its size, and from then on reach it
 * only through the macros here: never index its array, and never assign or copy it whole.
 *
 *     rsv_cast_batch room;
 *     TRY(ACCEPT_DESCRIPTOR(rsv_cast_batch, batch, &room, error));
 *     TRY(CHECK_RECORDS(rsv_ray, batch->rays, batch->ray_size, batch->count, error));
 *     ...
 *     rsv_ray ray_room;
 *     const rsv_ray *ray = SIZED_READ(rsv_ray, batch->rays, batch->ray_size, i, &ray_room);
 *
 * A room is used only if the sizes differ. For a struct that has never grown, the compiler drops it
 * and leaves plain indexing. Macros may evaluate an argument twice.
 *
 * This file knows nothing but the public headers, so that the layers which keep to those can use
 * it. */
#ifndef RSV_BASE_SIZED_H
#define RSV_BASE_SIZED_H

#include <string.h>

#include <raysalvo/toolkit.h>

/* Each growable struct's sizeof in the release that introduced it. An entry never changes.
 * tests/growth/ fails for a struct that is missing here. */
enum {
    FIRST_SIZE_rsv_allocator = 32,
    FIRST_SIZE_rsv_mesh_desc = 72,
    FIRST_SIZE_rsv_heightfield_desc = 80,
    FIRST_SIZE_rsv_solid = 88,
    FIRST_SIZE_rsv_solids_desc = 32,
    FIRST_SIZE_rsv_mesh_info = 48,
    FIRST_SIZE_rsv_bake_desc = 32,
    FIRST_SIZE_rsv_open_desc = 32,
    FIRST_SIZE_rsv_embree_desc = 32,
    FIRST_SIZE_rsv_world_desc = 40,
    FIRST_SIZE_rsv_world_info = 48,
    FIRST_SIZE_rsv_hitbox = 80,
    FIRST_SIZE_rsv_body_desc = 96,
    FIRST_SIZE_rsv_body_info = 64,
    FIRST_SIZE_rsv_pose_batch = 64,
    FIRST_SIZE_rsv_hit = 64,
    FIRST_SIZE_rsv_result = 20,
    FIRST_SIZE_rsv_counters = 40,
    FIRST_SIZE_rsv_ray = 72,
    FIRST_SIZE_rsv_query_shape = 40,
    FIRST_SIZE_rsv_cast_batch = 64,
    FIRST_SIZE_rsv_sphere = 56,
    FIRST_SIZE_rsv_overlap_batch = 56,
    FIRST_SIZE_rsv_line = 64,
    FIRST_SIZE_rsv_sight_batch = 40,
    FIRST_SIZE_rsv_location = 72,
    FIRST_SIZE_rsv_locate_batch = 56,
    FIRST_SIZE_rsv_material_rule = 8,
    FIRST_SIZE_rsv_shot_rules = 88,
    FIRST_SIZE_rsv_shot = 120,
    FIRST_SIZE_rsv_shot_result = 104,
    FIRST_SIZE_rsv_shot_trace = 48,
    FIRST_SIZE_rsv_shot_batch = 80,
    FIRST_SIZE_rsv_capture_desc = 64,
    FIRST_SIZE_rsv_weapon = 168,
    FIRST_SIZE_rsv_combat_desc = 88,
    FIRST_SIZE_rsv_spawn_desc = 40,
    FIRST_SIZE_rsv_player_info = 68,
    FIRST_SIZE_rsv_weapon_input = 20,
    FIRST_SIZE_rsv_weapon_output = 16,
    FIRST_SIZE_rsv_shot_source = 20,
    FIRST_SIZE_rsv_combat_report = 36,
    FIRST_SIZE_rsv_fire_batch = 80,
    FIRST_SIZE_rsv_damage = 40,
    FIRST_SIZE_rsv_detonation = 48,
    FIRST_SIZE_rsv_combat_event = 60,
    FIRST_SIZE_rsv_resolve_batch = 80,
    FIRST_SIZE_rsv_tracer_record = 28,
    FIRST_SIZE_rsv_hit_record = 36,
    FIRST_SIZE_rsv_ring_reader = 28,
    FIRST_SIZE_rsv_projectile_info = 48,
    FIRST_SIZE_rsv_rig_bone = 56,
    FIRST_SIZE_rsv_rig_key = 24,
    FIRST_SIZE_rsv_rig_weapon = 56,
    FIRST_SIZE_rsv_rig_desc = 208,
    FIRST_SIZE_rsv_rig_input = 104,
    FIRST_SIZE_rsv_rig_result = 136,
    FIRST_SIZE_rsv_rig_batch = 72,
    FIRST_SIZE_rsv_camera = 60,
    FIRST_SIZE_rsv_camera_result = 24,
    FIRST_SIZE_rsv_camera_batch = 56,
    FIRST_SIZE_rsv_cue = 12,
    FIRST_SIZE_rsv_clip = 32,
    FIRST_SIZE_rsv_actors_desc = 48,
    FIRST_SIZE_rsv_actor_event = 24,
    FIRST_SIZE_rsv_actors_batch = 48,
    FIRST_SIZE_rsv_track = 8,
    FIRST_SIZE_rsv_socket = 8,
    FIRST_SIZE_rsv_actor_info = 48,
    FIRST_SIZE_rsv_visibility_query = 104,
    FIRST_SIZE_rsv_visibility_result = 52,
    FIRST_SIZE_rsv_visibility_batch = 40,
    FIRST_SIZE_rsv_tracker_desc = 64,
    FIRST_SIZE_rsv_viewer = 48,
    FIRST_SIZE_rsv_target = 24,
    FIRST_SIZE_rsv_tracker_batch = 56,
    FIRST_SIZE_rsv_tracker_sets = 32,
    FIRST_SIZE_rsv_tracker_report = 32,
};

/* Checks. Each gives a status, with a message that names the argument as the source spells it. */

/* Returns from the calling function if the call fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const rsv_status tried = (call);                                                           \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

#define CHECK_GIVEN(pointer, error) check_given((pointer) != NULL, #pointer, error)

/* An array may be NULL if its count is zero. */
#define CHECK_ARRAY(array, count, error) check_given((array) || !(count), #array, error)

#define CHECK_SIZE(type, size, error) CHECK_SIZE_NAMED(type, size, #size, error)

#define CHECK_RECORDS(type, array, size, count, error)                                             \
    (CHECK_SIZE(type, size, error) ? RSV_BAD_SIZE : CHECK_ARRAY(array, count, error))

#define CHECK_DESCRIPTOR(type, desc, error)                                                        \
    (CHECK_GIVEN(desc, error) ? RSV_BAD_ARGUMENT                                                   \
                              : CHECK_SIZE_NAMED(type, (desc)->size, #type ".size", error))

/* In an array of descriptors the first size is the stride, and every other must equal it. */
#define CHECK_STRIDE(array, element, error)                                                        \
    rsv_error_check_size(error, "size", (element)->size, (array)->size)

/* Checks a descriptor, and points the variable `desc` at one that has every field. Its `size` stays
 * the caller's. */
#define ACCEPT_DESCRIPTOR(type, desc, room, error)                                                 \
    ((rsv_status)(CHECK_DESCRIPTOR(type, desc, error)                                              \
                      ? ((desc) ? RSV_BAD_SIZE : RSV_BAD_ARGUMENT)                                 \
                      : ((desc) = SIZED_READ(type, desc, (desc)->size, 0, room), RSV_OK)))

/* Access to element `index` of an array whose checked element size is `size`. */

/* The element where it lies. Only the fields of its first release may be touched. */
#define SIZED_AT(type, array, size, index)                                                         \
    ((type *)sized_at((const type *){array}, SIZED_STRIDE(type, size), index))

/* The element with every field: those that the caller lacks are zero. */
#define SIZED_READ(type, array, size, index, room)                                                 \
    ((const type *)sized_read(SIZED_AT(type, array, size, index), SIZED_STRIDE(type, size),        \
                              (type *){room}, sizeof(type)))

/* Copies as much of `*record` as the caller has. */
#define SIZED_WRITE(type, array, size, index, record)                                              \
    sized_write(SIZED_AT(type, array, size, index), SIZED_STRIDE(type, size),                      \
                (const type *){record}, sizeof(type))

/* Where to build an element field by field, without a copy if the sizes match. Nothing is cleared.
 * SIZED_FLUSH delivers it. */
#define SIZED_STAGE(type, array, size, index, room)                                                \
    (SIZED_MATCHES(type, size) ? SIZED_AT(type, array, size, index) : (room))

#define SIZED_FLUSH(type, array, size, index, staged)                                              \
    sized_flush(SIZED_AT(type, array, size, index), SIZED_STRIDE(type, size),                      \
                (const type *){staged}, sizeof(type))

/* Fills a checked descriptor from `*value`, but for its `size`. */
#define SIZED_FILL(type, desc, value)                                                              \
    ((value)->size = (desc)->size, SIZED_WRITE(type, desc, (value)->size, 0, value))

#define SIZED_MATCHES(type, size) (SIZED_STRIDE(type, size) == sizeof(type))

/* What the macros above are made of. */

#define SIZED_STRIDE(type, size) (FIRST_SIZE_##type < sizeof(type) ? (size_t)(size) : sizeof(type))

#define CHECK_SIZE_NAMED(type, size, name, error)                                                  \
    check_size(size, name, FIRST_SIZE_##type, sizeof(type), _Alignof(type), error)

static inline rsv_status check_given(bool given, const char *name, rsv_error *error)
{
    if (given)
        return RSV_OK;
    rsv_error_set(error, RSV_BAD_ARGUMENT, "%s is NULL", name);
    return RSV_BAD_ARGUMENT;
}

static inline rsv_status check_size(uint32_t size, const char *name, size_t first, size_t own,
                                    size_t alignment, rsv_error *error)
{
    if (size == own || (size >= first && size < own && size % alignment == 0))
        return RSV_OK;
    rsv_error_check_size(error, name, size, own);
    return RSV_BAD_SIZE;
}

static inline void *sized_at(const void *array, size_t size, size_t index)
{
    return (char *)array + index * size;
}

static inline const void *sized_read(const void *element, size_t size, void *room, size_t own)
{
    if (size == own)
        return element;
    memset(room, 0, own);
    return memcpy(room, element, size);
}

/* The usual case is apart, so that its copy has a constant length and is inlined. */
static inline void sized_write(void *element, size_t size, const void *record, size_t own)
{
    if (size == own)
        memcpy(element, record, own);
    else
        memcpy(element, record, size);
}

static inline void sized_flush(void *element, size_t size, const void *staged, size_t own)
{
    if (size != own)
        memcpy(element, staged, size);
}

#endif
