#include "core/query/horizon.h"

typedef struct traversal {
    tracer *t;
    size_t ray_count;
    float passed, horizon;  /* the stretch that is due */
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

void rsv_drop_finished(tracer *t, bvh_frontier *frontier)
{
    put_off(&frontier->nodes, &frontier->waiting);
    t->kernels->advance_horizon(&t->rays, frontier, INT32_MAX);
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
    run->passed = from;
    run->horizon = from + step;
    put_off(&frontier->nodes, &frontier->waiting);
    put_off(&frontier->leaves, &frontier->waiting);
    run->t->kernels->advance_horizon(&run->t->rays, frontier, key_up_to(run->horizon));
    return true;
}

static void test_list(const traversal *run, const tree_kind *tree, bvh_pairs *leaves)
{
    for (size_t first = 0; first < leaves->count; first += BVH_ROUND) {
        const size_t left = leaves->count - first;
        run->t->horizon = run->horizon;
        tree->test_leaves(run->t, (bvh_round){leaves->links + first, leaves->keys + first,
                                              left < BVH_ROUND ? left : BVH_ROUND});
    }
    leaves->count = 0;
}

/* What shapes touch where they start may be supports, which spare many other leaves. */
static void put_touched_first(bvh_pairs *leaves)
{
    for (size_t i = 0, count = 0; i < leaves->count; i++) {
        const bvh_link link = leaves->links[i];
        const uint32_t key = leaves->keys[i];
        leaves->links[i] = leaves->links[count];
        leaves->keys[i] = leaves->keys[count];
        leaves->links[count] = link;
        leaves->keys[count] = key;
        count += key <= key_up_to(0);
    }
}

/* The escort of a ray that has a hit goes on only for that ray's sake, unless its stretch is
 * done. */
static void dismiss_escorts(tracer *t, float done_up_to)
{
    for (size_t ray = 0, count = t->escort_offset / 2; ray < count; ray++) {
        const size_t escort = ray + t->escort_offset;
        if (t->hits[ray].body != NO_INDEX)
            rays_shorten(&t->rays, escort,
                         t->rays.escort_limit[escort] <= done_up_to ? -INFINITY : 0);
    }
}

/* Where there are enough to fill several rounds, costly leaves go in three turns, each of which
 * may spare the next: those of escorted rays, the nearest third of the stretch, and the rest. */
static void test_leaves(const traversal *run, const tree_kind *tree)
{
    enum { WORTH_ORDERING = 96 };
    tracer *t = run->t;
    bvh_pairs *leaves = &tree->frontier->leaves, *first = &t->first_leaves;
    const bool orders = tree->has_costly_leaves && leaves->count > WORTH_ORDERING;
    if (tree->escort_offset) {
        t->kernels->share_leaves(&t->rays, leaves, tree->escort_offset, first);
        if (!orders && first->count + leaves->count <= BVH_PAIR_ROOM)
            put_off(first, leaves);
        test_list(run, tree, first);
        if (orders)
            dismiss_escorts(t, tree->frontier->nodes.count == 0 ? run->horizon : -1);
    }
    if (orders) {
        const float third = run->passed + (run->horizon - run->passed) / 3;
        t->kernels->split_leaves(&t->rays, leaves, key_up_to(third), first);
        test_list(run, tree, first);
    }
    if (t->shapes)
        put_touched_first(leaves);
    test_list(run, tree, leaves);
}

static void finish_due(traversal *run, const tree_kind *tree)
{
    bvh_frontier *frontier = tree->frontier;
    tracer *t = run->t;
    while (frontier->nodes.count > 0) {
        if (frontier_due(frontier) > run->busy) {
            run->is_busy = t->was_busy = true;
            if ((tree->take_over && tree->take_over(t, run->ray_count)) ||
                (!run->is_narrowest && narrow(run, frontier)))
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
    if (frontier->leaves.count > 0)
        test_leaves(run, tree);
}

void rsv_traverse(tracer *t, const tree_kind *trees, size_t tree_count, size_t ray_count)
{
    enum { USUAL_FOR_A_RAY = 32, MOST_BUSY = BVH_PAIR_ROOM / 2, WORTH_SMALL_STEPS = 100 };
    static_assert(MOST_BUSY + BVH_WIDTH * BVH_ROUND <= BVH_PAIR_ROOM, "a round's leaves have room");
    const size_t usual = USUAL_FOR_A_RAY * (ray_count + 2);
    const float first = t->horizon;
    traversal run = {t,
                     ray_count,
                     0,
                     first,
                     first,
                     first * 0x1p-12f,
                     .busy = usual < MOST_BUSY ? usual : MOST_BUSY};
    for (;;) {
        size_t waiting = 0;
        for (size_t i = 0; i < tree_count; i++) {
            finish_due(&run, &trees[i]);
            waiting += trees[i].frontier->waiting.count;
        }
        if (waiting == 0)
            break;
        run.passed = run.horizon;
        run.horizon += run.step;
        run.step =
            waiting > WORTH_SMALL_STEPS ? least(2 * run.step, run.horizon / 2) : 4 * run.step;
        run.is_narrowest = false;
        for (size_t i = 0; i < tree_count; i++)
            if (trees[i].frontier->waiting.count > 0)
                t->kernels->advance_horizon(&t->rays, trees[i].frontier, key_up_to(run.horizon));
    }
    t->horizon = first;
}
