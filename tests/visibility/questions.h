/* Visibility queries about a random world. */
#ifndef TESTS_VISIBILITY_QUESTIONS_H
#define TESTS_VISIBILITY_QUESTIONS_H

#include <raysalvo/visibility.h>

#include "tests/reference/questions.h"
#include "tests/support/check.h"

static inline rsv_body_id random_character(random_world *game)
{
    for (;;) {
        const model_body *body = random_world_some_body(game);
        if (!body->triangles && body->desc.kind != RSV_KIND_OCCLUDER)
            return body->id;
    }
}

/* From the start of a line of sight, whose filter it borrows. */
static inline rsv_visibility_query random_visibility(random_world *game, const rsv_line *line)
{
    generator *random = &game->random;
    rsv_visibility_query query = {.eye = line->from, .time = line->time, .filter = line->filter};
    query.target = random_character(game);
    query.flags = random_below(random, 2) ? RSV_VISIBILITY_OCCLUDERS : 0;
    if (random_one_in(random, 2))
        return query;
    query.eye_margin = random_between(random, 0, 0.3f);
    query.target_margin = random_between(random, 0, 0.3f);
    query.boom = random_one_in(random, 2) ? 1 : 0;
    query.shoulder = query.boom / 4;
    query.climb = random_between(random, 0, 1);
    query.up = random_direction(random);
    return query;
}

/* Where a look's first line ends: 1 mm above the centre. */
static inline rsv_vec3 sampled_center(const rsv_hitbox *hitbox)
{
    const rsv_vec3 center = hitbox->shape == RSV_SHAPE_CAPSULE
                                ? rsv_vec3_scale(rsv_vec3_add(hitbox->a, hitbox->b), 0.5f)
                                : hitbox->center;
    return rsv_vec3_add(center, xyz(0, 0.001f, 0));
}

static inline void ask_visibility(const test_scene *scene, const rsv_visibility_query *queries,
                                  uint32_t count, rsv_visibility_result *results)
{
    const rsv_visibility_batch batch = {RSV_VISIBILITY_BATCH_SIZES, count, queries,
                                        .results = results};
    assert_ok(rsv_visibility(scene->world, scene->scratch, &batch, NULL));
}

#endif
