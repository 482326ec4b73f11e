/* What a pose changes about a live body, beside where it stands. */
#include <stdlib.h>

#include "core/sim/scenario/reader.h"

void read_carrier(scenario_reader *reader, const doc_node *body, const doc_node *node)
{
    doc_node rides = node_get(node, "rides");
    if (!rides.value)
        return;
    if (!json_is_false(rides.value) && !json_is_string(rides.value))
        node_fail(&rides, "expected the name of a body, or false");
    const sim_scenario *scenario = reader->scenario;
    const sim_scenario_body *rider = &scenario->bodies[body->index];
    const sim_scenario_body *carrier =
        json_is_string(rides.value) ? read_named_body(reader, rides) : NULL;
    if (carrier == rider)
        node_fail(&rides, "a body cannot ride on itself");
    if (carrier && rsv_body_id_equal(carrier->id, (rsv_body_id){0}))
        node_fail(&rides, "\"%.80s\" is not there yet at this tick", carrier->name);
    rsv_body_id ridden = carrier ? carrier->id : (rsv_body_id){0};
    rsv_error error;
    if (!node_failed(node))
        node_check(&rides, rsv_body_set_carrier(scenario->world, rider->id, ridden, &error),
                   &error);
}

/* Whether there is a change to make. */
static bool is_for_hitboxes(const doc_node *change, const sim_scenario_body *body)
{
    if (change->value && body->mesh)
        node_fail(change, "only the pose of a character can have this, and \"%.80s\" is a mesh",
                  body->name);
    return change->value && !node_failed(change);
}

static void swap_set(sim_scenario *scenario, rsv_body_id id, doc_node sets, const doc_node *number)
{
    uint32_t set_count = node_length(&sets);
    if (set_count == 0) {
        node_fail(number, "the body has no \"hitbox_sets\"");
        return;
    }
    doc_node set = node_item(&sets, node_whole(*number, 0, set_count - 1, 0));
    rsv_hitbox hitboxes[RSV_MAX_HITBOXES];
    uint32_t count = read_hitboxes(scenario, &set, hitboxes);
    rsv_error error;
    if (!node_failed(&set))
        node_check(
            &set,
            rsv_body_set_hitboxes(scenario->world, id, hitboxes, sizeof *hitboxes, count, &error),
            &error);
}

static void disable(rsv_world *world, rsv_body_id id, const doc_node *list)
{
    uint32_t count = node_length(list);
    uint32_t *numbers = node_allocate(list, count, sizeof *numbers);
    for (uint32_t i = 0; numbers && i < count; i++)
        numbers[i] = node_whole(node_item(list, i), 0, RSV_MAX_HITBOXES - 1, 0);
    rsv_error error;
    if (!node_failed(list))
        node_check(list, rsv_body_set_disabled(world, id, numbers, count, &error), &error);
    free(numbers);
}

void read_hitbox_changes(scenario_reader *reader, const doc_node *body, const doc_node *pose)
{
    sim_scenario *scenario = reader->scenario;
    const sim_scenario_body *changed = &scenario->bodies[body->index];
    doc_node set = node_get(pose, "hitbox_set");
    if (is_for_hitboxes(&set, changed))
        swap_set(scenario, changed->id, node_get(body, "hitbox_sets"), &set);
    doc_node disabled = node_get(pose, "disabled");
    if (is_for_hitboxes(&disabled, changed))
        disable(scenario->world, changed->id, &disabled);
    doc_node scale = node_get(pose, "scale");
    float factor = node_float(scale, 1.0f);
    rsv_error error;
    if (is_for_hitboxes(&scale, changed))
        node_check(&scale, rsv_body_set_scale(scenario->world, changed->id, factor, &error),
                   &error);
}
