/* Failures are told from what the calls return. rtcGetDeviceError would also clear an error that a
 * shared device's owner has yet to read, and Embree cannot put one back. */
#include "bvh/embree/scene.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { VERTEX_BYTES = 3 * sizeof(float), TRIANGLE_BYTES = 3 * sizeof(uint32_t) };

/* Into Embree's own buffer, which has the spare bytes that its 16-byte loads of a vertex need. */
static bool copy_vertices(RTCGeometry geometry, const rsv_mesh_desc *desc)
{
    char *to = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                       VERTEX_BYTES, desc->vertex_count);
    if (!to)
        return false;
    const char *from = desc->vertices;
    for (size_t i = 0; i < desc->vertex_count; i++)
        memcpy(to + i * VERTEX_BYTES, from + i * desc->vertex_stride, VERTEX_BYTES);
    return true;
}

/* Embree leaves out a triangle whose indices are out of range. Giving such indices to those without
 * area keeps the others' numbers. */
static bool copy_triangles(RTCGeometry geometry, const rsv_mesh_desc *desc, const uint8_t *has_area)
{
    static const uint32_t left_out[3] = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
    uint32_t *to = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                           TRIANGLE_BYTES, desc->triangle_count);
    if (!to)
        return false;
    for (size_t i = 0; i < desc->triangle_count; i++) {
        bool counts = has_area[i / 8] >> (i % 8) & 1;
        memcpy(to + 3 * i, counts ? desc->indices + 3 * i : left_out, TRIANGLE_BYTES);
    }
    return true;
}

static bool attach_triangles(RTCDevice device, RTCScene scene, const rsv_mesh_desc *desc,
                             const uint8_t *has_area)
{
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (!geometry)
        return false;
    bool attached = false;
    if (copy_vertices(geometry, desc) && copy_triangles(geometry, desc, has_area)) {
        rtcSetGeometryMask(geometry, UINT32_MAX); /* the default differs between versions */
        rtcCommitGeometry(geometry);
        attached = rtcAttachGeometry(scene, geometry) != RTC_INVALID_GEOMETRY_ID;
    }
    rtcReleaseGeometry(geometry);
    return attached;
}

static bool commit(RTCScene scene)
{
    /* Outside robust mode, one in fifteen rays that are aimed at an edge passes through it. */
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene);
    /* A commit returns nothing, but a scene gives no bounds until one has succeeded. */
    struct RTCBounds bounds = {.lower_x = NAN};
    rtcGetSceneBounds(scene, &bounds);
    return !isnan(bounds.lower_x);
}

RTCScene rsv_embree_scene_build(RTCDevice device, const rsv_mesh_desc *desc,
                                const uint8_t *has_area, const char **failed_to)
{
    RTCScene scene = rtcNewScene(device);
    if (!scene)
        *failed_to = "make a scene";
    else if (desc->triangle_count > 0 && !attach_triangles(device, scene, desc, has_area))
        *failed_to = "copy the mesh";
    else if (!commit(scene))
        *failed_to = "build the mesh's tree";
    else
        return scene;
    if (scene)
        rtcReleaseScene(scene);
    return NULL;
}
