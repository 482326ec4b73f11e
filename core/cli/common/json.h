/* The library's values as Jansson's. Each function returns a new reference, or NULL if there is
 * no memory, which json_pack and the json_..._new functions pass on. */
#ifndef CLI_COMMON_JSON_H
#define CLI_COMMON_JSON_H

#include <jansson.h>

#include "core/cli/common/error.h"

/* The flag of json_dumps that prints each cli_json_float with just the digits it needs. */
#define CLI_JSON_DIGITS JSON_REAL_PRECISION(9)

/* Reads back as the same float. What JSON has no number for becomes "inf", "-inf" or "nan". */
json_t *cli_json_float(float value);
json_t *cli_json_vec3(rsv_vec3 v);
json_t *cli_json_quat(rsv_quat q);

/* Takes any bytes: a string that is not UTF-8 gets "?" for each byte beyond ASCII. */
json_t *cli_json_text(const char *text);

/* Appends to `list` and returns it. Takes over both, and drops both if either is NULL. */
json_t *cli_json_append(json_t *list, json_t *item);

/* The same for an object's key. */
json_t *cli_json_set(json_t *object, const char *key, json_t *value);

/* Prints one line to standard output, and takes over the value. */
bool cli_json_print(json_t *value, cli_error *error);

#endif
