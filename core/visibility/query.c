/* The batch query. Its first look at a pair tries the margins and the boom apart, to their ends.
 * The others combine them, with a new pattern each time. */
#include "core/base/sized.h"
#include "core/query/scratch.h"
#include "core/visibility/search.h"
#include "core/visibility/surroundings.h"

/* A camera that can be nowhere but at the eye has 16 lines to a look and not 256, so it takes more
 * looks. */
enum { LOOKS = 4, LOOKS_FROM_A_POINT = 16 };

#define DEFAULT_CLIMB 0.22f

/* How far the looks after the first reach, as a share of the margins and of the boom's swing: where
 * a query has only one of the two, and where they are of the same length. */
#define LONE_SHARE     0.8f
#define COMBINED_SHARE 0.61f

typedef struct pair_lane {
    rsv_visibility_query query;
    rsv_visibility_result result;
    uint32_t looks_left;
    scenery view;
    ground on;
    camera_mount mount;
    bearing target_lies;
    spoke_plan scattered_plans[PACKET_SIDE];
    pattern moves;
    spokes viewer, target;
    recollection memory;
    look current;
} pair_lane;

typedef struct pair_lanes {
    pair_lane lanes[QUERY_LANES];
    body_extent extent;
    spoke_queue queue;
    skip_pool skips;
} pair_lanes;

static_assert(sizeof(pair_lanes) <= SCRATCH_BATCH_BYTES, "the scratch has room for a wave");

static rsv_status accept_query(const rsv_world *world, pair_lane *lane)
{
    const rsv_visibility_query *query = &lane->query;
    if (!rsv_vec3_in_range(query->eye) || !is_length(query->eye_margin) ||
        !is_length(query->target_margin))
        return RSV_BAD_NUMBER;
    TRY(rsv_ground_accept(world, query->up, or_default(query->climb, DEFAULT_CLIMB), &lane->on));
    TRY(rsv_mount_accept(query->boom, query->shoulder, query->fov_x, query->fov_y, &lane->mount));
    const body_record *target = world_find(world, query->target);
    if (!target)
        return RSV_STALE_ID;
    if (target->role != RSV_KIND_CHARACTER || query->flags > RSV_VISIBILITY_OCCLUDERS)
        return RSV_BAD_ARGUMENT;
    rsv_result begun;
    if (scenery_begin(world, query->time, &query->filter, query->flags, &lane->view, &begun))
        lane->result = (rsv_visibility_result){
            .flags = begun.flags, .time = begun.time, .from = query->eye, .to = query->eye};
    return begun.status;
}

static bool sees_from_a_point(const pair_lane *lane)
{
    return lane->query.eye_margin == 0 && mount_is_at_eye(&lane->mount);
}

static void find_extent(const rsv_world *world, const pair_lane *lane, body_extent *extent)
{
    rsv_extent_of_body(world, &world->bodies[lane->query.target.index], &lane->view.hiding.when,
                       extent);
}

static void begin_lane(const rsv_world *world, pair_lanes *all, pair_lane *lane)
{
    const rsv_visibility_query *query = &lane->query;
    const rsv_status status = accept_query(world, lane);
    lane->looks_left = 0;
    if (status) {
        lane->result = (rsv_visibility_result){.status = status, .visible = 1};
        return;
    }
    find_extent(world, lane, &all->extent);
    if (all->extent.count == 0)
        return;
    rsv_vec3 center;
    const float radius = rsv_extent_bound(&all->extent, &center);
    lane->target_lies = rsv_bearing_of(&lane->on, rsv_vec3_sub(center, query->eye),
                                       radius + query->eye_margin + query->target_margin);
    lane->looks_left = sees_from_a_point(lane) ? LOOKS_FROM_A_POINT : LOOKS;
    recollection_clear(&lane->memory);
}

/* Two players hardly ever walk their whole margins just as the camera swings all the way out. Lines
 * from there would leave few hidden on an open level. */
static float scattered_share(const rsv_visibility_query *query)
{
    const float walk = query->eye_margin + query->target_margin;
    const float walked = walk / greatest(walk + query->boom, FLT_MIN);
    const float evenness = 4 * walked * (1 - walked);
    return LONE_SHARE + evenness * (COMBINED_SHARE - LONE_SHARE);
}

static void move_players(pair_lanes *all, pair_lane *lane, uint32_t number)
{
    const float yaw = (lane->target_lies.least_yaw + lane->target_lies.most_yaw) / 2;
    if (number == 0)
        rsv_pattern_make(&lane->on, rsv_extreme_spokes, 0, yaw, &lane->moves);
    else
        rsv_pattern_scatter(&lane->on, number, yaw, scattered_share(&lane->query),
                            lane->scattered_plans, &lane->moves);
    find_extent(all->queue.t->world, lane, &all->extent);
    rsv_spokes_of_target(&lane->on, &lane->moves, &all->extent, &lane->target);
    rsv_spokes_of_eye(&lane->on, &lane->moves, lane->query.eye, &lane->viewer);
    rsv_spokes_queue(&all->queue, &lane->view, lane->query.target_margin, &lane->target);
    rsv_spokes_queue(&all->queue, &lane->view, lane->query.eye_margin, &lane->viewer);
}

static void hang_cameras(pair_lanes *all, pair_lane *lane)
{
    if (mount_is_at_eye(&lane->mount))
        return;
    point_set eyes;
    rsv_spokes_ends(&lane->viewer, lane->query.eye_margin, &eyes);
    rsv_spokes_of_booms(&lane->on, &lane->moves, &eyes, &lane->mount, &lane->target_lies,
                        &lane->viewer);
    rsv_spokes_queue(&all->queue, &lane->view, 0, &lane->viewer);
}

/* A bit for each camera that has a line to this end. */
static uint32_t cameras_for(const pair_lane *lane, uint32_t number, uint32_t end)
{
    const uint32_t all = (1u << PACKET_SIDE) - 1;
    const uint32_t swung = (1u << FIRST_WALKED_SPOKE) - (1u << FIRST_SWUNG_SPOKE);
    if (sees_from_a_point(lane))
        return 1;
    return number == 0 && end >= FIRST_WALKED_SPOKE ? all - swung : all;
}

static void start_look(pair_lane *lane, uint32_t number)
{
    line_packet *packet = &lane->current.packet;
    rsv_spokes_ends(&lane->viewer, lane->query.eye_margin, &packet->cameras);
    rsv_spokes_ends(&lane->target, lane->query.target_margin, &packet->ends);
    packet_open_all(packet);
    for (uint32_t end = 0; end < PACKET_SIDE; end++)
        packet_close(packet, end, ~cameras_for(lane, number, end));
    lane->current.view = &lane->view;
    lane->current.memory = &lane->memory;
}

static void end_look(const rsv_world *world, pair_lane *lane, uint32_t number)
{
    const look *done = &lane->current;
    rsv_visibility_result *result = &lane->result;
    result->visible = done->clear_line != NO_LINE;
    lane->looks_left = result->visible ? 0 : lane->looks_left - 1;
    if (!result->visible && number > 0)
        return;
    const uint32_t line = result->visible ? done->clear_line : 0;
    result->from = line_camera(&done->packet, line);
    result->to = line_end(&done->packet, line);
    result->hider = result->visible ? (rsv_body_id){0} : world_id(world, done->first_hider);
}

static void look_once(pair_lanes *all, pair_lane **lanes, size_t count, uint32_t number)
{
    tracer *t = all->queue.t;
    const packet_kernels *kernels = ISA_CHOOSE(rsv_packet_kernels, t->world->desc.isa);
    for (size_t i = 0; i < count; i++)
        move_players(all, lanes[i], number);
    rsv_spokes_flush(&all->queue);
    for (size_t i = 0; i < count; i++)
        hang_cameras(all, lanes[i]);
    rsv_spokes_flush(&all->queue);

    look *unsettled[QUERY_LANES];
    size_t unsettled_count = 0;
    for (size_t i = 0; i < count; i++) {
        start_look(lanes[i], number);
        if (rsv_look_recall(kernels, &lanes[i]->current))
            unsettled[unsettled_count++] = &lanes[i]->current;
    }
    rsv_looks_search(t, kernels, unsettled, unsettled_count, 0);
    for (size_t i = 0; i < count; i++)
        end_look(t->world, lanes[i], number);
}

static void answer_lanes(pair_lanes *all, uint32_t count)
{
    for (uint32_t number = 0;; number++) {
        pair_lane *hidden[QUERY_LANES];
        size_t hidden_count = 0;
        for (uint32_t i = 0; i < count; i++)
            if (all->lanes[i].looks_left > 0)
                hidden[hidden_count++] = &all->lanes[i];
        if (hidden_count == 0)
            return;
        look_once(all, hidden, hidden_count, number);
    }
}

/* Returns how many records it has answered. */
static uint32_t answer_from(const query_run *run, const rsv_visibility_batch *batch, uint32_t first)
{
    const rsv_world *world = run->t->world;
    pair_lanes *all = run->memory;
    all->skips.used = 0;
    all->queue.t = run->t;
    all->queue.count = 0;
    uint32_t count = 0;
    for (; count < lanes_from(first, batch->count); count++) {
        pair_lane *lane = &all->lanes[count];
        rsv_visibility_query room;
        lane->query = *SIZED_READ(rsv_visibility_query, batch->queries, batch->query_size,
                                  first + count, &room);
        if (!scope_reserve(world, &lane->query.filter, &all->skips, &lane->view.hiding))
            break;
        begin_lane(world, all, lane);
    }
    answer_lanes(all, count);
    for (uint32_t i = 0; i < count; i++)
        SIZED_WRITE(rsv_visibility_result, batch->results, batch->result_size, first + i,
                    &all->lanes[i].result);
    return count;
}

rsv_status rsv_visibility(const rsv_world *world, rsv_scratch *scratch,
                          const rsv_visibility_batch *batch, rsv_error *error)
{
    rsv_visibility_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_visibility_batch, batch, &room, error));
    TRY(CHECK_RECORDS(rsv_visibility_query, batch->queries, batch->query_size, batch->count,
                      error));
    TRY(CHECK_RECORDS(rsv_visibility_result, batch->results, batch->result_size, batch->count,
                      error));
    query_run run;
    TRY(rsv_batch_begin(&run, world, scratch, batch->counters, error));
    for (uint32_t first = 0; first < batch->count;)
        first += answer_from(&run, batch, first);
    rsv_batch_end(&run);
    return RSV_OK;
}
