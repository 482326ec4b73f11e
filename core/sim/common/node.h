/* Typed reading of a JSON document, with errors that name the value's path.
 *
 * The first error sticks, and every later call returns its fallback, so that a reader can read a
 * whole object and check once. A key that is null counts as absent. */
#ifndef SIM_COMMON_NODE_H
#define SIM_COMMON_NODE_H

#include <jansson.h>

#include "core/sim/common/error.h"

typedef struct node_errors {
    bool failed;
    bool lenient; /* a value of the right type but out of range only sets `rejected` */
    bool rejected;
    sim_error error;
} node_errors;

/* A value and the way to it. A node must not outlive its parent. */
typedef struct doc_node {
    json_t *value; /* NULL if absent */
    const struct doc_node *parent;
    const char *key; /* NULL in a list */
    size_t index;
    node_errors *errors;
} doc_node;

doc_node node_get(const doc_node *object, const char *key);
/* As node_get, but it is an error if the key is absent. */
doc_node node_need(const doc_node *object, const char *key);
doc_node node_item(const doc_node *list, size_t index);

bool node_failed(const doc_node *node);
void node_fail(const doc_node *node, const char *format, ...) RSV_PRINTF(2, 3);
/* Passes on what the library said, and returns whether that was RSV_OK. */
bool node_check(const doc_node *node, rsv_status status, const rsv_error *error);
/* Zeroed items, for free(). NULL, and an error, if there is no memory. */
void *node_allocate(const doc_node *node, size_t count, size_t item_size);
/* For a value out of range: see `lenient`. */
void node_reject(const doc_node *node, const char *format, ...) RSV_PRINTF(2, 3);

/* Whether it is an object with none but these `keys`, which ", " separates. NULL allows any. */
bool node_is_object(const doc_node *node, const char *keys);
/* Which one of the `count` keys the object has. It must have exactly one. */
uint32_t node_which_key(const doc_node *object, const char *const *keys, uint32_t count);
/* The length of a list; 0 if it is absent. */
uint32_t node_length(const doc_node *list);

bool node_bool(doc_node node, bool fallback);
/* A number, or "inf", "-inf" or "nan". */
float node_float(doc_node node, float fallback);
uint32_t node_whole(doc_node node, uint32_t least, uint32_t most, uint32_t fallback);
/* A whole number, or one in a string: JSON's numbers are exact only up to 2^53. */
uint64_t node_wide(doc_node node);
const char *node_text(doc_node node, const char *fallback);
/* Which of the `count` names the string is. */
uint32_t node_choice(doc_node node, const char *const *names, uint32_t count, uint32_t fallback);
rsv_vec3 node_vec3(doc_node node, rsv_vec3 fallback);
/* Never of zero length. Absent, it is no rotation. */
rsv_quat node_rotation(doc_node node);
/* A list of layer numbers, as bits. */
uint64_t node_layers(doc_node node);

#endif
