#include "core/sim/gltf/meshopt.h"

#include <meshoptimizer.h>

#include "core/sim/common/array.h"

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL };

/* At best, two bits stand for a block of 256 bytes. */
enum { BEST_RATIO = 1024 };

typedef struct stream {
    uint32_t mode, filter;
    size_t count, stride;
} stream;

/* The first byte of attributes holds their codec's version. Version 1 came with release 0.23. */
bool gltf_meshopt_is_too_new(sim_text packed)
{
    return MESHOPTIMIZER_VERSION < 230 && packed.start < packed.end &&
           (uint8_t)*packed.start == 0xA1;
}

/* meshoptimizer only asserts these. */
static bool is_possible(const stream *self)
{
    if (self->mode != ATTRIBUTES)
        return (self->stride == 2 || self->stride == 4) && self->filter == NO_FILTER &&
               (self->mode == INDICES || self->count % 3 == 0);
    if (self->filter == OCTAHEDRAL)
        return self->stride == 4 || self->stride == 8;
    return self->filter == QUATERNION ? self->stride == 8 : self->stride % 4 == 0;
}

static bool decode(const stream *self, sim_text packed, void *out)
{
    const unsigned char *in = (const unsigned char *)packed.start;
    size_t size = sim_text_length(packed);
    if (self->mode == TRIANGLES)
        return meshopt_decodeIndexBuffer(out, self->count, self->stride, in, size) == 0;
    if (self->mode == INDICES)
        return meshopt_decodeIndexSequence(out, self->count, self->stride, in, size) == 0;
    if (meshopt_decodeVertexBuffer(out, self->count, self->stride, in, size) != 0)
        return false;
    if (self->filter == OCTAHEDRAL)
        meshopt_decodeFilterOct(out, self->count, self->stride);
    else if (self->filter == QUATERNION)
        meshopt_decodeFilterQuat(out, self->count, self->stride);
    else if (self->filter == EXPONENTIAL)
        meshopt_decodeFilterExp(out, self->count, self->stride);
    return true;
}

bool gltf_meshopt_decode(const doc_node *compression, sim_text packed, sim_file *decoded)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    stream self = {0};
    self.mode = node_choice(node_need(compression, "mode"), modes, SIM_COUNT_OF(modes), ATTRIBUTES);
    self.filter =
        node_choice(node_get(compression, "filter"), filters, SIM_COUNT_OF(filters), NO_FILTER);
    self.count = gltf_size(node_need(compression, "count"));
    self.stride = node_whole(node_need(compression, "byteStride"), 2, 256, 4);
    size_t size = self.count * self.stride;
    if (gltf_meshopt_is_too_new(packed))
        node_fail(compression,
                  "this codec needs a build with meshoptimizer 0.23 or later; pack the "
                  "level with gltfpack -c or -cc, not -cz or -ce khr");
    if (!is_possible(&self))
        node_fail(compression, "its mode, filter, count and byteStride do not go together");
    if (size / BEST_RATIO > sim_text_length(packed))
        node_fail(compression, "%zu bytes cannot hold %zu elements", sim_text_length(packed),
                  self.count);
    if (node_failed(compression))
        return false;

    *decoded = (sim_file){node_allocate(compression, size + 1, 1), size};
    if (decoded->bytes && decode(&self, packed, decoded->bytes))
        return true;
    node_fail(compression, "the compressed data is damaged");
    sim_file_free(decoded);
    return false;
}
