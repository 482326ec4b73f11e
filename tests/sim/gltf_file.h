/* Small glTF files, put together from their parts. */
#ifndef TESTS_SIM_GLTF_FILE_H
#define TESTS_SIM_GLTF_FILE_H

#include "tests/sim/levels.h"

/* JSON with ' for ". A part that is NULL is that of one node with one triangle, whose corners are
 * (0 0 0) (1 0 0) (0 2 0). */
typedef struct gltf_file {
    const char *scenes;    /* the root's members that say so; by default one scene, of node 0 */
    const char *nodes;     /* the items of that list */
    const char *meshes;    /* likewise; by default one mesh, of `primitive` */
    const char *primitive; /* its members */
    const char *accessors; /* the items after accessor 0, which is the triangle's */
    const char *views;     /* the items after view 0, the triangle's, and view 1, all of `data` */
    const char *buffers;   /* the items after buffer 0, the triangle's, and buffer 1, `data` */
    const char *uri;       /* of buffer 0 */
    const char *more;      /* further members of the root */
    const void *data;
    size_t size;
} gltf_file;

#define DATA(array) .data = &(array), .size = sizeof(array)

extern const float GLTF_CORNERS[9];

/* Returns "level.gltf". */
const char *write_gltf(gltf_file file);

/* The file must hold just the triangles with these corners, nine numbers to each. */
#define assert_gltf(file, ...)                                                                     \
    check_gltf(file, (const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})))

void check_gltf(gltf_file file, const float *numbers, uint32_t count);

#define THE_TRIANGLE 0, 0, 0, 1, 0, 0, 0, 2, 0

#endif
