#include "bench/race/baseline_level.h"

#include <string.h>

#include "core/sim/common/clock.h"

static void copy_buffer(RTCGeometry geometry, enum RTCBufferType type, enum RTCFormat format,
                        const void *triples, size_t count)
{
    const size_t stride = 3 * sizeof(uint32_t);
    void *buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, stride, count);
    if (buffer && count)
        memcpy(buffer, triples, stride * count);
}

bool baseline_level_open(baseline_level *built, const sim_level *level,
                         enum RTCBuildQuality quality, sim_error *error)
{
    *built = (baseline_level){.device = rtcNewDevice("threads=1")};
    if (!built->device)
        return baseline_level_check(built, error) && SIM_FAIL(error, "Embree did not start");

    built->scene = rtcNewScene(built->device);
    rtcSetSceneFlags(built->scene, RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(built->scene, quality);
    RTCGeometry triangles = rtcNewGeometry(built->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    copy_buffer(triangles, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, level->vertices,
                level->vertex_count);
    copy_buffer(triangles, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, level->indices,
                level->triangle_count);

    const double start = sim_thread_seconds();
    rtcCommitGeometry(triangles);
    rtcAttachGeometry(built->scene, triangles);
    rtcCommitScene(built->scene);
    built->build_seconds = sim_thread_seconds() - start;
    rtcReleaseGeometry(triangles);

    if (baseline_level_check(built, error))
        return true;
    baseline_level_close(built);
    return false;
}

void baseline_level_close(baseline_level *built)
{
    if (built->scene)
        rtcReleaseScene(built->scene);
    if (built->device)
        rtcReleaseDevice(built->device);
    *built = (baseline_level){0};
}

bool baseline_level_check(const baseline_level *built, sim_error *error)
{
    const enum RTCError code = rtcGetDeviceError(built->device);
    return code == RTC_ERROR_NONE || SIM_FAIL(error, "Embree failed with RTCError %d", (int)code);
}
