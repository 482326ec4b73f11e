/* A mesh as an Embree scene of one geometry. */
#ifndef RSV_BVH_EMBREE_SCENE_H
#define RSV_BVH_EMBREE_SCENE_H

#include <raysalvo/mesh.h>

#include "bvh/embree/api.h"

/* Takes the arguments of struct rsv_backend's `build`. On failure it returns NULL, and `*failed_to`
 * names the step. It leaves the device's pending error unread. */
RTCScene rsv_embree_scene_build(RTCDevice device, const rsv_mesh_desc *desc,
                                const uint8_t *has_area, const char **failed_to);

#endif
