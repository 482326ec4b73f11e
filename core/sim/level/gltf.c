#include "core/sim/level/gltf.h"

#include <stdlib.h>

#include "core/sim/gltf/deform.h"
#include "core/sim/gltf/transform.h"
#include "core/sim/level/collision.h"

/* The specification gives a node one parent. Files that give it more are read, but a few such
 * nodes can make more paths than could ever be followed. */
enum { MOST_REPEATED_VISITS = 1 << 20 };

typedef struct part {
    gltf_triangles triangles;
    uint16_t material;
    bool is_skinned;
} part;

/* A mesh's primitives, decoded. */
typedef struct model {
    part *parts;
    uint32_t part_count;
    uint64_t other_count; /* points and lines */
} model;

typedef struct reader {
    gltf_document *document;
    sim_level *level;
    model *models; /* for each mesh, once a node has used it as it is */
    uint64_t visit_count, claimed_count;
} reader;

/* Instancing lets a small file ask for more than a level can hold, so the scene is counted before
 * any of it is decoded. A primitive without triangles counts as one, since it too takes time. */
static void count_mesh(reader *self, const doc_node *node)
{
    doc_node mesh = gltf_follow(node_get(node, "mesh"), &self->document->meshes);
    doc_node primitives = node_get(&mesh, "primitives");
    uint64_t instance_count = mesh.value ? gltf_instance_count(self->document, node) : 0;
    for (uint32_t i = 0; i < node_length(&primitives); i++) {
        doc_node primitive = node_item(&primitives, i);
        uint32_t count = gltf_primitive_census(self->document, &primitive).triangle_count;
        self->claimed_count += (instance_count ? instance_count : 1) * (count ? count : 1);
        if (self->claimed_count > RSV_MAX_TRIANGLES)
            node_fail(node, "more triangles than the limit of %u", RSV_MAX_TRIANGLES);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than GLTF_MAX_NESTING */
static void count_nodes(reader *self, const doc_node *list, int depth)
{
    const doc_node *nodes = &self->document->nodes;
    for (uint32_t i = 0; i < node_length(list); i++) {
        doc_node node = gltf_follow(node_item(list, i), nodes);
        if (!node.value)
            node_fail(list, "expected the numbers of nodes");
        if (depth > GLTF_MAX_NESTING)
            node_fail(&node, "is its own ancestor, or lies deeper than the limit of %d",
                      GLTF_MAX_NESTING);
        if (++self->visit_count > (uint64_t)node_length(nodes) + MOST_REPEATED_VISITS)
            node_fail(nodes, "too many have several parents; glTF allows a node only one");
        count_mesh(self, &node);
        doc_node children = node_get(&node, "children");
        count_nodes(self, &children, depth + 1);
    }
}

static uint16_t find_material(const reader *self, const doc_node *primitive)
{
    doc_node material = gltf_follow(node_get(primitive, "material"), &self->document->materials);
    uint16_t number = 0;
    sim_error error;
    if (!sim_level_find_material(self->level, sim_material_name(gltf_name(&material)), &number,
                                 &error))
        node_fail(primitive, "%s", error.message);
    return number;
}

static void read_part(const reader *self, const doc_node *object, const doc_node *weights,
                      const doc_node *skin, part *read)
{
    gltf_primitive primitive;
    gltf_primitive_open(&primitive, self->document, object);
    read->triangles = gltf_triangles_read(&primitive);
    gltf_morph(&primitive, weights, &read->triangles);
    read->is_skinned = skin->value && gltf_skin(&primitive, skin, &read->triangles);
    gltf_primitive_close(&primitive);
}

static model read_model(const reader *self, const doc_node *node, const doc_node *mesh)
{
    doc_node skin = gltf_follow(node_get(node, "skin"), &self->document->skins);
    doc_node weights = node_get(node_get(node, "weights").value ? node : mesh, "weights");
    doc_node primitives = node_get(mesh, "primitives");
    model read = {.part_count = node_length(&primitives)};
    read.parts = node_allocate(mesh, read.part_count, sizeof *read.parts);
    for (uint32_t i = 0; read.parts && i < read.part_count && !node_failed(mesh); i++) {
        doc_node primitive = node_item(&primitives, i);
        gltf_census census = gltf_primitive_census(self->document, &primitive);
        read.other_count += census.other_count;
        read.parts[i].material = find_material(self, &primitive);
        if (census.triangle_count > 0)
            read_part(self, &primitive, &weights, &skin, &read.parts[i]);
    }
    return read;
}

static void free_model(model *freed)
{
    for (uint32_t i = 0; freed->parts && i < freed->part_count; i++)
        gltf_triangles_free(&freed->parts[i].triangles);
    free(freed->parts);
}

/* A mirror turns faces inside out, so their corners are taken backward. */
static bool add_part(sim_level *level, const part *added, const sim_affine *transform,
                     sim_error *error)
{
    const gltf_triangles *triangles = &added->triangles;
    uint32_t first = level->vertex_count;
    bool mirrored = sim_affine_determinant(transform) < 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < triangles->vertex_count; i++)
        ok =
            sim_level_add_vertex(level, sim_affine_point(transform, triangles->vertices[i]), error);
    for (size_t i = 0; ok && i < triangles->triangle_count; i++) {
        const uint32_t *corners = &triangles->indices[3 * i];
        ok = sim_level_add_triangle(level, first + corners[0], first + corners[mirrored ? 2 : 1],
                                    first + corners[mirrored ? 1 : 2], added->material, error);
    }
    return ok;
}

static void add_instances(const reader *self, const doc_node *node, const model *added,
                          const sim_affine *world)
{
    gltf_instances instances = gltf_instances_open(self->document, node);
    for (uint32_t i = 0; i < instances.count && !node_failed(node); i++) {
        sim_affine in_node = gltf_instance_transform(&instances, i);
        sim_affine in_world = sim_affine_compose(world, &in_node);
        for (uint32_t k = 0; k < added->part_count && !node_failed(node); k++) {
            const part *next = &added->parts[k];
            sim_error error;
            if (!add_part(self->level, next, next->is_skinned ? &in_node : &in_world, &error))
                node_fail(node, "%s", error.message);
        }
        sim_level_ignore(self->level, added->other_count);
    }
    gltf_instances_close(&instances);
}

static void add_mesh(reader *self, const doc_node *node, const doc_node *mesh,
                     const sim_affine *world)
{
    model own = {0};
    bool is_deformed = node_get(node, "skin").value || node_get(node, "weights").value;
    model *added = is_deformed ? &own : &self->models[mesh->index];
    if (!added->parts)
        *added = read_model(self, node, mesh);
    if (added->parts && added->part_count > 0)
        add_instances(self, node, added, world);
    free_model(&own);
}

/* Tools that quantise move a node's mesh to a child with no name, which so goes by `inherited`. */
static void name_object(const reader *self, const doc_node *node, const doc_node *mesh,
                        const char *inherited, uint32_t first)
{
    sim_level *level = self->level;
    const char *name = gltf_name(node);
    sim_error error;
    if (!sim_level_add_object(level, sim_object_name(name, gltf_name(mesh)), first,
                              level->triangle_count, &error) ||
        !sim_level_add_object(level, sim_text_of(*name ? "" : inherited), first,
                              level->triangle_count, &error))
        node_fail(node, "%s", error.message);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than count_nodes went */
static void add_nodes(reader *self, const doc_node *list, const sim_affine *parent,
                      const char *inherited)
{
    for (uint32_t i = 0; i < node_length(list); i++) {
        doc_node node = gltf_follow(node_item(list, i), &self->document->nodes);
        doc_node mesh = gltf_follow(node_get(&node, "mesh"), &self->document->meshes);
        sim_affine local = gltf_local_transform(&node);
        sim_affine world = sim_affine_compose(parent, &local);
        if (mesh.value) {
            uint32_t first_triangle = self->level->triangle_count;
            add_mesh(self, &node, &mesh, &world);
            name_object(self, &node, &mesh, inherited, first_triangle);
        }
        doc_node children = node_get(&node, "children");
        add_nodes(self, &children, &world, mesh.value ? "" : gltf_name(&node));
    }
}

static doc_node find_scene(const gltf_document *document)
{
    doc_node index = node_get(&document->root, "scene");
    if (node_length(&document->scenes) == 0)
        node_fail(&document->root, "the file has no scene, and so places no faces");
    return index.value ? gltf_follow(index, &document->scenes) : node_item(&document->scenes, 0);
}

bool sim_gltf_add_scene(gltf_document *document, sim_level *level, sim_error *error)
{
    doc_node scene = find_scene(document);
    doc_node roots = node_get(&scene, "nodes");
    uint32_t mesh_count = node_length(&document->meshes);
    reader self = {.document = document,
                   .level = level,
                   .models = node_allocate(&scene, mesh_count, sizeof *self.models)};
    if (self.models) {
        count_nodes(&self, &roots, 1);
        add_nodes(&self, &roots, &SIM_AFFINE_IDENTITY, "");
        for (uint32_t i = 0; i < mesh_count; i++)
            free_model(&self.models[i]);
        free(self.models);
    }
    return !node_failed(&scene) || SIM_FAIL(error, "%s", document->errors.error.message);
}
