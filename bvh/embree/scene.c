/* A mesh as an Embree scene. */
#include <string.h>

#include "bvh/embree/embree_backend.h"

enum { VERTEX_BYTES = 3 * sizeof(float), TRIANGLE_BYTES = 3 * sizeof(uint32_t) };

/* Into Embree's own buffer, which has the spare bytes that its 16-byte loads of a vertex need. */
static void copy_vertices(RTCGeometry geometry, const rsv_mesh_desc *desc)
{
    char *to = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                       VERTEX_BYTES, desc->vertex_count);
    if (!to)
        return;
    const char *from = desc->vertices;
    for (size_t i = 0; i < desc->vertex_count; i++)
        memcpy(to + i * VERTEX_BYTES, from + i * desc->vertex_stride, VERTEX_BYTES);
}

/* Embree leaves out a triangle whose indices are out of range. Giving such indices to those without
 * area keeps the others' numbers. */
static void copy_triangles(RTCGeometry geometry, const rsv_mesh_desc *desc, const uint8_t *has_area)
{
    static const uint32_t left_out[3] = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
    uint32_t *to = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                           TRIANGLE_BYTES, desc->triangle_count);
    if (!to)
        return;
    for (size_t i = 0; i < desc->triangle_count; i++) {
        bool counts = has_area[i / 8] >> (i % 8) & 1;
        memcpy(to + 3 * i, counts ? desc->indices + 3 * i : left_out, TRIANGLE_BYTES);
    }
}

static rsv_status attach_triangles(RTCDevice device, RTCScene scene, const rsv_mesh_desc *desc,
                                   const uint8_t *has_area, rsv_error *error)
{
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (geometry) {
        copy_vertices(geometry, desc);
        copy_triangles(geometry, desc, has_area);
        rtcSetGeometryMask(geometry, UINT32_MAX); /* the default differs between versions */
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
        rtcReleaseGeometry(geometry);
    }
    return rsv_embree_take_error(device, "copy the mesh", error);
}

rsv_status rsv_embree_build(RTCDevice device, const rsv_mesh_desc *desc, const uint8_t *has_area,
                            void **scene, rsv_error *error)
{
    /* An error that a shared device's owner left pending would be taken for ours. */
    (void)rtcGetDeviceError(device);

    *scene = NULL;
    RTCScene made = rtcNewScene(device);
    rsv_status status = rsv_embree_take_error(device, "make a scene", error);
    if (status == RSV_OK && desc->triangle_count > 0)
        status = attach_triangles(device, made, desc, has_area, error);
    if (status == RSV_OK) {
        /* Outside robust mode, one in fifteen rays that are aimed at an edge passes through it. */
        rtcSetSceneFlags(made, RTC_SCENE_FLAG_ROBUST);
        rtcSetSceneBuildQuality(made, RTC_BUILD_QUALITY_HIGH);
        rtcCommitScene(made);
        status = rsv_embree_take_error(device, "build the mesh's tree", error);
    }
    if (status == RSV_OK)
        *scene = made;
    else if (made)
        rtcReleaseScene(made);
    return status;
}
