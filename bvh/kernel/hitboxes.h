/* Rays and swept spheres against characters between two poses.
 *
 * The work runs in three passes, each of which fetches what the next will read: turn eight rays at
 * a time into their characters' frames; test a sphere about each sketched bone, which needs no
 * rotation; and test the hitboxes that are left, eight at a time, whoever they belong to. */
#ifndef RSV_BVH_KERNEL_HITBOXES_H
#define RSV_BVH_KERNEL_HITBOXES_H

#include "bvh/kernel/capsules.h"
#include "bvh/kernel/sketch.h"
#include "bvh/kernels.h"
#include "bvh/shape/hitbox.h"

/* A meeting's ray in its character's frame. */
typedef struct local_ray {
    float origin[3], radius;
    float direction[3], fraction;
} local_ray;

/* A hitbox that a meeting's ray may meet. */
typedef struct suspect {
    const float *from, *to; /* its bone in the two poses */
    const bvh_capsule *capsule;
    uint32_t meeting, hitbox;
} suspect;

enum { ENOUGH_SUSPECTS = 128 };

typedef struct figure_work {
    const bvh_meeting *meetings;
    bvh_contact *contacts;
    local_ray rays[BVH_LANES];
    size_t block_count, suspect_count;
    uint32_t
        blocks[BVH_LANES * (RSV_MAX_HITBOXES / BVH_WIDTH)]; /* meeting, block, and a byte of bits */
    suspect suspects[ENOUGH_SUSPECTS + BVH_WIDTH];
} figure_work;

BVH_INLINE void localise(figure_work *work, uint32_t first, uint32_t count)
{
    const void *meeting[8], *from[8], *to[8], *probe[8];
    for (uint32_t i = 0; i < 8; i++) {
        const bvh_meeting *picked = &work->meetings[first + i < count ? first + i : count - 1];
        meeting[i] = picked;
        from[i] = picked->from;
        to[i] = picked->to;
        probe[i] = picked->probe;
    }
    const f8 fraction = v8_gather(meeting, offsetof(bvh_meeting, fraction), NULL).x;
    const f8 radius = v8_gather(probe, offsetof(bvh_probe, radius), NULL).x;
    const size_t position = offsetof(bvh_stance, root.position);
    const size_t rotation = offsetof(bvh_stance, root.rotation);
    v8 root = v8_lerp(v8_gather(from, position, NULL), v8_gather(to, position, NULL), fraction);
    q8 back = q8_blend(q8_gather(from, rotation), q8_gather(to, rotation), fraction);
    back.w = f8_negate(back.w);
    v8 offset = v8_sub(v8_gather(probe, offsetof(bvh_probe, ray.origin), NULL), root);
    v8 direction = v8_gather(probe, offsetof(bvh_probe, ray.direction), NULL);
    const size_t stride = sizeof(local_ray) / sizeof(float);
    v8_scatter((float *)&work->rays[first], stride, q8_rotate(back, offset), radius);
    v8_scatter((float *)&work->rays[first] + 4, stride, q8_rotate(back, direction), fraction);
}

/* A meeting's ray, spread over the lanes. */
typedef struct sifter {
    v8 origin, direction;
    f8 fraction, end, margin, length_per_unit;
} sifter;

/* The bits of the hitboxes whose bone spheres the ray may meet. */
BVH_INLINE uint32_t sift_bones(const sifter *ray, const bvh_hitbox_block *block, i8 from, i8 to)
{
    const v8 before = sketch_read(from);
    const v8 units = v8_rough_along(before, v8_sub(sketch_read(to), before), ray->fraction);
    const v8 offset = v8_sub(v8_scale(units, ray->length_per_unit), ray->origin);
    const f8 ahead = f8_min(f8_max(v8_rough_dot(offset, ray->direction), f8_all(0)), ray->end);
    const v8 miss = v8_rough_along(offset, ray->direction, f8_negate(ahead));
    const f8 bound =
        f8_rough_mul_add(ahead, f8_all(BVH_SLACK), f8_add(f8_load(block->bound), ray->margin));
    const uint32_t near = m8_bits(f8_at_most(v8_rough_dot(miss, miss), f8_mul(bound, bound)));
    return (near | sketch_gaps(i8_or(from, to))) & block->used_bits;
}

/* Keeps the least by distance, then hitbox. */
BVH_INLINE void offer_contact(bvh_contact *kept, bvh_contact found)
{
    if (found.distance < kept->distance ||
        (found.distance == kept->distance && found.primitive < kept->primitive))
        *kept = found;
}

static void KERNEL(test_boxes)(figure_work *work, uint32_t index, uint32_t first_hitbox,
                               uint32_t bits)
{
    const bvh_meeting *meeting = &work->meetings[index];
    const local_ray *ray = &work->rays[index];
    const float *o = ray->origin, *d = ray->direction;
    for (; bits; bits &= bits - 1) {
        const uint32_t hitbox = first_hitbox + bits_lowest(bits);
        rsv_hitbox box =
            rsv_bvh_figure_hitbox(meeting->from, meeting->to, meeting->fraction, hitbox);
        bvh_contact found = rsv_bvh_box_contact(&box, (rsv_vec3){o[0], o[1], o[2]},
                                                (rsv_vec3){d[0], d[1], d[2]}, ray->radius);
        found.primitive = hitbox;
        if (found.distance < INFINITY)
            offer_contact(&work->contacts[index], found);
    }
}

/* Lists the hitboxes that each meeting's ray may meet, a block at a time. */
BVH_INLINE void sift_figure(figure_work *work, uint32_t index)
{
    const bvh_meeting *meeting = &work->meetings[index];
    const local_ray *local = &work->rays[index];
    const bvh_figure *figure = meeting->from->figure;
    const float *from = meeting->from->pose, *to = meeting->to->pose;
    const sifter ray = {v8_all(local->origin),
                        v8_all(local->direction),
                        f8_all(local->fraction),
                        f8_all(meeting->probe->ray.end),
                        f8_all(local->radius * (1 + BVH_SLACK) + figure->sketch.error),
                        f8_all(figure->sketch.length_per_unit)};
    size_t count = work->block_count;
    for (size_t number = 0, blocks = figure->block_count; number < blocks; number++) {
        const uint32_t bits =
            sift_bones(&ray, &figure->blocks[number], i8_load(from + number * BVH_WIDTH),
                       i8_load(to + number * BVH_WIDTH));
        work->blocks[count] = index << 16 | (uint32_t)number << 8 | bits;
        count += bits != 0;
    }
    work->block_count = count;
}

/* Lists a sifted block's capsules, and fetches their bones. Boxes are tested at once. */
BVH_INLINE void add_suspects(figure_work *work, uint32_t sifted)
{
    const uint32_t index = sifted >> 16, number = sifted >> 8 & 0xff, first = number * BVH_WIDTH;
    const bvh_meeting *meeting = &work->meetings[index];
    const bvh_figure *figure = meeting->from->figure;
    const bvh_hitbox_block *block = &figure->blocks[number];
    const size_t lines = pose_offset(figure, first);
    const float *from = meeting->from->pose + lines, *to = meeting->to->pose + lines;
    suspect *next = &work->suspects[work->suspect_count];
    for (uint32_t bits = sifted & 0xff & ~block->box_bits; bits; bits &= bits - 1) {
        const size_t slot = bits_lowest(bits), offset = pose_slot_offset(slot);
        *next++ = (suspect){from + offset, to + offset, &block->capsules[slot], index,
                            first + (uint32_t)slot};
        prefetch(from + offset);
        prefetch(to + offset);
    }
    work->suspect_count = (size_t)(next - work->suspects);
    if (sifted & block->box_bits)
        KERNEL(test_boxes)(work, index, first, sifted & block->box_bits);
}

/* Eight suspects' capsules, as their rays see them. */
BVH_INLINE capsules pose_capsules(const figure_work *work, const suspect eight[8])
{
    const void *from[8], *to[8], *shape[8], *ray[8];
    for (int i = 0; i < 8; i++) {
        from[i] = eight[i].from;
        to[i] = eight[i].to;
        shape[i] = eight[i].capsule;
        ray[i] = &work->rays[eight[i].meeting];
    }
    capsules c;
    f8 fraction, swell;
    c.direction = v8_gather(ray, offsetof(local_ray, direction), &fraction);
    const size_t rotation = POSE_ROTATION * sizeof(float);
    const q8 turn = q8_blend(q8_gather(from, rotation), q8_gather(to, rotation), fraction);
    c.axis = q8_rotate(turn, v8_gather(shape, offsetof(bvh_capsule, axis), &c.half_length));
    const v8 center = q8_rotate(turn, v8_gather(shape, offsetof(bvh_capsule, center), &c.radius));
    const v8 bone = v8_lerp(v8_gather(from, 0, NULL), v8_gather(to, 0, NULL), fraction);
    c.center = v8_add(v8_sub(bone, v8_gather(ray, offsetof(local_ray, origin), &swell)), center);
    c.radius = f8_add(c.radius, swell);
    return c;
}

static void KERNEL(test_suspects)(figure_work *work)
{
    enum { MOST = sizeof work->suspects / sizeof *work->suspects };
    const size_t count = work->suspect_count;
    struct {
        float normal[3], distance;
    } entries[MOST];
    alignas(32) float exits[MOST];
    uint8_t met[MOST / 8 + 4] = {0};
    for (size_t i = count; i % 8 != 0; i++)
        work->suspects[i] = work->suspects[count - 1];
    for (size_t first = 0; first < count; first += 8) {
        capsule_spans spans;
        met[first / 8] =
            (uint8_t)cross_capsules(pose_capsules(work, &work->suspects[first]), &spans);
        v8_scatter((float *)&entries[first], 4, spans.normal, spans.entry);
        f8_store(&exits[first], spans.exit);
    }
    for (size_t first = 0; first < count; first += 32) {
        const uint8_t *bytes = &met[first / 8];
        uint32_t bits = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                        (uint32_t)bytes[3] << 24;
        for (; bits; bits &= bits - 1) {
            const size_t i = first + bits_lowest(bits);
            const float *n = entries[i].normal;
            offer_contact(
                &work->contacts[work->suspects[i].meeting],
                (bvh_contact){
                    entries[i].distance, exits[i], work->suspects[i].hitbox, {n[0], n[1], n[2]}});
        }
    }
    work->suspect_count = 0;
}

static void KERNEL(trace_figures)(const bvh_meeting *meetings, uint32_t count,
                                  bvh_contact *contacts)
{
    figure_work work;
    work.meetings = meetings;
    work.contacts = contacts;
    work.block_count = work.suspect_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        size_t bytes = pose_sketch_floats(meetings[i].from->figure->block_count) * sizeof(float);
        prefetch_bytes(meetings[i].from->pose, bytes);
        prefetch_bytes(meetings[i].to->pose, bytes);
        contacts[i].distance = meetings[i].probe->ray.end;
        contacts[i].primitive = BVH_NO_PRIMITIVE;
    }
    for (uint32_t first = 0; first < count; first += 8)
        localise(&work, first, count);
    for (uint32_t i = 0; i < count; i++)
        sift_figure(&work, i);
    for (size_t i = 0; i < work.block_count; i++) {
        add_suspects(&work, work.blocks[i]);
        if (work.suspect_count >= ENOUGH_SUSPECTS || i + 1 == work.block_count)
            KERNEL(test_suspects)(&work);
    }
}

#endif
