#include "core/sim/gltf/accessor.h"

#include <stdlib.h>
#include <string.h>

#include "core/sim/gltf/component.h"
#include "core/sim/gltf/view.h"

/* An accessor without a view is all zeros, and costs its file nothing however long it is. Unless
 * other data vouches for its count, it may have only this many beyond its sparse values. */
enum { MOST_IMPLIED_ZEROS = 1024 };

static size_t component_size(uint32_t component)
{
    if (component <= GLTF_UNSIGNED_BYTE)
        return 1;
    return component <= GLTF_UNSIGNED_SHORT ? 2 : 4;
}

static size_t element_size(const gltf_accessor *accessor)
{
    return accessor->width * component_size(accessor->component);
}

static double read_component(const char *bytes, uint32_t component, bool is_normalized)
{
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        int32_t i32;
        uint32_t u32;
        float f32;
    } raw = {.u32 = 0};
    memcpy(&raw, bytes, component_size(component));
    switch (component) {
    case GLTF_BYTE:
        return is_normalized ? fmax(raw.i8 / (double)INT8_MAX, -1) : raw.i8;
    case GLTF_UNSIGNED_BYTE:
        return is_normalized ? raw.u8 / (double)UINT8_MAX : raw.u8;
    case GLTF_SHORT:
        return is_normalized ? fmax(raw.i16 / (double)INT16_MAX, -1) : raw.i16;
    case GLTF_UNSIGNED_SHORT:
        return is_normalized ? raw.u16 / (double)UINT16_MAX : raw.u16;
    case GLTF_INT:
        return is_normalized ? fmax(raw.i32 / (double)INT32_MAX, -1) : raw.i32;
    case GLTF_UNSIGNED_INT:
        return is_normalized ? raw.u32 / (double)UINT32_MAX : raw.u32;
    default:
        return raw.f32;
    }
}

void gltf_accessor_get(const gltf_accessor *accessor, size_t element, double *numbers)
{
    size_t size = component_size(accessor->component);
    for (size_t i = 0; i < accessor->width; i++)
        numbers[i] = read_component(accessor->bytes + element * accessor->stride + i * size,
                                    accessor->component, accessor->is_normalized);
}

static uint32_t read_component_type(const doc_node *object)
{
    return node_whole(node_need(object, "componentType"), GLTF_BYTE, GLTF_FLOAT, GLTF_FLOAT);
}

static void check_type(const doc_node *object, uint32_t width)
{
    static const char *const names[] = {
        [GLTF_SCALAR] = "SCALAR", [GLTF_VEC3] = "VEC3", [GLTF_VEC4] = "VEC4", [GLTF_MAT4] = "MAT4"};
    (void)node_choice(node_need(object, "type"), &names[width], 1, 0);
}

/* Points the accessor at the bytes that `place` names with a view and an offset. */
static void locate(gltf_document *document, const doc_node *place, gltf_accessor *accessor)
{
    gltf_view view = gltf_view_read(document, node_need(place, "bufferView"));
    size_t offset = gltf_size(node_get(place, "byteOffset"));
    size_t size = element_size(accessor);
    accessor->stride = view.stride ? view.stride : size;
    size_t end = offset + (accessor->count ? accessor->stride * (accessor->count - 1) + size : 0);
    if (accessor->stride < size)
        node_fail(place, "has elements of %zu bytes, but its view's byteStride is %zu", size,
                  accessor->stride);
    if (end > view.size)
        node_fail(place, "needs %zu bytes of its view, which has %zu", end, view.size);
    if (view.bytes && !node_failed(place))
        accessor->bytes = view.bytes + offset;
}

/* Gives the accessor a packed copy of its elements, or zeros if it has none. */
static void take_copy(const doc_node *object, gltf_accessor *accessor)
{
    size_t size = element_size(accessor);
    accessor->owned = node_allocate(object, accessor->count, size);
    for (size_t i = 0; accessor->owned && accessor->bytes && i < accessor->count; i++)
        memcpy(accessor->owned + i * size, accessor->bytes + i * accessor->stride, size);
    accessor->bytes = accessor->owned;
    accessor->stride = size;
}

typedef struct substitutions {
    gltf_accessor places, values;
} substitutions;

static substitutions read_sparse(gltf_document *document, const doc_node *sparse,
                                 const gltf_accessor *base)
{
    doc_node indices = node_need(sparse, "indices");
    doc_node values = node_need(sparse, "values");
    uint32_t count = gltf_size(node_need(sparse, "count"));
    substitutions found = {
        .places = {.count = count, .width = 1, .component = read_component_type(&indices)},
        .values = {.count = count, .width = base->width, .component = base->component}};
    locate(document, &indices, &found.places);
    locate(document, &values, &found.values);
    return found;
}

static void substitute(const doc_node *sparse, const substitutions *changes,
                       gltf_accessor *accessor)
{
    for (size_t i = 0; i < changes->places.count && !node_failed(sparse); i++) {
        double place = 0;
        gltf_accessor_get(&changes->places, i, &place);
        if (gltf_is_index(place, accessor->count))
            memcpy(accessor->owned + (size_t)place * accessor->stride,
                   changes->values.bytes + i * changes->values.stride, accessor->stride);
        else
            node_fail(sparse, "names element %.0f, but there are only %u", place, accessor->count);
    }
}

gltf_accessor gltf_accessor_open(gltf_document *document, doc_node index, uint32_t width,
                                 uint32_t count)
{
    doc_node object = gltf_follow(index, &document->accessors);
    if (!object.value)
        return (gltf_accessor){0};
    check_type(&object, width);
    gltf_accessor accessor = {.width = width};
    accessor.count = gltf_size(node_need(&object, "count"));
    accessor.component = read_component_type(&object);
    accessor.is_normalized = node_bool(node_get(&object, "normalized"), false);
    if (count != GLTF_ANY_COUNT && accessor.count != count)
        node_fail(&index, "names accessors[%zu], which has %u elements where %u are needed",
                  object.index, accessor.count, count);

    doc_node sparse = node_get(&object, "sparse");
    substitutions changes = {0};
    if (sparse.value)
        changes = read_sparse(document, &sparse, &accessor);
    if (node_get(&object, "bufferView").value)
        locate(document, &object, &accessor);
    else if (count == GLTF_ANY_COUNT &&
             accessor.count > (size_t)changes.places.count + MOST_IMPLIED_ZEROS)
        node_fail(&object, "has %u elements, but no bufferView to hold them", accessor.count);
    if (!node_failed(&object) && (sparse.value || !accessor.bytes)) {
        take_copy(&object, &accessor);
        substitute(&sparse, &changes, &accessor);
    }
    if (node_failed(&object))
        gltf_accessor_close(&accessor);
    return accessor;
}

void gltf_accessor_close(gltf_accessor *accessor)
{
    free(accessor->owned);
    *accessor = (gltf_accessor){0};
}

uint32_t gltf_accessor_count(const gltf_document *document, doc_node index)
{
    doc_node object = gltf_follow(index, &document->accessors);
    return object.value ? gltf_size(node_need(&object, "count")) : 0;
}
