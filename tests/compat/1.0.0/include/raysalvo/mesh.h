/* A mesh: immutable triangles, their materials and their tree. Any number of bodies, worlds and
 * threads may share one. */
#ifndef RAYSALVO_MESH_H
#define RAYSALVO_MESH_H

#include <raysalvo/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rsv_mesh rsv_mesh;

/* Another ray tracer for a mesh's triangles: see <raysalvo/embree.h>. */
typedef struct rsv_backend rsv_backend;

/* Calls job(context, i) once for each i below count, on any threads and in any order, and returns
 * when all calls have. */
typedef void rsv_parallel_for(void *user, uint32_t count,
                              void (*job)(void *context, uint32_t index), void *context);

/* The arrays are copied. Triangles stop rays from both sides; the front, which tells going into a
 * wall from coming out of it, is the side from which the corners run counter-clockwise. */
typedef struct rsv_mesh_desc {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t vertex_stride; /* bytes from one vertex to the next; default 12 */
    uint32_t triangle_count;
    const void *vertices;           /* each starts with three floats: x, y, z */
    const uint32_t *indices;        /* three for each triangle */
    const uint16_t *materials;      /* one for each triangle; default all 0 */
    const rsv_backend *backend;     /* must outlive the mesh; default the library's own kernels */
    const rsv_allocator *allocator; /* default the C library's */
    rsv_parallel_for *parallel_for; /* shares out the build; default this thread does it all */
    void *parallel_user;
} rsv_mesh_desc;

typedef struct rsv_mesh_info {
    uint32_t size;
    uint32_t triangle_count;
    uint32_t degenerate_count; /* triangles without area, which block nothing */
    uint32_t depth;            /* of the tree */
    rsv_vec3 lower, upper;     /* bounds of the triangles with area; zero if there are none */
    uint64_t bytes;            /* all that the mesh holds, a back end's own memory aside */
} rsv_mesh_info;

/* Builds a mesh, which may be empty. A triangle with a bad index, or a corner that is NaN or
 * beyond RSV_MAX_COORDINATE, is refused by its number. On failure *mesh is NULL. */
RSV_API rsv_status rsv_mesh_create(const rsv_mesh_desc *desc, rsv_mesh **mesh, rsv_error *error);

/* No world may still hold a body of this mesh: destroy the world first, or wait until
 * rsv_body_get_info calls the removed body's id stale. Takes NULL. */
RSV_API void rsv_mesh_destroy(rsv_mesh *mesh);

/* Fills `info`, whose size the caller has set. */
RSV_API rsv_status rsv_mesh_get_info(const rsv_mesh *mesh, rsv_mesh_info *info, rsv_error *error);

#ifdef __cplusplus
}
#endif
#endif
