/* Each format, plain and damaged. Each file holds the triangle (0 0 0) (1 0 0) (0 2 0). */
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
    assert_holds("z-up.fbx", (sim_level_options){.scale = 2, .up = SIM_UP_Z}, xyz(0, 3, 0),
                 xyz(0, 1, 0));
    assert_holds("z-up.fbx", (sim_level_options){.scale = 2, .up = SIM_UP_Y}, xyz(0, 0, 3),
                 xyz(0, 0, 1));
}

TEST(fbx_before_version_7_1_is_refused_with_what_to_do)
{
    write_text("text.fbx",
               "; FBX 6.1.0 project file\nFBXHeaderExtension: {\n\tFBXVersion: 6100\n}\n");
    assert_unreadable("text.fbx", "this is FBX 6.1, but only FBX 7.1 (2011) and later");
    const char binary[] = "Kaydara FBX Binary  \0\x1A\0\x70\x17\0\0";
    assert_unreadable(write_bytes("binary.fbx", binary, sizeof binary), "this is FBX 6.0");
    assert_unreadable("binary.fbx", "export it again as a later FBX or as glTF");
}

/* Takes what the node holds beside its geometry. */
#define COLLADA COLLADA_WITH("")
#define COLLADA_WITH(libraries)                                                                    \
    "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit meter='0.5'/>"                     \
    "<up_axis>Z_UP</up_axis></asset>" libraries                                                    \
    "<library_geometries><geometry id='g'><mesh><source id='s'>"                                   \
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
    assert_holds("level.dae", (sim_level_options){.scale = 2, .up = SIM_UP_Z}, xyz(0, 3, 0),
                 xyz(0, 1, 0));
}

TEST(collada_may_have_white_space_comments_and_faulty_looks)
{
    write_formatted(
        "level.dae",
        COLLADA_WITH(
            "<asset><unit meter='0.5'/><up_axis>\n X_UP </up_axis></asset>"
            "<library_lights><light id='l' name='a>b'><technique_common><point><color> 1,1</color>"
            "</point></technique_common></light></library_lights><library_images/>"
            "<library_effects><effect id='e'><profile_COMMON><technique sid='t'><phong>"
            "<diffuse><color>\n\t1 1 1 1 </color></diffuse><shininess><float/></shininess>"
            "</phong></technique></profile_COMMON></effect></library_effects>"
            "<library_materials><material id='m'><instance_effect "
            "url='#e'/></material></library_materials>"),
        "<instance_light url='#l'/><translate>\r\n 2 <!-- <y> --> 0 4 </translate>");
    assert_holds("level.dae", AS_SAVED, xyz(0, 1, 2), xyz(0, 0, 0.25f));
}

TEST(collada_nodes_go_by_their_names_not_their_ids)
{
    write_formatted("level.dae", COLLADA,
                    "<node id='a' name='Wall'><instance_geometry url='#g'/></node>"
                    "<node id='b' name='Wall-colonly'><instance_geometry url='#g'/></node>");
    sim_level level = must_read("level.dae", (sim_level_options){.collision = true});
    assert_int_equal(level.triangle_count, 2);
    sim_level_free(&level);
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

/* The size of a 3DS chunk counts this header and the chunks within it. */
static void append_chunk(bytes *file, uint16_t id, uint32_t size)
{
    append(file, &id, sizeof id);
    append(file, &size, sizeof size);
}

TEST(a_format_that_has_z_up_by_convention_is_turned_only_once)
{
    bytes file = {0};
    append_chunk(&file, 0x4D4D, 86);
    append_chunk(&file, 0x3D3D, 80);
    append_chunk(&file, 0x4000, 74);
    append(&file, "a", 2);
    append_chunk(&file, 0x4100, 66);
    append_chunk(&file, 0x4110, 44);
    append(&file, (const uint16_t[]){3}, 2);
    append(&file, CORNERS, sizeof CORNERS);
    append_chunk(&file, 0x4120, 16);
    append(&file, (const uint16_t[]){1, 0, 1, 2, 0}, 10);
    const char *const paths[] = {
        write_bytes("level.3ds", file.data, file.size),
        write_text("level.dxf",
                   "0\nSECTION\n2\nENTITIES\n0\n3DFACE\n10\n0\n20\n0\n30\n0\n11\n1\n21\n0\n31\n0\n"
                   "12\n0\n22\n2\n32\n0\n13\n0\n23\n2\n33\n0\n0\nENDSEC\n0\nEOF\n")};
    for (uint32_t i = 0; i < COUNT_OF(paths); i++) {
        assert_holds(paths[i], AS_SAVED, xyz(0, 0, 0), xyz(0, 1, 0));
        assert_holds(paths[i], (sim_level_options){.up = SIM_UP_Z}, xyz(0, 0, 0), xyz(0, 1, 0));
        assert_holds(paths[i], (sim_level_options){.up = SIM_UP_Y}, xyz(0, 0, 0), xyz(0, 0, 1));
        for (uint32_t up = SIM_UP_DEFAULT; up <= SIM_UP_Z; up++)
            assert_file_has(paths[i], (sim_level_options){.up = up}, 1, xyz(0, 2, 0));
    }
}

TEST(a_left_handed_format_leads_back_to_its_own_z)
{
    write_text("level.x",
               "xof 0303txt 0032\nMesh {\n3;\n1;0;3;,\n0;2;3;,\n0;0;3;;\n1;\n3;0,1,2;;\n}\n");
    sim_level level = must_read("level.x", AS_SAVED);
    assert_near(corner_of(&level, 0, 0).z, -3, 0);
    assert_near(sim_file_point(&level.file_axes, corner_of(&level, 0, 0)).z, 3, 0);
    sim_level_free(&level);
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

TEST(binary_ply_data_may_start_with_what_looks_like_a_line_end)
{
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (uint32_t i = 0; i < 2 * COUNT_OF(line_ends); i++) {
        bytes file = {0};
        for (const char *at = PLY_HEADER("binary_little_endian"); *at; at++)
            append(&file, *at == '\n' ? line_ends[i / 2] : at,
                   *at == '\n' ? strlen(line_ends[i / 2]) : 1);
        append(&file, i % 2 ? "\n\n\0\0" : "\r\n\0\0", 4);
        append(&file, CORNERS + 1, sizeof CORNERS - 4);
        append(&file, "\3", 1);
        append(&file, (const uint32_t[]){0, 1, 2}, 12);
        assert_plain(write_bytes("level.ply", file.data, file.size));
    }
}

TEST(ply_may_have_any_types_in_any_order)
{
    const char big[] =
        "ply\nformat binary_big_endian 1.0\ncomment C:\\levels\\\nelement face 1\n"
        "property list uchar uchar colours\nproperty list ushort uchar vertex_index\n"
        "element vertex 3\nproperty char z\nproperty short y\nproperty double x\nend_header\n"
        "\1\7\0\3\0\1\2"
        "\xFF\xFF\xFE\0\0\0\0\0\0\0\0"
        "\xFF\xFF\xFE\x3F\xF0\0\0\0\0\0\0"
        "\xFF\0\0\0\0\0\0\0\0\0\0";
    assert_holds(write_bytes("big.ply", big, sizeof big - 1), AS_SAVED, xyz(0, -2, -1),
                 xyz(0, 0, 1));

    write_text("strips.ply",
               "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
               "property float z\nproperty float nx\nelement tristrips 1\n"
               "property list int int vertex_indices\nend_header\n"
               "0 0 0 nan\n1 0 0 nan\n0 2 0 nan\n1 2 0 nan\n8 0 1 2 3 -1 1 3 2\n");
    sim_level level = must_read("strips.ply", AS_SAVED);
    assert_int_equal(level.triangle_count, 3);
    for (uint32_t i = 0; i < 3; i++)
        assert_vec3_near(facing_of(&level, i), xyz(0, 0, 1), 0);
    sim_level_free(&level);
    assert_unreadable(write_text("odd.ply", "ply\nelement vertex 1\nproperty int u\nend_header\n0"),
                      "lack the property x");
    assert_unreadable(write_text("odd.ply", "ply\nelement face 1\nproperty int u\nend_header\n0"),
                      "lacks the list vertex_indices");
    assert_unreadable(write_text("comma.ply", PLY_HEADER("ascii") "0,5 0 0\n"),
                      "line 11: \"0,5\" is not a number");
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
        cmocka_unit_test(fbx_before_version_7_1_is_refused_with_what_to_do),
        cmocka_unit_test(collada_comes_in_metres_with_y_up),
        cmocka_unit_test(collada_may_have_white_space_comments_and_faulty_looks),
        cmocka_unit_test(collada_nodes_go_by_their_names_not_their_ids),
        cmocka_unit_test(a_point_of_the_level_leads_back_to_the_files_own_numbers),
        cmocka_unit_test(a_format_that_has_z_up_by_convention_is_turned_only_once),
        cmocka_unit_test(a_left_handed_format_leads_back_to_its_own_z),
        cmocka_unit_test(collada_with_a_lost_or_an_endless_instance_is_refused),
        cmocka_unit_test(stl_is_read_unless_it_is_cut_short),
        cmocka_unit_test(text_ply_is_read_unless_it_is_cut_short_anywhere),
        cmocka_unit_test(binary_ply_is_read_unless_it_is_cut_short_anywhere),
        cmocka_unit_test(binary_ply_data_may_start_with_what_looks_like_a_line_end),
        cmocka_unit_test(ply_may_have_any_types_in_any_order),
        cmocka_unit_test(a_reader_that_crashes_or_runs_away_becomes_a_message),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
