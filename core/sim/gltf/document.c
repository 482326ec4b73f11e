#include "core/sim/gltf/document.h"

#include <stdlib.h>
#include <string.h>

#include "core/sim/common/array.h"
#include "core/sim/gltf/extensions.h"
#include "core/sim/gltf/glb.h"

/* As reals, whole numbers of any size in a file's extras are no error. */
enum { JSON_FLAGS = JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL };

static json_t *parse_as_latin_1(sim_text text, json_error_t *problem)
{
    char *utf8 = sim_array_create(sim_text_length(text), 2);
    if (!utf8)
        return NULL;
    size_t size = 0;
    for (const char *at = text.start; at < text.end; at++) {
        uint8_t code = (uint8_t)*at;
        if (code >= 0x80)
            utf8[size++] = (char)(0xC0 | code >> 6);
        utf8[size++] = (char)(code >= 0x80 ? code & 0xBF : code);
    }
    json_t *root = json_loadb(utf8, size, JSON_FLAGS, problem);
    free(utf8);
    return root;
}

/* Against the specification, some exporters pad with zeros, and some write names in a Windows code
 * page. Neither touches the geometry. */
static bool parse(sim_text text, json_t **root, sim_error *error)
{
    while (text.start < text.end && (uint8_t)text.end[-1] <= ' ')
        text.end--;
    if (sim_text_length(text) >= 3 && memcmp(text.start, "\xEF\xBB\xBF", 3) == 0)
        text.start += 3;
    json_error_t problem;
    *root = json_loadb(text.start, sim_text_length(text), JSON_FLAGS, &problem);
    if (!*root && json_error_code(&problem) == json_error_invalid_utf8)
        *root = parse_as_latin_1(text, &problem);
    return *root || SIM_FAIL(error, "line %d, column %d: the JSON is damaged or cut short: %s",
                             problem.line, problem.column, problem.text);
}

static void check_version(const doc_node *root)
{
    doc_node asset = node_need(root, "asset");
    const char *version = json_string_value(node_get(&asset, "version").value);
    const char *least = json_string_value(node_get(&asset, "minVersion").value);
    if (version && version[0] != '2')
        node_fail(&asset, "this is glTF %.20s; export it as glTF 2.0", version);
    if (least && strncmp(least, "2.0", 3) > 0)
        node_fail(&asset, "this needs a reader of glTF %.20s; export it as glTF 2.0", least);
}

/* One for each item of the list, all empty. */
static sim_file *create_files(const doc_node *list)
{
    return node_allocate(list, json_array_size(list->value), sizeof(sim_file));
}

static void free_files(sim_file *files, const doc_node *list)
{
    for (size_t i = 0; files && i < json_array_size(list->value); i++)
        sim_file_free(&files[i]);
    free(files);
}

bool gltf_open(gltf_document *document, const char *path, sim_text bytes, sim_error *error)
{
    *document = (gltf_document){.path = path, .root.errors = &document->errors};
    glb_chunks chunks = {.json = bytes};
    if (glb_is_binary(bytes) && !glb_split(bytes, &chunks, error))
        return false;
    if (!chunks.is_version_1 && !parse(chunks.json, &document->root.value, error))
        return false;
    const doc_node *root = &document->root;
    document->is_version_1 = chunks.is_version_1 || json_is_object(node_get(root, "meshes").value);
    if (document->is_version_1)
        return true;

    document->binary_chunk = chunks.binary;
    document->accessors = node_get(root, "accessors");
    document->buffers = node_get(root, "buffers");
    document->views = node_get(root, "bufferViews");
    document->materials = node_get(root, "materials");
    document->meshes = node_get(root, "meshes");
    document->nodes = node_get(root, "nodes");
    document->scenes = node_get(root, "scenes");
    document->skins = node_get(root, "skins");
    check_version(root);
    gltf_check_required_extensions(root);
    document->loaded_buffers = create_files(&document->buffers);
    document->decoded_views = create_files(&document->views);
    return !node_failed(root) || SIM_FAIL(error, "%s", document->errors.error.message);
}

void gltf_close(gltf_document *document)
{
    free(document->parents);
    free_files(document->decoded_views, &document->views);
    free_files(document->loaded_buffers, &document->buffers);
    json_decref(document->root.value);
}

doc_node gltf_follow(doc_node index, const doc_node *list)
{
    uint32_t length = index.value ? node_length(list) : 0;
    doc_node item = node_item(list, gltf_size(index));
    if (index.value && item.index >= length)
        node_fail(&index, "names %s[%zu], but the file has only %u", list->key, item.index, length);
    if (!index.value || !node_is_object(&item, NULL))
        item.value = NULL;
    return item;
}

const char *gltf_name(const doc_node *object)
{
    const char *name = json_string_value(node_get(object, "name").value);
    return name ? name : "";
}

void gltf_numbers(doc_node list, double *numbers, uint32_t count)
{
    uint32_t length = node_length(&list);
    if (list.value && length != count)
        node_fail(&list, "expected %u numbers, not %u", count, length);
    for (uint32_t i = 0; i < length && !node_failed(&list); i++) {
        doc_node item = node_item(&list, i);
        if (!json_is_number(item.value))
            node_fail(&item, "expected a number");
        numbers[i] = json_number_value(item.value);
    }
}

uint32_t gltf_size(doc_node number)
{
    return node_whole(number, 0, UINT32_MAX, 0);
}
