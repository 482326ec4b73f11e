#include "core/sim/scenario/labels.h"

#include <stdio.h>

#include "core/sim/common/json.h"

/* Takes over `label`. */
static bool append(sim_labels *set, const char *text, json_t *label)
{
    json_int_t number = (json_int_t)json_array_size(set->labels);
    return json_array_append_new(set->labels, label) == 0 &&
           json_object_set_new_nocheck(set->numbers, text, json_integer(number)) == 0;
}

bool sim_labels_create(sim_labels *set)
{
    *set = (sim_labels){json_object(), json_array()};
    return append(set, "0", json_integer(0));
}

void sim_labels_destroy(sim_labels *set)
{
    json_decref(set->numbers);
    json_decref(set->labels);
}

/* Takes over `label`. */
static uint16_t number_for(sim_labels *set, const char *text, json_t *label, const doc_node *where)
{
    json_t *known = json_object_get(set->numbers, text);
    size_t next = json_array_size(set->labels);
    if (known || next > UINT16_MAX) {
        json_decref(label);
        if (!known)
            node_fail(where, "more than %d different names", UINT16_MAX + 1);
        return (uint16_t)json_integer_value(known);
    }
    if (append(set, text, label))
        return (uint16_t)next;
    node_fail(where, "out of memory");
    return 0;
}

uint16_t sim_labels_add(sim_labels *set, const char *text, const doc_node *where)
{
    return number_for(set, text, sim_json_text(text), where);
}

uint16_t sim_labels_read(sim_labels *set, doc_node node)
{
    if (!json_is_number(node.value))
        return sim_labels_add(set, node_text(node, "0"), &node);
    uint32_t number = node_whole(node, 0, UINT16_MAX, 0);
    char text[16];
    (void)snprintf(text, sizeof text, "%u", number);
    return number_for(set, text, json_integer(number), &node);
}

json_t *sim_labels_get(const sim_labels *set, uint16_t number)
{
    return json_array_get(set->labels, number);
}
