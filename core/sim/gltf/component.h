/* The types of an accessor's numbers, by their codes in OpenGL. */
#ifndef SIM_GLTF_COMPONENT_H
#define SIM_GLTF_COMPONENT_H

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_INT, /* not in the specification, but some exporters write it */
    GLTF_UNSIGNED_INT,
    GLTF_FLOAT
};

#endif
