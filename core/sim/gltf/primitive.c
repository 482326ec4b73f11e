#include "core/sim/gltf/primitive.h"

#include "core/sim/gltf/extensions.h"
#include "core/sim/gltf/view.h"

void gltf_primitive_open(gltf_primitive *primitive, gltf_document *document, const doc_node *object)
{
    *primitive = (gltf_primitive){.document = document,
                                  .object = object,
                                  .attributes = node_get(object, "attributes"),
                                  .extensions = node_get(object, "extensions")};
    primitive->compression = node_get(&primitive->extensions, GLTF_DRACO);
    if (!primitive->compression.value)
        return;
    gltf_view view = gltf_view_read(document, node_need(&primitive->compression, "bufferView"));
    char why[200] = "";
    if (view.bytes)
        primitive->draco = gltf_draco_decode(view.bytes, view.size, why, sizeof why);
    if (!primitive->draco)
        node_fail(&primitive->compression, "the compressed data is damaged; Draco says: %s", why);
}

void gltf_primitive_close(gltf_primitive *primitive)
{
    gltf_draco_free(primitive->draco);
}

static gltf_accessor adopt(const doc_node *where, gltf_draco_array array, uint32_t width,
                           uint32_t count)
{
    gltf_accessor accessor = {.bytes = array.bytes,
                              .stride = array.stride,
                              .count = array.count,
                              .width = array.width,
                              .component = array.component,
                              .owned = array.bytes};
    if (!array.bytes || array.width != width || (count != GLTF_ANY_COUNT && array.count != count))
        node_fail(where, "the compressed data has no such array");
    if (node_failed(where))
        gltf_accessor_close(&accessor);
    return accessor;
}

gltf_accessor gltf_primitive_indices(const gltf_primitive *primitive)
{
    if (primitive->draco)
        return adopt(&primitive->compression, gltf_draco_indices(primitive->draco), GLTF_SCALAR,
                     GLTF_ANY_COUNT);
    return gltf_accessor_open(primitive->document, node_get(primitive->object, "indices"),
                              GLTF_SCALAR, GLTF_ANY_COUNT);
}

gltf_accessor gltf_primitive_attribute(const gltf_primitive *primitive, const char *name,
                                       uint32_t width, uint32_t count)
{
    doc_node index = node_get(&primitive->attributes, name);
    doc_node ids = node_get(&primitive->compression, "attributes");
    doc_node id = node_get(&ids, name);
    if (!primitive->draco || !id.value)
        return gltf_accessor_open(primitive->document, index, width, count);
    doc_node object = gltf_follow(index, &primitive->document->accessors);
    bool is_normalized = node_bool(node_get(&object, "normalized"), false);
    gltf_accessor accessor =
        adopt(&id, gltf_draco_attribute(primitive->draco, gltf_size(id)), width, count);
    accessor.is_normalized = is_normalized;
    return accessor;
}
