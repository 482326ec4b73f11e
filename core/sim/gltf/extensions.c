#include "core/sim/gltf/extensions.h"

#include <string.h>

#include "core/sim/common/array.h"

static bool is_read(const char *name)
{
    static const char *const names[] = {GLTF_DRACO, GLTF_INSTANCING, GLTF_MESHOPT, GLTF_KHR_MESHOPT,
                                        "KHR_mesh_quantization"};
    for (size_t i = 0; i < SIM_COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

/* A name is a vendor's prefix and then its subject, so new ones can be judged too. */
static bool is_harmless(const char *name)
{
    static const char *const subjects[] = {
        /* Looks and sounds */
        "audio", "blend", "environment", "image", "light", "lod", "material", "node_visibility",
        "packing", "primitive_outline", "technique", "texture",
        /* Behaviour */
        "animation", "implicit_shapes", "interactivity", "node_hoverability", "node_selectability",
        "physics", "springBone", "vrm",
        /* Metadata */
        "feature_metadata", "instance_features", "mesh_features", "mesh_manifold",
        "structural_metadata", "xmp"};
    const char *prefix_end = strchr(name, '_');
    for (size_t i = 0; prefix_end && i < SIM_COUNT_OF(subjects); i++)
        if (strncmp(prefix_end + 1, subjects[i], strlen(subjects[i])) == 0)
            return true;
    return false;
}

void gltf_check_required_extensions(const doc_node *root)
{
    doc_node required = node_get(root, "extensionsRequired");
    for (uint32_t i = 0; i < node_length(&required); i++) {
        const char *name = node_text(node_item(&required, i), "");
        if (!is_read(name) && !is_harmless(name))
            node_fail(&required,
                      "%.80s is not supported, and may change the geometry; export the level "
                      "without it",
                      name);
    }
}
