/* A volley: the shots of a batch that are traced together. */
#ifndef RSV_SHOT_VOLLEY_H
#define RSV_SHOT_VOLLEY_H

#include "core/query/hit.h"
#include "core/shot/path.h"

enum { VOLLEY_GROUPS = QUERY_LANES / 8 };

/* The shooter, its cover and its carrier. */
enum { MOST_SKIPPED = 3 };

/* Shot i is lane i. Its rays are i for the hand, stride + i for the camera, and 2 * stride + i for
 * the weapon. Lanes from the count up to the stride, and those whose shots are invalid or void, are
 * not live; their pointers lead to things that are safe to use. */
typedef struct volley {
    tracer *t;
    uint32_t count, stride;
    uint8_t live[VOLLEY_GROUPS];
    const void *shots[QUERY_LANES], *rules[QUERY_LANES];
    void *results[QUERY_LANES];
    rsv_shot_result unread;
    query_scope scopes[QUERY_LANES];
    rsv_body_id skipped[QUERY_LANES][MOST_SKIPPED];

    /* By lane. The target is the crosshair if the shot flies from the muzzle, and else the camera's
     * last hit. Distances are along the camera's line, but for the target's from the muzzle. */
    alignas(32) float hand_reaches[QUERY_LANES];
    float crosshair_distances[QUERY_LANES], last_distances[QUERY_LANES]; /* or -1 */
    float target_distances[QUERY_LANES], target_tolerances[QUERY_LANES];
    uint32_t verdicts[QUERY_LANES]; /* if nothing overrules them */

    path_set paths;
} volley;

BVH_INLINE size_t camera_ray(const volley *v, size_t lane)
{
    return v->stride + lane;
}

BVH_INLINE size_t weapon_ray(const volley *v, size_t lane)
{
    return 2 * (size_t)v->stride + lane;
}

BVH_INLINE bool lane_is_live(const volley *v, size_t lane)
{
    return v->live[lane / 8] >> lane % 8 & 1;
}

#endif
