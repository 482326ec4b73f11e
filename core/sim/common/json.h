/* The library's values as Jansson's. Each function returns a new reference, or NULL if there is
 * no memory, which json_pack and the json_..._new functions pass on. */
#ifndef SIM_COMMON_JSON_H
#define SIM_COMMON_JSON_H

#include <jansson.h>

#include "core/sim/common/error.h"

/* The flag of json_dumps that prints each sim_json_float with just the digits it needs. */
#define SIM_JSON_DIGITS JSON_REAL_PRECISION(9)

/* Reads back as the same float. What JSON has no number for becomes "inf", "-inf" or "nan". */
json_t *sim_json_float(float value);
json_t *sim_json_vec3(rsv_vec3 v);
json_t *sim_json_quat(rsv_quat q);

/* Takes any bytes: a string that is not UTF-8 gets "?" for each byte beyond ASCII. */
json_t *sim_json_text(const char *text);

/* Appends to `list` and returns it. Takes over both, and drops both if either is NULL. */
json_t *sim_json_append(json_t *list, json_t *item);

/* The same for an object's key. */
json_t *sim_json_set(json_t *object, const char *key, json_t *value);

#endif
