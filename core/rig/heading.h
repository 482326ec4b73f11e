/* Which way the body points, and which way round it turns. */
#ifndef RSV_RIG_HEADING_H
#define RSV_RIG_HEADING_H

#include <math.h>
#include <stdbool.h>

/* A vector in the plane of the ground: x is forward, y toward the gun arm's side. Those of length
 * one are headings, and multiply as complex numbers do. */
typedef struct level {
    float x, y;
} level;

typedef struct turn_order {
    level goal;        /* a heading */
    level aim;         /* the level part of an aim of length one */
    level to_camera;   /* zero but in a side view */
    level step;        /* the most that the body turns by itself in this tick, up to a half turn */
    float raised;      /* the arm, 0 to 1 */
    float cross_limit; /* how far the aim may reach toward the free side */
    bool follows_aim;
} turn_order;

static inline float level_dot(level a, level b)
{
    return a.x * b.x + a.y * b.y;
}

/* As seen by a body with that heading. */
static inline level level_seen_from(level v, level heading)
{
    return (level){level_dot(v, heading), v.y * heading.x - v.x * heading.y};
}

/* The heading of the level part of a vector of length one, or `fallback` if that is vertical. */
static inline level level_heading(level v, level fallback)
{
    float square = level_dot(v, v);
    if (square < 1e-6f)
        return fallback;
    float factor = 1 / sqrtf(square);
    return (level){v.x * factor, v.y * factor};
}

/* Turns `heading` for one tick, and returns whether it has further to go. `seen_aim` receives the
 * aim that the arm is to take, as the body sees it. */
bool rsv_heading_turn(level *heading, const turn_order *order, level *seen_aim);

#endif
