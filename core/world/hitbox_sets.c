#include "core/world/hitbox_sets.h"

#include "core/base/sized.h"
#include "core/world/check.h"

void rsv_hitbox_sets_lay_out(hitbox_set_store *store, memory_layout *layout, uint32_t capacity,
                             uint32_t max_hitboxes)
{
    const uint32_t blocks = hitbox_blocks_for(max_hitboxes), lines = sift_lines_for(max_hitboxes);
    store->pool = pool_lay_out(layout, 0, capacity);
    store->max_hitboxes = max_hitboxes;
    store->sets = layout_take(layout, capacity, sizeof(shared_hitbox_set));
    store->buckets = layout_take(layout, capacity, sizeof(shared_hitbox_set *));
    store->hitboxes = layout_take(layout, capacity, max_hitboxes * sizeof(rsv_hitbox));
    store->capsules = layout_take(layout, capacity, blocks * sizeof(float[BONE_BLOCK]));
    store->bounds = layout_take(layout, capacity, lines * sizeof(float[BVH_SIFT_WIDTH]));
    store->lines = layout_take(layout, capacity, lines * sizeof(bvh_sift_line));
    store->blocks = layout_take(layout, capacity, blocks * sizeof(bvh_hitbox_block));
    store->rest_bones = layout_take(layout, capacity, blocks * BONE_BLOCK * sizeof(float));
    for (uint32_t i = 0; store->buckets && i < capacity; i++)
        store->buckets[i] = NULL;
}

static bool is_length(float length)
{
    return length >= 0 && length <= RSV_MAX_COORDINATE;
}

/* Copies the fields that the shape reads. Returns the name of a bad one, or NULL. */
static const char *clean_shape(const rsv_hitbox *given, rsv_hitbox *clean)
{
    *clean = (rsv_hitbox){.shape = given->shape,
                          .bone = given->bone,
                          .part = given->part,
                          .material = given->material};
    if (given->shape == RSV_SHAPE_CAPSULE) {
        clean->a = given->a;
        clean->b = given->b;
    } else {
        clean->center = given->center;
    }
    if (given->shape == RSV_SHAPE_BOX) {
        clean->half = given->half;
        clean->rotation = rotation_or_none(given->rotation);
        if (rotation_accept(&clean->rotation))
            return "rotation";
    } else {
        clean->radius = given->radius;
    }
    if (!rsv_vec3_in_range(clean->a) || !rsv_vec3_in_range(clean->b))
        return "a or b";
    if (!rsv_vec3_in_range(clean->center))
        return "center";
    if (!is_length(clean->half.x) || !is_length(clean->half.y) || !is_length(clean->half.z))
        return "half";
    return is_length(clean->radius) ? NULL : "radius";
}

static rsv_status clean_hitbox(const rsv_hitbox *given, uint32_t index, rsv_hitbox *clean,
                               rsv_error *error)
{
    if (given->shape > RSV_SHAPE_BOX)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "hitbox %u has the unknown shape %u", index,
                             given->shape);
    if (given->bone != RSV_BONE_ROOT && given->bone >= RSV_MAX_BONES)
        return rsv_error_set(error, RSV_OVER_LIMIT,
                             "hitbox %u is on bone %u; the limit is %u bones", index, given->bone,
                             RSV_MAX_BONES);
    const char *field = clean_shape(given, clean);
    if (field)
        return rsv_error_set(error, RSV_BAD_NUMBER, "hitbox %u: its %s is NaN or out of range",
                             index, field);
    return RSV_OK;
}

/* FNV-1a. */
static uint32_t hash_bytes(const void *bytes, size_t count)
{
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619u;
    return hash;
}

rsv_status rsv_hitbox_sets_acquire(hitbox_set_store *store, const rsv_body_desc *desc,
                                   const bvh_hitbox_set **set, rsv_error *error)
{
    const uint32_t count = desc->hitbox_count;
    const size_t index = pool_take(&store->pool), bytes = count * sizeof(rsv_hitbox);
    const uint32_t blocks = hitbox_blocks_for(store->max_hitboxes);
    const uint32_t lines = sift_lines_for(store->max_hitboxes);
    bvh_hitbox_set fresh = {.hitbox_count = count,
                            .hitboxes = store->hitboxes + index * store->max_hitboxes,
                            .bounds = store->bounds + index * lines * BVH_SIFT_WIDTH,
                            .lines = store->lines + index * lines,
                            .capsules = store->capsules + index * blocks * BONE_BLOCK,
                            .blocks = store->blocks + index * blocks,
                            .rest_bones = store->rest_bones + index * blocks * BONE_BLOCK};
    for (uint32_t i = 0; i < count; i++) {
        rsv_hitbox room;
        const rsv_hitbox *given =
            SIZED_READ(rsv_hitbox, desc->hitboxes, desc->hitbox_size, i, &room);
        rsv_status status = clean_hitbox(given, i, &fresh.hitboxes[i], error);
        if (status) {
            pool_return(&store->pool, (uint32_t)index);
            return status;
        }
    }
    uint32_t bucket = hash_bytes(fresh.hitboxes, bytes) % store->pool.capacity;
    shared_hitbox_set *shared = store->buckets[bucket];
    while (shared && (shared->set.hitbox_count != count ||
                      !same_bits(shared->set.hitboxes, fresh.hitboxes, bytes)))
        shared = shared->next;
    if (shared) {
        pool_return(&store->pool, (uint32_t)index);
    } else {
        rsv_bvh_hitbox_set_prepare(&fresh);
        rsv_bvh_pose_rest_bones(&fresh);
        store->most_bones =
            fresh.bone_count > store->most_bones ? fresh.bone_count : store->most_bones;
        shared = &store->sets[index];
        *shared = (shared_hitbox_set){fresh, 0, bucket, store->buckets[bucket]};
        store->buckets[bucket] = shared;
    }
    shared->users++;
    *set = &shared->set;
    return RSV_OK;
}

void rsv_hitbox_sets_release(hitbox_set_store *store, const bvh_hitbox_set *set)
{
    uint32_t index = (uint32_t)((const shared_hitbox_set *)set - store->sets);
    shared_hitbox_set *shared = &store->sets[index];
    if (--shared->users > 0)
        return;
    shared_hitbox_set **link = &store->buckets[shared->bucket];
    while (*link != shared)
        link = &(*link)->next;
    *link = shared->next;
    pool_return(&store->pool, index);
}
