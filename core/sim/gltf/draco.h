/* Draco's decoder, whose own interface is C++. */
#ifndef SIM_GLTF_DRACO_H
#define SIM_GLTF_DRACO_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gltf_draco gltf_draco;

/* Packed elements. */
typedef struct gltf_draco_array {
    char *bytes; /* for free(); NULL if there is no such array, or no memory */
    size_t stride;
    uint32_t count, width, component;
} gltf_draco_array;

/* On failure it returns NULL, and leaves the reason in `why`. */
gltf_draco *gltf_draco_decode(const char *bytes, size_t size, char *why, size_t why_size);
void gltf_draco_free(gltf_draco *mesh);

/* Three for each triangle. */
gltf_draco_array gltf_draco_indices(const gltf_draco *mesh);
gltf_draco_array gltf_draco_attribute(const gltf_draco *mesh, uint32_t unique_id);

#ifdef __cplusplus
}
#endif

#endif
