#include "core/sim/gltf/draco.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>

#include <draco/compression/decode.h>

#include "core/sim/gltf/component.h"

struct gltf_draco {
    draco::Mesh mesh;
};

/* 0 for a type that glTF does not have. */
static uint32_t component_of(draco::DataType type)
{
    switch (type) {
    case draco::DT_INT8:
        return GLTF_BYTE;
    case draco::DT_UINT8:
        return GLTF_UNSIGNED_BYTE;
    case draco::DT_INT16:
        return GLTF_SHORT;
    case draco::DT_UINT16:
        return GLTF_UNSIGNED_SHORT;
    case draco::DT_INT32:
        return GLTF_INT;
    case draco::DT_UINT32:
        return GLTF_UNSIGNED_INT;
    case draco::DT_FLOAT32:
        return GLTF_FLOAT;
    default:
        return 0;
    }
}

static gltf_draco_array allocate(uint32_t count, uint32_t width, draco::DataType type)
{
    size_t stride = width * static_cast<size_t>(draco::DataTypeLength(type));
    void *bytes = std::calloc(size_t{count} + 1, stride);
    return {static_cast<char *>(bytes), stride, count, width, component_of(type)};
}

gltf_draco *gltf_draco_decode(const char *bytes, size_t size, char *why, size_t why_size)
{
    try {
        auto decoded = std::make_unique<gltf_draco>();
        draco::DecoderBuffer buffer;
        buffer.Init(bytes, size);
        draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded->mesh);
        if (status.ok())
            return decoded.release();
        (void)std::snprintf(why, why_size, "%s", status.error_msg());
    } catch (const std::exception &problem) {
        (void)std::snprintf(why, why_size, "%s", problem.what());
    }
    return nullptr;
}

void gltf_draco_free(gltf_draco *mesh)
{
    delete mesh;
}

gltf_draco_array gltf_draco_indices(const gltf_draco *mesh)
{
    if (mesh->mesh.num_faces() > UINT32_MAX / 3)
        return {};
    gltf_draco_array array = allocate(3 * mesh->mesh.num_faces(), 1, draco::DT_UINT32);
    for (uint32_t i = 0; array.bytes && i < array.count; i++) {
        uint32_t index = mesh->mesh.face(draco::FaceIndex(i / 3))[i % 3].value();
        std::memcpy(array.bytes + i * array.stride, &index, sizeof index);
    }
    return array;
}

gltf_draco_array gltf_draco_attribute(const gltf_draco *mesh, uint32_t unique_id)
{
    const draco::PointAttribute *attribute = mesh->mesh.GetAttributeByUniqueId(unique_id);
    if (!attribute || component_of(attribute->data_type()) == 0)
        return {};
    gltf_draco_array array =
        allocate(mesh->mesh.num_points(), static_cast<uint8_t>(attribute->num_components()),
                 attribute->data_type());
    for (uint32_t i = 0; array.bytes && i < array.count; i++) {
        draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(i));
        if (value.value() >= attribute->size()) {
            std::free(array.bytes);
            return {};
        }
        std::memcpy(array.bytes + i * array.stride, attribute->GetAddress(value), array.stride);
    }
    return array;
}
