#include "core/sim/gltf/deform.h"

#include <stdlib.h>

#include "core/sim/gltf/transform.h"

/* Of four joints each. */
enum { MOST_SETS = 16 };

void gltf_morph(const gltf_primitive *primitive, const doc_node *weights, gltf_triangles *triangles)
{
    doc_node targets = node_get(primitive->object, "targets");
    for (uint32_t i = 0; i < node_length(&targets) && i < node_length(weights); i++) {
        float weight = node_float(node_item(weights, i), 0);
        if (weight == 0)
            continue;
        doc_node target = node_item(&targets, i);
        gltf_accessor offsets =
            gltf_accessor_open(primitive->document, node_get(&target, "POSITION"), GLTF_VEC3,
                               triangles->element_count);
        for (uint32_t k = 0; offsets.bytes && k < triangles->vertex_count; k++) {
            double by[3] = {0};
            gltf_accessor_get(&offsets, triangles->elements[k], by);
            rsv_vec3 offset = rsv_vec3_make((float)by[0], (float)by[1], (float)by[2]);
            triangles->vertices[k] = rsv_vec3_along(triangles->vertices[k], offset, weight);
        }
        gltf_accessor_close(&offsets);
    }
}

typedef struct skinning {
    const doc_node *primitive;
    sim_affine *joints; /* each from the mesh's bind pose to the world */
    uint32_t joint_count, set_count;
    struct {
        gltf_accessor joints, weights;
    } sets[MOST_SETS];
} skinning;

static void read_sets(skinning *self, const gltf_primitive *primitive, uint32_t element_count)
{
    for (uint32_t set = 0; !node_failed(self->primitive); set++) {
        char joints[24], weights[24];
        (void)snprintf(joints, sizeof joints, "JOINTS_%u", set);
        (void)snprintf(weights, sizeof weights, "WEIGHTS_%u", set);
        if (!node_get(&primitive->attributes, joints).value)
            return;
        if (set == MOST_SETS) {
            node_fail(self->primitive, "has more sets of joints than the limit of %d", MOST_SETS);
            return;
        }
        (void)node_need(&primitive->attributes, weights);
        self->sets[set].joints =
            gltf_primitive_attribute(primitive, joints, GLTF_VEC4, element_count);
        self->sets[set].weights =
            gltf_primitive_attribute(primitive, weights, GLTF_VEC4, element_count);
        self->set_count++;
    }
}

static void read_joints(skinning *self, gltf_document *document, const doc_node *skin)
{
    doc_node joints = node_need(skin, "joints");
    self->joint_count = node_length(&joints);
    self->joints = node_allocate(skin, self->joint_count, sizeof *self->joints);
    gltf_accessor inverse_binds = gltf_accessor_open(
        document, node_get(skin, "inverseBindMatrices"), GLTF_MAT4, GLTF_ANY_COUNT);
    if (inverse_binds.bytes && inverse_binds.count < self->joint_count)
        node_fail(skin, "has %u joints, but only %u inverseBindMatrices", self->joint_count,
                  inverse_binds.count);
    for (uint32_t i = 0; self->joints && i < self->joint_count && !node_failed(skin); i++) {
        double columns[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
        gltf_accessor_get(&inverse_binds, i, columns);
        sim_affine inverse_bind = sim_affine_from_columns(columns);
        doc_node joint = gltf_follow(node_item(&joints, i), &document->nodes);
        sim_affine world = gltf_world_transform(document, &joint);
        self->joints[i] = sim_affine_compose(&world, &inverse_bind);
    }
    gltf_accessor_close(&inverse_binds);
}

static void add_weighted(sim_affine *sum, const sim_affine *term, double weight)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            sum->rows[row][column] += weight * term->rows[row][column];
}

/* Quantised weights sum to one only roughly. A vertex with none stays in its bind pose. */
static sim_affine blend(const skinning *self, uint32_t element)
{
    sim_affine sum = {{{0}}};
    double total = 0;
    for (uint32_t set = 0; set < self->set_count; set++) {
        double joints[4] = {0}, weights[4] = {0};
        gltf_accessor_get(&self->sets[set].joints, element, joints);
        gltf_accessor_get(&self->sets[set].weights, element, weights);
        for (int i = 0; i < 4; i++) {
            if (weights[i] == 0)
                continue;
            if (gltf_is_index(joints[i], self->joint_count))
                add_weighted(&sum, &self->joints[(uint32_t)joints[i]], weights[i]);
            else
                node_fail(self->primitive, "vertex %u names joint %.10g, but its skin has only %u",
                          element, joints[i], self->joint_count);
            total += weights[i];
        }
    }
    if (total == 0)
        return SIM_AFFINE_IDENTITY;
    sim_affine mean = {{{0}}};
    add_weighted(&mean, &sum, 1 / total);
    return mean;
}

static void turn_inside_out(gltf_triangles *triangles)
{
    for (size_t i = 0; i < triangles->triangle_count; i++) {
        uint32_t *corners = &triangles->indices[3 * i];
        uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

bool gltf_skin(const gltf_primitive *primitive, const doc_node *skin, gltf_triangles *triangles)
{
    skinning self = {.primitive = primitive->object};
    read_sets(&self, primitive, triangles->element_count);
    if (self.set_count == 0)
        return false;
    read_joints(&self, primitive->document, skin);
    uint32_t mirrored_count = 0;
    for (uint32_t i = 0; self.joints && i < triangles->vertex_count && !node_failed(skin); i++) {
        sim_affine transform = blend(&self, triangles->elements[i]);
        triangles->vertices[i] = sim_affine_point(&transform, triangles->vertices[i]);
        mirrored_count += sim_affine_determinant(&transform) < 0;
    }
    if (mirrored_count > triangles->vertex_count / 2)
        turn_inside_out(triangles);
    for (uint32_t set = 0; set < self.set_count; set++) {
        gltf_accessor_close(&self.sets[set].weights);
        gltf_accessor_close(&self.sets[set].joints);
    }
    free(self.joints);
    return true;
}
