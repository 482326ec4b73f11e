/* Rays from inside closed, irregular meshes, aimed where triangles meet. None may get out. */
#include "tests/support/triangles.h"
#include "tests/support/variants.h"

enum { BATCH = 1000, MESHES = 4 };

typedef enum aim { AT_A_CORNER, AT_AN_EDGE, IN_A_PLANE, AIMS } aim;

typedef struct shell {
    test_scene scene;
    triangle_list list;
    rsv_vec3 center;
    float radius;
} shell;

static rsv_ray rays[BATCH];
static rsv_result results[BATCH];
static rsv_hit hits[BATCH];

static void cast(const shell *around, const rsv_ray *cast_rays, uint32_t count, rsv_cast_mode mode)
{
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = count,     .mode = mode,
                            .rays = cast_rays,    .results = results, .hits = hits};
    assert_ok(rsv_cast(around->scene.world, around->scene.scratch, &batch, NULL));
}

static rsv_ray aimed_ray(generator *random, const shell *around, aim kind)
{
    const rsv_vec3 *corners =
        triangle_corners(&around->list, random_below(random, around->list.count));
    uint32_t first = random_below(random, 3);
    rsv_vec3 a = corners[first], b = corners[(first + 1) % 3], c = corners[(first + 2) % 3];
    float part = kind == AT_A_CORNER ? 0 : random_between(random, 0, 1);
    rsv_vec3 mark = rsv_vec3_along(a, rsv_vec3_sub(b, a), part);
    rsv_vec3 origin = random_point(random, around->center, 0.25f * around->radius);
    if (kind == IN_A_PLANE) {
        /* From beyond the third corner, which may or may not be inside the mesh. */
        origin = rsv_vec3_along(c, rsv_vec3_sub(c, mark), random_between(random, 0.05f, 1));
        mark = random_one_in(random, 2) ? mark : a;
    }
    return ray_from(origin, rsv_vec3_sub(mark, origin));
}

/* A blob is star-shaped: a point is inside if the way straight outward meets it, some way off. */
static uint32_t keep_rays_from_inside(const shell *around)
{
    static rsv_ray outward[BATCH];
    for (uint32_t i = 0; i < BATCH; i++)
        outward[i] = ray_from(rays[i].origin, rsv_vec3_sub(rays[i].origin, around->center));
    cast(around, outward, BATCH, RSV_CAST_CLOSEST);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < BATCH; i++)
        if (results[i].hit_count && (hits[i].flags & RSV_HIT_BACK_FACE) &&
            hits[i].distance > 0.02f * around->radius)
            rays[kept++] = rays[i];
    return kept;
}

static bool is_between(float value, float a, float b, float c, float tolerance)
{
    return value >= fminf(a, fminf(b, c)) - tolerance && value <= fmaxf(a, fmaxf(b, c)) + tolerance;
}

static bool lies_by_its_triangle(const shell *around, const rsv_hit *hit)
{
    const rsv_vec3 *corner = triangle_corners(&around->list, hit->primitive);
    float tolerance = 1e-4f * around->radius + 1e-6f * rsv_vec3_length(around->center);
    return is_between(hit->point.x, corner[0].x, corner[1].x, corner[2].x, tolerance) &&
           is_between(hit->point.y, corner[0].y, corner[1].y, corner[2].y, tolerance) &&
           is_between(hit->point.z, corner[0].z, corner[1].z, corner[2].z, tolerance);
}

/* A hit far from the triangle that it names is no better than none. */
static uint32_t leaks_among_rays(const shell *around, uint32_t count, rsv_cast_mode mode)
{
    cast(around, rays, count, mode);
    uint32_t leaks = 0;
    for (uint32_t i = 0; i < count; i++)
        leaks += results[i].hit_count == 0 ||
                 (mode == RSV_CAST_CLOSEST && !lies_by_its_triangle(around, &hits[i]));
    return leaks;
}

static void close_shell(shell *around)
{
    scene_close(&around->scene);
    triangles_free(&around->list);
}

static uint32_t count_leaks(rsv_vec3 center, aim kind, uint32_t ray_count)
{
    generator random = {variant_seed(10 + kind)};
    uint32_t leaks = 0;
    for (uint32_t mesh = 0; mesh < MESHES; mesh++) {
        shell around = {scene_open(), .center = center, .radius = mesh % 2 ? 37.3f : 3.1f};
        triangles_add_blob(&around.list, &random, center, around.radius, 8 + 3 * mesh);
        scene_add_triangles(&around.scene, &around.list);
        scene_commit(&around.scene, 0);
        for (uint32_t sent = 0; sent < ray_count / MESHES;) {
            for (uint32_t i = 0; i < BATCH; i++)
                rays[i] = aimed_ray(&random, &around, kind);
            uint32_t count = kind == IN_A_PLANE ? keep_rays_from_inside(&around) : BATCH;
            assert_true(count > BATCH / 20);
            leaks += leaks_among_rays(&around, count,
                                      random_one_in(&random, 4) ? RSV_CAST_ANY : RSV_CAST_CLOSEST);
            sent += count;
        }
        close_shell(&around);
    }
    return leaks;
}

/* The best kernels get half a million rays in each place; the others a tenth of that. */
static void assert_watertight(rsv_vec3 center)
{
    uint32_t scale = scene_isa() == rsv_isa_best() ? 10 : 1;
    assert_int_equal(count_leaks(center, AT_A_CORNER, 24000 * scale), 0);
    assert_int_equal(count_leaks(center, AT_AN_EDGE, 16000 * scale), 0);
    assert_int_equal(count_leaks(center, IN_A_PLANE, 10000 * scale), 0);
}

TEST(no_ray_leaks_at_the_origin)
{
    assert_watertight(xyz(0, 0, 0));
}

TEST(no_ray_leaks_8_km_out)
{
    assert_watertight(xyz(8000, 250, -8000));
}

TEST(no_ray_leaks_16_km_out)
{
    for (aim kind = 0; kind < AIMS; kind++)
        assert_int_equal(count_leaks(xyz(-15950, 0, 100), kind, 4 * BATCH), 0);
}

TEST(no_ray_leaks_from_a_turning_mirrored_instance)
{
    generator random = {variant_seed(13)};
    shell around = {scene_open(), .radius = 5};
    test_scene *scene = &around.scene;
    triangles_add_blob(&around.list, &random, around.center, around.radius, 9);
    const rsv_mesh *mesh = scene_mesh(scene, triangles_desc(&around.list));
    rsv_body_id body = scene_add(
        scene, (rsv_body_desc){.mesh = mesh, .root.position = {90, 0, 0}, .scale = {-2, 2, 2}});
    scene_commit(scene, 0);
    scene_pose(scene, body, (rsv_transform){{93, 1, 0}, turn_about(xyz(1, 3, 2), 100)}, NULL, 0, 0);
    scene_commit(scene, 1);
    for (uint32_t round = 0; round < 20; round++) {
        rsv_time time = {0, random_between(&random, 0, 1)};
        rsv_transform root = ask_location(scene, body, time).root;
        for (uint32_t i = 0; i < BATCH; i++) {
            rsv_ray local = aimed_ray(&random, &around, i % 2 ? AT_A_CORNER : AT_AN_EDGE);
            rsv_vec3 from = local.origin, way = local.direction;
            rays[i] =
                ray_at(rsv_transform_point(root, xyz(-2 * from.x, 2 * from.y, 2 * from.z)),
                       rsv_quat_rotate(root.rotation, xyz(-way.x, way.y, way.z)), 0, time.fraction);
        }
        assert_int_equal(leaks_among_rays(&around, BATCH, RSV_CAST_ANY), 0);
    }
    close_shell(&around);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ray_leaks_at_the_origin),
        cmocka_unit_test(no_ray_leaks_8_km_out),
        cmocka_unit_test(no_ray_leaks_16_km_out),
        cmocka_unit_test(no_ray_leaks_from_a_turning_mirrored_instance),
    };
    return run_on_every_isa(tests);
}
