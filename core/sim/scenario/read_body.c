#include "core/capture/names.h"
#include "core/sim/common/array.h"
#include "core/sim/scenario/reader.h"

static const rsv_vec3 ZERO = {0.0f, 0.0f, 0.0f};

void read_shape(const doc_node *node, rsv_hitbox *hitbox)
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
    hitbox.shape = node_which_key(node, SHAPE_NAMES, RSV_SHAPE_BOX + 1);
    hitbox.bone = node_whole(node_get(node, "bone"), 0, RSV_MAX_BONES - 1, RSV_BONE_ROOT);
    hitbox.part = sim_labels_read(&scenario->parts, node_get(node, "part"));
    hitbox.material = sim_labels_read(&scenario->materials, node_get(node, "material"));
    doc_node shape = node_get(node, SHAPE_NAMES[hitbox.shape]);
    read_shape(&shape, &hitbox);
    return hitbox;
}

uint32_t read_hitboxes(sim_scenario *scenario, const doc_node *list,
                       rsv_hitbox hitboxes[RSV_MAX_HITBOXES])
{
    uint32_t count = node_length(list);
    if (list->value && (count == 0 || count > RSV_MAX_HITBOXES))
        node_fail(list, "a character has 1 to %u hitboxes, not %u", RSV_MAX_HITBOXES, count);
    for (uint32_t i = 0; i < node_length(list); i++) {
        doc_node item = node_item(list, i);
        hitboxes[i] = read_hitbox(scenario, &item);
    }
    return count;
}

/* Leaves the set that the body starts with, which is the first. The others are read for their
 * errors and their labels, whether or not a pose names them. */
static uint32_t read_hitbox_sets(sim_scenario *scenario, const doc_node *sets,
                                 rsv_hitbox hitboxes[RSV_MAX_HITBOXES])
{
    if (node_length(sets) == 0)
        node_fail(sets, "needs at least one list of hitboxes");
    for (uint32_t i = 0; i < node_length(sets); i++) {
        doc_node set = node_item(sets, i);
        read_hitboxes(scenario, &set, hitboxes);
    }
    doc_node first = node_item(sets, 0);
    return read_hitboxes(scenario, &first, hitboxes);
}

/* Zero, the library's default, where the file gives none. */
static rsv_vec3 read_scale(doc_node node, bool has_mesh)
{
    if (node.value && !has_mesh)
        node_fail(&node, "only a mesh can be scaled here; a character has its scale in a pose");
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

const sim_scenario_body *read_named_body(const scenario_reader *reader, doc_node node)
{
    const char *name = node_text(node, NULL);
    json_t *number = name ? json_object_get(reader->body_numbers, name) : NULL;
    if (number)
        return &reader->scenario->bodies[json_integer_value(number)];
    if (name)
        node_fail(&node, "no body is named \"%.80s\"", name);
    return NULL;
}

void read_body(scenario_reader *reader, const doc_node *node, rsv_transform root)
{
    static const char *const FORMS[] = {"mesh", "hitboxes", "hitbox_sets"};
    sim_scenario *scenario = reader->scenario;
    sim_scenario_body *body = &scenario->bodies[node->index];
    node_which_key(node, FORMS, SIM_COUNT_OF(FORMS));

    rsv_hitbox hitboxes[RSV_MAX_HITBOXES];
    doc_node hitbox_list = node_get(node, "hitboxes");
    doc_node sets = node_get(node, "hitbox_sets");
    doc_node mesh = node_get(node, "mesh");
    rsv_body_desc desc = {RSV_BODY_DESC_SIZES, .root = root};
    desc.hitbox_count = sets.value ? read_hitbox_sets(scenario, &sets, hitboxes)
                                   : read_hitboxes(scenario, &hitbox_list, hitboxes);
    desc.hitboxes = mesh.value ? NULL : hitboxes;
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
