/* One yard, as real tools wrote it into exported/:
 *
 *   blender.glb, blender.fbx   Blender 3.4; the FBX is binary, in centimetres
 *   gltfpack.glb               gltfpack 1.3 -km, which quantises
 *   gltfpack-cc-mi.glb         gltfpack 1.3 -km -cc -mi -vpf: meshopt, its filters, and instances
 *   draco.glb                  gltf-transform 4.5 draco
 *
 * Floor is a square of 20 m in 32 triangles, and UCX_Floor_00 the same in two, 1 m below it. Along
 * z = -12 stand a cube of 2 m, and five turned instances of it that are twice as high. */
#include <string.h>

#include "core/sim/common/file.h"
#include "tests/sim/levels.h"

static void assert_is_the_yard(const char *path)
{
    sim_level level = must_read(path, (sim_level_options){0});
    assert_int_equal(level.triangle_count, 32 + 2 + 6 * 12);
    rsv_vec3 lower = corner_of(&level, 0, 0), upper = lower;
    double wood = 0, grass = 0, volume = 0;
    for (uint32_t i = 0; i < 3 * level.triangle_count; i++) {
        rsv_vec3 at = corner_of(&level, i / 3, i % 3);
        lower = xyz(fminf(lower.x, at.x), fminf(lower.y, at.y), fminf(lower.z, at.z));
        upper = xyz(fmaxf(upper.x, at.x), fmaxf(upper.y, at.y), fmaxf(upper.z, at.z));
    }
    for (uint32_t i = 0; i < level.triangle_count; i++) {
        rsv_vec3 facing = facing_of(&level, i);
        bool is_wood = material_of(&level, i)[0] == 'w';
        wood += is_wood ? rsv_vec3_length(facing) : 0;
        volume += is_wood ? rsv_vec3_dot(facing, corner_of(&level, i, 0)) / 3 : 0;
        grass += material_of(&level, i)[0] == 'g' ? facing.y : 0;
    }
    assert_vec3_near(lower, xyz(-10, -1, -13), 0.01);
    assert_vec3_near(upper, xyz(10, 8, 10), 0.01);
    assert_near(grass, 400, 0.1);
    assert_near(wood, 24 + 5 * 40, 0.3);
    assert_near(volume, 8 + 5 * 16, 0.2);
    sim_level_free(&level);
}

static const char *const FILES[] = {EXPORTED "blender.glb", EXPORTED "blender.fbx",
                                    EXPORTED "gltfpack.glb", EXPORTED "gltfpack-cc-mi.glb",
                                    EXPORTED "draco.glb"};

TEST(every_export_gives_the_same_yard)
{
    for (uint32_t i = 0; i < COUNT_OF(FILES); i++)
        assert_is_the_yard(FILES[i]);
}

TEST(blenders_collision_mesh_replaces_its_floor)
{
    for (uint32_t i = 0; i < 2; i++) {
        sim_level level = must_read(FILES[i], (sim_level_options){.collision = true});
        assert_int_equal(level.triangle_count, 2 + 6 * 12);
        assert_int_equal(level.collision.original_count, 32);
        sim_level_free(&level);
    }
}

TEST(an_export_that_is_cut_short_is_refused)
{
    for (uint32_t i = 0; i < COUNT_OF(FILES); i++) {
        sim_file file;
        sim_error error;
        assert_true(sim_file_read(FILES[i], SIM_MEBIBYTE, &file, &error));
        for (size_t tenths = 1; tenths < 10; tenths++)
            assert_unreadable(write_bytes(i == 1 ? "short.fbx" : "short.glb", file.bytes,
                                          file.size * tenths / 10),
                              i == 1 ? "FBX" : "cut short");
        sim_file_free(&file);
    }
}

TEST(damaged_draco_data_is_refused)
{
    sim_file file;
    sim_error error;
    assert_true(sim_file_read(EXPORTED "draco.glb", SIM_MEBIBYTE, &file, &error));
    for (size_t i = 0; i + 5 < file.size; i++)
        if (memcmp(file.bytes + i, "DRACO", 5) == 0)
            file.bytes[i] = 'd';
    assert_unreadable(write_bytes("bad.glb", file.bytes, file.size), "Draco says");
    sim_file_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_export_gives_the_same_yard),
        cmocka_unit_test(blenders_collision_mesh_replaces_its_floor),
        cmocka_unit_test(an_export_that_is_cut_short_is_refused),
        cmocka_unit_test(damaged_draco_data_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
