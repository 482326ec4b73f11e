#include "core/capture/names.h"
#include "core/sim/common/array.h"
#include "core/sim/scenario/reader.h"

static const rsv_vec3 ZERO = {0.0f, 0.0f, 0.0f};

static void read_shape(const doc_node *node, rsv_hitbox *hitbox)
{
    switch (hitbox->shape) {
    case RSV_SHAPE_SPHERE:
        node_is_object(node, "center, radius");
        hitbox->center = node_vec3(node_get(node, "center"), ZERO);
        hitbox->radius = node_float(node_need(node, "radius"), 0.0f);
        break;
    case RSV_SHAPE_CAPSULE:
        node_is_object(node, "a, b, radius");
        hitbox->a = node_vec3(node_need(node, "a"), ZERO);
        hitbox->b = node_vec3(node_need(node, "b"), ZERO);
        hitbox->radius = node_float(node_need(node, "radius"), 0.0f);
        break;
    default:
        node_is_object(node, "center, half, rotation");
        hitbox->center = node_vec3(node_get(node, "center"), ZERO);
        hitbox->half = node_vec3(node_need(node, "half"), ZERO);
        hitbox->rotation = node_rotation(node_get(node, "rotation"));
    }
}

static rsv_hitbox read_hitbox(sim_scenario *scenario, const doc_node *node)
{
    node_is_object(node, "part, material, bone, sphere, capsule, box");
    rsv_hitbox hitbox = {0};
    hitbox.shape = node_which_key(node, SHAPE_NAMES, SIM_COUNT_OF(SHAPE_NAMES));
    hitbox.bone = node_whole(node_get(node, "bone"), 0, RSV_MAX_BONES - 1, RSV_BONE_ROOT);
    hitbox.part = sim_labels_read(&scenario->parts, node_get(node, "part"));
    hitbox.material = sim_labels_read(&scenario->materials, node_get(node, "material"));
    doc_node shape = node_get(node, SHAPE_NAMES[hitbox.shape]);
    read_shape(&shape, &hitbox);
    return hitbox;
}

static uint32_t read_hitboxes(sim_scenario *scenario, const doc_node *list, sim_scenario_body *body,
                              rsv_hitbox hitboxes[RSV_MAX_HITBOXES])
{
    uint32_t count = node_length(list);
    if (list->value && (count == 0 || count > RSV_MAX_HITBOXES))
        node_fail(list, "a character has 1 to %u hitboxes, not %u", RSV_MAX_HITBOXES, count);
    body->parts = node_allocate(list, count, sizeof *body->parts);
    for (uint32_t i = 0; i < node_length(list); i++) {
        doc_node item = node_item(list, i);
        hitboxes[i] = read_hitbox(scenario, &item);
        body->parts[i] = hitboxes[i].part;
    }
    return count;
}

/* Zero, the library's default, where the file gives none. */
static rsv_vec3 read_scale(doc_node node, bool has_mesh)
{
    if (node.value && !has_mesh)
        node_fail(&node, "only a mesh can be scaled");
    float factor = json_is_array(node.value) ? 0.0f : node_float(node, 0.0f);
    rsv_vec3 scale = rsv_vec3_make(factor, factor, factor);
    if (json_is_array(node.value))
        scale = node_vec3(node, ZERO);
    if (node.value && (scale.x == 0.0f || scale.y == 0.0f || scale.z == 0.0f))
        node_fail(&node, "must not be zero along any axis");
    return scale;
}

static bool read_is_occluder(const doc_node *node)
{
    const doc_node occluder = node_get(node, "occluder"), veil = node_get(node, "veil");
    if (occluder.value && veil.value)
        node_fail(node, "has both \"occluder\" and \"veil\", which are one key");
    return node_bool(occluder.value ? occluder : veil, false);
}

void read_body(scenario_reader *reader, const doc_node *node, rsv_transform root)
{
    static const char *const FORMS[] = {"mesh", "hitboxes"};
    sim_scenario *scenario = reader->scenario;
    sim_scenario_body *body = &scenario->bodies[node->index];
    node_which_key(node, FORMS, SIM_COUNT_OF(FORMS));

    rsv_hitbox hitboxes[RSV_MAX_HITBOXES];
    doc_node hitbox_list = node_get(node, "hitboxes");
    doc_node mesh = node_get(node, "mesh");
    rsv_body_desc desc = {RSV_BODY_DESC_SIZES, .root = root};
    desc.hitbox_count = read_hitboxes(scenario, &hitbox_list, body, hitboxes);
    desc.hitboxes = hitbox_list.value ? hitboxes : NULL;
    body->mesh = mesh.value ? read_mesh(reader, &mesh) : NULL;
    desc.mesh = body->mesh ? body->mesh->built : NULL;
    desc.kind = read_is_occluder(node) ? RSV_KIND_OCCLUDER : 0;
    desc.scale = read_scale(node_get(node, "scale"), mesh.value != NULL);
    desc.team = node_whole(node_get(node, "team"), 0, UINT32_MAX, 0);
    desc.layers = node_layers(node_get(node, "layers"));
    desc.user = node_wide(node_get(node, "user"));
    /* Ties go to the lower index, and so to the body that the file lists first. */
    desc.index_plus_one = (uint32_t)node->index + 1;

    rsv_error error;
    if (!node_failed(node))
        node_check(node, rsv_body_add(scenario->world, &desc, &body->id, &error), &error);
}
