#include "tests/sim/gltf_file.h"

#include <string.h>

const float GLTF_CORNERS[9] = {THE_TRIANGLE};

static const char *either(const char *given, const char *otherwise)
{
    return given ? given : otherwise;
}

static const char *comma_before(const char *given)
{
    return given ? "," : "";
}

const char *write_gltf(gltf_file file)
{
    write_bytes("corners.bin", GLTF_CORNERS, sizeof GLTF_CORNERS);
    write_bytes("data.bin", either(file.data, ""), file.size);
    char mesh[1024], text[8192];
    (void)snprintf(mesh, sizeof mesh, "{'primitives':[{%s}]}",
                   either(file.primitive, "'attributes':{'POSITION':0}"));
    int length = snprintf(
        text, sizeof text,
        "{'asset':{'version':'2.0'},%s,'nodes':[%s],'meshes':[%s],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}%s%s],"
        "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':1,'byteLength':%zu}%s%s],"
        "'buffers':[{'uri':'%s','byteLength':36},{'uri':'data.bin','byteLength':%zu}%s%s]%s%s}",
        either(file.scenes, "'scenes':[{'nodes':[0]}]"), either(file.nodes, "{'mesh':0}"),
        either(file.meshes, mesh), comma_before(file.accessors), either(file.accessors, ""),
        file.size, comma_before(file.views), either(file.views, ""),
        either(file.uri, "corners.bin"), file.size, comma_before(file.buffers),
        either(file.buffers, ""), comma_before(file.more), either(file.more, ""));
    assert_in_range(length, 1, sizeof text - 1);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return write_text("level.gltf", text);
}

void check_gltf(gltf_file file, const float *numbers, uint32_t count)
{
    sim_level level = must_read(write_gltf(file), (sim_level_options){0});
    assert_int_equal(9 * level.triangle_count, count);
    for (uint32_t i = 0; i < count / 3; i++, numbers += 3)
        assert_vec3_near(corner_of(&level, i / 3, i % 3), xyz(numbers[0], numbers[1], numbers[2]),
                         1e-5);
    sim_level_free(&level);
}
