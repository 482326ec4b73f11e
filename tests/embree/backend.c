/* The Embree back end by itself, through the calls that a mesh makes. */
#include <stdatomic.h>
#include <string.h>

#include <raysalvo/embree.h>

#include "bvh/backend.h"
#include "bvh/embree/api.h"
#include "tests/support/allocator.h"
#include "tests/support/check.h"

/* Three triangles over the origin that face +z, at z = 4, 2 and 6. */
static const rsv_vec3 corners[9] = {{-1, -1, 4}, {3, -1, 4},  {-1, 3, 4}, {-1, -1, 2}, {3, -1, 2},
                                    {-1, 3, 2},  {-1, -1, 6}, {3, -1, 6}, {-1, 3, 6}};
static const uint32_t indices[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
static const rsv_mesh_desc sheets = {.vertex_count = 9,
                                     .vertex_stride = sizeof(rsv_vec3),
                                     .triangle_count = 3,
                                     .vertices = corners,
                                     .indices = indices};
enum { ALL_SHEETS = 7 };

typedef struct built_mesh {
    rsv_backend *backend;
    void *scene;
} built_mesh;

static built_mesh build(const rsv_mesh_desc *desc, uint8_t has_area)
{
    built_mesh mesh;
    assert_ok(rsv_embree_create(NULL, &mesh.backend, NULL));
    assert_ok(mesh.backend->build(mesh.backend, desc, &has_area, &mesh.scene, NULL));
    return mesh;
}

static void destroy(built_mesh mesh)
{
    mesh.backend->destroy(mesh.backend, mesh.scene);
    rsv_embree_destroy(mesh.backend);
}

static bvh_ray up_z(float speed, float start, float end)
{
    return (bvh_ray){.direction = {0, 0, speed}, .start = start, .end = end};
}

/* Also checks that the two kinds of query agree. */
static bvh_backend_hit trace(built_mesh mesh, bvh_ray ray)
{
    bvh_backend_hit closest, any;
    mesh.backend->trace(mesh.scene, &ray, 1, false, &closest);
    mesh.backend->trace(mesh.scene, &ray, 1, true, &any);
    assert_int_equal(any.primitive, closest.primitive == BVH_NO_PRIMITIVE ? BVH_NO_PRIMITIVE : 0);
    return closest;
}

TEST(closest_hit_has_its_number_its_distance_and_the_fronts_normal)
{
    built_mesh mesh = build(&sheets, ALL_SHEETS);
    bvh_backend_hit hit = trace(mesh, up_z(4, 0, INFINITY));
    assert_int_equal(hit.primitive, 1);
    assert_near(hit.distance, 0.5, 1e-6);
    assert_vec3_near(rsv_vec3_unit(hit.normal), xyz(0, 0, 1), 1e-6);
    destroy(mesh);
}

TEST(only_the_span_from_start_to_end_counts)
{
    built_mesh mesh = build(&sheets, ALL_SHEETS);
    assert_int_equal(trace(mesh, up_z(1, 2.5f, 5)).primitive, 0);
    assert_int_equal(trace(mesh, up_z(1, 2.5f, 3.5f)).primitive, BVH_NO_PRIMITIVE);
    assert_int_equal(trace(mesh, up_z(1, 0, 0)).primitive, BVH_NO_PRIMITIVE);
    assert_int_equal(trace(mesh, up_z(1, INFINITY, INFINITY)).primitive, BVH_NO_PRIMITIVE);
    destroy(mesh);
}

TEST(both_ends_of_the_span_are_included)
{
    built_mesh mesh = build(&sheets, ALL_SHEETS);
    assert_int_equal(trace(mesh, up_z(1, 0, 2)).primitive, 1);
    assert_int_equal(trace(mesh, up_z(1, 4, 5)).primitive, 0);
    bvh_backend_hit hit = trace(mesh, (bvh_ray){.origin = {0, 0, 6}, .direction = {0, 0, -1}});
    assert_int_equal(hit.primitive, 2);
    assert_true(hit.distance == 0.0f && !signbit(hit.distance));
    destroy(mesh);
}

TEST(triangle_without_area_is_left_out_and_the_others_keep_their_numbers)
{
    built_mesh mesh = build(&sheets, 4);
    assert_int_equal(trace(mesh, up_z(1, 0, INFINITY)).primitive, 2);
    destroy(mesh);
}

TEST(empty_meshes_block_nothing)
{
    const rsv_mesh_desc *descs[] = {&sheets, &(rsv_mesh_desc){.vertex_stride = 12}};
    for (uint32_t i = 0; i < COUNT_OF(descs); i++) {
        built_mesh mesh = build(descs[i], 0);
        assert_int_equal(trace(mesh, up_z(1, 0, INFINITY)).primitive, BVH_NO_PRIMITIVE);
        destroy(mesh);
    }
}

TEST(vertices_are_read_through_their_stride)
{
    const float padded[] = {-1, -1, 5, NAN, NAN, 3, -1, 5, NAN, NAN, -1, 3, 5};
    rsv_mesh_desc desc = sheets;
    desc.vertices = padded;
    desc.vertex_stride = 5 * sizeof(float);
    desc.vertex_count = 3;
    desc.triangle_count = 1;
    built_mesh mesh = build(&desc, 1);
    assert_near(trace(mesh, up_z(1, 0, INFINITY)).distance, 5, 1e-5);
    destroy(mesh);
}

TEST(direction_may_have_any_length)
{
    built_mesh mesh = build(&sheets, ALL_SHEETS);
    const float speeds[] = {1e-30f, 1e-19f, 1e-6f, 1e6f, 1e16f, 1e30f};
    for (uint32_t i = 0; i < COUNT_OF(speeds); i++) {
        bvh_backend_hit hit = trace(mesh, up_z(speeds[i], 3 / speeds[i], 5 / speeds[i]));
        assert_int_equal(hit.primitive, 0);
        assert_near(hit.distance * speeds[i], 4, 1e-5);
    }
    destroy(mesh);
}

TEST(rays_that_embree_cannot_take_miss_and_harm_no_neighbour)
{
    const bvh_ray kinds[] = {
        up_z(1, 0, INFINITY),
        up_z(0, 0, INFINITY),
        up_z(INFINITY, 0, INFINITY),
        {.origin = {0, 0, -1e30f}, .direction = {0, 0, 1}, .end = INFINITY},
        {.origin = {INFINITY, 0, 0}, .direction = {0, 0, 1}, .end = INFINITY},
    };
    enum { COUNT = 21 }; /* two packets and a part of one */
    bvh_ray rays[COUNT];
    bvh_backend_hit hits[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        rays[i] = kinds[i % COUNT_OF(kinds)];
    built_mesh mesh = build(&sheets, ALL_SHEETS);
    mesh.backend->trace(mesh.scene, rays, COUNT, false, hits);
    for (uint32_t i = 0; i < COUNT; i++)
        assert_int_equal(hits[i].primitive, i % COUNT_OF(kinds) == 0 ? 1 : BVH_NO_PRIMITIVE);
    destroy(mesh);
}

static rsv_backend *share(RTCDevice device)
{
    rsv_backend *backend;
    rsv_embree_desc desc = {.size = sizeof desc, .device = device};
    assert_ok(rsv_embree_create(&desc, &backend, NULL));
    return backend;
}

TEST(shared_device_outlives_its_owner_and_the_owners_errors_are_not_ours)
{
    RTCDevice device = rtcNewDevice(NULL);
    built_mesh mesh = {.backend = share(device)};
    assert_null(rtcNewGeometry(device, (enum RTCGeometryType)63));
    rtcReleaseDevice(device);
    assert_ok(
        mesh.backend->build(mesh.backend, &sheets, &(uint8_t){ALL_SHEETS}, &mesh.scene, NULL));
    assert_int_equal(trace(mesh, up_z(1, 0, INFINITY)).primitive, 1);
    destroy(mesh);
}

TEST(building_a_mesh_leaves_the_owners_pending_error_alone)
{
    RTCDevice device = rtcNewDevice(NULL);
    RTCScene uncommitted = rtcNewScene(device);
    rtcGetSceneBounds(uncommitted, &(struct RTCBounds){0});
    built_mesh mesh = {.backend = share(device)};
    assert_ok(
        mesh.backend->build(mesh.backend, &sheets, &(uint8_t){ALL_SHEETS}, &mesh.scene, NULL));
    destroy(mesh);
    assert_int_equal(rtcGetDeviceError(device), RTC_ERROR_INVALID_OPERATION);
    rtcReleaseScene(uncommitted);
    rtcReleaseDevice(device);
}

static bool refuse_memory(void *user, ssize_t bytes, bool post)
{
    (void)user;
    (void)post;
    return bytes <= 0;
}

TEST(embree_out_of_memory_is_reported_and_the_back_end_goes_on)
{
    RTCDevice device = rtcNewDevice(NULL);
    built_mesh mesh = {.backend = share(device)};
    const uint8_t has_area = ALL_SHEETS;
    rsv_error error;
    rtcSetDeviceMemoryMonitorFunction(device, refuse_memory, NULL);
    assert_refused(mesh.backend->build(mesh.backend, &sheets, &has_area, &mesh.scene, &error),
                   RSV_OUT_OF_MEMORY, error, "Embree");
    assert_null(mesh.scene);
    rtcSetDeviceMemoryMonitorFunction(device, NULL, NULL);
    assert_ok(mesh.backend->build(mesh.backend, &sheets, &has_area, &mesh.scene, NULL));
    destroy(mesh);
    rtcReleaseDevice(device);
}

/* Grants as many requests as `*user` says. */
static bool ration_memory(void *user, ssize_t bytes, bool post)
{
    (void)post;
    return bytes <= 0 || atomic_fetch_sub((atomic_int *)user, 1) > 0;
}

TEST(a_failure_at_any_step_is_noticed_behind_the_owners_error)
{
    RTCDevice device = rtcNewDevice(NULL);
    RTCScene uncommitted = rtcNewScene(device);
    built_mesh mesh = {.backend = share(device)};
    atomic_int ration;
    rtcSetDeviceMemoryMonitorFunction(device, ration_memory, &ration);
    bool copy_failed = false, tree_failed = false;
    for (int granted = 0; !mesh.scene; granted++) {
        atomic_store(&ration, granted);
        rtcGetSceneBounds(uncommitted, &(struct RTCBounds){0});
        rsv_error error = {0};
        rsv_status status =
            mesh.backend->build(mesh.backend, &sheets, &(uint8_t){ALL_SHEETS}, &mesh.scene, &error);
        assert_status(status, atomic_load(&ration) < 0 ? RSV_OUT_OF_MEMORY : RSV_OK);
        assert_int_equal(rtcGetDeviceError(device), RTC_ERROR_INVALID_OPERATION);
        copy_failed |= strstr(error.message, "copy the mesh") != NULL;
        tree_failed |= strstr(error.message, "tree") != NULL;
    }
    assert_true(copy_failed && tree_failed);
    assert_int_equal(trace(mesh, up_z(1, 0, INFINITY)).primitive, 1);
    destroy(mesh);
    rtcReleaseScene(uncommitted);
    rtcReleaseDevice(device);
}

TEST(descriptors_that_make_no_sense_are_refused)
{
    rsv_backend *backend;
    rsv_error error;
    rsv_embree_desc desc = {0};
    assert_refused(rsv_embree_create(&desc, &backend, &error), RSV_BAD_SIZE, error, "size");
    assert_null(backend);
    desc = (rsv_embree_desc){.size = sizeof desc, .reserved = 1};
    assert_refused(rsv_embree_create(&desc, &backend, &error), RSV_BAD_ARGUMENT, error, "reserved");
    desc = (rsv_embree_desc){.size = sizeof desc, .device = &desc, .config = "threads=1"};
    assert_refused(rsv_embree_create(&desc, &backend, &error), RSV_BAD_ARGUMENT, error, "config");
    assert_refused(rsv_embree_create(NULL, NULL, &error), RSV_BAD_ARGUMENT, error, "backend");
    rsv_embree_destroy(NULL);
}

TEST(memory_comes_from_the_callers_allocator)
{
    counting_allocator counter;
    counting_allocator_init(&counter);
    rsv_embree_desc desc = {.size = sizeof desc, .allocator = &counter.allocator};
    rsv_backend *backend;
    counter.fail_at = 1;
    assert_status(rsv_embree_create(&desc, &backend, NULL), RSV_OUT_OF_MEMORY);
    assert_null(backend);
    assert_ok(rsv_embree_create(&desc, &backend, NULL));
    assert_int_equal(counter.live_blocks, 1);
    rsv_embree_destroy(backend);
    assert_int_equal(counter.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closest_hit_has_its_number_its_distance_and_the_fronts_normal),
        cmocka_unit_test(only_the_span_from_start_to_end_counts),
        cmocka_unit_test(both_ends_of_the_span_are_included),
        cmocka_unit_test(triangle_without_area_is_left_out_and_the_others_keep_their_numbers),
        cmocka_unit_test(empty_meshes_block_nothing),
        cmocka_unit_test(vertices_are_read_through_their_stride),
        cmocka_unit_test(direction_may_have_any_length),
        cmocka_unit_test(rays_that_embree_cannot_take_miss_and_harm_no_neighbour),
        cmocka_unit_test(shared_device_outlives_its_owner_and_the_owners_errors_are_not_ours),
        cmocka_unit_test(embree_out_of_memory_is_reported_and_the_back_end_goes_on),
        cmocka_unit_test(building_a_mesh_leaves_the_owners_pending_error_alone),
        cmocka_unit_test(a_failure_at_any_step_is_noticed_behind_the_owners_error),
        cmocka_unit_test(descriptors_that_make_no_sense_are_refused),
        cmocka_unit_test(memory_comes_from_the_callers_allocator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
