/* Trees of bodies. What a body is, is the caller's business, so the walk hands back the leaves that
 * it reaches and is taken up again afterwards. */
#ifndef RSV_BVH_KERNEL_BODIES_H
#define RSV_BVH_KERNEL_BODIES_H

#include "bvh/kernel/walk.h"

static bool KERNEL(find_bodies)(bvh_walk *walk, const bvh_wave *wave)
{
    if (wave)
        enter_roots(walk, wave);
    bvh_wave hit;
    hit.count = 0;
    for (size_t i = 0; i < walk->at_leaf.count; i++) {
        bvh_probe *probe = walk->at_leaf.probes[i];
        hit.probes[hit.count] = probe;
        hit.count += probe->ray.end < probe->stack_end;
    }
    for (size_t i = 0; i < hit.count; i++) {
        if (hit.probes[i]->ray.end < hit.probes[i]->ray.start)
            abandon(hit.probes[i]);
        else
            shorten(hit.probes[i]);
    }
    advance(walk, &walk->at_leaf, false);
    /* Leaves cost more than nodes to hand over, so they wait until they are the greater part. */
    while (walk->at_node.count * 4 > walk->at_leaf.count) {
        test_nodes(walk);
        advance(walk, &walk->at_node, false);
    }
    return walk->at_leaf.count > 0;
}

/* Children come after their parents, so going backward finds each one's box ready. */
static void KERNEL(fit_nodes)(bvh_plan_node *plan, uint32_t count, bvh_node *nodes)
{
    for (size_t i = count; i-- > 0;) {
        bvh_plan_node *planned = &plan[i];
        v8 lower = v8_gather(planned->boxes, offsetof(bvh_box, lower), NULL);
        v8 upper = v8_gather(planned->boxes, offsetof(bvh_box, upper), NULL);
        float *bounds = (float *)nodes[i].bounds;
        v8_store(bounds, (v8){lower.x, upper.x, lower.y});
        v8_store(bounds + 3 * BVH_WIDTH, (v8){upper.y, lower.z, upper.z});
        memcpy(nodes[i].links, planned->links, sizeof planned->links);
        f8 x = f8_negate(lower.x), y = f8_negate(lower.y), z = f8_negate(lower.z);
        planned->box = box_of(quad_sub(quad_all(0), f8_greatest(x, y, z, z)),
                              f8_greatest(upper.x, upper.y, upper.z, upper.z));
    }
}

#endif
