/* Embree's header, and the calls that changed between its versions 3 and 4. */
#ifndef RSV_BVH_EMBREE_API_H
#define RSV_BVH_EMBREE_API_H

#if RAYSALVO_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>

static inline void embree_intersect8(const int *valid, RTCScene scene, struct RTCRayHit8 *packet)
{
    rtcIntersect8(valid, scene, packet, NULL);
}

static inline void embree_occluded8(const int *valid, RTCScene scene, struct RTCRay8 *packet)
{
    rtcOccluded8(valid, scene, packet, NULL);
}

#else
#include <embree3/rtcore.h>

static inline void embree_intersect8(const int *valid, RTCScene scene, struct RTCRayHit8 *packet)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect8(valid, scene, &context, packet);
}

static inline void embree_occluded8(const int *valid, RTCScene scene, struct RTCRay8 *packet)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded8(valid, scene, &context, packet);
}

#endif
#endif
