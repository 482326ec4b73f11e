/* Lists of triangles to make meshes from. Start with `triangle_list list = {0};`. */
#ifndef TESTS_SUPPORT_TRIANGLES_H
#define TESTS_SUPPORT_TRIANGLES_H

#include "tests/support/random.h"
#include "tests/support/scene.h"

typedef struct triangle_list {
    rsv_vec3 *corners; /* three for each triangle */
    uint32_t *indices;
    uint16_t *materials;
    uint32_t count, capacity;
    uint16_t material; /* of the triangles that are added next */
} triangle_list;

void triangles_free(triangle_list *list);
const rsv_vec3 *triangle_corners(const triangle_list *list, uint32_t triangle);
rsv_mesh_desc triangles_desc(const triangle_list *list);

void triangles_add(triangle_list *list, rsv_vec3 a, rsv_vec3 b, rsv_vec3 c);
void triangles_add_box(triangle_list *list, rsv_vec3 lower, rsv_vec3 upper);

/* A closed, lumpy ball with no symmetry, of 4 * rings * (rings - 1) triangles whose fronts face
 * outward. Its corners lie 0.8 to 1.2 radii from the centre. */
void triangles_add_blob(triangle_list *list, generator *random, rsv_vec3 center, float radius,
                        uint32_t rings);

/* Loose triangles of about `size`, within `extent` of `center`. */
void triangles_add_soup(triangle_list *list, generator *random, rsv_vec3 center, float extent,
                        float size, uint32_t count);

/* Adds the triangles as a body at the origin. */
rsv_body_id scene_add_triangles(test_scene *scene, const triangle_list *list);

/* Zeroed memory, or a failed test. */
void *allocate_array(size_t count, size_t size);

#endif
