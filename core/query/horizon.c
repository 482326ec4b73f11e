#include "core/query/horizon.h"

typedef struct traversal {
    tracer *t;
    float horizon;
    float step, least_step; /* by which it moves out */
    size_t busy;            /* more pairs than this due at once are unusual */
    bool is_busy;           /* there have been */
    bool is_narrowest;      /* and they are all about equally far */
} traversal;

static void key_range(const bvh_pairs *pairs, uint32_t *nearest, uint32_t *furthest)
{
    for (size_t i = 0; i < pairs->count; i++) {
        *nearest = pairs->keys[i] < *nearest ? pairs->keys[i] : *nearest;
        *furthest = pairs->keys[i] > *furthest ? pairs->keys[i] : *furthest;
    }
}

static void put_off(bvh_pairs *due, bvh_pairs *waiting)
{
    memcpy(waiting->links + waiting->count, due->links, due->count * sizeof *due->links);
    memcpy(waiting->keys + waiting->count, due->keys, due->count * sizeof *due->keys);
    waiting->count += due->count;
    due->count = 0;
}

/* Brings the horizon in to the nearest quarter of what is due. Returns whether it could. */
static bool narrow(traversal *run, bvh_frontier *frontier)
{
    uint32_t nearest = UINT32_MAX, furthest = 0;
    key_range(&frontier->nodes, &nearest, &furthest);
    key_range(&frontier->leaves, &nearest, &furthest);
    const float from = key_distance(nearest), step = (key_distance(furthest) - from) / 4;
    if (step <= greatest(from / 128, run->least_step) ||
        frontier->waiting.count + frontier_due(frontier) > BVH_PAIR_ROOM - BVH_PAIR_RESERVE)
        return false;
    run->step = step;
    run->horizon = from + step;
    put_off(&frontier->nodes, &frontier->waiting);
    put_off(&frontier->leaves, &frontier->waiting);
    run->t->kernels->advance_horizon(&run->t->rays, frontier, key_up_to(run->horizon));
    return true;
}

static void test_leaves(traversal *run, const tree_kind *tree)
{
    bvh_pairs *leaves = &tree->frontier->leaves;
    tracer *t = run->t;
    const size_t most = tree->escort_offset ? BVH_ROUND / 2 : BVH_ROUND;
    for (size_t first = 0; first < leaves->count; first += most) {
        const size_t left = leaves->count - first;
        bvh_round round = {leaves->links + first, leaves->keys + first, left < most ? left : most};
        if (tree->escort_offset)
            round = t->kernels->share_leaves(&t->rays, round, tree->escort_offset, &t->work);
        t->horizon = run->horizon;
        tree->test_leaves(t, round);
    }
    leaves->count = 0;
}

static void finish_due(traversal *run, const tree_kind *tree)
{
    bvh_frontier *frontier = tree->frontier;
    tracer *t = run->t;
    while (frontier->nodes.count > 0) {
        if (frontier_due(frontier) > run->busy) {
            run->is_busy = true;
            if (!run->is_narrowest && narrow(run, frontier))
                continue;
            run->is_narrowest = true;
            test_leaves(run, tree);
        }
        const bool filters = run->is_busy && tree->filter_nodes;
        if (filters)
            tree->filter_nodes(t);
        tree->descend(&t->rays, frontier, &t->work, key_up_to(run->horizon),
                      filters ? 0 : run->busy);
    }
    test_leaves(run, tree);
}

void rsv_traverse(tracer *t, const tree_kind *trees, size_t tree_count, size_t ray_count)
{
    enum { USUAL_FOR_A_RAY = 32, MOST_BUSY = BVH_PAIR_ROOM / 2 };
    static_assert(MOST_BUSY + BVH_WIDTH * BVH_ROUND <= BVH_PAIR_ROOM, "a round's leaves have room");
    const size_t usual = USUAL_FOR_A_RAY * (ray_count + 2);
    const float first = t->horizon;
    traversal run = {t, first, first, first * 0x1p-12f,
                     .busy = usual < MOST_BUSY ? usual : MOST_BUSY};
    for (;;) {
        size_t waiting = 0;
        for (size_t i = 0; i < tree_count; i++) {
            finish_due(&run, &trees[i]);
            waiting += trees[i].frontier->waiting.count;
        }
        if (waiting == 0)
            break;
        run.horizon += run.step;
        run.step *= 4;
        run.is_narrowest = false;
        for (size_t i = 0; i < tree_count; i++)
            if (trees[i].frontier->waiting.count > 0)
                t->kernels->advance_horizon(&t->rays, trees[i].frontier, key_up_to(run.horizon));
    }
    t->horizon = first;
}
