#include "core/sim/gltf/transform.h"

#include "core/sim/gltf/extensions.h"

sim_affine gltf_local_transform(const doc_node *node)
{
    doc_node matrix = node_get(node, "matrix");
    if (matrix.value) {
        double columns[16] = {0};
        gltf_numbers(matrix, columns, 16);
        return sim_affine_from_columns(columns);
    }
    double translation[3] = {0, 0, 0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    gltf_numbers(node_get(node, "translation"), translation, 3);
    gltf_numbers(node_get(node, "rotation"), rotation, 4);
    gltf_numbers(node_get(node, "scale"), scale, 3);
    return sim_affine_from_trs(translation, rotation, scale);
}

/* Each node's parent plus one, or 0 for a root. */
static uint32_t *find_parents(const doc_node *nodes)
{
    uint32_t *parents = node_allocate(nodes, node_length(nodes), sizeof *parents);
    for (uint32_t i = 0; parents && i < node_length(nodes); i++) {
        doc_node node = node_item(nodes, i);
        doc_node children = node_get(&node, "children");
        for (uint32_t k = 0; k < node_length(&children); k++) {
            doc_node child = gltf_follow(node_item(&children, k), nodes);
            if (child.value)
                parents[child.index] = i + 1;
        }
    }
    return parents;
}

sim_affine gltf_world_transform(gltf_document *document, const doc_node *node)
{
    if (!document->parents)
        document->parents = find_parents(&document->nodes);
    sim_affine world = SIM_AFFINE_IDENTITY;
    size_t next = node->index + 1;
    for (int depth = 0; next != 0 && !node_failed(node); depth++) {
        if (depth > GLTF_MAX_NESTING)
            node_fail(node, "is its own ancestor, or lies deeper than the limit of %d",
                      GLTF_MAX_NESTING);
        doc_node ancestor = node_item(&document->nodes, next - 1);
        sim_affine local = gltf_local_transform(&ancestor);
        world = sim_affine_compose(&local, &world);
        next = document->parents[next - 1];
    }
    return world;
}

/* All attributes have the same count, and there may be none but an application's own. */
uint32_t gltf_instance_count(const gltf_document *document, const doc_node *node)
{
    doc_node extensions = node_get(node, "extensions");
    doc_node instancing = node_get(&extensions, GLTF_INSTANCING);
    doc_node attributes = node_get(&instancing, "attributes");
    const char *first = json_object_iter_key(json_object_iter(attributes.value));
    if (instancing.value && !first)
        node_fail(&instancing, "has no attributes");
    return first ? gltf_accessor_count(document, node_get(&attributes, first)) : 1;
}

gltf_instances gltf_instances_open(gltf_document *document, const doc_node *node)
{
    doc_node extensions = node_get(node, "extensions");
    doc_node instancing = node_get(&extensions, GLTF_INSTANCING);
    doc_node attributes = node_get(&instancing, "attributes");
    uint32_t count = gltf_instance_count(document, node);
    gltf_instances instances = {.count = count};
    instances.translations =
        gltf_accessor_open(document, node_get(&attributes, "TRANSLATION"), GLTF_VEC3, count);
    instances.rotations =
        gltf_accessor_open(document, node_get(&attributes, "ROTATION"), GLTF_VEC4, count);
    instances.scales =
        gltf_accessor_open(document, node_get(&attributes, "SCALE"), GLTF_VEC3, count);
    return instances;
}

void gltf_instances_close(gltf_instances *instances)
{
    gltf_accessor_close(&instances->scales);
    gltf_accessor_close(&instances->rotations);
    gltf_accessor_close(&instances->translations);
}

sim_affine gltf_instance_transform(const gltf_instances *instances, uint32_t instance)
{
    double translation[3] = {0, 0, 0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    gltf_accessor_get(&instances->translations, instance, translation);
    gltf_accessor_get(&instances->rotations, instance, rotation);
    gltf_accessor_get(&instances->scales, instance, scale);
    return sim_affine_from_trs(translation, rotation, scale);
}
