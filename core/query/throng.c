#include "core/query/throng.h"

#include "core/query/bodies.h"
#include "core/query/characters.h"
#include "core/query/collect.h"

enum {
    THRONG_NODES = 24, /* at one spot, which are over a hundred characters */
    FEWEST_LANES = 4,  /* for which a packet is faster than pairs */
    /* So many characters go straight to pairs after one for which the kernel left some lanes
     * undecided, and spared fewer than these. */
    PAUSE = 31,
    FEWEST_SPARED = 5
};

typedef struct packet_run {
    tracer *t;
    bvh_packet packet;
    const ray_view *view;                              /* whose states all of its rays share */
    alignas(16) uint32_t marks[MARK_COUNT][BVH_WIDTH]; /* of their views, by lane */
    uint32_t filtered; /* the lanes that may ignore whole subtrees */
    /* Of two hits that are equally far, the lower body's stands. So these are the bodies of the
     * lanes' hits, as floats, and the lanes whose hits are at their origins. */
    alignas(16) float hit_bodies[BVH_WIDTH];
    uint32_t hit_at_once;
    uint32_t pause;
    /* Irregular leaves, which are left to lists of pairs. */
    size_t pair_count;
    bvh_link links[BVH_ROUND];
    uint32_t keys[BVH_ROUND];
} packet_run;

/* Comes after any of the packet's rays may have got a hit. */
static void load_packet(packet_run *run)
{
    static_assert(RSV_MAX_BODIES <= 1 << 24, "a float holds a body's index");
    const tracer *t = run->t;
    run->hit_at_once = 0;
    for (uint32_t lane = 0; lane < BVH_WIDTH; lane++) {
        const raw_hit *hit = &t->hits[run->packet.rays[lane]];
        run->hit_bodies[lane] = (float)hit->body;
        run->hit_at_once |= (uint32_t)(hit->distance == 0) << lane;
    }
    t->kernels->load_packet(&t->rays, &run->packet);
}

/* The lanes in which a body wins only if it is nearer than their hits. */
BVH_INLINE uint32_t lanes_losing_ties(const packet_run *run, uint32_t body)
{
    const quad index = quad_all((float)body);
    return ~(quad_at_most_bits(index, quad_load(run->hit_bodies)) |
             quad_at_most_bits(index, quad_load(run->hit_bodies + 4)) << 4);
}

static void test_pairs(packet_run *run)
{
    rsv_test_characters(run->t);
    rsv_test_body_leaves(run->t, (bvh_round){run->links, run->keys, run->pair_count});
    run->pair_count = 0;
}

static void leave_to_pairs(packet_run *run, bvh_link leaf, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        run->links[run->pair_count] = leaf;
        run->keys[run->pair_count++] = run->packet.rays[bits_lowest(lanes)];
        if (run->pair_count == BVH_ROUND) {
            test_pairs(run);
            load_packet(run);
        }
    }
}

/* The same for a regular leaf. */
static void queue_pairs(packet_run *run, const bvh_body_pair *body, uint32_t lanes)
{
    tracer *t = run->t;
    bvh_body_pair *pair = t->characters + t->character_count;
    for (; lanes; lanes &= lanes - 1)
        *pair++ = (bvh_body_pair){body->from, body->to, body->set,
                                  &t->rays.records[run->packet.rays[bits_lowest(lanes)]]};
    t->character_count = (size_t)(pair - t->characters);
    if (t->character_count > BVH_ROUND - BVH_WIDTH) {
        rsv_test_characters(t);
        load_packet(run);
    }
}

static void claim_lanes(packet_run *run, uint32_t body, uint32_t lanes)
{
    tracer *t = run->t;
    bvh_packet *packet = &run->packet;
    bool is_claimed = false;
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t lane = bits_lowest(lanes), ray = packet->rays[lane];
        if (t->resumes && !cursor_precedes(&t->cursors[ray], body, packet->distances[lane],
                                           packet->hitboxes[lane]))
            continue;
        raw_hit *hit = claim_hit(t, ray, body, packet->distances[lane], packet->hitboxes[lane],
                                 SOURCE_HITBOX, t->mode == TRACE_ANY);
        memcpy(&hit->normal, &packet->contacts[lane], sizeof *packet->contacts);
        is_claimed |= hit == &t->hits[ray];
    }
    if (is_claimed)
        load_packet(run);
}

/* The lanes that have one of a leaf's marks. */
BVH_INLINE uint32_t lanes_marked(const packet_run *run, const mover_summary *summary, size_t mark)
{
    return find_word(run->marks[mark], summary->marks[mark]);
}

static void test_character(packet_run *run, const bvh_body_pair *body, uint32_t lanes)
{
    const uint32_t losing_ties = lanes_losing_ties(run, body->from->body);
    lanes &= ~(losing_ties & run->hit_at_once);
    const size_t count = bits_count_64(lanes);
    if (run->pause > 0) {
        run->pause--;
    } else if (count >= FEWEST_LANES) {
        const bvh_packet_lanes found =
            run->t->kernels->cross_packet_character(&run->packet, lanes, losing_ties, body);
        const size_t decided = count - bits_count_64(found.undecided);
        run->t->hitbox_count += decided * body->set->hitbox_count;
        claim_lanes(run, body->from->body, found.met);
        run->pause = found.undecided && decided < FEWEST_SPARED ? PAUSE : 0;
        lanes = found.undecided;
    }
    queue_pairs(run, body, lanes);
}

static void test_leaf(packet_run *run, bvh_link leaf, uint32_t lanes)
{
    if (leaf & LEAF_IRREGULAR) {
        leave_to_pairs(run, leaf, lanes);
        return;
    }
    const mover_summary *summary = &run->t->world->summaries[leaf >> BVH_LEAF_SHIFT];
    const uint32_t regular = lanes & lanes_marked(run, summary, MARK_REGULAR);
    const uint32_t passing = lanes_marked(run, summary, MARK_SKIPPED) |
                             lanes_marked(run, summary, MARK_SPARED) |
                             lanes_marked(run, summary, MARK_TEAM);
    const bvh_body_pair body = {(const void *)(run->view->from_states + summary->offset),
                                (const void *)(run->view->to_states + summary->offset),
                                summary->hitboxes, NULL};
    if (regular & ~passing)
        test_character(run, &body, regular & ~passing);
    leave_to_pairs(run, leaf, lanes & ~regular);
}

static void descend(packet_run *run, bvh_link link, uint32_t lanes)
{
    tracer *t = run->t;
    const bvh_body_node *node = link_follow(t->world, link);
    for (uint32_t left = lanes & run->filtered; left; left &= left - 1)
        if (scope_ignores_all(t->world, t->scopes[run->packet.rays[bits_lowest(left)]],
                              &node->tags))
            lanes &= ~(1u << bits_lowest(left));
    t->in_bodies.nodes_visited += bits_count_64(lanes);
    uint64_t met = t->kernels->cross_packet_node(&t->rays, &run->packet, lanes, node);
    for (const bvh_link *child = node->links; met; met >>= 8, child++) {
        if ((uint8_t)met == 0)
            continue;
        if (*child & BVH_LINK_LEAF)
            test_leaf(run, *child, (uint8_t)met);
        else
            descend(run, *child, (uint8_t)met);
    }
}

/* Takes a ray out of the wave, and others that see the same two snapshots, and traces them. */
static void trace_packet(packet_run *run, ray_wave *wave, size_t first)
{
    tracer *t = run->t;
    uint32_t count = 0;
    run->view = &t->views[first];
    run->filtered = run->pause = 0;
    for (size_t ray = first; ray < WORLD_RAYS && count < BVH_WIDTH; ray++) {
        if (wave_has(wave, ray) && t->views[ray].from_states == run->view->from_states &&
            t->views[ray].to_states == run->view->to_states) {
            run->packet.rays[count++] = (uint32_t)ray;
            wave_drop(wave, ray);
        }
    }
    for (uint32_t lane = 0; lane < BVH_WIDTH; lane++) {
        const uint32_t ray = run->packet.rays[lane] = run->packet.rays[lane < count ? lane : 0];
        const query_scope *scope = t->scopes[ray];
        run->filtered |= (uint32_t)(scope->is_selective || scope->filter.ignore_team) << lane;
        for (size_t mark = 0; mark < MARK_COUNT; mark++)
            run->marks[mark][lane] = t->views[ray].marks[mark];
    }
    load_packet(run);
    descend(run, t->scopes[first]->when.to->root, bits_for(count));
}

static bool is_of_movers(const rsv_world *world, bvh_link link)
{
    return link & BVH_LINK_LEAF ? !(link & LEAF_STATIC) : link >= world->snapshots[0].root;
}

/* Takes the movers' pairs out of a list, and adds their rays to a wave. */
static void take_rays(const rsv_world *world, bvh_pairs *pairs, ray_wave *wave)
{
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        if (is_of_movers(world, pairs->links[i])) {
            wave_add(wave, key_ray(pairs->keys[i]));
        } else {
            pairs->links[kept] = pairs->links[i];
            pairs->keys[kept++] = pairs->keys[i];
        }
    }
    pairs->count = kept;
}

/* Judged by the nodes that are due for one ray, each by its first child. In a crowd that is merely
 * dense, rays meet different characters, and the horizon spares them most. */
static bool is_throng(const rsv_world *world, const bvh_pairs *nodes)
{
    size_t last = nodes->count - 1;
    while (last > 0 && !is_of_movers(world, nodes->links[last]))
        last--;
    const bvh_box spot = body_node_box(link_follow(world, nodes->links[last]), 0);
    const quad size = box_size(&spot);
    const quad near = quad_mul(quad_greatest(size), quad_all(1.0f / 12));
    size_t together = 0, others = 0;
    for (size_t i = 0; i <= last; i++) {
        if (key_ray(nodes->keys[i] ^ nodes->keys[last]) != 0 ||
            !is_of_movers(world, nodes->links[i]))
            continue;
        const bvh_box box = body_node_box(link_follow(world, nodes->links[i]), 0);
        const quad apart = quad_abs(quad_sub(box_twice_center(&box), box_twice_center(&spot)));
        const bool is_near = (quad_at_most_bits(apart, quad_add(near, near)) & 7) == 7;
        together += is_near;
        others += !is_near;
    }
    return together >= THRONG_NODES && together > 3 * others;
}

/* The rays start again at their roots. A hit that is found twice changes nothing. */
bool rsv_take_throng(tracer *t, size_t ray_count)
{
    bvh_frontier *frontier = &t->in_bodies;
    if (!t->is_plain || t->shapes || t->only_asks || t->escort_offset || ray_count < FEWEST_LANES ||
        !is_throng(t->world, &frontier->nodes))
        return false;
    ray_wave wave = wave_below(WORLD_RAYS, t->sweeps);
    take_rays(t->world, &frontier->nodes, &wave);
    take_rays(t->world, &frontier->leaves, &wave);
    take_rays(t->world, &frontier->waiting, &wave);
    packet_run run;
    run.t = t;
    run.pair_count = 0;
    for (size_t ray = 0; ray < WORLD_RAYS; ray++)
        if (wave_has(&wave, ray))
            trace_packet(&run, &wave, ray);
    test_pairs(&run);
    return true;
}
