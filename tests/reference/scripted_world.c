#include "tests/reference/scripted_world.h"

#include <stdlib.h>

#include "tests/support/check.h"

enum { MAX_HITS = 8, BONE_REACH = 2 };

scripted_world scripted_open(rsv_world_desc desc, uint32_t most_added)
{
    return (scripted_world){scene_open_with(desc),
                            {.bodies = allocate_array(most_added, sizeof(model_body)),
                             .history = desc.history,
                             .now = -1,
                             .margin = 1e-4},
                            most_added};
}

void scripted_close(scripted_world *world)
{
    for (uint32_t i = 0; i < world->model.body_count; i++) {
        free(world->model.bodies[i].states);
        free(world->model.bodies[i].balls);
    }
    free(world->model.bodies);
    scene_close(&world->scene);
}

model_body *scripted_add(scripted_world *world, rsv_body_desc desc, const triangle_list *triangles)
{
    assert_true(world->model.body_count < world->most_added);
    model_body *body = &world->model.bodies[world->model.body_count++];
    desc.scale = xyz(1, 1, 1);
    *body = (model_body){.id = scene_add(&world->scene, desc),
                         .desc = desc,
                         .triangles = triangles,
                         .states = allocate_array(1, sizeof(body_state)),
                         .state_count = 1};
    body->states[0] = (body_state){.tick = world->model.now + 1, .root = desc.root};
    for (uint32_t bone = 0; bone < MODEL_BONES; bone++)
        body->states[0].bones[bone] = rsv_transform_at(0, 0, 0);
    model_measure(body, BONE_REACH);
    return body;
}

body_state *scripted_next_state(const scripted_world *world, model_body *body)
{
    body_state state = body->states[body->state_count - 1];
    if (state.tick <= world->model.now) {
        state.tick = world->model.now + 1;
        state.teleported = false;
        body->states = realloc(body->states, ++body->state_count * sizeof state);
        if (!body->states)
            abort();
        body->states[body->state_count - 1] = state;
    }
    return &body->states[body->state_count - 1];
}

void scripted_remove(scripted_world *world, model_body *body)
{
    assert_ok(rsv_body_remove(world->scene.world, body->id, NULL));
    scripted_next_state(world, body)->removed = true;
}

void scripted_move(scripted_world *world, model_body *body, rsv_transform root)
{
    scene_pose(&world->scene, body->id, root, NULL, 0, 0);
    scripted_next_state(world, body)->root = root;
}

void scripted_commit(scripted_world *world)
{
    scene_commit(&world->scene, (uint32_t)++world->model.now);
}

rsv_time scripted_time(const scripted_world *world, generator *random)
{
    const uint32_t now = (uint32_t)world->model.now;
    const uint32_t back = random_below(random, now - (uint32_t)model_oldest(&world->model) + 1);
    const bool between = back > 0 && random_one_in(random, 2);
    return (rsv_time){now - back, between ? random_between(random, 0.05f, 0.95f) : 0};
}

rsv_ray scripted_ray_at(const scripted_world *world, const model_body *body, rsv_time time,
                        generator *random)
{
    placement where;
    if (!model_place(body, model_moment(&world->model, time), &where)) {
        const body_state *last = &body->states[body->state_count - 1];
        where =
            (placement){body, .from = last, .to = last,
                        .root = {widen(last->root.position), widen_rotation(last->root.rotation)}};
    }
    const solid target = placed_primitive(&where, random_below(random, primitive_count(body)));
    const rsv_vec3 direction = random_direction(random);
    const float distance = random_between(random, 0.5f, 3);
    return (rsv_ray){.origin = rsv_vec3_along(narrow(target.center), direction, -distance),
                     .direction = direction,
                     .reach = 30,
                     .time = time};
}

/* `seen` is NULL for answers that are not to be compared. */
static rsv_counters cast(const scripted_world *world, rsv_cast_mode mode, const rsv_ray *rays,
                         uint32_t count, tally *seen)
{
    rsv_counters work = {.size = sizeof work};
    const rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES,
                                  .count = count,
                                  .mode = mode,
                                  .rays = rays,
                                  .results = allocate_array(count, sizeof(rsv_result)),
                                  .hits = allocate_array(count, sizeof(rsv_hit[MAX_HITS])),
                                  .max_hits = MAX_HITS,
                                  .counters = &work};
    assert_ok(rsv_cast(world->scene.world, world->scene.scratch, &batch, NULL));
    if (seen)
        compare_cast(&world->model, &batch, seen);
    free(batch.results);
    free(batch.hits);
    return work;
}

void scripted_check(const scripted_world *world, const rsv_ray *rays, uint32_t count, tally *seen)
{
    for (rsv_cast_mode mode = RSV_CAST_CLOSEST; mode <= RSV_CAST_ALL; mode++)
        cast(world, mode, rays, count, seen);
    rsv_ray *sweeps = allocate_array(count, sizeof *sweeps);
    for (uint32_t i = 0; i < count; i++) {
        sweeps[i] = rays[i];
        sweeps[i].radius = 0.05f;
    }
    cast(world, RSV_CAST_ALL, sweeps, count, seen);
    free(sweeps);
}

rsv_counters scripted_work(const scripted_world *world, const rsv_ray *rays, uint32_t count)
{
    return cast(world, RSV_CAST_CLOSEST, rays, count, NULL);
}
