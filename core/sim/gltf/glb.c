#include "core/sim/gltf/glb.h"

#include <string.h>

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static uint32_t word_at(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

bool glb_is_binary(sim_text file)
{
    return sim_text_length(file) >= 4 && memcmp(file.start, "glTF", 4) == 0;
}

bool glb_split(sim_text file, glb_chunks *chunks, sim_error *error)
{
    size_t size = sim_text_length(file);
    if (size < HEADER_SIZE)
        return SIM_FAIL(error, "the file is cut short within its header");
    uint32_t version = word_at(file.start + 4);
    *chunks = (glb_chunks){.is_version_1 = version == 1};
    if (version != 2)
        return version == 1 || SIM_FAIL(error, "this is GLB %u; export it as glTF 2.0", version);

    /* The chunks' own lengths decide: exporters get the header's total wrong more often. */
    for (size_t at = HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size && !chunks->binary.start;) {
        size_t length = word_at(file.start + at);
        const char *type = file.start + at + 4;
        at += CHUNK_HEADER_SIZE;
        if (length > size - at)
            return SIM_FAIL(error, "the file is cut short: a chunk has %zu of its %zu bytes",
                            size - at, length);
        sim_text chunk = {file.start + at, file.start + at + length};
        if (!chunks->json.start && memcmp(type, "JSON", 4) != 0)
            return SIM_FAIL(error, "the file is damaged: its first chunk is not the JSON");
        if (!chunks->json.start)
            chunks->json = chunk;
        else if (memcmp(type, "BIN", 4) == 0)
            chunks->binary = chunk;
        at += (length + 3) & ~(size_t)3;
    }
    return chunks->json.start || SIM_FAIL(error, "the file is cut short before its JSON");
}
