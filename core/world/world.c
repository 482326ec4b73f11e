/* A world's creation and end. */
#include "core/world/world.h"

#include <raysalvo/toolkit.h>

#include "core/base/sized.h"
#include "core/world/still.h"

static uint32_t given_or(uint32_t given, uint32_t otherwise)
{
    return given ? given : otherwise;
}

static uint32_t at_most(uint32_t value, uint32_t limit)
{
    return value < limit ? value : limit;
}

static rsv_status check_limits(const rsv_world_desc *desc, rsv_error *error)
{
    const struct {
        const char *name;
        uint32_t value, limit;
    } fields[] = {{"history", desc->history, RSV_MAX_HISTORY},
                  {"max_bodies", desc->max_bodies, RSV_MAX_BODIES},
                  {"max_characters", desc->max_characters, RSV_MAX_BODIES},
                  {"max_hitboxes", desc->max_hitboxes, RSV_MAX_HITBOXES},
                  {"max_movers", desc->max_movers, RSV_MAX_BODIES}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (fields[i].value > fields[i].limit)
            return rsv_error_set(error, RSV_OVER_LIMIT, "%s is %u; the limit is %u", fields[i].name,
                                 fields[i].value, fields[i].limit);
    return RSV_OK;
}

static rsv_status fill_in(rsv_world_desc *desc, rsv_error *error)
{
    rsv_status status = check_limits(desc, error);
    if (status)
        return status;
    if (desc->units_per_metre == 0)
        desc->units_per_metre = 1;
    if (!(desc->units_per_metre >= 1e-6f && desc->units_per_metre <= 1e6f))
        return rsv_error_set(error, RSV_BAD_NUMBER, "units_per_metre is %g, not 1e-6 to 1e6",
                             (double)desc->units_per_metre);
    if (!rsv_isa_name(desc->isa))
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "isa %u is unknown", desc->isa);
    const rsv_isa best = rsv_isa_best();
    if (!rsv_isa_supported(desc->isa))
        return rsv_error_set(error, RSV_UNSUPPORTED, "this CPU lacks %s; its best is %s",
                             rsv_isa_name(desc->isa), rsv_isa_name(best));
    desc->isa = given_or(desc->isa, best);
    desc->history = given_or(desc->history, 32);
    desc->max_hitboxes = given_or(desc->max_hitboxes, 24);
    desc->max_characters = given_or(desc->max_characters, 256);
    desc->max_bodies =
        given_or(desc->max_bodies, at_most(desc->max_characters + 4096, RSV_MAX_BODIES));
    desc->max_characters = at_most(desc->max_characters, desc->max_bodies);
    desc->max_movers = at_most(given_or(desc->max_movers, 256), desc->max_bodies);
    return RSV_OK;
}

/* Lays out, after the world itself, everything that it points to. */
static void lay_out(rsv_world *world, memory_layout *layout)
{
    const rsv_world_desc *desc = &world->desc;
    const size_t bodies = desc->max_bodies, frames = (size_t)desc->history + 1;
    const size_t slots = (size_t)desc->max_characters + desc->max_movers;
    const size_t leaves = 2 * slots; /* each may both depart and arrive */
    layout_take(layout, 1, sizeof *world);
    world->frames = layout_take(layout, frames, sizeof(frame));
    world->by_clock = layout_take(layout, desc->history, sizeof(frame *));
    world->body_pool = pool_lay_out(layout, 0, desc->max_bodies);
    world->character_slots = pool_lay_out(layout, 0, desc->max_characters);
    world->mesh_slots = pool_lay_out(layout, desc->max_characters, desc->max_movers);
    world->movers = layout_take(layout, slots, sizeof(mover));
    world->active_slots = layout_take(layout, slots, sizeof(uint32_t));
    world->slot_count = (uint32_t)slots;
    world->plan.homes = layout_take(layout, leaves, sizeof(uint32_t));
    world->plan.boxes = world->leaf_boxes = layout_take(layout, leaves, sizeof(bvh_box));
    world->leaves = layout_take(layout, leaves, sizeof(uint32_t));
    world->plan.nodes = layout_take(layout, plan_nodes_for(leaves), sizeof(bvh_plan_node));
    world->sort_work =
        layout_take(layout, 2 * (leaves > bodies ? leaves : bodies), sizeof(uint64_t));
    world->bodies = layout_take(layout, bodies, sizeof(body_record));
    world->newborn = layout_take(layout, bodies, sizeof(uint32_t));
    world->removals = layout_take(layout, bodies, sizeof(removal));
    rsv_figures_lay_out(&world->figures, layout, desc->max_characters, desc->max_hitboxes);
    rsv_still_lay_out(&world->still, layout, desc->max_bodies);

    world->pose_stride = pose_floats(figure_blocks_for(desc->max_hitboxes));
    world->spare_pose = layout_take(layout, world->pose_stride, sizeof(float));
    world->poses =
        layout_take(layout, frames * desc->max_characters, world->pose_stride * sizeof(float));
    for (size_t i = 0; i < frames; i++) {
        frame laid = {.number = i, .states = layout_take(layout, slots, sizeof(body_state))};
        laid.nodes = layout_take(layout, plan_nodes_for(leaves), sizeof(bvh_node));
        if (world->frames)
            world->frames[i] = laid;
    }
}

static rsv_status create(rsv_world *plan, rsv_world **world, rsv_error *error)
{
    rsv_status status = fill_in(&plan->desc, error);
    if (status || (status = rsv_memory_choose(plan->desc.allocator, &plan->allocator, error)))
        return status;
    memory_layout layout = {0};
    lay_out(plan, &layout);
    plan->bytes = layout.bytes;
    layout =
        (memory_layout){rsv_memory_allocate(&plan->allocator, plan->bytes, "a world", error), 0};
    if (!layout.memory)
        return RSV_OUT_OF_MEMORY;
    lay_out(plan, &layout);
    plan->kernels = rsv_bvh_kernels(plan->desc.isa);
    plan->newest = &plan->frames[0];
    plan->next = &plan->frames[1];
    *world = memcpy(layout.memory, plan, sizeof *plan);
    return RSV_OK;
}

rsv_status rsv_world_create(const rsv_world_desc *desc, rsv_world **world, rsv_error *error)
{
    if (!world)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_world_create needs somewhere to put it");
    *world = NULL;
    rsv_world plan = {0};
    if (desc) {
        rsv_world_desc room;
        TRY(ACCEPT_DESCRIPTOR(rsv_world_desc, desc, &room, error));
        plan.desc = *desc;
    }
    uint64_t float_mode = rsv_float_mode_enter();
    rsv_status status = create(&plan, world, error);
    rsv_float_mode_leave(float_mode);
    return status;
}

void rsv_world_destroy(rsv_world *world)
{
    if (world) {
        rsv_allocator allocator = world->allocator;
        rsv_memory_release(&allocator, world, world->bytes);
    }
}

rsv_time rsv_world_now(const rsv_world *world)
{
    return (rsv_time){world ? world->tick : 0, 0};
}

rsv_status rsv_world_get_info(const rsv_world *world, rsv_world_info *info, rsv_error *error)
{
    TRY(CHECK_GIVEN(world, error));
    TRY(CHECK_DESCRIPTOR(rsv_world_info, info, error));
    rsv_world_info filled = {.history = world->desc.history,
                             .oldest_tick = world->tick - world_span(world),
                             .newest_tick = world->tick,
                             .body_count = pool_in_use(&world->body_pool),
                             .character_count = pool_in_use(&world->character_slots),
                             .mover_count = pool_in_use(&world->mesh_slots),
                             .max_bodies = world->desc.max_bodies,
                             .units_per_metre = world->desc.units_per_metre,
                             .isa = world->desc.isa,
                             .bytes = world->bytes};
    SIZED_FILL(rsv_world_info, info, &filled);
    return RSV_OK;
}
