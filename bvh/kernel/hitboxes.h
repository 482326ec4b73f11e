/* Rays and spheres against characters between two poses.
 *
 * The work runs in passes, each of which fetches what the next will read. The first tests a sphere
 * about each quantised centre, which needs no rotation. The second turns the rays that met any into
 * their characters' frames. The third tests those candidates, eight at a time, whoever they belong
 * to. */
#ifndef RSV_BVH_KERNEL_HITBOXES_H
#define RSV_BVH_KERNEL_HITBOXES_H

#include "bvh/kernel/capsules.h"
#include "bvh/kernel/prepare.h"
#include "bvh/shape/hitbox.h"

enum { CANDIDATES_AHEAD = 16, ENOUGH_CANDIDATES = BVH_CANDIDATE_ROOM - RSV_MAX_HITBOXES - 32 };

/* The rows of the workspace's sifters, which have a pair's ray as its quantised bones need it. */
enum { CENTER = 0, DIRECTION = 3, FROM_STEP = 6, TO_STEP, MARGIN, END };

/* For the eight pairs from `first`. All lines of a pose end alike. */
BVH_INLINE void make_sifters(const bvh_rays *rays, const bvh_body_pair pairs[8],
                             float (*sifters)[BVH_PAIR_ROW], size_t first)
{
    const void *from[8], *to[8], *fractions[8];
    uint32_t slots[8];
    for (size_t i = 0; i < 8; i++) {
        from[i] = pose_quantised(pairs[i].from);
        to[i] = pose_quantised(pairs[i].to);
        fractions[i] = &pairs[i].set;
        slots[i] = pairs[i].ray;
    }
    const f8 later = v8_gather(fractions, 0, NULL).z, sooner = f8_sub(f8_all(1), later);
    f8 from_word, to_word;
    const v8 before = v8_gather(from, offsetof(bvh_quantised_bones, center), &from_word);
    const v8 after = v8_gather(to, offsetof(bvh_quantised_bones, center), &to_word);
    const v8 center = v8_sub(v8_rough_along(before, v8_sub(after, before), later),
                             rays_pick(rays->origin, slots));
    const v8 direction = rays_pick(rays->direction, slots);
    const f8 radius = f8_pick(rays->radius, slots);
    const f8 margin = f8_rough_mul_add(f8_add(v8_largest(center), radius), f8_all(2 * BVH_PADDING),
                                       f8_add(radius, f8_of_bits(i8_up(f8_bits(to_word), 16))));
    const f8 fields[] = {center.x,
                         center.y,
                         center.z,
                         direction.x,
                         direction.y,
                         direction.z,
                         f8_mul(f8_of_bits(i8_join(f8_bits(from_word), i8_all(0))), sooner),
                         f8_mul(f8_of_bits(i8_join(f8_bits(to_word), i8_all(0))), later),
                         margin,
                         f8_pick(rays->end, slots)};
    for (size_t k = 0; k < sizeof fields / sizeof *fields; k++)
        f8_store(sifters[k] + first, fields[k]);
}

/* The bits of eight hitboxes whose spheres a ray may meet. `sifter` is its column. */
BVH_INLINE uint32_t sift_eight(const float *sifter, const int8_t from[3][BVH_WIDTH],
                               const int8_t to[3][BVH_WIDTH], const float *bounds)
{
#define FIELD(row) f8_all(sifter[(row)*BVH_PAIR_ROW])
    f8 at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = f8_rough_mul_add(
            f8_of(i8_load_bytes(from[axis])), FIELD(FROM_STEP),
            f8_rough_mul_add(f8_of(i8_load_bytes(to[axis])), FIELD(TO_STEP), FIELD(CENTER + axis)));
    const v8 bone = {at[0], at[1], at[2]};
    const v8 direction = {FIELD(DIRECTION), FIELD(DIRECTION + 1), FIELD(DIRECTION + 2)};
    const f8 ahead = f8_min(f8_max(v8_rough_dot(bone, direction), f8_all(0)), FIELD(END));
    const v8 miss = {f8_rough_mul_sub(direction.x, ahead, bone.x),
                     f8_rough_mul_sub(direction.y, ahead, bone.y),
                     f8_rough_mul_sub(direction.z, ahead, bone.z)};
    const f8 bound = f8_add(FIELD(MARGIN), f8_load(bounds));
#undef FIELD
    return m8_bits(f8_at_most(v8_rough_dot(miss, miss), f8_mul(bound, bound)));
}

typedef struct candidate_list {
    size_t near_count, count;
} candidate_list;

/* Sifts pairs from `*next` on, until there are no more or the list is long enough. */
BVH_INLINE candidate_list sift_pairs(const bvh_body_pair *pairs, size_t *next, size_t pair_count,
                                     bvh_workspace *work)
{
    static const uint32_t offsets[2][8] = {{0, 16, 32, 48, 4, 20, 36, 52},
                                           {64, 80, 96, 112, 68, 84, 100, 116}};
    size_t i = *next, near_count = 0, count = 0;
    for (; i < pair_count && count < ENOUGH_CANDIDATES; i++) {
        const bvh_body_pair *pair = &pairs[i];
        const bvh_quantised_bones *from = pose_quantised(pair->from),
                                  *to = pose_quantised(pair->to);
        const float *bounds = pair->set->bounds, *end = bounds + pair->set->hitbox_count;
        const size_t before = count;
        uint32_t name = (uint32_t)near_count << BVH_OFFSET_BITS;
        do {
            const float *sifter = (const float *)work->sifters + i;
            const uint32_t bits[2] = {
                sift_eight(sifter, from->positions[0], to->positions[0], bounds),
                sift_eight(sifter, from->positions[1], to->positions[1], bounds + 8)};
            for (size_t block = 0; block < 2; block++) {
                i8_compress(work->candidates + count, i8_add(i8_all(name), i8_load(offsets[block])),
                            bits[block]);
                count += bits_count(bits[block]);
            }
            from++;
            to++;
            name += 2 * BONE_BLOCK;
        } while ((bounds += 16) < end);
        /* Only a near pair's roots are needed. For any other, this fetches what is there. */
        const size_t skip = count != before ? 0 : sizeof *from;
        prefetch((const char *)pair->from + skip);
        prefetch((const char *)pair->to + skip);
        work->sifted[near_count] = pair;
        near_count += count != before;
    }
    *next = i;
    return (candidate_list){near_count, count};
}

BVH_INLINE void make_all_sifters(const bvh_rays *rays, bvh_body_pair *pairs, size_t count,
                                 bvh_workspace *work)
{
    for (size_t i = count; i % 8 != 0; i++)
        pairs[i] = pairs[0];
    for (size_t first = 0; first < count; first += 8)
        make_sifters(rays, pairs + first, work->sifters, first);
}

BVH_INLINE void localise_near_pairs(const bvh_rays *rays, size_t count, bvh_workspace *work)
{
    const bvh_body_pair **sifted = work->sifted;
    for (size_t i = count; i % 8 != 0; i++)
        sifted[i] = sifted[0];
    for (size_t first = 0; first < count; first += 8) {
        const local_rays local = localise(rays, sifted + first);
        bvh_near_pair *eight = &work->near_pairs[first];
        v8_scatter(eight->origin, sizeof *eight, local.origin, local.radius);
        v8_scatter(eight->direction, sizeof *eight, local.direction, local.fraction);
    }
    for (size_t i = 0; i < count; i++) {
        bvh_near_pair *near = &work->near_pairs[i];
        const bvh_body_pair *pair = near->pair = sifted[i];
        near->from_bones = (const char *)pair->from->bones;
        near->to_bones = (const char *)pair->to->bones;
        near->capsules = (const char *)pair->set->capsules;
    }
}

/* What the test of a candidate reads. */
enum { BONE_BEFORE, BONE_AFTER, SHAPE, LOCAL_RAY };

/* Fills the last group of eight up with the first candidate. */
BVH_INLINE void find_candidate_parts(size_t count, bvh_workspace *work)
{
    i8_store(work->candidates + count, i8_all(work->candidates[0]));
    for (size_t i = 0; i < (count + 7) / 8 * 8; i++) {
        const bvh_near_pair *near = candidate_pair(work, work->candidates[i]);
        const size_t offset = work->candidates[i] % (1u << BVH_OFFSET_BITS) * sizeof(float);
        work->candidate_parts[BONE_BEFORE][i] = near->from_bones + offset;
        work->candidate_parts[BONE_AFTER][i] = near->to_bones + offset;
        work->candidate_parts[SHAPE][i] = near->capsules + offset;
        work->candidate_parts[LOCAL_RAY][i] = near;
    }
}

/* Eight candidates' capsules, as their rays see them. `box_bits` gets those that are boxes. */
BVH_INLINE capsules pose_capsules(const bvh_workspace *work, size_t first, uint32_t *box_bits)
{
    const void *const *from = work->candidate_parts[BONE_BEFORE] + first;
    const void *const *to = work->candidate_parts[BONE_AFTER] + first;
    const void *const *shape = work->candidate_parts[SHAPE] + first;
    const void *const *ray = work->candidate_parts[LOCAL_RAY] + first;
    capsules c;
    f8 fraction, swell;
    c.direction = v8_gather(ray, offsetof(bvh_near_pair, direction), &fraction);
    const size_t rotation = BONE_ROTATION * sizeof(float);
    const q8 turn = q8_blend(q8_gather(from, rotation), q8_gather(to, rotation), fraction);
    c.axis = q8_rotate(turn, v8_gather(shape, rotation, &c.half_length));
    const v8 center = q8_rotate(turn, v8_gather(shape, 0, &c.radius));
    const v8 bone = v8_lerp(v8_gather(from, 0, NULL), v8_gather(to, 0, NULL), fraction);
    c.center =
        v8_add(v8_sub(bone, v8_gather(ray, offsetof(bvh_near_pair, origin), &swell)), center);
    *box_bits = m8_bits(f8_less(c.radius, f8_all(0)));
    c.radius = f8_add(c.radius, swell);
    return c;
}

/* Writes over the contacts of the candidates from `first` that are boxes, and returns the bits of
 * those that are met. */
static uint32_t KERNEL(cross_box_hitboxes)(bvh_workspace *work, size_t first, uint32_t box_bits)
{
    uint32_t met = 0;
    for (; box_bits; box_bits &= box_bits - 1) {
        const size_t i = first + bits_lowest(box_bits);
        const bvh_body_pair *pair = candidate_pair(work, work->candidates[i])->pair;
        const bvh_near_pair *ray = work->candidate_parts[LOCAL_RAY][i];
        const float *o = ray->origin, *d = ray->direction;
        const rsv_hitbox box = rsv_bvh_pose_hitbox(pair->from, pair->to, pair->fraction,
                                                   candidate_hitbox(work->candidates[i]));
        const bvh_contact found = rsv_bvh_box_contact(&box, (rsv_vec3){o[0], o[1], o[2]},
                                                      (rsv_vec3){d[0], d[1], d[2]}, ray->radius);
        const float fields[] = {found.distance, found.exit, found.normal.x, found.normal.y,
                                found.normal.z};
        for (size_t k = 0; k < sizeof fields / sizeof *fields; k++)
            work->contacts[k][i] = fields[k];
        met |= (uint32_t)(found.distance < INFINITY) << (i - first);
    }
    return met;
}

/* Lists the candidates that their rays meet, at whatever distance, and says how many. */
BVH_INLINE size_t cross_candidates(size_t count, bvh_workspace *work)
{
    size_t crossed = 0;
    for (size_t first = 0; first < count; first += 8) {
        for (size_t i = first + CANDIDATES_AHEAD - 8; i < first + CANDIDATES_AHEAD; i++) {
            prefetch(work->candidate_parts[BONE_BEFORE][i]);
            prefetch(work->candidate_parts[BONE_AFTER][i]);
        }
        capsule_spans spans;
        uint32_t box_bits;
        uint32_t met = cross_capsules(pose_capsules(work, first, &box_bits), &spans);
        const f8 fields[] = {spans.entry, spans.exit, spans.normal.x, spans.normal.y,
                             spans.normal.z};
        for (size_t k = 0; k < sizeof fields / sizeof *fields; k++)
            f8_store(work->contacts[k] + first, fields[k]);
        if (box_bits)
            met = (met & ~box_bits) |
                  KERNEL(cross_box_hitboxes)(work, first, box_bits & bits_for(count - first));
        crossed = numbers_append(work->crossed, crossed, met & bits_for(count - first), first);
    }
    return crossed;
}

/* A pair's candidates lie together, in the order of their hitboxes. Leaves of each run the first
 * that is nearest, and says how many runs there are. */
BVH_INLINE size_t keep_first_crossed(size_t count, bvh_workspace *work)
{
    size_t runs = 0;
    uint32_t last_near = UINT32_MAX;
    uint64_t best = 0;
    for (size_t k = 0; k < count; k++) {
        const uint32_t i = work->crossed[k], near = work->candidates[i] >> BVH_OFFSET_BITS;
        const uint64_t rank = (uint64_t)float_bits(work->contacts[BVH_ENTRY][i]) << 32 | i;
        const bool starts = near != last_near;
        best |= 0 - (uint64_t)starts;
        best = rank < best ? rank : best;
        runs += starts;
        work->crossed[runs - 1] = (uint32_t)best;
        last_near = near;
    }
    return runs;
}

/* Lists the candidates of some pairs, and turns the rays of those that have any. */
BVH_INLINE size_t find_candidates(const bvh_rays *rays, bvh_body_pair *pairs, size_t count,
                                  size_t *next, bvh_workspace *work)
{
    if (*next == 0)
        make_all_sifters(rays, pairs, count, work);
    const candidate_list list = sift_pairs(pairs, next, count, work);
    localise_near_pairs(rays, list.near_count, work);
    return list.count;
}

static size_t KERNEL(cross_hitboxes)(const bvh_rays *rays, bvh_body_pair *pairs, size_t count,
                                     size_t *next, bvh_workspace *work)
{
    const size_t candidates = find_candidates(rays, pairs, count, next, work);
    find_candidate_parts(candidates, work);
    return keep_first_crossed(cross_candidates(candidates, work), work);
}

static size_t KERNEL(nearest_hitboxes)(const bvh_rays *rays, bvh_body_pair *pairs, size_t count,
                                       size_t *next, bvh_workspace *work)
{
    const size_t candidates = find_candidates(rays, pairs, count, next, work);
    for (size_t i = 0; i < candidates; i++) {
        const bvh_near_pair *near = candidate_pair(work, work->candidates[i]);
        const rsv_hitbox hitbox =
            rsv_bvh_pose_hitbox(near->pair->from, near->pair->to, near->fraction,
                                candidate_hitbox(work->candidates[i]));
        const rsv_vec3 center = {near->origin[0], near->origin[1], near->origin[2]};
        work->contacts[BVH_ENTRY][i] = rsv_bvh_hitbox_nearest(&hitbox, center).distance;
        work->contacts[BVH_EXIT][i] = 0;
        work->crossed[i] = (uint32_t)i;
    }
    return keep_first_crossed(candidates, work);
}

#endif
