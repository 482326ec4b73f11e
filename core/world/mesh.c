#include "core/world/mesh.h"

#include <raysalvo/toolkit.h>

#include "bvh/build/binary.h"
#include "bvh/shape/triangle.h"
#include "core/base/memory.h"
#include "core/base/sized.h"

static rsv_status check_desc(const rsv_mesh_desc *desc, rsv_error *error)
{
    if (desc->triangle_count > RSV_MAX_TRIANGLES)
        return rsv_error_set(error, RSV_OVER_LIMIT, "triangle_count is %u; the limit is %u",
                             desc->triangle_count, RSV_MAX_TRIANGLES);
    if (desc->triangle_count > 0 && (!desc->vertices || !desc->indices))
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "the mesh has triangles but no %s",
                             desc->vertices ? "indices" : "vertices");
    if (desc->vertex_stride != 0 && desc->vertex_stride < sizeof(rsv_vec3))
        return rsv_error_set(error, RSV_BAD_ARGUMENT,
                             "vertex_stride is %u, less than a vertex's 12 bytes",
                             desc->vertex_stride);
    return RSV_OK;
}

static rsv_status read_triangle(const rsv_mesh_desc *desc, uint32_t triangle, rsv_vec3 corners[3],
                                rsv_error *error)
{
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = desc->indices[3 * (size_t)triangle + i];
        if (vertex >= desc->vertex_count)
            return rsv_error_set(error, RSV_BAD_ARGUMENT,
                                 "triangle %u names vertex %u, but there are only %u", triangle,
                                 vertex, desc->vertex_count);
        corners[i] = mesh_corner(desc, triangle, i);
        if (!rsv_vec3_in_range(corners[i]))
            return rsv_error_set(error, RSV_BAD_NUMBER,
                                 "triangle %u has vertex %u at (%g, %g, %g): NaN, or beyond %g",
                                 triangle, vertex, (double)corners[i].x, (double)corners[i].y,
                                 (double)corners[i].z, (double)RSV_MAX_COORDINATE);
    }
    return RSV_OK;
}

/* Memory that is needed only while building. */
typedef struct workspace {
    binary_tree tree;
    uint8_t *has_area;
    bvh_box bounds;
} workspace;

static void lay_out_workspace(workspace *work, memory_layout *layout)
{
    size_t count = work->tree.mesh->triangle_count;
    work->has_area = layout_take(layout, count / 8 + 1, 1);
    work->tree.items = layout_take(layout, count, sizeof(bvh_box));
    work->tree.nodes = layout_take(layout, binary_nodes_for(count), sizeof(binary_node));
}

/* Checks every triangle, and boxes those that have an area. */
static rsv_status collect_items(workspace *work, rsv_error *error)
{
    const rsv_mesh_desc *desc = work->tree.mesh;
    memset(work->has_area, 0, desc->triangle_count / 8 + 1);
    for (uint32_t triangle = 0; triangle < desc->triangle_count; triangle++) {
        rsv_vec3 corners[3] = {{0}};
        rsv_status status = read_triangle(desc, triangle, corners, error);
        if (status)
            return status;
        d3 normal = triangle_normal(corners[0], corners[1], corners[2]);
        if (normal.x == 0 && normal.y == 0 && normal.z == 0)
            continue;
        bvh_box box = box_empty();
        for (int i = 0; i < 3; i++) {
            quad point = quad_of(corners[i].x, corners[i].y, corners[i].z);
            box_cover(&box, point, point);
        }
        box_merge(&work->bounds, &box);
        box = box_with_slack(&box);
        box_set_tag(&box, triangle);
        work->tree.items[work->tree.item_count++] = box;
        work->has_area[triangle / 8] |= (uint8_t)(1u << triangle % 8);
    }
    return RSV_OK;
}

/* An even number of nodes keeps the leaves after them on cache lines. */
static size_t node_room(wide_size size)
{
    return size.node_count + size.node_count % 2;
}

static rsv_mesh *lay_out_mesh(const rsv_mesh_desc *desc, wide_size size, memory_layout *layout,
                              bvh_node **nodes, uint16_t **materials)
{
    rsv_mesh *mesh = layout_take(layout, 1, sizeof *mesh);
    *nodes = layout_take(layout, node_room(size), sizeof(bvh_node));
    layout_take(layout, size.leaf_count, sizeof(bvh_leaf));
    *materials =
        desc->materials ? layout_take(layout, desc->triangle_count, sizeof(uint16_t)) : NULL;
    return mesh;
}

static rsv_mesh *build(const workspace *work, const rsv_allocator *allocator, rsv_error *error)
{
    const binary_tree *tree = &work->tree;
    const rsv_mesh_desc *desc = tree->mesh;
    wide_size size = {.node_count = 1, .depth = 1};
    if (tree->item_count > 0) {
        rsv_bvh_split_by_area(tree);
        size = rsv_bvh_collapse_plan(tree);
    }
    bvh_node *nodes;
    uint16_t *materials;
    memory_layout layout = {0};
    lay_out_mesh(desc, size, &layout, &nodes, &materials);
    layout = (memory_layout){rsv_memory_allocate(allocator, layout.bytes, "a mesh", error), 0};
    if (!layout.memory)
        return NULL;
    rsv_mesh *mesh = lay_out_mesh(desc, size, &layout, &nodes, &materials);
    *mesh = (rsv_mesh){.root = nodes,
                       .materials = materials,
                       .triangle_count = desc->triangle_count,
                       .degenerate_count = desc->triangle_count - tree->item_count,
                       .depth = size.depth,
                       .bytes = layout.bytes,
                       .allocator = *allocator};
    if (materials)
        memcpy(materials, desc->materials, desc->triangle_count * sizeof *materials);
    node_clear(nodes);
    if (tree->item_count > 0) {
        rsv_bvh_collapse(tree, nodes, node_room(size));
        mesh->bounds = work->bounds;
        mesh->extent = box_extent(&mesh->bounds);
    }
    return mesh;
}

static rsv_status create_in(workspace *work, const rsv_allocator *allocator, rsv_mesh **created,
                            rsv_error *error)
{
    const rsv_mesh_desc *desc = work->tree.mesh;
    rsv_status status = collect_items(work, error);
    if (status)
        return status;
    rsv_mesh *mesh = build(work, allocator, error);
    if (!mesh)
        return RSV_OUT_OF_MEMORY;
    if (desc->backend)
        status =
            desc->backend->build(desc->backend, desc, work->has_area, &mesh->backend_scene, error);
    if (status) {
        rsv_mesh_destroy(mesh);
        return status;
    }
    mesh->backend = desc->backend;
    *created = mesh;
    return RSV_OK;
}

rsv_status rsv_mesh_create(const rsv_mesh_desc *desc, rsv_mesh **mesh, rsv_error *error)
{
    if (mesh)
        *mesh = NULL;
    rsv_mesh_desc room;
    TRY(CHECK_GIVEN(mesh, error));
    TRY(ACCEPT_DESCRIPTOR(rsv_mesh_desc, desc, &room, error));
    rsv_allocator allocator;
    rsv_status status = check_desc(desc, error);
    if (status || (status = rsv_memory_choose(desc->allocator, &allocator, error)))
        return status;
    rsv_mesh_desc filled = *desc;
    if (filled.vertex_stride == 0)
        filled.vertex_stride = sizeof(rsv_vec3);

    workspace work = {.tree.mesh = &filled, .bounds = box_empty()};
    memory_layout layout = {0};
    lay_out_workspace(&work, &layout);
    layout =
        (memory_layout){rsv_memory_allocate(&allocator, layout.bytes, "a mesh's build", error), 0};
    if (!layout.memory)
        return RSV_OUT_OF_MEMORY;
    lay_out_workspace(&work, &layout);
    uint64_t float_mode = rsv_float_mode_enter();
    status = create_in(&work, &allocator, mesh, error);
    rsv_float_mode_leave(float_mode);
    rsv_memory_release(&allocator, layout.memory, layout.bytes);
    return status;
}

void rsv_mesh_destroy(rsv_mesh *mesh)
{
    if (!mesh)
        return;
    if (mesh->backend)
        mesh->backend->destroy(mesh->backend, mesh->backend_scene);
    rsv_allocator allocator = mesh->allocator;
    rsv_memory_release(&allocator, mesh, mesh->bytes);
}

rsv_status rsv_mesh_get_info(const rsv_mesh *mesh, rsv_mesh_info *info, rsv_error *error)
{
    TRY(CHECK_GIVEN(mesh, error));
    TRY(CHECK_DESCRIPTOR(rsv_mesh_info, info, error));
    const float *lower = mesh->bounds.lower, *upper = mesh->bounds.upper;
    rsv_mesh_info filled = {.triangle_count = mesh->triangle_count,
                            .degenerate_count = mesh->degenerate_count,
                            .depth = mesh->depth,
                            .lower = {lower[0], lower[1], lower[2]},
                            .upper = {upper[0], upper[1], upper[2]},
                            .bytes = mesh->bytes};
    SIZED_FILL(rsv_mesh_info, info, &filled);
    return RSV_OK;
}
