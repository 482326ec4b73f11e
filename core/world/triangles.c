/* Meshes of triangles. */
#include "bvh/build/pairing.h"
#include "bvh/shape/triangle.h"
#include "core/base/sized.h"
#include "core/world/mesh.h"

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

static rsv_status check_triangle(const rsv_mesh_desc *desc, uint32_t triangle, rsv_error *error)
{
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = desc->indices[3 * (size_t)triangle + i];
        if (vertex >= desc->vertex_count)
            return rsv_error_set(error, RSV_BAD_ARGUMENT,
                                 "triangle %u names vertex %u, but there are only %u", triangle,
                                 vertex, desc->vertex_count);
        const rsv_vec3 corner = mesh_corner(desc, triangle, i);
        if (!rsv_vec3_in_range(corner))
            return rsv_error_set(error, RSV_BAD_NUMBER,
                                 "triangle %u has vertex %u at (%g, %g, %g): NaN, or beyond %g",
                                 triangle, vertex, (double)corner.x, (double)corner.y,
                                 (double)corner.z, (double)RSV_MAX_COORDINATE);
    }
    return RSV_OK;
}

/* Memory that is needed only while building. */
typedef struct workspace {
    const rsv_mesh_desc *desc; /* valid, with its vertex_stride filled in */
    binary_tree tree;          /* an item is a quad, tagged with its first triangle */
    uint8_t *has_area;
    bvh_partner *partners;
    uint32_t degenerate_count;
    bvh_box bounds;
} workspace;

static void lay_out_workspace(workspace *work, memory_layout *layout)
{
    size_t count = work->desc->triangle_count;
    work->has_area = layout_take(layout, count / 8 + 1, 1);
    work->partners = layout_take(layout, count, sizeof(bvh_partner));
    rsv_mesh_lay_out_tree(&work->tree, layout, count);
}

/* Checks every triangle, notes those that have an area, and puts their boxes among the items. */
static rsv_status check_triangles(workspace *work, rsv_error *error)
{
    const rsv_mesh_desc *desc = work->desc;
    memset(work->has_area, 0, desc->triangle_count / 8 + 1);
    for (uint32_t triangle = 0; triangle < desc->triangle_count; triangle++) {
        TRY(check_triangle(desc, triangle, error));
        const bvh_triangle t = mesh_triangle(desc, triangle);
        work->tree.items[triangle] = triangle_box(&t);
        const d3 normal = triangle_normal(t.corners[0], t.corners[1], t.corners[2]);
        if (normal.x == 0 && normal.y == 0 && normal.z == 0)
            work->degenerate_count++;
        else
            work->has_area[triangle / 8] |= (uint8_t)(1u << triangle % 8);
    }
    return RSV_OK;
}

/* Merges the triangles' boxes into those of quads, and of triangles that are left on their own. */
static void collect_items(workspace *work)
{
    const rsv_mesh_desc *desc = work->desc;
    /* The tree's nodes are not needed yet, and take more room than the pairing does. */
    rsv_bvh_pair_triangles(desc, work->has_area, work->tree.items, (uint64_t *)work->tree.nodes,
                           work->partners);
    for (uint32_t triangle = 0; triangle < desc->triangle_count; triangle++) {
        const uint32_t partner = partner_triangle(work->partners[triangle]);
        if (!(work->has_area[triangle / 8] >> triangle % 8 & 1) || partner < triangle)
            continue;
        bvh_box box = work->tree.items[triangle];
        if (work->partners[triangle] != BVH_NO_PARTNER)
            box_merge(&box, &work->tree.items[partner]);
        box_merge(&work->bounds, &box);
        work->tree.items[work->tree.item_count] = box_padded(&box);
        box_set_tag(&work->tree.items[work->tree.item_count++], triangle);
    }
}

static void write_leaf(const void *context, const bvh_box *items, uint32_t count, void *leaf)
{
    const workspace *work = context;
    memset(leaf, 0xff, sizeof(bvh_leaf)); /* NaN corners, and no names */
    for (uint32_t i = 0; i < count; i++)
        rsv_bvh_write_quad(work->desc, work->partners, box_tag(&items[i]), leaf, i);
}

static rsv_mesh *build(workspace *work, const rsv_allocator *allocator, rsv_error *error)
{
    const rsv_mesh_desc *desc = work->desc;
    work->tree.leaves = (leaf_kind){BVH_LEAF_QUADS, sizeof(bvh_leaf), write_leaf, work};
    collect_items(work);
    const wide_size size = rsv_mesh_choose_tree(&work->tree, &work->bounds);
    const size_t material_bytes = desc->materials ? desc->triangle_count * sizeof(uint16_t) : 0;
    memory_layout layout = mesh_layout();
    layout_take(&layout, size.bytes, 1);
    layout_take(&layout, material_bytes, 1);
    rsv_mesh *mesh = rsv_mesh_allocate(allocator, &layout, error);
    if (!mesh)
        return NULL;
    void *tree = layout_take(&layout, size.bytes, 1);
    rsv_bvh_collapse(&work->tree, tree);
    mesh->geometry.tree = tree;
    mesh->tree_bytes = size.bytes;
    if (desc->materials)
        mesh->materials =
            memcpy(layout_take(&layout, material_bytes, 1), desc->materials, material_bytes);
    mesh->primitive_count = desc->triangle_count;
    mesh->degenerate_count = work->degenerate_count;
    mesh->depth = size.depth;
    rsv_mesh_bound(mesh, &work->bounds);
    return mesh;
}

static rsv_status create_in(workspace *work, const rsv_allocator *allocator, rsv_mesh **created,
                            rsv_error *error)
{
    const rsv_mesh_desc *desc = work->desc;
    rsv_status status = check_triangles(work, error);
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

    workspace work = {
        .desc = &filled,
        .tree = {.parallel_for = desc->parallel_for, .parallel_user = desc->parallel_user},
        .bounds = box_empty()};
    memory_layout layout = {0};
    lay_out_workspace(&work, &layout);
    if (!layout_allocate(&layout, &allocator, "a mesh's build", error))
        return RSV_OUT_OF_MEMORY;
    lay_out_workspace(&work, &layout);
    uint64_t float_mode = rsv_float_mode_enter();
    status = create_in(&work, &allocator, mesh, error);
    rsv_float_mode_leave(float_mode);
    rsv_memory_release(&allocator, layout.memory, layout.bytes);
    return status;
}
