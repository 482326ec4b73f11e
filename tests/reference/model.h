/* A world as a diary: every body that ever was, with each state that it was given. */
#ifndef TESTS_REFERENCE_MODEL_H
#define TESTS_REFERENCE_MODEL_H

#include "tests/reference/solid.h"
#include "tests/support/triangles.h"

enum { MODEL_BONES = 5, MODEL_HITBOXES = 20 };

/* The model counts ticks from its first, so they never wrap. */
typedef struct body_state {
    int64_t tick;
    bool removed, teleported;
    uint64_t layers;
    rsv_transform root, bones[MODEL_BONES];
} body_state;

typedef struct ball {
    vector center;
    double radius;
} ball;

typedef struct model_body {
    rsv_body_id id;
    rsv_body_desc desc;             /* as it was added, but for the team */
    const triangle_list *triangles; /* NULL for a character */
    double extent;                  /* no part of it is ever further from its root */
    body_state *states;             /* oldest first */
    uint32_t state_count;
    ball *balls; /* around each triangle, in the root's frame */
} model_body;

typedef struct world_model {
    model_body *bodies;
    uint32_t body_count;
    uint32_t history, first_tick;
    int64_t now;
    double margin; /* how far rounding may move a surface in the library */
} world_model;

/* A body at one time. */
typedef struct placement {
    const model_body *body;
    uint64_t layers;
    frame root;
    const body_state *from, *to;
    double fraction;
} placement;

/* A time as the model counts it, and the same within the history. */
double model_moment(const world_model *model, rsv_time time);
double model_clamp(const world_model *model, double moment);
int64_t model_oldest(const world_model *model);

/* Fills in a new body's extent and balls. No bone strays further than `bone_reach` from the root.
 */
void model_measure(model_body *body, double bone_reach);

/* False if the body did not exist then. The first leaves out the root's rotation, to be quick. */
bool model_find(const model_body *body, double moment, placement *where);
bool model_place(const model_body *body, double moment, placement *where);

uint32_t primitive_count(const model_body *body);
solid placed_primitive(const placement *where, uint32_t primitive);

#endif
