/* A program written against release 1.0.0 that calls every function of it. It shares nothing with
 * the other tests, which move on with the library. */
#ifndef CLIENT_H
#define CLIENT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <raysalvo/raysalvo.h>

#define SUCCEEDS(call)         assert_int_equal(call, RSV_OK)
#define NEAR(actual, expected) assert_true(fabsf((actual) - (float)(expected)) <= 1e-3f)

enum { WALL_MATERIAL = 3, TARGET_PART = 1, TARGET_USER = 77 };

/* A wall across z = 20, and before it a ball of radius 0.5 at z = 10, which was at x = 2 at tick 0
 * and is at x = 0 now, at tick 1. */
typedef struct range {
    rsv_mesh *mesh;
    rsv_world *world;
    rsv_scratch *scratch;
    rsv_body_id wall, target;
} range;

range range_open(const rsv_backend *backend);
void range_close(range *scene);

/* Along +z from the origin, now. */
rsv_shot range_shot(void);

void uses_the_base(void **state);
void uses_the_world(void **state);
void uses_the_queries(void **state);
void uses_the_shots(void **state);
void uses_the_embree_back_end(void **state);
void uses_the_combat(void **state);
void uses_the_rig(void **state);
void uses_the_views(void **state);

#endif
