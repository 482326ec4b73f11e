#include "tests/support/triangles.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/check.h"

void *allocate_array(size_t count, size_t size)
{
    void *array = calloc(count ? count : 1, size);
    if (!array)
        abort();
    return array;
}

static void *enlarged(void *array, size_t count, size_t capacity, size_t size)
{
    void *larger = allocate_array(capacity, size);
    if (array)
        memcpy(larger, array, count * size);
    free(array);
    return larger;
}

void triangles_free(triangle_list *list)
{
    free(list->corners);
    free(list->indices);
    free(list->materials);
    *list = (triangle_list){0};
}

const rsv_vec3 *triangle_corners(const triangle_list *list, uint32_t triangle)
{
    return &list->corners[(size_t)3 * triangle];
}

rsv_mesh_desc triangles_desc(const triangle_list *list)
{
    return (rsv_mesh_desc){.size = sizeof(rsv_mesh_desc),
                           .vertices = list->corners,
                           .vertex_count = 3 * list->count,
                           .indices = list->indices,
                           .triangle_count = list->count,
                           .materials = list->materials,
                           .backend = scene_backend()};
}

void triangles_add(triangle_list *list, rsv_vec3 a, rsv_vec3 b, rsv_vec3 c)
{
    if (list->count == list->capacity) {
        uint32_t capacity = list->capacity = 2 * list->capacity + 16;
        list->corners = enlarged(list->corners, list->count, capacity, 3 * sizeof(rsv_vec3));
        list->indices = enlarged(list->indices, list->count, capacity, 3 * sizeof(uint32_t));
        list->materials = enlarged(list->materials, list->count, capacity, sizeof(uint16_t));
    }
    const rsv_vec3 corners[] = {a, b, c};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t index = 3 * list->count + i;
        list->corners[index] = corners[i];
        list->indices[index] = index;
    }
    list->materials[list->count++] = list->material;
}

void triangles_add_box(triangle_list *list, rsv_vec3 lower, rsv_vec3 upper)
{
    rsv_vec3 corners[8];
    box_corners(lower, upper, corners);
    for (uint32_t i = 0; i < COUNT_OF(box_indices); i += 3)
        triangles_add(list, corners[box_indices[i]], corners[box_indices[i + 1]],
                      corners[box_indices[i + 2]]);
}

/* Near the crossing of a ring and a meridian, both counted in steps of `step` radians. */
static rsv_vec3 blob_corner(generator *random, uint32_t ring, uint32_t meridian, float step)
{
    float sin_down, cos_down, sin_around, cos_around;
    rsv_sin_cos(step * ((float)ring + random_between(random, -0.15f, 0.15f)), &sin_down, &cos_down);
    rsv_sin_cos(step * ((float)meridian + random_between(random, -0.15f, 0.15f)), &sin_around,
                &cos_around);
    return rsv_vec3_scale(xyz(sin_down * cos_around, cos_down, sin_down * sin_around),
                          random_between(random, 0.8f, 1.2f));
}

void triangles_add_blob(triangle_list *list, generator *random, rsv_vec3 center, float radius,
                        uint32_t rings)
{
    size_t around = (size_t)2 * rings;
    rsv_vec3 *grid = allocate_array((rings + 1) * around, sizeof *grid);
    for (uint32_t ring = 0; ring <= rings; ring++) {
        rsv_vec3 *row = &grid[ring * around];
        for (uint32_t i = 0; i < around; i++) {
            rsv_vec3 corner = blob_corner(random, ring, i, RSV_PI / (float)rings);
            bool repeats_pole = i > 0 && (ring == 0 || ring == rings);
            row[i] = repeats_pole ? row[0] : rsv_vec3_along(center, corner, radius);
        }
    }
    for (uint32_t ring = 0; ring < rings; ring++) {
        const rsv_vec3 *above = &grid[ring * around], *below = above + around;
        for (size_t i = 0; i < around; i++) {
            size_t next = i + 1 < around ? i + 1 : 0;
            if (ring > 0)
                triangles_add(list, above[i], above[next], below[next]);
            if (ring + 1 < rings)
                triangles_add(list, above[i], below[next], below[i]);
        }
    }
    free(grid);
}

void triangles_add_soup(triangle_list *list, generator *random, rsv_vec3 center, float extent,
                        float size, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        rsv_vec3 a = random_point(random, center, extent);
        rsv_vec3 b = random_point(random, a, size);
        rsv_vec3 c = random_point(random, a, size);
        triangles_add(list, a, b, c);
    }
}

rsv_body_id scene_add_triangles(test_scene *scene, const triangle_list *list)
{
    return scene_add(scene, (rsv_body_desc){.mesh = scene_mesh(scene, triangles_desc(list))});
}
