#include "core/sim/common/node.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/sim/common/array.h"

/* Above this, a double no longer tells neighbouring whole numbers apart. */
#define LARGEST_EXACT_NUMBER 9007199254740991.0

enum { MESSAGE_SIZE = sizeof(sim_error), MAX_PATH_DEPTH = 16, LAST_LAYER = 63 };

static doc_node child(const doc_node *parent, json_t *value, const char *key, size_t index)
{
    return (doc_node){value, parent, key, index, parent->errors};
}

doc_node node_get(const doc_node *object, const char *key)
{
    json_t *value = json_object_get(object->value, key);
    return child(object, json_is_null(value) ? NULL : value, key, 0);
}

doc_node node_need(const doc_node *object, const char *key)
{
    doc_node node = node_get(object, key);
    if (!node.value)
        node_fail(object, "the key \"%s\" is missing", key);
    return node;
}

doc_node node_item(const doc_node *list, size_t index)
{
    return child(list, json_array_get(list->value, index), NULL, index);
}

bool node_failed(const doc_node *node)
{
    return node->errors->failed;
}

static void RSV_PRINTF(2, 3) append(char text[MESSAGE_SIZE], const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, MESSAGE_SIZE - used, format, arguments);
    va_end(arguments);
}

static void RSV_PRINTF(2, 0) describe(const doc_node *node, const char *format, va_list arguments)
{
    const doc_node *path[MAX_PATH_DEPTH];
    size_t depth = 0;
    for (const doc_node *step = node; step->parent && depth < MAX_PATH_DEPTH; step = step->parent)
        path[depth++] = step;

    char *message = node->errors->error.message;
    message[0] = '\0';
    while (depth-- > 0) {
        if (path[depth]->key)
            append(message, "%s%.80s", message[0] ? "." : "", path[depth]->key);
        else
            append(message, "[%zu]", path[depth]->index);
    }
    char cause[MESSAGE_SIZE];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    append(message, "%s%s", message[0] ? ": " : "", cause);
}

void node_fail(const doc_node *node, const char *format, ...)
{
    if (node_failed(node))
        return;
    va_list arguments;
    va_start(arguments, format);
    describe(node, format, arguments);
    va_end(arguments);
    node->errors->failed = true;
}

bool node_check(const doc_node *node, rsv_status status, const rsv_error *error)
{
    if (status != RSV_OK)
        node_fail(node, "%s", error->message);
    return status == RSV_OK;
}

void *node_allocate(const doc_node *node, size_t count, size_t item_size)
{
    void *items = sim_array_create(count, item_size);
    if (!items)
        node_fail(node, "out of memory");
    return items;
}

void node_reject(const doc_node *node, const char *format, ...)
{
    if (node_failed(node) || node->errors->rejected)
        return;
    va_list arguments;
    va_start(arguments, format);
    describe(node, format, arguments);
    va_end(arguments);
    node->errors->rejected = true;
    node->errors->failed = !node->errors->lenient;
}

static const char *type_name(const json_t *value)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return names[json_typeof(value)];
}

/* Whether there is a value to read. */
static bool expect(const doc_node *node, bool has_type, const char *type)
{
    if (node->value && !has_type)
        node_fail(node, "expected %s, not %s", type, type_name(node->value));
    return node->value && !node_failed(node);
}

static bool is_listed(const char *key, const char *keys)
{
    size_t length = strlen(key);
    while (*keys) {
        size_t span = strcspn(keys, ",");
        if (span == length && memcmp(keys, key, length) == 0)
            return true;
        keys += span + strspn(keys + span, ", ");
    }
    return false;
}

bool node_is_object(const doc_node *node, const char *keys)
{
    if (!expect(node, json_is_object(node->value), "an object"))
        return false;
    for (void *at = json_object_iter(node->value); at && keys;
         at = json_object_iter_next(node->value, at))
        if (!is_listed(json_object_iter_key(at), keys))
            node_fail(node, "unknown key \"%.80s\"; the keys here are %s", json_object_iter_key(at),
                      keys);
    return !node_failed(node);
}

static void list_names(char text[MESSAGE_SIZE], const char *const *names, uint32_t count)
{
    text[0] = '\0';
    for (uint32_t i = 0; i < count; i++) {
        const char *joint = i + 1 < count ? ", " : " or ";
        append(text, "%s\"%s\"", i > 0 ? joint : "", names[i]);
    }
}

uint32_t node_which_key(const doc_node *object, const char *const *keys, uint32_t count)
{
    uint32_t which = 0;
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (node_get(object, keys[i]).value) {
            which = i;
            found++;
        }
    }
    if (found != 1) {
        char names[MESSAGE_SIZE];
        list_names(names, keys, count);
        node_fail(object, "needs exactly one of %s, but has %u", names, found);
    }
    return which;
}

uint32_t node_length(const doc_node *list)
{
    if (!expect(list, json_is_array(list->value), "a list"))
        return 0;
    return (uint32_t)json_array_size(list->value);
}

bool node_bool(doc_node node, bool fallback)
{
    if (!expect(&node, json_is_boolean(node.value), "true or false"))
        return fallback;
    return json_is_true(node.value);
}

float node_float(doc_node node, float fallback)
{
    const char *word = json_string_value(node.value);
    if (word && is_listed(word, "inf, -inf, nan"))
        return strtof(word, NULL);
    if (!expect(&node, json_is_number(node.value), "a number"))
        return fallback;
    return (float)json_number_value(node.value);
}

static bool is_whole(double value, double least, double most)
{
    return value >= least && value <= most && value == floor(value);
}

uint32_t node_whole(doc_node node, uint32_t least, uint32_t most, uint32_t fallback)
{
    if (!expect(&node, json_is_number(node.value), "a whole number"))
        return fallback;
    double value = json_number_value(node.value);
    if (is_whole(value, least, most))
        return (uint32_t)value;
    node_reject(&node, "%.15g is not a whole number from %u to %u", value, least, most);
    return fallback;
}

uint64_t node_wide(doc_node node)
{
    const char *digits = json_string_value(node.value);
    if (digits) {
        errno = 0;
        uint64_t value = strtoull(digits, NULL, 10);
        if (errno || !digits[0] || digits[strspn(digits, "0123456789")])
            node_reject(&node, "\"%.80s\" is not a whole number below 2^64", digits);
        return value;
    }
    if (!expect(&node, json_is_number(node.value), "a whole number"))
        return 0;
    double value = json_number_value(node.value);
    if (is_whole(value, 0.0, LARGEST_EXACT_NUMBER))
        return (uint64_t)value;
    node_reject(&node, "%.15g is not a whole number below 2^53; put a larger one in quotes", value);
    return 0;
}

const char *node_text(doc_node node, const char *fallback)
{
    if (!expect(&node, json_is_string(node.value), "a string"))
        return fallback;
    return json_string_value(node.value);
}

uint32_t node_choice(doc_node node, const char *const *names, uint32_t count, uint32_t fallback)
{
    const char *text = node_text(node, NULL);
    if (!text)
        return fallback;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(text, names[i]) == 0)
            return i;
    char known[MESSAGE_SIZE];
    list_names(known, names, count);
    node_fail(&node, "expected %s, not \"%.80s\"", known, text);
    return fallback;
}

static bool read_floats(const doc_node *node, float *values, uint32_t count)
{
    uint32_t length = node_length(node);
    if (node->value && length != count)
        node_fail(node, "expected %u numbers, not %u", count, length);
    for (uint32_t i = 0; i < count; i++)
        values[i] = node_float(node_item(node, i), 0.0f);
    return node->value && !node_failed(node);
}

rsv_vec3 node_vec3(doc_node node, rsv_vec3 fallback)
{
    float v[3];
    return read_floats(&node, v, 3) ? rsv_vec3_make(v[0], v[1], v[2]) : fallback;
}

rsv_quat node_rotation(doc_node node)
{
    float q[4];
    if (!read_floats(&node, q, 4))
        return (rsv_quat){0.0f, 0.0f, 0.0f, 1.0f};
    if (q[0] == 0.0f && q[1] == 0.0f && q[2] == 0.0f && q[3] == 0.0f)
        node_fail(&node, "a rotation of zero length; no rotation is [0, 0, 0, 1]");
    return (rsv_quat){q[0], q[1], q[2], q[3]};
}

uint64_t node_layers(doc_node node)
{
    uint64_t layers = 0;
    for (uint32_t i = 0; i < node_length(&node); i++)
        layers |= UINT64_C(1) << node_whole(node_item(&node, i), 0, LAST_LAYER, 0);
    return layers;
}
