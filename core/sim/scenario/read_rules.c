#include "core/capture/names.h"
#include "core/sim/common/array.h"
#include "core/sim/scenario/reader.h"

#define SWITCH_KEY(key, bit) ", " #key
#define FLOAT_KEY(field)     ", " #field
#define RULE_KEYS                                                                                  \
    "preset, pierce, materials, ignore_layers, tracer" EACH_RULE_SWITCH(SWITCH_KEY)                \
        EACH_RULE_FLOAT(FLOAT_KEY)

static void read_preset(doc_node node, float units_per_metre, rsv_shot_rules *rules)
{
    static const char *const PRESETS[] = {[RSV_PRESET_THREE_TRACE] = "three-trace",
                                          [RSV_PRESET_CROSSHAIR] = "crosshair",
                                          [RSV_PRESET_CORNER] = "corner"};
    rsv_preset preset = node_choice(node, PRESETS, SIM_COUNT_OF(PRESETS), RSV_PRESET_THREE_TRACE);
    rsv_error error;
    *rules = (rsv_shot_rules){RSV_SHOT_RULES_SIZES};
    node_check(&node, rsv_shot_rules_preset(rules, preset, units_per_metre, &error), &error);
}

static void read_switch(const doc_node *node, const char *key, uint32_t bit, rsv_shot_rules *rules)
{
    bool is_on = node_bool(node_get(node, key), rules->switches & bit);
    rules->switches = is_on ? rules->switches | bit : rules->switches & ~bit;
}

static void read_fields(const doc_node *node, rsv_shot_rules *rules)
{
#define READ_SWITCH(key, bit) read_switch(node, #key, bit, rules);
#define READ_FLOAT(field)     rules->field = node_float(node_get(node, #field), rules->field);
    EACH_RULE_SWITCH(READ_SWITCH)
    EACH_RULE_FLOAT(READ_FLOAT)
#undef READ_SWITCH
#undef READ_FLOAT
    rules->ignore_layers = node_layers(node_get(node, "ignore_layers"));
    rules->tracer = node_choice(node_get(node, "tracer"), TRACER_NAMES, SIM_COUNT_OF(TRACER_NAMES),
                                rules->tracer);
}

static rsv_material_rule read_material_rule(doc_node node)
{
    if (!json_is_object(node.value))
        return (rsv_material_rule){.multiplier = node_float(node, 0.0f)};
    node_is_object(&node, "multiplier, loss_per_unit");
    rsv_material_rule rule = {.multiplier = node_float(node_need(&node, "multiplier"), 0.0f)};
    rule.loss_per_unit = node_float(node_get(&node, "loss_per_unit"), 0.0f);
    return rule;
}

static void read_materials(sim_labels *labels, const doc_node *node, sim_scenario_query *query)
{
    if (!node_is_object(node, NULL))
        return;
    uint32_t count = 0;
    for (void *at = json_object_iter(node->value); at;
         at = json_object_iter_next(node->value, at)) {
        uint16_t material = sim_labels_add(labels, json_object_iter_key(at), node);
        count = material < count ? count : material + 1u;
    }
    query->materials = node_allocate(node, count, sizeof *query->materials);
    if (node_failed(node))
        return;
    for (void *at = json_object_iter(node->value); at;
         at = json_object_iter_next(node->value, at)) {
        const char *name = json_object_iter_key(at);
        query->materials[sim_labels_add(labels, name, node)] =
            read_material_rule(node_get(node, name));
    }
    query->rules.materials = query->materials;
    query->rules.material_count = count;
}

/* Any number beyond the field's range means what the largest does: through them all. */
static void read_pierce(const doc_node *node, rsv_shot_rules *rules)
{
    doc_node pierce = node_get(node, "pierce");
    if (node_float(pierce, 0.0f) >= (float)UINT32_MAX)
        rules->pierce = UINT32_MAX;
    else
        rules->pierce = node_whole(pierce, 0, UINT32_MAX, rules->pierce);
}

void read_rules(scenario_reader *reader, const doc_node *node, sim_scenario_query *query)
{
    doc_node rules = node_get(node, "rules");
    bool is_object = json_is_object(rules.value);
    read_preset(is_object ? node_get(&rules, "preset") : rules, reader->scenario->units_per_metre,
                &query->rules);
    if (is_object) {
        node_is_object(&rules, RULE_KEYS);
        read_fields(&rules, &query->rules);
        read_pierce(&rules, &query->rules);
        doc_node materials = node_get(&rules, "materials");
        read_materials(&reader->scenario->materials, &materials, query);
    }
    read_pierce(node, &query->rules);

    /* Rules that make no sense would fail the whole batch, not just this shot. */
    rsv_error error;
    if (!node_failed(node) && rsv_shot_rules_check(&query->rules, &error) != RSV_OK)
        node_reject(&rules, "%s", error.message);
}
