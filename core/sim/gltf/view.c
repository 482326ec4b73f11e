#include "core/sim/gltf/view.h"

#include "core/sim/gltf/extensions.h"
#include "core/sim/gltf/meshopt.h"
#include "core/sim/gltf/uri.h"

static bool is_binary_chunk(const gltf_document *document, const doc_node *buffer)
{
    return buffer->index == 0 && document->binary_chunk.start && !node_get(buffer, "uri").value;
}

static sim_text read_buffer(gltf_document *document, const doc_node *buffer)
{
    if (is_binary_chunk(document, buffer))
        return document->binary_chunk;
    doc_node uri = node_get(buffer, "uri");
    const char *text = node_text(uri, NULL);
    sim_file *file = &document->loaded_buffers[buffer->index];
    sim_error error;
    if (!text)
        node_fail(buffer, "has no uri, and the file has no binary chunk for it");
    else if (!file->bytes && !gltf_uri_read(text, document->path, file, &error))
        node_fail(&uri, "%s", error.message);
    return node_failed(buffer) ? (sim_text){0} : (sim_text){file->bytes, file->bytes + file->size};
}

/* A view and its compressed form name their bytes with the same keys. */
static sim_text read_range(gltf_document *document, const doc_node *range)
{
    doc_node buffer = gltf_follow(node_need(range, "buffer"), &document->buffers);
    size_t offset = gltf_size(node_get(range, "byteOffset"));
    size_t length = gltf_size(node_need(range, "byteLength"));
    sim_text all = node_failed(range) ? (sim_text){0} : read_buffer(document, &buffer);
    if (all.start && offset + length > sim_text_length(all))
        node_fail(range, "needs %zu bytes of buffers[%zu], which is cut short at %zu",
                  offset + length, buffer.index, sim_text_length(all));
    if (!all.start || node_failed(range))
        return (sim_text){0};
    return (sim_text){all.start + offset, all.start + offset + length};
}

static bool has_fallback(const gltf_document *document, const doc_node *view)
{
    doc_node buffer = gltf_follow(node_need(view, "buffer"), &document->buffers);
    return node_get(&buffer, "uri").value || is_binary_chunk(document, &buffer);
}

/* A fallback buffer is a file of its own that often stays behind, so it is the last resort. */
static sim_text read_compressed(gltf_document *document, const doc_node *view,
                                const doc_node *compression)
{
    sim_file *decoded = &document->decoded_views[view->index];
    if (!decoded->bytes) {
        sim_text packed = read_range(document, compression);
        if (packed.start && gltf_meshopt_is_too_new(packed) && has_fallback(document, view))
            return read_range(document, view);
        if (!packed.start || !gltf_meshopt_decode(compression, packed, decoded))
            return (sim_text){0};
    }
    return (sim_text){decoded->bytes, decoded->bytes + decoded->size};
}

gltf_view gltf_view_read(gltf_document *document, doc_node index)
{
    doc_node view = gltf_follow(index, &document->views);
    if (!view.value)
        return (gltf_view){0};
    doc_node extensions = node_get(&view, "extensions");
    doc_node compression = node_get(&extensions, GLTF_MESHOPT);
    if (!compression.value)
        compression = node_get(&extensions, GLTF_KHR_MESHOPT);
    size_t stride = gltf_size(node_get(&view, "byteStride"));
    sim_text bytes = compression.value ? read_compressed(document, &view, &compression)
                                       : read_range(document, &view);
    if (node_failed(&view))
        return (gltf_view){0};
    return (gltf_view){bytes.start, sim_text_length(bytes), stride};
}
