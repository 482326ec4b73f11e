/* Rays and swept spheres against characters between two poses.
 *
 * The work runs in three passes, each of which fetches what the next will read: turn eight rays at
 * a time into their characters' frames; test a sphere about each bone, which needs no rotation;
 * and only for the blocks that are left, blend the rotations and test the shapes. */
#ifndef RSV_BVH_KERNEL_HITBOXES_H
#define RSV_BVH_KERNEL_HITBOXES_H

#include "bvh/kernels.h"
#include "bvh/shape/hitbox.h"
#include "bvh/simd/lanes.h"

/* Each meeting's ray in its character's frame. */
typedef struct local_rays {
    alignas(32) float origin[3][BVH_LANES];
    float direction[3][BVH_LANES];
    float margin[BVH_LANES]; /* the probe's radius, and the rounding error at its distance */
} local_rays;

/* A block with hitboxes that the ray may meet. */
typedef struct suspect {
    uint32_t meeting;
    uint16_t block, bits;
} suspect;

BVH_INLINE void store_rows(float (*rows)[BVH_LANES], uint32_t first, v8 v)
{
    f8_store(&rows[0][first], v.x);
    f8_store(&rows[1][first], v.y);
    f8_store(&rows[2][first], v.z);
}

BVH_INLINE rsv_vec3 row_vec3(const float *rows, size_t row_length, size_t i)
{
    return (rsv_vec3){rows[i], rows[row_length + i], rows[2 * row_length + i]};
}

BVH_INLINE v8 v8_all(rsv_vec3 v)
{
    return (v8){f8_all(v.x), f8_all(v.y), f8_all(v.z)};
}

/* clang-format off */
BVH_INLINE rsv_vec3 local_origin(const local_rays *rays, size_t i)    { return row_vec3((const float *)rays->origin, BVH_LANES, i); }
BVH_INLINE rsv_vec3 local_direction(const local_rays *rays, size_t i) { return row_vec3((const float *)rays->direction, BVH_LANES, i); }
/* clang-format on */

BVH_INLINE void localise(const bvh_meeting *meetings, uint32_t first, uint32_t count,
                         local_rays *rays)
{
    const void *meeting[8], *from[8], *to[8], *probe[8];
    for (uint32_t i = 0; i < 8; i++) {
        const bvh_meeting *picked = &meetings[first + i < count ? first + i : count - 1];
        meeting[i] = picked;
        from[i] = picked->from;
        to[i] = picked->to;
        probe[i] = picked->probe;
    }
    f8 fraction = v8_gather(meeting, offsetof(bvh_meeting, fraction), NULL).x;
    const size_t position = offsetof(bvh_stance, root.position);
    const size_t rotation = offsetof(bvh_stance, root.rotation);
    v8 root = v8_lerp(v8_gather(from, position, NULL), v8_gather(to, position, NULL), fraction);
    q8 turn = q8_blend(q8_gather(from, rotation), q8_gather(to, rotation), fraction);
    turn.w = f8_negate(turn.w);
    v8 offset = v8_sub(v8_gather(probe, offsetof(bvh_probe, ray.origin), NULL), root);
    store_rows(rays->origin, first, q8_rotate(turn, offset));
    store_rows(rays->direction, first,
               q8_rotate(turn, v8_gather(probe, offsetof(bvh_probe, ray.direction), NULL)));
    f8 radius;
    v8_gather(probe, offsetof(bvh_probe, swell), &radius);
    f8_store(&rays->margin[first],
             f8_add(radius, f8_mul(f8_add(v8_largest(offset), radius), f8_all(BVH_SLACK))));
}

/* From the ray's origin to eight bones. */
BVH_INLINE v8 to_bones(const bvh_meeting *meeting, uint32_t block, rsv_vec3 origin)
{
    v8 bones =
        v8_lerp(v8_load(meeting->from->pose + pose_positions(block)),
                v8_load(meeting->to->pose + pose_positions(block)), f8_all(meeting->fraction));
    return v8_sub(bones, v8_all(origin));
}

/* The bits of the hitboxes whose bone spheres the ray meets. */
BVH_INLINE uint32_t sift_bones(const bvh_meeting *meeting, const local_rays *rays, uint32_t i,
                               uint32_t number)
{
    const bvh_hitbox_block *block = &meeting->from->figure->blocks[number];
    v8 offset = to_bones(meeting, number, local_origin(rays, i));
    v8 direction = v8_all(local_direction(rays, i));
    f8 ahead =
        f8_min(f8_max(v8_rough_dot(offset, direction), f8_all(0)), f8_all(meeting->probe->ray.end));
    v8 miss = v8_rough_along(offset, direction, f8_negate(ahead));
    f8 bound = f8_rough_mul_add(ahead, f8_all(BVH_SLACK),
                                f8_add(f8_load(block->bound), f8_all(rays->margin[i])));
    return m8_bits(f8_at_most(v8_rough_dot(miss, miss), f8_mul(bound, bound))) & block->used_bits;
}

/* Eight capsules, as seen from the points where a ray comes closest to their centres. Measuring
 * from there keeps a 10 cm head exact at 3 km, where a quadratic's discriminant has no bits left.
 */
typedef struct capsules {
    v8 center, axis, direction;
    f8 half_length, radius_squared, slope;
} capsules;

/* The line meets the capsule's endless tube at `height` along the axis. Then it meets the capsule
 * where it meets the sphere on the axis at the nearest height that is still in the capsule: along
 * the side that sphere touches the tube there, and past an end it is the cap. Gives that sphere's
 * centre, the distance to it and half the chord through it. */
BVH_INLINE m8 meet_sphere_at(const capsules *c, f8 height, v8 *sphere, f8 *middle, f8 *half_chord)
{
    f8 along = f8_clamp(height, c->half_length);
    *sphere = v8_along(c->center, c->axis, along);
    *middle = f8_mul(along, c->slope);
    v8 miss = v8_sub(*sphere, v8_scale(c->direction, *middle));
    f8 room = f8_sub(c->radius_squared, v8_dot(miss, miss));
    *half_chord = f8_sqrt(f8_max(room, f8_all(0)));
    return f8_at_most(f8_all(0), room);
}

/* Keeps the least by distance, then hitbox: they come in that order, but for boxes. */
BVH_INLINE bool comes_first(float distance, uint32_t hitbox, const bvh_contact *contact)
{
    return distance < contact->distance ||
           (distance == contact->distance && hitbox < contact->primitive);
}

BVH_INLINE void test_capsules(const bvh_meeting *meeting, const local_rays *rays, suspect who,
                              bvh_contact *contact)
{
    const bvh_figure *figure = meeting->from->figure;
    const bvh_hitbox_block *block = &figure->blocks[who.block];
    const size_t rotations = pose_rotations(figure, who.block);
    q8 turn = q8_blend(q8_load(meeting->from->pose + rotations),
                       q8_load(meeting->to->pose + rotations), f8_all(meeting->fraction));
    f8 radius = f8_add(f8_load(block->radius), f8_all(meeting->probe->radius));
    capsules c = {.center = to_bones(meeting, who.block, local_origin(rays, who.meeting)),
                  .axis = q8_rotate(turn, v8_load((const float *)block->axis)),
                  .direction = v8_all(local_direction(rays, who.meeting)),
                  .half_length = f8_load(block->half_length),
                  .radius_squared = f8_mul(radius, radius)};
    if (!block->centered)
        c.center = v8_add(c.center, q8_rotate(turn, v8_load((const float *)block->center)));
    f8 ahead = v8_dot(c.center, c.direction);
    c.center = v8_sub(c.center, v8_scale(c.direction, ahead));
    c.slope = v8_dot(c.axis, c.direction);

    /* The heights at which the line is nearest the axis, and enters and leaves the tube. A line
     * along the axis gets huge ones, which lead to the right caps even when `across` is all
     * rounding error, because both terms are made from it. */
    v8 across = v8_cross(c.axis, c.direction);
    f8 sine_squared = f8_max(v8_dot(across, across), f8_all(0x1p-60f));
    f8 gap = v8_dot(c.center, across), inverse = f8_div(f8_all(1), sine_squared);
    f8 room = f8_sub(f8_mul(c.radius_squared, sine_squared), f8_mul(gap, gap));
    f8 nearest = f8_mul(f8_negate(v8_dot(c.center, v8_cross(c.direction, across))), inverse);
    f8 rise = f8_mul(f8_mul(f8_sqrt(f8_max(room, f8_all(0))), c.slope), inverse);

    v8 sphere, unused;
    f8 middle, half_chord;
    m8 met = meet_sphere_at(&c, f8_sub(nearest, rise), &sphere, &middle, &half_chord);
    f8 entry = f8_sub(middle, half_chord);
    f8 distance = f8_max(f8_add(ahead, entry), f8_all(0));
    uint32_t bits = who.bits & ~block->box_bits &
                    m8_bits(m8_and(met, f8_at_most(distance, f8_all(contact->distance))));
    if (!bits)
        return;

    meet_sphere_at(&c, f8_add(nearest, rise), &unused, &middle, &half_chord);
    f8 exit = f8_add(ahead, f8_add(middle, half_chord));
    alignas(32) float distances[BVH_WIDTH], exits[BVH_WIDTH], normals[3 * BVH_WIDTH];
    f8_store(distances, distance);
    f8_store(exits, exit);
    v8_store(normals, v8_sub(v8_scale(c.direction, entry), sphere));
    for (bits &= m8_bits(f8_at_most(f8_all(0), exit)); bits; bits &= bits - 1) {
        uint32_t slot = bits_lowest(bits), hitbox = (uint32_t)who.block * BVH_WIDTH + slot;
        if (comes_first(distances[slot], hitbox, contact))
            *contact = (bvh_contact){distances[slot], exits[slot], hitbox,
                                     row_vec3(normals, BVH_WIDTH, slot)};
    }
}

static void KERNEL(test_boxes)(const bvh_meeting *meeting, const local_rays *rays, suspect who,
                               bvh_contact *contact)
{
    for (uint32_t bits = who.bits; bits; bits &= bits - 1) {
        uint32_t hitbox = (uint32_t)who.block * BVH_WIDTH + bits_lowest(bits);
        rsv_hitbox box =
            rsv_bvh_figure_hitbox(meeting->from, meeting->to, meeting->fraction, hitbox);
        bvh_contact found =
            rsv_bvh_box_contact(&box, local_origin(rays, who.meeting),
                                local_direction(rays, who.meeting), meeting->probe->radius);
        found.primitive = hitbox;
        if (found.distance < INFINITY && comes_first(found.distance, hitbox, contact))
            *contact = found;
    }
}

static void KERNEL(test_suspects)(const bvh_meeting *meetings, const local_rays *rays,
                                  const suspect *suspects, size_t count, bvh_contact *contacts)
{
    for (size_t i = 0; i < count; i++) {
        const bvh_meeting *meeting = &meetings[suspects[i].meeting];
        size_t rotations = pose_rotations(meeting->from->figure, suspects[i].block);
        prefetch_bytes(meeting->from->pose + rotations, sizeof(float[BLOCK_ROTATION_FLOATS]));
        prefetch_bytes(meeting->to->pose + rotations, sizeof(float[BLOCK_ROTATION_FLOATS]));
    }
    for (size_t i = 0; i < count; i++) {
        suspect who = suspects[i];
        const bvh_meeting *meeting = &meetings[who.meeting];
        uint32_t boxes = who.bits & meeting->from->figure->blocks[who.block].box_bits;
        if (boxes != who.bits)
            test_capsules(meeting, rays, who, &contacts[who.meeting]);
        who.bits = (uint16_t)boxes;
        if (boxes)
            KERNEL(test_boxes)(meeting, rays, who, &contacts[who.meeting]);
    }
}

static void KERNEL(trace_figures)(const bvh_meeting *meetings, uint32_t count,
                                  bvh_contact *contacts)
{
    for (uint32_t i = 0; i < count; i++) {
        size_t bytes = pose_positions(meetings[i].from->figure->block_count) * sizeof(float);
        prefetch_bytes(meetings[i].from->pose, bytes);
        prefetch_bytes(meetings[i].to->pose, bytes);
        contacts[i].distance = meetings[i].probe->ray.end;
        contacts[i].primitive = BVH_NO_PRIMITIVE;
    }
    local_rays rays;
    for (uint32_t first = 0; first < count; first += 8)
        localise(meetings, first, count, &rays);

    enum { ENOUGH = 2 * BVH_LANES };
    suspect suspects[ENOUGH + RSV_MAX_HITBOXES / BVH_WIDTH];
    size_t suspect_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t block = 0; block < meetings[i].from->figure->block_count; block++) {
            uint32_t bits = sift_bones(&meetings[i], &rays, i, block);
            suspects[suspect_count] = (suspect){i, (uint16_t)block, (uint16_t)bits};
            suspect_count += bits != 0;
        }
        if (suspect_count >= ENOUGH || i + 1 == count) {
            KERNEL(test_suspects)(meetings, &rays, suspects, suspect_count, contacts);
            suspect_count = 0;
        }
    }
}

#endif
