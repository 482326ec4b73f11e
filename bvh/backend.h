/* What a mesh asks of another ray tracer. It is private: a back end ships with the library that it
 * was built beside. */
#ifndef RSV_BVH_BACKEND_H
#define RSV_BVH_BACKEND_H

#include <stdbool.h>

#include <raysalvo/mesh.h>

#define BVH_NO_PRIMITIVE UINT32_MAX

/* In the mesh's frame, where the direction need not have length one. It covers the points
 * origin + t * direction for t from `start` to `end`, both included. */
typedef struct bvh_ray {
    rsv_vec3 origin;
    float start;
    rsv_vec3 direction;
    float end;
} bvh_ray;

typedef struct bvh_backend_hit {
    float distance;
    uint32_t primitive; /* BVH_NO_PRIMITIVE for a miss */
    rsv_vec3 normal;    /* toward the triangle's front, of any length but zero */
} bvh_backend_hit;

struct rsv_backend {
    /* `desc` is valid, and its vertex_stride is filled in. Bit i % 8 of has_area[i / 8] tells
     * whether triangle i counts; the others must block nothing. */
    rsv_status (*build)(const rsv_backend *backend, const rsv_mesh_desc *desc,
                        const uint8_t *has_area, void **scene, rsv_error *error);
    void (*destroy)(const rsv_backend *backend, void *scene);
    /* Each ray's closest hit. With `any`, only whether there is one: primitive 0 at the ray's
     * start, or a miss. The rays hold no NaN, and 0 <= start <= end, but `end` may be infinite and
     * a tiny scale may have put the origin and the direction as far out as 1e16. */
    void (*trace)(const void *scene, const bvh_ray *rays, uint32_t count, bool any,
                  bvh_backend_hit *hits);
};

#endif
