#include "core/capture/visibility.h"

#include "core/query/scratch.h"
#include "core/query/trace.h"
#include "core/visibility/surroundings.h"

static rsv_body_id first_stale_id(const rsv_world *world, const rsv_filter *filter)
{
    for (uint32_t i = 0; filter->skip && i < filter->skip_count; i++)
        if (!id_names_none(filter->skip[i]) && !world_find(world, filter->skip[i]))
            return filter->skip[i];
    return (rsv_body_id){0};
}

rsv_status rsv_capture_look(capture_selection *selection, rsv_scratch *scratch, rsv_shot *stand_in,
                            rsv_error *error)
{
    const rsv_visibility_query *query = selection->visibility;
    const rsv_visibility_batch batch = {RSV_VISIBILITY_BATCH_SIZES, .count = 1, .queries = query,
                                        .results = &selection->sighting};
    const rsv_status status = rsv_visibility(selection->world, scratch, &batch, error);
    if (status)
        return status;
    if (selection->sighting.status == RSV_BAD_ARGUMENT || id_names_none(query->target))
        return rsv_error_set(error, RSV_BAD_ARGUMENT,
                             "the query has unknown flags or a bad filter, or no character for a "
                             "target");
    selection->result.status = selection->sighting.status;
    selection->result.time = selection->sighting.time;
    *stand_in = (rsv_shot){.cover = query->target,
                           .carrier = first_stale_id(selection->world, &query->filter)};
    selection->shot = stand_in;
    return RSV_OK;
}

/* Every line runs between two balls, and so within the larger one's radius of their centres. */
void rsv_capture_select_sight(capture_selection *selection, rsv_scratch *scratch, float margin)
{
    const rsv_world *world = selection->world;
    const rsv_visibility_query *query = selection->visibility;
    capture_region *region = &selection->region;
    region->count = 0;
    region->far_origin = FAR_ORIGIN * world->desc.units_per_metre;
    if (selection->sighting.status != RSV_OK)
        return;
    body_extent *extent = scratch->batch;
    rsv_extent_of_body(world, &world->bodies[query->target.index], &selection->view, extent);
    if (extent->count == 0)
        return;
    rsv_vec3 center;
    const float size = rsv_extent_bound(extent, &center);
    const rsv_vec3 span = rsv_vec3_sub(center, query->eye);
    const float reach = rsv_spokes_reach(
        greatest(query->eye_margin + query->boom + query->shoulder, query->target_margin + size),
        world->desc.units_per_metre);
    region->corridors[region->count++] = (corridor){
        query->eye, rsv_vec3_unit(span), rsv_vec3_length(span), greatest(reach, margin), true};
}

static void write_question(const capture_selection *selection, capture_writer *writer)
{
    const rsv_visibility_query *query = selection->visibility;
    rsv_write_open(writer, "visibility", '{', true);
    rsv_write_vec3(writer, "eye", query->eye);
    rsv_capture_reference(selection, writer, "target", query->target);
    rsv_write_float(writer, "eye_margin", query->eye_margin);
    rsv_write_float(writer, "target_margin", query->target_margin);
    rsv_write_float(writer, "climb", query->climb);
    rsv_write_float(writer, "boom", query->boom);
    rsv_write_float(writer, "shoulder", query->shoulder);
    rsv_write_float(writer, "fov_x", query->fov_x);
    rsv_write_float(writer, "fov_y", query->fov_y);
    rsv_write_vec3(writer, "up", query->up);
    rsv_write_bool(writer, "occluders", query->flags & RSV_VISIBILITY_OCCLUDERS);
    rsv_write_layers(writer, "ignore_layers", query->filter.ignore_layers);
    rsv_write_open(writer, "ignore_kinds", '[', false);
    if (query->filter.ignore_kinds & RSV_KIND_SCENERY)
        rsv_write_word(writer, NULL, "scenery");
    if (query->filter.ignore_kinds & RSV_KIND_OCCLUDER)
        rsv_write_word(writer, NULL, "occluder");
    rsv_write_close(writer, ']');
    rsv_write_open(writer, "skip", '[', false);
    rsv_capture_reference(selection, writer, NULL, selection->shot->carrier);
    rsv_write_close(writer, ']');
    rsv_write_close(writer, '}');
}

static void write_answer(capture_writer *writer, const rsv_visibility_result *result)
{
    rsv_write_bool(writer, "clamped", result->flags & RSV_RESULT_CLAMPED);
    rsv_write_bool(writer, "visible", result->visible);
    rsv_write_vec3(writer, "from", result->from);
    rsv_write_vec3(writer, "to", result->to);
    if (!id_names_none(result->hider))
        rsv_write_label(writer, "hider", RSV_NAMED_BODY, result->hider.index);
}

void rsv_capture_visibility(const capture_selection *selection, capture_writer *writer)
{
    const bool is_valid = selection->sighting.status == RSV_OK;
    rsv_write_open(writer, "queries", '[', true);
    rsv_write_open(writer, NULL, '{', true);
    rsv_write_whole(writer, "tick", selection->visibility->time.tick);
    rsv_write_float(writer, "fraction", selection->visibility->time.fraction);
    write_question(selection, writer);
    rsv_write_open(writer, "recorded", '{', true);
    rsv_write_word(writer, "status", is_valid ? "ok" : "invalid");
    if (is_valid)
        write_answer(writer, &selection->sighting);
    rsv_write_close(writer, '}');
    rsv_write_close(writer, '}');
    rsv_write_close(writer, ']');
}
