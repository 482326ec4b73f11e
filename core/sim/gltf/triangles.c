#include "core/sim/gltf/triangles.h"

#include <stdlib.h>

enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN };

static uint32_t read_mode(const doc_node *object)
{
    return node_whole(node_get(object, "mode"), POINTS, TRIANGLE_FAN, TRIANGLES);
}

static gltf_census census_of(const doc_node *object, uint32_t mode, uint32_t index_count)
{
    switch (mode) {
    case POINTS:
    case LINE_LOOP:
        return (gltf_census){.other_count = index_count};
    case LINES:
        return (gltf_census){.other_count = index_count / 2};
    case LINE_STRIP:
        return (gltf_census){.other_count = index_count > 1 ? index_count - 1 : 0};
    case TRIANGLES:
        if (index_count % 3 != 0)
            node_fail(object, "has %u corners, which make no whole number of triangles",
                      index_count);
        return (gltf_census){.triangle_count = index_count / 3};
    default:
        return (gltf_census){.triangle_count = index_count > 2 ? index_count - 2 : 0};
    }
}

/* The specification has a primitive without positions skipped. */
gltf_census gltf_primitive_census(const gltf_document *document, const doc_node *object)
{
    doc_node attributes = node_need(object, "attributes");
    doc_node positions = node_get(&attributes, "POSITION");
    doc_node indices = node_get(object, "indices");
    if (!node_is_object(&attributes, NULL) || !positions.value)
        return (gltf_census){0};
    uint32_t index_count = gltf_accessor_count(document, indices.value ? indices : positions);
    return census_of(object, read_mode(object), index_count);
}

/* Every other triangle of a strip is taken backward, so that all face one way. */
static size_t place_of_corner(uint32_t mode, size_t triangle, size_t corner)
{
    if (mode == TRIANGLES)
        return 3 * triangle + corner;
    if (mode == TRIANGLE_FAN)
        return corner == 0 ? 0 : triangle + corner;
    return triangle + (corner < 2 ? corner ^ (triangle & 1) : corner);
}

static void read_indices(const gltf_primitive *primitive, gltf_triangles *triangles)
{
    const doc_node *object = primitive->object;
    gltf_accessor indices = gltf_primitive_indices(primitive);
    uint32_t mode = primitive->draco ? TRIANGLES : read_mode(object);
    uint32_t index_count = indices.bytes ? indices.count : triangles->element_count;
    triangles->triangle_count = census_of(object, mode, index_count).triangle_count;
    size_t count = 3 * (size_t)triangles->triangle_count;
    if (!node_failed(object))
        triangles->indices = node_allocate(object, count, sizeof *triangles->indices);
    for (size_t i = 0; triangles->indices && i < count; i++) {
        size_t place = place_of_corner(mode, i / 3, i % 3);
        double index = (double)place;
        gltf_accessor_get(&indices, place, &index);
        if (!gltf_is_index(index, triangles->element_count)) {
            node_fail(object, "a face names vertex %.10g, but there are only %u", index,
                      triangles->element_count);
            break;
        }
        triangles->indices[i] = (uint32_t)index;
    }
    gltf_accessor_close(&indices);
}

/* Makes the indices name vertices in place of elements, and keeps the elements' order. */
static void number_vertices(const doc_node *object, gltf_triangles *triangles)
{
    size_t count = 3 * (size_t)triangles->triangle_count;
    size_t most = count < triangles->element_count ? count : triangles->element_count;
    triangles->elements = node_allocate(object, most, sizeof *triangles->elements);
    uint32_t *numbers = node_allocate(object, triangles->element_count, sizeof *numbers);
    if (numbers && triangles->elements) {
        for (size_t i = 0; i < count; i++)
            numbers[triangles->indices[i]] = 1;
        for (uint32_t element = 0; element < triangles->element_count; element++) {
            if (numbers[element]) {
                numbers[element] = triangles->vertex_count;
                triangles->elements[triangles->vertex_count++] = element;
            }
        }
        for (size_t i = 0; i < count; i++)
            triangles->indices[i] = numbers[triangles->indices[i]];
    }
    free(numbers);
}

gltf_triangles gltf_triangles_read(const gltf_primitive *primitive)
{
    const doc_node *object = primitive->object;
    gltf_accessor positions =
        gltf_primitive_attribute(primitive, "POSITION", GLTF_VEC3, GLTF_ANY_COUNT);
    gltf_triangles triangles = {.element_count = positions.count};
    read_indices(primitive, &triangles);
    if (triangles.indices && !node_failed(object))
        number_vertices(object, &triangles);
    triangles.vertices = node_allocate(object, triangles.vertex_count, sizeof *triangles.vertices);
    for (uint32_t i = 0; triangles.vertices && i < triangles.vertex_count; i++) {
        double at[3] = {0};
        gltf_accessor_get(&positions, triangles.elements[i], at);
        triangles.vertices[i] = rsv_vec3_make((float)at[0], (float)at[1], (float)at[2]);
    }
    gltf_accessor_close(&positions);
    return triangles;
}

void gltf_triangles_free(gltf_triangles *triangles)
{
    free(triangles->indices);
    free(triangles->elements);
    free(triangles->vertices);
    *triangles = (gltf_triangles){0};
}
