/* From the triangles that a ray meets to walls, for lists of hits and for shots.
 *
 * Hits that lie within rounding of each other are a crossing. Their order there is an accident, so
 * they are gathered first, into one face for each body and material, and paired once the ray is
 * past them all. A face counts its layers: the solids that the ray enters and leaves by it. */
#ifndef RSV_QUERY_WALLS_H
#define RSV_QUERY_WALLS_H

#include "core/query/hit.h"

/* Among a hit's flags until rsv_walls_finish: a back face that has closed a wall. */
#define FACE_IS_EXIT 0x40000000u

/* A ray's hits so far, in order. */
typedef struct face_list {
    rsv_hit *hits;
    size_t stride;
    uint32_t hit_size, room, count;
    rsv_hit *beyond; /* the one after its room, if it may have that many */
} face_list;

BVH_INLINE rsv_hit *face_at(const face_list *faces, uint32_t index)
{
    return index < faces->room ? sized_at(faces->hits, faces->stride, index) : faces->beyond;
}

BVH_INLINE void face_put(const face_list *faces, uint32_t index, const rsv_hit *hit)
{
    sized_write(face_at(faces, index), faces->hit_size, hit, sizeof *hit);
}

typedef struct face_layer {
    bvh_triangle_place place;
    uint32_t face;
    bool is_back;
} face_layer;

enum { KEPT_LAYERS = 8 };

/* The crossing that is being gathered. */
typedef struct crossing {
    uint32_t first; /* of its hits; those before are paired */
    float until;    /* no hit beyond this belongs to it */
    uint32_t layer_count;
    face_layer layers[KEPT_LAYERS]; /* the latest, in a ring */
} crossing;

BVH_INLINE void crossing_begin(crossing *at, uint32_t first)
{
    at->first = first;
    at->until = -1;
    at->layer_count = 0;
}

/* Whether it is a face of a mesh. Any other hit is on a solid, and has its exit already. */
BVH_INLINE bool is_on_triangle(const raw_hit *found)
{
    return found->source != SOURCE_HITBOX && found->source != SOURCE_SOLID;
}

/* A triangle is found twice by a back end and the kernels, or on two legs of a far ray. The two
 * distances can differ by much if the ray grazes it. */
BVH_INLINE bool is_past_crossing(const crossing *at, const face_list *faces, const raw_hit *found)
{
    if (found->distance <= at->until)
        return false;
    if (at->first == faces->count || !is_on_triangle(found))
        return true;
    const rsv_hit *last = face_at(faces, faces->count - 1);
    return found->body != last->body.index || found->primitive != last->primitive;
}

/* Takes a hit on a triangle, described in `hit`, into one of the crossing's faces. Returns false if
 * it is a new face, which the caller may then append and give to rsv_crossing_add. */
bool rsv_crossing_merge(const tracer *t, crossing *at, const face_list *faces, const raw_hit *found,
                        const rsv_hit *hit);

/* Makes the last of `faces`, which describes `found`, a face of the crossing. */
void rsv_crossing_add(const tracer *t, crossing *at, const face_list *faces, const raw_hit *found);

/* Gives the walls that end in the crossing their exits, and begins the next. */
void rsv_crossing_pair(crossing *at, const face_list *faces);

/* Whether a wall that began before the crossing could still end in it. */
bool rsv_walls_are_open(const crossing *at, const face_list *faces);

/* Takes this file's bits out of the flags, once the last crossing is paired. */
void rsv_walls_finish(const face_list *faces);

#endif
