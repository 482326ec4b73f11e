/* A world whose events a test chooses itself. Each goes to the library and into the model. */
#ifndef TESTS_REFERENCE_SCRIPTED_WORLD_H
#define TESTS_REFERENCE_SCRIPTED_WORLD_H

#include "tests/reference/compare.h"

typedef struct scripted_world {
    test_scene scene;
    world_model model;
    uint32_t most_added;
} scripted_world;

/* `desc` must give a history. Keep all within 100 m of the origin, and bones within 2 m of their
 * roots. The first commit is of tick 0. */
scripted_world scripted_open(rsv_world_desc desc, uint32_t most_added);
void scripted_close(scripted_world *world);

/* `triangles` are those of the mesh, if it has one. They and the hitboxes are borrowed. */
model_body *scripted_add(scripted_world *world, rsv_body_desc desc, const triangle_list *triangles);
void scripted_remove(scripted_world *world, model_body *body);
void scripted_move(scripted_world *world, model_body *body, rsv_transform root);
void scripted_commit(scripted_world *world);

/* What the model will record at the next commit, for a test that poses the body by itself. */
body_state *scripted_next_state(const scripted_world *world, model_body *body);

/* A time within the history, half the time on a tick. */
rsv_time scripted_time(const scripted_world *world, generator *random);

/* From up to 3 m away, through a primitive of the body where it last was by that time. */
rsv_ray scripted_ray_at(const scripted_world *world, const model_body *body, rsv_time time,
                        generator *random);

/* Casts the rays in each mode, and as sweeps, and compares the answers with the model's. */
void scripted_check(const scripted_world *world, const rsv_ray *rays, uint32_t count, tally *seen);

/* The work of finding the rays' closest hits. */
rsv_counters scripted_work(const scripted_world *world, const rsv_ray *rays, uint32_t count);

#endif
