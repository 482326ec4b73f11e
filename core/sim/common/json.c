#include "core/sim/common/json.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *sim_json_float(float value)
{
    if (isnan(value))
        return json_string("nan");
    if (isinf(value))
        return json_string(value > 0.0f ? "inf" : "-inf");
    for (int digits = FLT_DIG; digits < FLT_DECIMAL_DIG; digits++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%.*g", digits, (double)value);
        double shorter = strtod(text, NULL);
        if ((float)shorter == value && strtof(text, NULL) == value)
            return json_real(shorter);
    }
    return json_real((double)value);
}

json_t *sim_json_vec3(rsv_vec3 v)
{
    return json_pack("[ooo]", sim_json_float(v.x), sim_json_float(v.y), sim_json_float(v.z));
}

json_t *sim_json_quat(rsv_quat q)
{
    return sim_json_append(sim_json_vec3((rsv_vec3){q.x, q.y, q.z}), sim_json_float(q.w));
}

json_t *sim_json_text(const char *text)
{
    json_t *string = json_string(text);
    char *plain = string ? NULL : strdup(text);
    if (!plain)
        return string;
    for (char *at = plain; *at; at++)
        if ((unsigned char)*at > 0x7F)
            *at = '?';
    string = json_string(plain);
    free(plain);
    return string;
}

json_t *sim_json_append(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

json_t *sim_json_set(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}
