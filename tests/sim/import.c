/* The formats that Assimp reads. Each file holds the triangle (0 0 0) (1 0 0) (0 2 0). */
#include <signal.h>
#include <string.h>

#include "core/sim/level/isolate.h"
#include "tests/sim/levels.h"

static const sim_level_options AS_SAVED = {0};
static const float CORNERS[9] = {0, 0, 0, 1, 0, 0, 0, 2, 0};

typedef struct bytes {
    char data[2048];
    size_t size;
} bytes;

static void append(bytes *file, const void *data, size_t size)
{
    memcpy(file->data + file->size, data, size);
    file->size += size;
}

static const char *write_formatted(const char *path, const char *format, ...) RSV_PRINTF(2, 3);
static const char *write_formatted(const char *path, const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return write_text(path, text);
}

static void assert_triangle(const sim_level *level, uint32_t triangle, rsv_vec3 first,
                            rsv_vec3 facing)
{
    assert_vec3_near(corner_of(level, triangle, 0), first, 1e-5);
    assert_vec3_near(facing_of(level, triangle), facing, 1e-5);
}

static void assert_holds(const char *path, sim_level_options options, rsv_vec3 first,
                         rsv_vec3 facing)
{
    sim_level level = must_read(path, options);
    assert_int_equal(level.triangle_count, 1);
    assert_triangle(&level, 0, first, facing);
    sim_level_free(&level);
}

static void assert_plain(const char *path)
{
    assert_holds(path, AS_SAVED, xyz(0, 0, 0), xyz(0, 0, 1));
}

/* Takes the nodes, of which the first is the root, and the buffer's members. */
#define GLTF                                                                                       \
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[%s],"    \
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"            \
    "\"materials\":[{\"name\":\"brick\"}],\"buffers\":[{%s\"byteLength\":36}],"                    \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"accessors\":[{\"bufferView\":0,"         \
    "\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}]}"

TEST(gltf_nodes_move_turn_instance_and_mirror_their_mesh)
{
    write_bytes("corners.bin", CORNERS, sizeof CORNERS);
    write_formatted("nodes.gltf", "\xEF\xBB\xBF" GLTF,
                    "{\"children\":[1,2,3],\"translation\":[10,0,0]},"
                    "{\"mesh\":0,\"translation\":[0,1,0],\"scale\":[2,2,2]},"
                    "{\"mesh\":0,\"rotation\":[0,0.70710678,0,0.70710678]},"
                    "{\"mesh\":0,\"scale\":[-1,1,1]}",
                    "\"uri\":\"corners.bin\",");
    sim_level level = must_read("nodes.gltf", AS_SAVED);
    assert_int_equal(level.triangle_count, 3);
    assert_triangle(&level, 0, xyz(10, 1, 0), xyz(0, 0, 4));
    assert_triangle(&level, 1, xyz(10, 0, 0), xyz(1, 0, 0));
    assert_triangle(&level, 2, xyz(10, 0, 0), xyz(0, 0, 1));
    assert_vec3_near(corner_of(&level, 2, 2), xyz(9, 0, 0), 0);
    assert_string_equal(material_of(&level, 2), "brick");
    sim_level_free(&level);
}

TEST(gltf_with_a_missing_buffer_or_a_nan_is_refused)
{
    write_formatted("lost.gltf", GLTF, "{\"mesh\":0}", "\"uri\":\"lost.bin\",");
    assert_unreadable("lost.gltf", "lost.bin");
    write_bytes("lost.bin", (const float[9]){0, 0, 0, 1, NAN, 0, 0, 2, 0}, sizeof CORNERS);
    assert_unreadable("lost.gltf", "nan");
}

TEST(glb_is_read_unless_it_is_cut_short)
{
    char json[1024];
    (void)snprintf(json, sizeof json, GLTF "   ", "{\"mesh\":0}", "");
    uint32_t length = (uint32_t)strlen(json) & ~3u;
    bytes file = {0};
    append(&file, (const uint32_t[]){0x46546C67, 2, 28 + length + 36, length, 0x4E4F534A}, 20);
    append(&file, json, length);
    append(&file, (const uint32_t[]){36, 0x004E4942}, 8);
    append(&file, CORNERS, sizeof CORNERS);
    assert_plain(write_bytes("level.GLB", file.data, file.size));
    assert_unreadable(write_bytes("short.glb", file.data, file.size - 4), "");
}

/* Takes the up axis and the unit in centimetres. */
#define FBX                                                                                        \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"                       \
    "GlobalSettings: {\nProperties70: {\nP: \"UpAxis\", \"int\", \"Integer\", \"\",%d\n"           \
    "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",%d\n}\n}\n"                              \
    "Objects: {\nGeometry: 1, \"Geometry::wall\", \"Mesh\" {\n"                                    \
    "Vertices: *9 {\na: 0,0,0,1,0,0,0,2,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"         \
    "Model: 2, \"Model::wall\", \"Mesh\" {\nVersion: 232\nProperties70: {\n"                       \
    "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,0,3\n}\n}\n}\n"                    \
    "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n"

TEST(fbx_comes_in_metres_with_y_up)
{
    assert_holds(write_formatted("metres.fbx", FBX, 1, 100), AS_SAVED, xyz(0, 0, 3), xyz(0, 0, 1));
    write_formatted("z-up.fbx", FBX, 2, 50);
    assert_holds("z-up.fbx", AS_SAVED, xyz(0, 1.5f, 0), xyz(0, 0.25f, 0));
    assert_holds("z-up.fbx", (sim_level_options){2, SIM_UP_Z}, xyz(0, 3, 0), xyz(0, 1, 0));
    assert_holds("z-up.fbx", (sim_level_options){2, SIM_UP_Y}, xyz(0, 0, 3), xyz(0, 0, 1));
}

/* Takes what the node holds beside its geometry. */
#define COLLADA                                                                                    \
    "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit meter='0.5'/>"                     \
    "<up_axis>Z_UP</up_axis></asset><library_geometries><geometry id='g'><mesh><source id='s'>"    \
    "<float_array id='a' count='9'>0 0 0 1 0 0 0 2 0</float_array><technique_common>"              \
    "<accessor source='#a' count='3' stride='3'><param name='X' type='float'/>"                    \
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"   \
    "</source><vertices id='v'><input semantic='POSITION' source='#s'/></vertices>"                \
    "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"           \
    "</triangles></mesh></geometry></library_geometries><library_visual_scenes>"                   \
    "<visual_scene id='scene'><node id='n'>%s<instance_geometry url='#g'/></node></visual_scene>"  \
    "</library_visual_scenes><scene><instance_visual_scene url='#scene'/></scene></COLLADA>"

TEST(collada_comes_in_metres_with_y_up)
{
    write_formatted("level.dae", COLLADA, "<translate>0 0 3</translate>");
    assert_holds("level.dae", AS_SAVED, xyz(0, 1.5f, 0), xyz(0, 0.25f, 0));
    assert_holds("level.dae", (sim_level_options){2, SIM_UP_Z}, xyz(0, 3, 0), xyz(0, 1, 0));
}

static void assert_file_has(const char *path, sim_level_options options, double unit,
                            rsv_vec3 third_corner)
{
    sim_level level = must_read(path, options);
    assert_true(fabs(level.file_axes.unit / unit - 1) < 1e-6);
    assert_vec3_near(sim_file_point(&level.file_axes, corner_of(&level, 0, 2)), third_corner, 1e-5);
    sim_level_free(&level);
}

TEST(a_point_of_the_level_leads_back_to_the_files_own_numbers)
{
    write_text("level.obj", "v 0 0 0\nv 1 0 0\nv 4 2 3\nf 1 2 3\n");
    write_formatted("level.dae", COLLADA, "<translate>4 0 3</translate>");
    for (uint32_t up = SIM_UP_DEFAULT; up <= SIM_UP_Z; up++) {
        sim_level_options options = {.scale = 0.1, .up = up};
        assert_file_has("level.obj", options, 0.1, xyz(4, 2, 3));
        assert_file_has("level.dae", options, 0.05, xyz(4, 2, 3));
        for (int stated = 0; stated < 3; stated++)
            assert_file_has(write_formatted("level.fbx", FBX, stated, 10), options, 0.01,
                            xyz(0, 2, 3));
    }
    assert_file_has("level.obj", AS_SAVED, 1, xyz(4, 2, 3));
}

TEST(collada_with_a_lost_or_an_endless_instance_is_refused)
{
    assert_unreadable(write_formatted("lost.dae", COLLADA, "<instance_geometry url='#lost'/>"),
                      "part of the level is broken");
    assert_unreadable(write_formatted("endless.dae", COLLADA, "<instance_node url='#n'/>"),
                      "Assimp");
}

#define STL_FACET                                                                                  \
    "solid wall\r\nfacet normal 0 0 1\r\nouter loop\r\nvertex 0 0 0\r\nvertex 1 0 0\r\n"           \
    "vertex 0 2 0\r\nendloop\r\nendfacet\r\n"

TEST(stl_is_read_unless_it_is_cut_short)
{
    assert_plain(write_text("text.stl", "\n" STL_FACET "endsolid wall\r\n"));
    assert_unreadable(write_text("short.stl", STL_FACET), "line 2: no endsolid");
    bytes file = {" solid, as some binary files say", 80};
    append(&file, (const uint32_t[]){1, 0, 0, 0}, 16);
    append(&file, CORNERS, sizeof CORNERS);
    assert_plain(write_bytes("binary.stl", file.data, file.size + 2));
    assert_unreadable(write_bytes("short.stl", file.data, file.size - 4), "");
}

#define PLY_HEADER(format)                                                                         \
    "ply\nformat " format " 1.0\ncomment made by a test\nelement vertex 3\nproperty float x\n"     \
    "property float y\nproperty float z\nelement face 1\n"                                         \
    "property list uchar int vertex_indices\nend_header\n"

TEST(text_ply_is_read_unless_it_is_cut_short_anywhere)
{
    const char text[] = "\xEF\xBB\xBF" PLY_HEADER("ascii") "0 0 0\n1 0 0\n0 2 0\n3 0 1 2\n";
    assert_plain(write_text("level.ply", text));
    for (size_t size = 0; size < strlen(text) - 1; size++)
        assert_unreadable(write_bytes("short.ply", text, size), size > 5 ? "cut short" : "");
    assert_unreadable(write_text("short.ply", PLY_HEADER("ascii") "0 0 0\n1 0\n0 2 0\n3 0 1 2\n"),
                      "line 12: vertex 2 of 3 is missing or cut short");
    assert_unreadable(write_text("bad.ply", PLY_HEADER("ascii") "0 0 0\n1 0 0\n0 2 0\n3 0 1 7\n"),
                      "out of range");
}

TEST(binary_ply_is_read_unless_it_is_cut_short_anywhere)
{
    const char header[] = PLY_HEADER("binary_little_endian");
    bytes file = {0};
    append(&file, header, strlen(header));
    append(&file, CORNERS, sizeof CORNERS);
    append(&file, "\3", 1);
    append(&file, (const uint32_t[]){0, 1, 2}, 12);
    assert_plain(write_bytes("level.ply", file.data, file.size));
    for (size_t size = strlen(header); size < file.size; size++)
        assert_unreadable(write_bytes("short.ply", file.data, size), "cut short");
}

static bool crash(const void *context, sim_level *level, sim_error *error)
{
    (void)context;
    (void)level;
    return SIM_FAIL(error, "survived %d", raise(SIGSEGV));
}

/* Adds vertices for ever, and keeps them if there is a context. */
static bool run_away(const void *context, sim_level *level, sim_error *error)
{
    while (sim_level_add_vertex(level, xyz(1, 2, 3), error))
        level->vertex_count *= context != NULL;
    return false;
}

static void assert_stopped(sim_isolated_reader reader, const char *words)
{
    sim_level level;
    sim_error error;
    assert_false(sim_level_isolate(&reader, &level, &error));
    assert_mentions(error.message, words);
}

TEST(a_reader_that_crashes_or_runs_away_becomes_a_message)
{
    assert_stopped((sim_isolated_reader){"It", crash, NULL, 60, 1u << 30}, "It crashed");
    assert_stopped((sim_isolated_reader){"It", run_away, NULL, 0.05, 1u << 30}, "within 0.05 s");
    assert_stopped((sim_isolated_reader){"It", run_away, "", 60, 1u << 23}, "more than 8 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_nodes_move_turn_instance_and_mirror_their_mesh),
        cmocka_unit_test(gltf_with_a_missing_buffer_or_a_nan_is_refused),
        cmocka_unit_test(glb_is_read_unless_it_is_cut_short),
        cmocka_unit_test(fbx_comes_in_metres_with_y_up),
        cmocka_unit_test(collada_comes_in_metres_with_y_up),
        cmocka_unit_test(a_point_of_the_level_leads_back_to_the_files_own_numbers),
        cmocka_unit_test(collada_with_a_lost_or_an_endless_instance_is_refused),
        cmocka_unit_test(stl_is_read_unless_it_is_cut_short),
        cmocka_unit_test(text_ply_is_read_unless_it_is_cut_short_anywhere),
        cmocka_unit_test(binary_ply_is_read_unless_it_is_cut_short_anywhere),
        cmocka_unit_test(a_reader_that_crashes_or_runs_away_becomes_a_message),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
