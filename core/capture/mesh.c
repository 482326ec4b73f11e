/* The triangles that a capture keeps of a mesh, in their own order, which breaks ties. */
#include "core/base/maths.h"
#include "core/capture/selection.h"

/* A crate or a door is easier to recognise whole, and may have come nearer at another time. */
enum { SMALL_MESH = 64 };

typedef enum column { VERTICES, TRIANGLES, MATERIALS, PRIMITIVES, COLUMN_COUNT } column;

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
    default:
        rsv_write_whole(writer, NULL, triangle->primitive);
    }
}

/* The page is one of this region's. */
static void write_column(capture_writer *writer, column which, const mesh_region *region,
                         triangle_page *page)
{
    static const char *const KEYS[COLUMN_COUNT] = {"vertices", "triangles", "materials",
                                                   "primitives"};
    rsv_write_open(writer, KEYS[which], '[', false);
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
    /* A shooter's limits are measured from the middle of all its triangles. */
    region.is_everywhere = body->mesh->primitive_count <= SMALL_MESH ||
                           body == world_find(selection->world, selection->shot->shooter);

    triangle_page *page = &selection->memory->page;
    rsv_page_fill(page, &region, 0);
    rsv_write_open(writer, "mesh", '{', true);
    for (column which = VERTICES; which < COLUMN_COUNT; which++)
        write_column(writer, which, &region, page);
    rsv_write_close(writer, '}');
}
