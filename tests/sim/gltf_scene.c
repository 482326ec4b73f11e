/* What a glTF scene makes of its meshes: topology, nodes, instances, morphs and skins. */
#include <string.h>

#include "tests/sim/gltf_file.h"

static const float ZIGZAG[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0};

#define ZIGZAG_ACCESSOR .accessors = "{'bufferView':1,'componentType':5126,'count':5,'type':'VEC3'}"

TEST(strips_and_fans_become_triangles_that_face_one_way)
{
    gltf_file file = {DATA(ZIGZAG), ZIGZAG_ACCESSOR};
    file.primitive = "'attributes':{'POSITION':1},'mode':5";
    assert_gltf(file, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, 0, 0, 2,
                0);
    file.primitive = "'attributes':{'POSITION':1},'mode':6";
    assert_gltf(file, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 2,
                0);
    file.primitive = "'attributes':{'POSITION':1}";
    assert_unreadable(write_gltf(file), "5 corners, which make no whole number of triangles");
}

TEST(points_and_lines_are_counted_and_left_out)
{
    gltf_file file = {
        DATA(ZIGZAG), ZIGZAG_ACCESSOR,
        .meshes = "{'primitives':[{'attributes':{'POSITION':1},'mode':0},"
                  "{'attributes':{'POSITION':1},'mode':1},{'attributes':{'POSITION':1},'mode':2},"
                  "{'attributes':{'POSITION':1},'mode':3},{'attributes':{}},{'attributes':{'"
                  "POSITION':0}}]}"};
    sim_level level = must_read(write_gltf(file), (sim_level_options){0});
    assert_int_equal(level.triangle_count, 1);
    assert_int_equal(level.ignored_count, 5 + 2 + 5 + 4);
    sim_level_free(&level);
    file = (gltf_file){.primitive = "'attributes':{'POSITION':0},'mode':0"};
    assert_unreadable(write_gltf(file), "only points or lines");
}

TEST(a_primitive_takes_only_its_own_vertices_from_a_shared_accessor)
{
    const struct {
        float positions[15];
        uint8_t indices[4];
    } data = {{NAN, 0, 0, 1, 0, 0, 7, 7, 7, 1, 1, 0, 0, 2, 0}, {4, 1, 3}};
    gltf_file file = {
        DATA(data), .primitive = "'attributes':{'POSITION':1},'indices':2",
        .accessors =
            "{'bufferView':1,'componentType':5126,'count':5,'type':'VEC3'},"
            "{'bufferView':1,'byteOffset':60,'componentType':5121,'count':3,'type':'SCALAR'}"};
    assert_gltf(file, 0, 2, 0, 1, 0, 0, 1, 1, 0);
}

TEST(materials_are_numbered_by_first_use_and_merged_by_name)
{
    gltf_file file = {
        .meshes = "{'primitives':[{'attributes':{'POSITION':0},'material':2},"
                  "{'attributes':{'POSITION':0}},{'attributes':{'POSITION':0},'material':1},"
                  "{'attributes':{'POSITION':0},'material':3}]}",
        .more = "'materials':[{'name':'unused'},{},{'name':'b\\u00e9ton'},{'name':'b\\u00e9ton'}]"};
    sim_level level = must_read(write_gltf(file), (sim_level_options){0});
    assert_int_equal(level.material_count, 2);
    assert_string_equal(level.material_names[0], "b\xC3\xA9ton");
    assert_string_equal(level.material_names[1], "");
    assert_memory_equal(level.materials, ((const uint16_t[]){0, 1, 1, 0}), 4 * sizeof(uint16_t));
    sim_level_free(&level);
}

TEST(a_matrix_is_stored_by_columns_and_two_mirrors_cancel)
{
    gltf_file file = {.nodes = "{'mesh':0,'matrix':[0,1,0,0, -2,0,0,0, 0,0,1,0, 5,6,7,1]}"};
    assert_gltf(file, 5, 6, 7, 5, 7, 7, 1, 6, 7);
    file.nodes = "{'scale':[-1,1,1],'mesh':0,'children':[1]},{'scale':[1,-1,1],'mesh':0}";
    assert_gltf(file, 0, 0, 0, 0, 2, 0, -1, 0, 0, 0, 0, 0, -1, 0, 0, 0, -2, 0);
    file.nodes =
        "{'mesh':0,'translation':[0,0,1],'rotation':[0,0,0.7071068,0.7071068],'scale':[3,1,1]}";
    assert_gltf(file, 0, 0, 1, 0, 3, 1, -2, 0, 1);
    file.nodes = "{'mesh':0,'translation':[0,1]}";
    assert_unreadable(write_gltf(file), "nodes[0].translation: expected 3 numbers, not 2");
}

TEST(only_the_default_scene_is_read_or_else_the_first)
{
    gltf_file file = {.nodes = "{'mesh':0},{'mesh':0,'translation':[0,0,1]}"};
    file.scenes = "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}]";
    assert_gltf(file, 0, 0, 1, 1, 0, 1, 0, 2, 1);
    file.scenes = "'scenes':[{'nodes':[0]},{'nodes':[1]}]";
    assert_gltf(file, THE_TRIANGLE);
    file.scenes = "'scenes':[]";
    assert_unreadable(write_gltf(file), "no scene");
}

#define INSTANCING(attributes)                                                                     \
    "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}}"

TEST(instances_stand_in_their_node_and_leave_its_children_alone)
{
    const struct {
        float translations[6], scales[6];
        int8_t rotations[8];
    } data = {{1, 0, 0, 0, 0, 5}, {1, 1, 1, -1, 1, 1}, {0, 0, 90, 90, 0, 0, 0, 127}};
    gltf_file file = {
        DATA(data),
        .nodes = "{'mesh':0,'children':[1],'scale':[2,2,2]," INSTANCING(
            "'TRANSLATION':1,'SCALE':2,'ROTATION':3") "},{'mesh':0}",
        .accessors =
            "{'bufferView':1,'componentType':5126,'count':2,'type':'VEC3'},"
            "{'bufferView':1,'byteOffset':24,'componentType':5126,'count':2,'type':'VEC3'},"
            "{'bufferView':1,'byteOffset':48,'componentType':5120,'normalized':true,'count':2,'"
            "type':'VEC4'}"};
    assert_gltf(file, 2, 0, 0, 2, 2, 0, -2, 0, 0, 0, 0, 10, 0, 4, 10, -2, 0, 10, 0, 0, 0, 2, 0, 0,
                0, 4, 0);
    file.nodes = "{'mesh':0," INSTANCING("'TRANSLATION':1,'SCALE':0") "}";
    assert_unreadable(write_gltf(file), "has 3 elements where 2 are needed");
}

TEST(a_nodes_morph_weights_come_before_its_meshs)
{
    const float offsets[9] = {0, 0, 4, 0, 0, 0, 0, 0, 0};
    gltf_file file = {DATA(offsets), .scenes = "'scenes':[{'nodes':[0,1,2]}]",
                      .nodes = "{'mesh':0},{'mesh':0,'weights':[0,1]},{'mesh':0}",
                      .meshes = "{'weights':[0.5,0],'primitives':[{'attributes':{'POSITION':0},'"
                                "targets':[{'POSITION':1},{'POSITION':0}]}]}",
                      .accessors = "{'bufferView':1,'componentType':5126,'count':3,'type':'VEC3'}"};
    assert_gltf(file, 0, 0, 2, 1, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 4, 0, 0, 0, 2, 1, 0, 0, 0, 2,
                0);
}

TEST(a_skinned_mesh_follows_its_joints_and_not_its_node)
{
    struct {
        uint8_t joints[12], weights[12];
        float inverse_binds[2][16];
    } data = {{0, 9, 9, 9, 1, 9, 9, 9, 0, 1, 9, 9},
              {255, 0, 0, 0, 255, 0, 0, 0, 51, 204, 0, 0},
              {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
               {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -10, 1}}};
    gltf_file file = {
        DATA(data), .scenes = "'scenes':[{'nodes':[0,1]}]",
        .nodes = "{'mesh':0,'skin':0,'translation':[99,0,0]},{'translation':[0,0,1],'children':[2]}"
                 ",{'translation':[0,0,5]}",
        .primitive = "'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}",
        .accessors =
            "{'bufferView':1,'componentType':5121,'count':3,'type':'VEC4'},"
            "{'bufferView':1,'byteOffset':12,'componentType':5121,'normalized':true,'count':3,'"
            "type':'VEC4'},"
            "{'bufferView':1,'byteOffset':24,'componentType':5126,'count':2,'type':'MAT4'}"};
    file.more = "'skins':[{'joints':[1,2],'inverseBindMatrices':3}]";
    assert_gltf(file, 0, 0, 1, 1, 0, -4, 0, 2, -3);
    file.more = "'skins':[{'joints':[1,2]}]";
    assert_gltf(file, 0, 0, 1, 1, 0, 6, 0, 2, 5);
    file.nodes = "{'mesh':0,'skin':0},{'scale':[-1,1,1],'children':[2]},{}";
    assert_gltf(file, 0, 0, 0, 0, 2, 0, -1, 0, 0);
    data.joints[4] = 2;
    assert_unreadable(write_gltf(file), "vertex 1 names joint 2, but its skin has only 2");
}

TEST(a_scene_without_end_or_past_the_limit_is_refused_before_it_is_built)
{
    assert_unreadable(write_gltf((gltf_file){.nodes = "{'children':[1]},{'children':[0,0]}"}),
                      "its own ancestor");
    char nodes[2048] = "";
    for (int i = 1; i <= 60; i++)
        (void)snprintf(nodes + strlen(nodes), 32, "{'children':[%d,%d]},%s", i, i,
                       i == 60 ? "{}" : "");
    assert_unreadable(write_gltf((gltf_file){.nodes = nodes}), "several parents");
    gltf_file file = {.nodes = "{'mesh':0," INSTANCING("'TRANSLATION':1") "}",
                      .accessors = "{'componentType':5126,'count':4000000000,'type':'VEC3'}"};
    assert_unreadable(write_gltf(file), "nodes[0]: more triangles than the limit");
}

TEST(a_mesh_that_was_moved_to_a_nameless_child_keeps_its_nodes_name)
{
    gltf_file file = {.scenes = "'scenes':[{'nodes':[0,3]}]",
                      .nodes =
                          "{'name':'Wall','children':[1,2]},{'mesh':0},{'name':'Lamp','mesh':0,'"
                          "translation':[0,0,1]},"
                          "{'name':'UCX_Wall','children':[4]},{'mesh':0,'translation':[0,0,2]}"};
    sim_level level = must_read(write_gltf(file), (sim_level_options){.collision = true});
    assert_int_equal(level.triangle_count, 2);
    assert_near(corner_of(&level, 0, 0).z, 1, 0);
    assert_near(corner_of(&level, 1, 0).z, 2, 0);
    sim_level_free(&level);
}

TEST(version_1_is_still_read)
{
    write_bytes("corners.bin", GLTF_CORNERS, sizeof GLTF_CORNERS);
    write_text(
        "old.gltf",
        "{\"asset\":{\"version\":\"1.0\"},\"scene\":\"s\",\"scenes\":{\"s\":{\"nodes\":[\"n\"]}},"
        "\"nodes\":{\"n\":{\"meshes\":[\"m\"]}},\"meshes\":{\"m\":{\"primitives\":[{\"attributes\":"
        "{\"POSITION\":\"a\"}}]}},"
        "\"accessors\":{\"a\":{\"bufferView\":\"v\",\"componentType\":5126,\"count\":3,\"type\":"
        "\"VEC3\"}},"
        "\"bufferViews\":{\"v\":{\"buffer\":\"b\",\"byteLength\":36}},"
        "\"buffers\":{\"b\":{\"uri\":\"corners.bin\",\"byteLength\":36}}}");
    sim_level level = must_read("old.gltf", (sim_level_options){0});
    assert_vec3_near(facing_of(&level, 0), xyz(0, 0, 1), 0);
    sim_level_free(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_and_fans_become_triangles_that_face_one_way),
        cmocka_unit_test(points_and_lines_are_counted_and_left_out),
        cmocka_unit_test(a_primitive_takes_only_its_own_vertices_from_a_shared_accessor),
        cmocka_unit_test(materials_are_numbered_by_first_use_and_merged_by_name),
        cmocka_unit_test(a_matrix_is_stored_by_columns_and_two_mirrors_cancel),
        cmocka_unit_test(only_the_default_scene_is_read_or_else_the_first),
        cmocka_unit_test(instances_stand_in_their_node_and_leave_its_children_alone),
        cmocka_unit_test(a_nodes_morph_weights_come_before_its_meshs),
        cmocka_unit_test(a_skinned_mesh_follows_its_joints_and_not_its_node),
        cmocka_unit_test(a_scene_without_end_or_past_the_limit_is_refused_before_it_is_built),
        cmocka_unit_test(a_mesh_that_was_moved_to_a_nameless_child_keeps_its_nodes_name),
        cmocka_unit_test(version_1_is_still_read),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
