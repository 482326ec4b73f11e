/* The triangles or solids that a capture keeps of a mesh, in their own order, which breaks ties. */
#include "core/base/maths.h"
#include "core/capture/names.h"
#include "core/capture/selection.h"

/* A crate or a door is easier to recognise whole, and may have come nearer at another time. */
enum { SMALL_MESH = 64 };

typedef enum column { VERTICES, TRIANGLES, MATERIALS, SOLIDS, PRIMITIVES, COLUMN_COUNT } column;

static void write_hull(capture_writer *writer, const bvh_solid *hull)
{
    rsv_write_open(writer, SHAPE_NAMES[RSV_SHAPE_HULL], '{', false);
    rsv_write_open(writer, "points", '[', false);
    for (uint32_t i = 0; i < hull->hull.vertex_count; i++)
        rsv_write_vec3(writer, NULL, hull_vertices(hull)[i]);
    rsv_write_close(writer, ']');
    rsv_write_close(writer, '}');
}

static void write_solid(capture_writer *writer, const rsv_mesh *mesh, const bvh_solid *solid)
{
    rsv_write_open(writer, NULL, '{', false);
    rsv_write_label(writer, "material", RSV_NAMED_MATERIAL, mesh_material(mesh, solid->primitive));
    if (solid->shape == RSV_SHAPE_HULL) {
        write_hull(writer, solid);
    } else {
        const rsv_hitbox shape = rsv_bvh_solid_hitbox(solid);
        rsv_capture_shape(writer, &shape);
    }
    rsv_write_close(writer, '}');
}

/* `place` counts the triangles that are kept. */
static void write_entry(capture_writer *writer, column which, const rsv_mesh *mesh,
                        const kept_triangle *triangle, uint32_t place)
{
    switch (which) {
    case VERTICES:
        for (size_t corner = 0; corner < 3; corner++)
            rsv_write_vec3(writer, NULL,
                           geometry_triangle(&mesh->geometry, triangle->place).corners[corner]);
        break;
    case TRIANGLES:
        rsv_write_open(writer, NULL, '[', false);
        for (uint32_t corner = 0; corner < 3; corner++)
            rsv_write_whole(writer, NULL, 3 * place + corner);
        rsv_write_close(writer, ']');
        break;
    case MATERIALS:
        rsv_write_label(writer, NULL, RSV_NAMED_MATERIAL, mesh_material(mesh, triangle->primitive));
        break;
    case SOLIDS:
        write_solid(writer, mesh, solid_at(mesh->geometry.tree, triangle->place.leaf));
        break;
    default:
        rsv_write_whole(writer, NULL, triangle->primitive);
    }
}

/* The page is one of this region's. */
static void write_column(capture_writer *writer, column which, const mesh_region *region,
                         triangle_page *page)
{
    static const char *const KEYS[COLUMN_COUNT] = {"vertices", "triangles", "materials", "solids",
                                                   "primitives"};
    rsv_write_open(writer, KEYS[which], '[', which == SOLIDS);
    for (uint32_t first = 0, place = 0; !writer->failed;) {
        if (page->first != first)
            rsv_page_fill(page, region, first);
        for (uint32_t i = 0; i < page->count && !writer->failed; i++)
            write_entry(writer, which, region->mesh, &page->triangles[i], place++);
        if (page->count < PAGE_TRIANGLES)
            break;
        first = page->triangles[page->count - 1].primitive + 1;
    }
    rsv_write_close(writer, ']');
}

void rsv_capture_mesh(const capture_selection *selection, capture_writer *writer,
                      const body_record *body, const rewound_time *when)
{
    const body_state *from = &body->rest;
    const body_state *to = &body->rest;
    body_states_at(selection->world, body, when, &from, &to);
    const rsv_transform root = rsv_transform_blend(from->pose.root, to->pose.root, when->fraction);
    mesh_region region = rsv_region_for_mesh(&selection->region, body, &root);
    /* A shooter's limits are measured from the middle of all its triangles, and a rider is met away
     * from its root. */
    region.is_everywhere = body->mesh->primitive_count <= SMALL_MESH ||
                           body == world_find(selection->world, selection->shot->shooter) ||
                           rsv_capture_is_rider(selection, body);

    triangle_page *page = &selection->memory->page;
    rsv_page_fill(page, &region, 0);
    rsv_write_open(writer, "mesh", '{', true);
    if (body->mesh->geometry.form == RSV_MESH_SOLIDS)
        write_column(writer, SOLIDS, &region, page);
    else
        for (column which = VERTICES; which <= MATERIALS; which++)
            write_column(writer, which, &region, page);
    write_column(writer, PRIMITIVES, &region, page);
    rsv_write_close(writer, '}');
}
