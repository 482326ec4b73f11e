/* The walk through trees of bodies. What a body is, is the caller's business, so the walk hands
 * back the leaves that it reaches and is taken up again afterwards. */
#ifndef RSV_BVH_KERNEL_BODIES_H
#define RSV_BVH_KERNEL_BODIES_H

#include "bvh/kernel/walk.h"

static void KERNEL(begin_bodies)(bvh_walk *walk, const bvh_probe *const *probes, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += 8) {
        const void *picked[8];
        pick_probes(probes, first, count, picked);
        prepare_boxes(walk, first, picked, BODY_SLACK);
    }
    enter_roots(walk, probes, count);
}

static bool KERNEL(find_bodies)(bvh_walk *walk, const bvh_probe *const *probes)
{
    for (uint32_t i = 0; i < walk->at_leaf.count; i++) {
        uint32_t lane = walk->at_leaf.lanes[i];
        float end = probes[lane]->ray.end;
        if (end < walk->start[lane])
            abandon(walk, lane);
        else if (end < walk->end[lane])
            shorten(walk, lane, end);
    }
    advance(walk, &walk->at_leaf, false);
    /* Leaves cost more than nodes to hand over, so they wait until they are the greater part. */
    while (walk->at_node.count * 4 > walk->at_leaf.count) {
        test_nodes(walk);
        advance(walk, &walk->at_node, false);
    }
    return walk->at_leaf.count > 0;
}

#endif
