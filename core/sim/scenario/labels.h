/* A scenario calls parts and materials by names or by numbers of its own choosing. The library
 * takes 16-bit numbers, so each label gets the next free one. The label 0 is always number 0. */
#ifndef SIM_SCENARIO_LABELS_H
#define SIM_SCENARIO_LABELS_H

#include "core/sim/common/node.h"

typedef struct sim_labels {
    json_t *numbers; /* an object, from a label's text to its number */
    json_t *labels;  /* a list of the labels as the file first wrote them */
} sim_labels;

/* False if there is no memory. Either way, sim_labels_destroy is due. */
bool sim_labels_create(sim_labels *set);
void sim_labels_destroy(sim_labels *set);

/* The number for the label at `node`, or 0 if there is none. The label 3 is also the label "3". */
uint16_t sim_labels_read(sim_labels *set, doc_node node);

/* The number for a label that is no JSON value: a key, or a name from a level file. Errors point
 * at `where`. */
uint16_t sim_labels_add(sim_labels *set, const char *text, const doc_node *where);

/* A string or an integer, which the set owns. */
json_t *sim_labels_get(const sim_labels *set, uint16_t number);

#endif
