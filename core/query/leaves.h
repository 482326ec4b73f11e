/* The leaves of instances: a loop for each form of mesh and each kind of ray. */
#ifndef RSV_QUERY_LEAVES_H
#define RSV_QUERY_LEAVES_H

#include "core/query/tracer.h"

typedef void leaf_loop(tracer *t, bvh_round leaves);

/* For a sweep it only brings the tracer's contacts up to date. */
leaf_loop *rsv_leaf_loop(rsv_mesh_form form);

/* Gives pair i of the instance queue its ray's shape. */
void rsv_place_shape(tracer *t, size_t i);

/* The shape, which may be a sphere, of such a ray in its body's frame. */
const local_shape *rsv_instance_shape(tracer *t, size_t i);

/* Hands a contact in an instance, if there is one, to the ray that the slot's is a copy of. */
void rsv_collect_contact(tracer *t, size_t slot, bvh_mesh_contact contact);

#endif
