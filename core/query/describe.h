/* From what rays met to the records that the caller gets. */
#ifndef RSV_QUERY_DESCRIBE_H
#define RSV_QUERY_DESCRIBE_H

#include "core/query/tracer.h"

/* Describes found[i] in records[i] for each i of the set, whose source is one of the
 * VECTOR_SOURCES, and takes the misses out of that. All are of rays without a radius, and `found`
 * reaches up to a multiple of eight. */
typedef struct describer {
    void (*describe)(const tracer *t, const raw_hit *found, bvh_ray_set *set, rsv_hit *records);
} describer;

ISA_DECLARE(describer, rsv_describer);

/* All of a record but its point, its normal and its distances. A hit on a hitbox comes with its
 * set. */
BVH_INLINE void name_hit(const body_record *body, const raw_hit *found, hit_source source,
                         const bvh_hitbox_set *set, rsv_hit *hit)
{
    static_assert(RSV_KIND_CHARACTER >> 1 == RSV_HIT_CHARACTER, "a role becomes a flag");
    const uint32_t primitive = found->primitive;
    const bool on_hitbox = source == SOURCE_HITBOX;
    hit->body = (rsv_body_id){found->body, body->generation};
    hit->user = body->user;
    hit->primitive = primitive;
    hit->part = on_hitbox ? set->hitboxes[primitive].part : 0;
    hit->material =
        on_hitbox ? set->hitboxes[primitive].material : mesh_material(body->mesh, primitive);
    hit->flags = (body->role >> 1 & RSV_HIT_CHARACTER) |
                 (float_bits(found->distance) == 0 ? RSV_HIT_INSIDE : 0u);
    hit->share = 1;
}

#endif
