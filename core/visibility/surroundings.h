/* Where a viewer's camera, and a target's hitboxes, could get to: 16 places for each, at the ends
 * of short rays that scenery cuts off. */
#ifndef RSV_VISIBILITY_SURROUNDINGS_H
#define RSV_VISIBILITY_SURROUNDINGS_H

#include "core/visibility/extent.h"
#include "core/visibility/packet.h"
#include "core/visibility/scenery.h"
#include "core/visibility/spoke_plans.h"

/* Which way is up. */
typedef struct ground {
    basis axes; /* y is up, and a yaw goes from z toward x */
    float climb;
    float metre;
} ground;

typedef struct camera_mount {
    float boom, shoulder;
    float half_fov_x, half_fov_y;
} camera_mount;

/* The directions in which a target may lie. */
typedef struct bearing {
    float least_yaw, most_yaw;
    float least_pitch, most_pitch;
} bearing;

/* The ways in which a player may move, each as long as a margin of one takes it. Those of the
 * next number fall between them. */
typedef struct pattern {
    const spoke_plan *plans;
    uint32_t number;
    rsv_vec3 ways[PACKET_SIDE];
    float lengths[PACKET_SIDE];
    float yaw_sines[PACKET_SIDE], yaw_cosines[PACKET_SIDE]; /* times the cosine of the pitch */
    float swings[PACKET_SIDE], rises[PACKET_SIDE];          /* the plans' */
} pattern;

/* With a margin m, spoke i ends min(bases[i] + m * gains[i], rooms[i]) along its way, but
 * at least floors[i]: a hitbox that pokes through a wall shows on the other side. */
typedef struct spokes {
    point_set starts, ways;
    float bases[PACKET_SIDE], gains[PACKET_SIDE], rooms[PACKET_SIDE], floors[PACKET_SIDE];
} spokes;

/* Spokes whose rooms wait for a wave to be full. All zero but for the tracer, it is empty. */
typedef struct spoke_queue {
    tracer *t;
    size_t count;
    float *rooms[SCENERY_WAVE];
} spoke_queue;

/* These two check a record's numbers, and fill in its defaults but for the climb's. */
rsv_status rsv_ground_accept(const rsv_world *world, rsv_vec3 up, float climb, ground *accepted);
rsv_status rsv_mount_accept(float boom, float shoulder, float fov_x, float fov_y,
                            camera_mount *accepted);

BVH_INLINE bool mount_is_at_eye(const camera_mount *mount)
{
    return mount->boom == 0 && mount->shoulder == 0;
}

/* Of something at `offset` from the eye, whose size and both margins come to `spread`. */
bearing rsv_bearing_of(const ground *on, rsv_vec3 offset, float spread);

void rsv_pattern_make(const ground *on, const spoke_plan *plans, uint32_t number, float yaw,
                      pattern *made);

/* A pattern with no table, whose spokes spread over a share of the margin and of the boom's swing
 * to the sides. It fills in `plans`, but for their angles, and borrows them. */
void rsv_pattern_scatter(const ground *on, uint32_t number, float yaw, float share,
                         spoke_plan plans[PACKET_SIDE], pattern *made);

/* Each of these three is complete once it has been queued, and the queue flushed. */
void rsv_spokes_of_eye(const ground *on, const pattern *moves, rsv_vec3 eye, spokes *made);
void rsv_spokes_of_target(const ground *on, const pattern *moves, const body_extent *extent,
                          spokes *made);
/* From the places that the eye's spokes led to. They take no margin. */
void rsv_spokes_of_booms(const ground *on, const pattern *moves, const point_set *eyes,
                         const camera_mount *mount, const bearing *target, spokes *made);

/* Before they are queued: bends them by their plans' leads. `heading` is the player's velocity, as
 * a share of its top speed. */
void rsv_spokes_lead(const pattern *moves, rsv_vec3 heading, spokes *made);

/* Has the rooms found that margins up to `margin` need. */
void rsv_spokes_queue(spoke_queue *queue, const scenery *view, float margin, spokes *queued);
void rsv_spokes_flush(spoke_queue *queue);

void rsv_spokes_ends(const spokes *complete, float margin, point_set *ends);

/* How far out scenery can matter to spokes whose margins, booms and hitboxes come to `distance`. */
float rsv_spokes_reach(float distance, float metre);

#endif
