/* Which way the body points, and which way round it turns. */
#ifndef RSV_RIG_HEADING_H
#define RSV_RIG_HEADING_H

#include <math.h>
#include <stdbool.h>

/* A vector in the horizontal plane: x is forward, y toward the gun arm's side. Those of length
 * one are headings, and multiply as complex numbers do. */
typedef struct vec2 {
    float x, y;
} vec2;

typedef struct turn_order {
    vec2 goal;         /* a heading */
    vec2 aim;          /* the horizontal part of an aim of length one */
    vec2 to_camera;    /* zero but in a side view */
    vec2 step;         /* the most that the body turns by itself this tick, up to a half turn */
    float raised;      /* the arm, 0 to 1 */
    float cross_limit; /* how far the aim may reach toward the free side */
    bool follows_aim;
} turn_order;

static inline float vec2_dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* As seen by a body with that heading. */
static inline vec2 vec2_seen_from(vec2 v, vec2 heading)
{
    return (vec2){vec2_dot(v, heading), v.y * heading.x - v.x * heading.y};
}

/* The heading of the horizontal part of a vector of length one, or `fallback` if that is vertical.
 */
static inline vec2 vec2_heading(vec2 v, vec2 fallback)
{
    float square = vec2_dot(v, v);
    if (square < 1e-6f)
        return fallback;
    float factor = 1 / sqrtf(square);
    return (vec2){v.x * factor, v.y * factor};
}

/* Turns `heading` for one tick, and returns whether it has further to go. `seen_aim` receives the
 * aim that the arm is to take, as the body sees it. */
bool rsv_heading_turn(vec2 *heading, const turn_order *order, vec2 *seen_aim);

#endif
