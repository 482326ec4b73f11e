/* A scenario calls parts and materials by names or by numbers of its own choosing. The library
 * takes 16-bit numbers, so each label gets the next free one. The label 0 is always number 0. */
#ifndef CLI_SCENARIO_LABELS_H
#define CLI_SCENARIO_LABELS_H

#include "core/cli/scenario/node.h"

typedef struct label_set {
    json_t *numbers; /* an object, from a label's text to its number */
    json_t *labels;  /* a list of the labels as the file first wrote them */
} label_set;

/* False if there is no memory. Either way, labels_destroy is due. */
bool labels_create(label_set *set);
void labels_destroy(label_set *set);

/* The number for the label at `node`, or 0 if there is none. The label 3 is also the label "3". */
uint16_t labels_read(label_set *set, doc_node node);

/* The number for a label that is no JSON value: a key, or a name from a level file. Errors point
 * at `where`. */
uint16_t labels_add(label_set *set, const char *text, const doc_node *where);

/* A string or an integer, which the set owns. */
json_t *labels_get(const label_set *set, uint16_t number);

#endif
