/* How glTF stores numbers: containers, URIs, accessors and meshopt. */
#include <string.h>
#include <sys/stat.h>

#include <meshoptimizer.h>

#include "tests/sim/gltf_file.h"

#define FROM_ACCESSOR_1 .primitive = "'attributes':{'POSITION':1}"
#define POSITIONS(more) FROM_ACCESSOR_1, .accessors = "{'count':3,'type':'VEC3'," more "}"

static void assert_refused_gltf(gltf_file file, const char *words)
{
    assert_unreadable(write_gltf(file), words);
}

TEST(positions_may_be_of_any_component_type_and_normalised_or_not)
{
    const int8_t bytes[] = {-128, 0, 0, 9, 127, 0, 0, 9, 0, -127, 0, 9};
    gltf_file file = {DATA(bytes), .views = "{'buffer':1,'byteLength':12,'byteStride':4}",
                      POSITIONS("'bufferView':2,'componentType':5120")};
    assert_gltf(file, -128, 0, 0, 127, 0, 0, 0, -127, 0);
    file.accessors =
        "{'count':3,'type':'VEC3','bufferView':2,'componentType':5120,'normalized':true}";
    assert_gltf(file, -1, 0, 0, 1, 0, 0, 0, -1, 0);
    file.accessors = "{'count':3,'type':'VEC3','bufferView':2,'componentType':5121}";
    assert_gltf(file, 128, 0, 0, 127, 0, 0, 0, 129, 0);
    file.accessors =
        "{'count':3,'type':'VEC3','bufferView':2,'componentType':5121,'normalized':true}";
    assert_gltf(file, 128 / 255.0f, 0, 0, 127 / 255.0f, 0, 0, 0, 129 / 255.0f, 0);

    const int16_t shorts[] = {7, -32768, 0, 0, 32767, 0, 0, 0, -1, 0};
    file =
        (gltf_file){DATA(shorts), POSITIONS("'bufferView':1,'byteOffset':2,'componentType':5122")};
    assert_gltf(file, -32768, 0, 0, 32767, 0, 0, 0, -1, 0);
    file = (gltf_file){
        DATA(shorts),
        POSITIONS("'bufferView':1,'byteOffset':2,'componentType':5122,'normalized':true")};
    assert_gltf(file, -1, 0, 0, 1, 0, 0, 0, -1 / 32767.0f, 0);
    file =
        (gltf_file){DATA(shorts), POSITIONS("'bufferView':1,'byteOffset':2,'componentType':5123")};
    assert_gltf(file, 32768, 0, 0, 32767, 0, 0, 0, 65535, 0);
    file = (gltf_file){
        DATA(shorts),
        POSITIONS("'bufferView':1,'byteOffset':2,'componentType':5123,'normalized':true")};
    assert_gltf(file, 32768 / 65535.0f, 0, 0, 32767 / 65535.0f, 0, 0, 0, 1, 0);
}

#define INDICES(type)                                                                              \
    .primitive = "'attributes':{'POSITION':0},'indices':1",                                        \
    .accessors = "{'bufferView':1,'count':3,'type':'SCALAR','componentType':" #type "}"

TEST(indices_may_be_of_any_width_but_must_name_vertices)
{
    const uint8_t bytes[] = {1, 2, 0};
    const uint16_t shorts[] = {1, 2, 0};
    const uint32_t words[] = {1, 2, 0}, beyond[] = {1, 2, 3};
    assert_gltf(((gltf_file){DATA(bytes), INDICES(5121)}), 1, 0, 0, 0, 2, 0, 0, 0, 0);
    assert_gltf(((gltf_file){DATA(shorts), INDICES(5123)}), 1, 0, 0, 0, 2, 0, 0, 0, 0);
    assert_gltf(((gltf_file){DATA(words), INDICES(5125)}), 1, 0, 0, 0, 2, 0, 0, 0, 0);
    assert_refused_gltf((gltf_file){DATA(beyond), INDICES(5125)},
                        "meshes[0].primitives[0]: a face names vertex 3, but there are only 3");
}

#define SPARSE                                                                                     \
    "'componentType':5126,'sparse':{'count':2,'values':{'bufferView':1,'byteOffset':48},"          \
    "'indices':{'bufferView':1,'byteOffset':72,'componentType':5123}}"

TEST(sparse_values_replace_those_of_a_strided_view_or_zeros)
{
    struct {
        float base[12], values[6];
        uint16_t places[2];
    } data = {{1, 1, 1, 99, 2, 2, 2, 99, 3, 3, 3, 99}, {4, 5, 6, 7, 8, 9}, {0, 2}};
    gltf_file strided = {DATA(data), .views = "{'buffer':1,'byteLength':48,'byteStride':16}",
                         POSITIONS("'bufferView':2," SPARSE)};
    assert_gltf(strided, 4, 5, 6, 2, 2, 2, 7, 8, 9);
    assert_gltf(((gltf_file){DATA(data), POSITIONS(SPARSE)}), 4, 5, 6, 0, 0, 0, 7, 8, 9);
    data.places[1] = 3;
    assert_refused_gltf(strided, "accessors[1].sparse: names element 3, but there are only 3");
}

TEST(data_that_lies_outside_its_view_or_its_buffer_is_refused)
{
    assert_refused_gltf(
        (gltf_file){POSITIONS("'bufferView':0,'componentType':5126,'byteOffset':4")},
        "accessors[1]: needs 40 bytes of its view, which has 36");
    assert_refused_gltf((gltf_file){POSITIONS("'bufferView':7,'componentType':5126")},
                        "names bufferViews[7], but the file has only 2");
    assert_refused_gltf((gltf_file){POSITIONS("'bufferView':0,'componentType':5130")},
                        "accessors[1].componentType");
    assert_refused_gltf(
        (gltf_file){POSITIONS("'bufferView':0,'componentType':5126,'byteOffset':-4")},
        "accessors[1].byteOffset");
    gltf_file file = {POSITIONS("'bufferView':2,'componentType':5126")};
    file.views = "{'buffer':0,'byteOffset':4294967295,'byteLength':36}";
    assert_refused_gltf(file, "cut short at 36");
    file.views = "{'buffer':0,'byteLength':36,'byteStride':8}";
    assert_refused_gltf(file, "byteStride is 8");
    file.accessors = "{'count':60000000,'type':'VEC3','componentType':5126}";
    assert_refused_gltf(file, "no bufferView");
    file.accessors = "{'count':3,'type':'VEC2','componentType':5126,'bufferView':0}";
    assert_refused_gltf(file, "expected \"VEC3\"");
}

static void assert_finds(const char *uri, const char *name)
{
    write_bytes(name, GLTF_CORNERS, sizeof GLTF_CORNERS);
    assert_gltf((gltf_file){.uri = uri}, THE_TRIANGLE);
}

TEST(a_buffers_name_is_unescaped_or_else_taken_as_exporters_mean_it)
{
    assert_int_equal(mkdir("parts", 0700), 0);
    assert_finds("a%20b%23%c3%A9+.bin", "a b#\xC3\xA9+.bin");
    assert_finds("./parts/100%2520.bin", "parts/100%20.bin");
    assert_finds("50% off.bin", "50% off.bin");
    assert_finds("raw%20.bin", "raw%20.bin");
    assert_finds("parts\\\\windows.bin", "parts/windows.bin");
    assert_finds("C:\\\\Work\\\\moved.bin", "moved.bin");
    assert_int_equal(remove("parts/100%20.bin") + remove("parts/windows.bin") + remove("parts"), 0);

    assert_int_equal(mkfifo("pipe.bin", 0600), 0);
    assert_refused_gltf((gltf_file){.uri = "pipe.bin"}, "no plain file \"pipe.bin\"");
    assert_refused_gltf((gltf_file){.uri = "corners.bin%00.png"}, "no plain file");
}

TEST(a_data_uri_is_base64_or_escaped_bytes)
{
    gltf_file file = {POSITIONS("'bufferView':2,'componentType':5121"),
                      .views = "{'buffer':0,'byteLength':9}"};
    file.uri = "data:application/gltf-buffer;base64,+/8AAQIDBAUGBw%3D=";
    assert_gltf(file, 251, 255, 0, 1, 2, 3, 4, 5, 6);
    file.uri = "data:;BASE64,-_8AAQIDBAUG";
    assert_gltf(file, 251, 255, 0, 1, 2, 3, 4, 5, 6);
    file.uri = "data:,%00%01%FFABCabc";
    assert_gltf(file, 0, 1, 255, 65, 66, 67, 97, 98, 99);
    file.uri = "data:;base64,AAAA*AAAAAAAA";
    assert_refused_gltf(file, "buffers[0].uri: the base64 data is damaged at its character 5");
}

#define MESHOPT_VIEW                                                                               \
    "{'buffer':2,'byteLength':36,'extensions':{'%s_meshopt_compression':"                          \
    "{'buffer':1,'byteLength':%zu,%s}}}"
#define THREE_VERTICES "'mode':'ATTRIBUTES','count':3,'byteStride':12"

typedef struct packed {
    unsigned char bytes[1024];
    size_t size;
    char view[512];
} packed;

static gltf_file with_meshopt(packed *data, const char *vendor, const char *members)
{
    (void)snprintf(data->view, sizeof data->view, MESHOPT_VIEW, vendor, data->size, members);
    return (gltf_file){POSITIONS("'bufferView':2,'componentType':5126"), .views = data->view,
                       .buffers = "{'byteLength':36}", .data = data->bytes, .size = data->size};
}

static packed pack_vertices(const void *vertices, size_t stride)
{
    packed data = {0};
    meshopt_encodeVertexVersion(0);
    data.size = meshopt_encodeVertexBuffer(data.bytes, sizeof data.bytes, vertices, 3, stride);
    return data;
}

TEST(meshopt_attributes_are_decoded_and_filtered)
{
    packed data = pack_vertices(GLTF_CORNERS, 12);
    assert_gltf(with_meshopt(&data, "EXT", THREE_VERTICES), THE_TRIANGLE);
    assert_gltf(with_meshopt(&data, "KHR", THREE_VERTICES), THE_TRIANGLE);

    /* A signed exponent of 8 bits, and a signed mantissa of 24. */
    data = pack_vertices((const uint32_t[9]){0xFF000003, 0, 0, 0, 0x02FFFFFF, 0, 0, 0, 5}, 12);
    assert_gltf(with_meshopt(&data, "EXT", THREE_VERTICES ",'filter':'EXPONENTIAL'"), 1.5f, 0, 0, 0,
                -4, 0, 0, 0, 5);

    data = pack_vertices((const int8_t[12]){127, 0, 127, 0, 0, 127, 127, 0, 0, 0, 127, 0}, 4);
    gltf_file file = with_meshopt(
        &data, "EXT", "'mode':'ATTRIBUTES','count':3,'byteStride':4,'filter':'OCTAHEDRAL'");
    file.accessors = "{'count':3,'type':'VEC3','bufferView':2,'componentType':5120}";
    assert_gltf(file, 127, 0, 0, 0, 0, 127, 0, 0, 0);
}

TEST(meshopt_index_sequences_are_decoded)
{
    packed data = {0};
    data.size =
        meshopt_encodeIndexSequence(data.bytes, sizeof data.bytes, (const unsigned[]){2, 1, 0}, 3);
    gltf_file file = with_meshopt(&data, "EXT", "'mode':'INDICES','count':3,'byteStride':2");
    file.primitive = "'attributes':{'POSITION':0},'indices':1";
    file.accessors = "{'bufferView':2,'count':3,'type':'SCALAR','componentType':5123}";
    assert_gltf(file, 0, 2, 0, 1, 0, 0, 0, 0, 0);
}

TEST(a_meshopt_fallback_is_needed_only_for_a_codec_that_the_build_lacks)
{
    packed data = pack_vertices(GLTF_CORNERS, 12);
    gltf_file file = with_meshopt(&data, "KHR", THREE_VERTICES);
    file.buffers = "{'byteLength':36,'uri':'left-behind.bin'}";
    assert_gltf(file, THE_TRIANGLE);
    if (MESHOPTIMIZER_VERSION < 230) {
        data.bytes[0] = 0xA1;
        file.buffers = "{'byteLength':36,'uri':'corners.bin'}";
        assert_gltf(file, THE_TRIANGLE);
        file.buffers = "{'byteLength':36}";
        assert_refused_gltf(file, "KHR_meshopt_compression: this codec needs");
    }
}

TEST(meshopt_data_that_cannot_be_right_is_refused)
{
    static const char *const impossible[] = {
        "'mode':'ATTRIBUTES','count':3,'byteStride':6",
        "'mode':'TRIANGLES','count':4,'byteStride':2", "'mode':'INDICES','count':3,'byteStride':12",
        THREE_VERTICES ",'filter':'QUATERNION'", THREE_VERTICES ",'filter':'OCTAHEDRAL'"};
    packed data = pack_vertices(GLTF_CORNERS, 12);
    for (uint32_t i = 0; i < COUNT_OF(impossible); i++)
        assert_refused_gltf(with_meshopt(&data, "EXT", impossible[i]), "do not go together");
    assert_refused_gltf(
        with_meshopt(&data, "EXT", "'mode':'ATTRIBUTES','count':4000000000,'byteStride':256"),
        "cannot hold 4000000000 elements");
    data.size--;
    assert_refused_gltf(with_meshopt(&data, "EXT", THREE_VERTICES),
                        "the compressed data is damaged");
}

TEST(a_required_extension_is_refused_by_name_if_it_may_bear_on_geometry)
{
    assert_refused_gltf(
        (gltf_file){.more = "'extensionsRequired':['KHR_texture_basisu','CESIUM_RTC']"},
        "CESIUM_RTC is not supported");
    assert_gltf((gltf_file){.more = "'extensionsUsed':['ACME_warp']"}, THE_TRIANGLE);
    assert_gltf((gltf_file){.more =
                                "'extensionsRequired':['KHR_materials_unlit','EXT_texture_webp',"
                                "'KHR_lights_punctual','KHR_mesh_quantization']"},
                THE_TRIANGLE);
}

TEST(faults_in_what_a_level_does_not_use_are_no_matter)
{
    gltf_file file = {.nodes = "{'mesh':0,'name':'caf\xE9','children':[1,2]},"
                               "{'name':'eye','camera':0},{'name':'eye','camera':9}",
                      .primitive = "'attributes':{'POSITION':0,'NORMAL':9,'TEXCOORD_3':9}",
                      .buffers = "{'uri':'animations.bin','byteLength':4}",
                      .more = "'images':[{'uri':'lost.png'}],'animations':7,'cameras':[{}],"
                              "'extras':{'id':123456789012345678901234567890,'text':'\\u0000'}"};
    assert_gltf(file, THE_TRIANGLE);
}

TEST(damaged_json_and_later_versions_are_refused)
{
    assert_refused_gltf((gltf_file){.more = "\n\n]"}, "line 3, column 1: the JSON is damaged");
    assert_unreadable(write_text("other.gltf", "{}"), "\"asset\" is missing");
    assert_unreadable(write_text("later.gltf", "{\"asset\":{\"version\":\"3.0\"}}"), "glTF 3.0");
    assert_unreadable(write_text("later.gltf", "{\"asset\":{\"minVersion\":\"2.1\"}}"), "glTF 2.1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_may_be_of_any_component_type_and_normalised_or_not),
        cmocka_unit_test(indices_may_be_of_any_width_but_must_name_vertices),
        cmocka_unit_test(sparse_values_replace_those_of_a_strided_view_or_zeros),
        cmocka_unit_test(data_that_lies_outside_its_view_or_its_buffer_is_refused),
        cmocka_unit_test(a_buffers_name_is_unescaped_or_else_taken_as_exporters_mean_it),
        cmocka_unit_test(a_data_uri_is_base64_or_escaped_bytes),
        cmocka_unit_test(meshopt_attributes_are_decoded_and_filtered),
        cmocka_unit_test(meshopt_index_sequences_are_decoded),
        cmocka_unit_test(a_meshopt_fallback_is_needed_only_for_a_codec_that_the_build_lacks),
        cmocka_unit_test(meshopt_data_that_cannot_be_right_is_refused),
        cmocka_unit_test(a_required_extension_is_refused_by_name_if_it_may_bear_on_geometry),
        cmocka_unit_test(faults_in_what_a_level_does_not_use_are_no_matter),
        cmocka_unit_test(damaged_json_and_later_versions_are_refused),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
