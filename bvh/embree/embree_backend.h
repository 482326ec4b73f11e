/* The parts of the Embree back end. A mesh's `scene` is an RTCScene of one geometry. */
#ifndef RSV_BVH_EMBREE_BACKEND_H
#define RSV_BVH_EMBREE_BACKEND_H

#include "bvh/backend.h"
#include "bvh/embree/api.h"

/* Takes the error that this thread has pending on `device`, which may be NULL if none could be
 * made. RSV_OK if there is none; else the message says what Embree was asked `to_do`. */
rsv_status rsv_embree_take_error(RTCDevice device, const char *to_do, rsv_error *error);

/* These two do what struct rsv_backend says of `build` and `trace`. */
rsv_status rsv_embree_build(RTCDevice device, const rsv_mesh_desc *desc, const uint8_t *has_area,
                            void **scene, rsv_error *error);
void rsv_embree_trace(const void *scene, const bvh_ray *rays, uint32_t count, bool any,
                      bvh_backend_hit *hits);

#endif
