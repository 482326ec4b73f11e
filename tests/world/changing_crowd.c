#include "tests/world/changing_crowd.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/ask.h"
#include "tests/support/check.h"

/* No hitbox reaches further from its bone. */
#define HITBOX_REACH 0.55f

const uint32_t crowd_set_sizes[SETS] = {MOST_HITBOXES, 3, 9};

static const rsv_vec3 zero = {0, 0, 0};

static rsv_hitbox draw_hitbox(generator *random, uint32_t set, uint32_t number)
{
    rsv_hitbox hitbox = {.shape = (set + number) % 3,
                         .bone = number == 7 ? RSV_BONE_ROOT : (set + number) % BONES,
                         .part = (uint16_t)number};
    hitbox.radius = random_between(random, 0.08f, 0.2f);
    hitbox.center = random_point(random, zero, 0.1f);
    hitbox.a = random_point(random, zero, 0.2f);
    hitbox.b = random_point(random, zero, 0.2f);
    hitbox.half = random_point(random, xyz(0.14f, 0.14f, 0.14f), 0.06f);
    hitbox.rotation = random_rotation(random);
    return hitbox;
}

bool crowd_set_uses(const crowd *plan, uint32_t set, uint32_t bone)
{
    for (uint32_t i = 0; i < crowd_set_sizes[set]; i++)
        if (plan->sets[set][i].bone == bone)
            return true;
    return false;
}

static void wander(generator *random, rsv_transform *transform, rsv_vec3 around, float extent)
{
    transform->position = random_point(random, around, extent);
    const rsv_quat turn = turn_about(random_direction(random), 20);
    transform->rotation = rsv_quat_unit(rsv_quat_multiply(turn, transform->rotation));
}

static void draw_pose(generator *random, member_state *state)
{
    state->teleports = state->is_new || random_one_in(random, 12);
    state->is_on_demand ^= random_one_in(random, state->is_new ? 2 : 8);
    wander(random, &state->root, state->teleports ? zero : state->root.position,
           state->teleports ? 7 : 0.3f);
    for (uint32_t bone = 0; bone < BONES; bone++)
        wander(random, &state->bones[bone], xyz(0, 0.3f * (float)bone, 0), 0.25f);
}

static void draw_changes(crowd *plan, member_state *state)
{
    generator *random = &plan->random;
    if (random_one_in(random, 9)) {
        for (uint32_t bone = 0; bone < BONES; bone++)
            if (!crowd_set_uses(plan, state->set, bone))
                state->bones[bone] = rsv_transform_at(0, 0, 0);
        state->set = random_below(random, SETS);
        state->disabled = 0;
    }
    if (random_one_in(random, 9))
        state->disabled =
            state->disabled ? 0 : random_below(random, 1u << crowd_set_sizes[state->set]);
    if (random_one_in(random, 9))
        state->scale = random_one_in(random, 2) ? 1 : random_between(random, 0.4f, 2.5f);
    state->rides ^= random_one_in(random, state->rides ? 5 : 10);
    state->teleports = false;
    state->is_posed = state->is_new || !random_one_in(random, 5);
    if (state->is_posed)
        draw_pose(random, state);
}

crowd *crowd_draw(uint64_t seed)
{
    crowd *plan = calloc(1, sizeof *plan);
    if (!plan)
        abort();
    plan->random = (generator){seed};
    for (uint32_t set = 0; set < SETS; set++)
        for (uint32_t i = 0; i < crowd_set_sizes[set]; i++)
            plan->sets[set][i] = draw_hitbox(&plan->random, set, i);
    member_state first = {.root = rsv_transform_at(0, 0, 0), .scale = 1};
    for (uint32_t bone = 0; bone < BONES; bone++)
        first.bones[bone] = first.root;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        plan->lift[tick] = (rsv_transform){xyz(0.1f * (float)tick, 0.05f * (float)tick - 3, 0),
                                           turn_about(xyz(0.1f, 1, 0), 2 * (float)tick)};
        for (uint32_t i = 0; i < MEMBERS; i++) {
            const bool is_new = tick == 0 || random_one_in(&plan->random, 25);
            plan->states[tick][i] = is_new ? first : plan->states[tick - 1][i];
            plan->states[tick][i].is_new = is_new;
            draw_changes(plan, &plan->states[tick][i]);
        }
    }
    return plan;
}

crowd_world crowd_open(rsv_transform lift)
{
    crowd_world world = {.scene = scene_open_with((rsv_world_desc){.history = HISTORY,
                                                                   .max_bodies = 2 * MEMBERS + 1,
                                                                   .max_characters = 2 * MEMBERS})};
    const rsv_mesh *floor = scene_box_mesh(&world.scene, xyz(-3, -0.2f, -3), xyz(3, 0, 3), 0);
    world.lift =
        scene_add(&world.scene, (rsv_body_desc){.mesh = floor, .root = lift, .user = MEMBERS});
    return world;
}

static rsv_bounds bounds_of(const member_state *state)
{
    rsv_bounds box = {zero, zero};
    for (uint32_t bone = 0; bone < BONES; bone++) {
        const rsv_vec3 at = state->bones[bone].position, lower = box.lower, upper = box.upper;
        box.lower = xyz(fminf(lower.x, at.x), fminf(lower.y, at.y), fminf(lower.z, at.z));
        box.upper = xyz(fmaxf(upper.x, at.x), fmaxf(upper.y, at.y), fmaxf(upper.z, at.z));
    }
    const rsv_vec3 reach = {HITBOX_REACH, HITBOX_REACH, HITBOX_REACH};
    return (rsv_bounds){rsv_vec3_sub(box.lower, reach), rsv_vec3_add(box.upper, reach)};
}

static void change_member(const crowd *plan, const crowd_world *world, rsv_body_id body,
                          const member_state *before, const member_state *state)
{
    rsv_world *engine = world->scene.world;
    if (state->set != before->set)
        assert_ok(rsv_body_set_hitboxes(engine, body, plan->sets[state->set], sizeof(rsv_hitbox),
                                        crowd_set_sizes[state->set], NULL));
    uint32_t numbers[MOST_HITBOXES], count = 0;
    for (uint32_t i = 0; i < MOST_HITBOXES; i++)
        if (state->disabled >> i & 1)
            numbers[count++] = i;
    if (state->disabled != before->disabled)
        assert_ok(rsv_body_set_disabled(engine, body, numbers, count, NULL));
    if (state->scale != before->scale)
        assert_ok(rsv_body_set_scale(engine, body, state->scale, NULL));
    if (state->rides != before->rides)
        assert_ok(rsv_body_set_carrier(engine, body, state->rides ? world->lift : NO_BODY, NULL));
}

void crowd_play(const crowd *plan, crowd_world *world, uint32_t tick)
{
    static const member_state as_added = {.scale = 1};
    scene_pose(&world->scene, world->lift, plan->lift[tick], NULL, 0, 0);
    for (uint32_t i = 0; i < MEMBERS; i++) {
        const member_state *state = &plan->states[tick][i];
        rsv_body_id *body = &world->members[tick][i];
        *body = tick ? world->members[tick - 1][i] : NO_BODY;
        if (state->is_new && tick)
            assert_ok(rsv_body_remove(world->scene.world, *body, NULL));
        if (state->is_new)
            *body = scene_add(&world->scene, (rsv_body_desc){.hitboxes = plan->sets[0],
                                                             .hitbox_count = MOST_HITBOXES,
                                                             .user = i});
        change_member(plan, world, *body, state->is_new ? &as_added : &plan->states[tick - 1][i],
                      state);
        const bool has_bones = !(world->allows_demand && state->is_on_demand);
        const rsv_bounds bounds = bounds_of(state);
        const uint32_t flags = state->teleports ? RSV_POSE_TELEPORT : 0;
        const rsv_pose_batch batch = {.size = sizeof batch,
                                      .count = state->is_posed,
                                      .bodies = body,
                                      .roots = &state->root,
                                      .bones = has_bones ? state->bones : NULL,
                                      .bone_count = has_bones ? BONES : 0,
                                      .flags = &flags,
                                      .bounds = has_bones ? NULL : &bounds};
        assert_ok(rsv_world_pose(world->scene.world, &batch, NULL));
    }
    scene_commit(&world->scene, tick);
}

questions crowd_draw_questions(crowd *plan, question_kind kind, uint32_t now)
{
    generator *random = &plan->random;
    const uint32_t age = random_below(random, now < HISTORY ? now + 1 : HISTORY);
    questions asked = {.kind = kind, .time.tick = now - age};
    if (age > 0 && !random_one_in(random, 4))
        asked.time.fraction = random_between(random, 0.01f, 0.99f);
    for (uint32_t i = 0; i < QUESTIONS; i++) {
        const member_state *state = &plan->states[asked.time.tick][random_below(random, MEMBERS)];
        const rsv_vec3 near = random_point(random, xyz(0, 0.75f, 0), 0.75f);
        asked.targets[i] = rsv_transform_point(state->root, rsv_vec3_scale(near, state->scale));
        asked.origins[i] = random_point(random, zero, 12);
    }
    return asked;
}

static void ask_casts(const test_scene *scene, const questions *asked, answers *given)
{
    const question_kind kind = asked->kind;
    const bool slides = kind == ASK_SLIDES, has_shapes = slides || kind == ASK_CAPSULES;
    rsv_ray rays[QUESTIONS];
    rsv_query_shape shapes[QUESTIONS];
    for (uint32_t i = 0; i < QUESTIONS; i++) {
        rays[i] = (rsv_ray){.origin = slides ? asked->targets[i] : asked->origins[i],
                            .direction = rsv_vec3_sub(asked->targets[i], asked->origins[i]),
                            .reach = 40,
                            .radius = kind == ASK_SPHERES || has_shapes ? 0.15f : 0,
                            .time = asked->time};
        shapes[i] = (rsv_query_shape){.half_axis = {0, 0.4f, 0}};
    }
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES,
                            .count = QUESTIONS,
                            .rays = rays,
                            .results = given->results,
                            .hits = given->hits[0],
                            .max_hits = MOST_HITS,
                            .flags = slides ? RSV_CAST_SKIP_TOUCHING : 0,
                            .shapes = has_shapes ? shapes : NULL,
                            .shape_size = sizeof *shapes};
    if (kind == ASK_ANY || kind == ASK_ALL)
        batch.mode = kind == ASK_ANY ? RSV_CAST_ANY : RSV_CAST_ALL;
    assert_ok(rsv_cast(scene->world, scene->scratch, &batch, NULL));
}

static void ask_overlaps(const test_scene *scene, const questions *asked, answers *given)
{
    const bool contacts = asked->kind == ASK_CONTACTS;
    rsv_sphere spheres[QUESTIONS];
    for (uint32_t i = 0; i < QUESTIONS; i++)
        spheres[i] = (rsv_sphere){
            .center = asked->targets[i], .radius = contacts ? 0.2f : 0.6f, .time = asked->time};
    const rsv_overlap_batch batch = {RSV_OVERLAP_BATCH_SIZES,
                                     .count = QUESTIONS,
                                     .spheres = spheres,
                                     .results = given->results,
                                     .hits = given->hits[0],
                                     .max_hits = MOST_HITS,
                                     .flags = contacts ? RSV_OVERLAP_CONTACTS : 0};
    assert_ok(rsv_overlap(scene->world, scene->scratch, &batch, NULL));
}

static void ask_shots(const crowd_world *world, const questions *asked, answers *given)
{
    rsv_shot_rules rules[] = {preset_rules(RSV_PRESET_THREE_TRACE),
                              preset_rules(RSV_PRESET_CROSSHAIR), preset_rules(RSV_PRESET_CORNER)};
    for (uint32_t i = 0; i < COUNT_OF(rules); i++)
        rules[i].pierce = asked->kind == ASK_SHOTS ? 0 : 2;
    rsv_shot shots[QUESTIONS];
    rsv_shot_result results[QUESTIONS];
    for (uint32_t i = 0; i < QUESTIONS; i++) {
        const rsv_vec3 camera = asked->origins[i];
        shots[i] =
            (rsv_shot){.hand = rsv_vec3_add(camera, xyz(0.4f, -0.3f, 0)),
                       .muzzle = rsv_vec3_add(camera, xyz(0.4f, -0.3f, 0.5f)),
                       .camera = camera,
                       .aim = rsv_vec3_sub(asked->targets[i], camera),
                       .view_time = asked->time,
                       .carrier = asked->kind == ASK_SHOTS_FROM_THE_LIFT ? world->lift : NO_BODY,
                       .rules = i % COUNT_OF(rules)};
    }
    const rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES,   .count = QUESTIONS,
                                  .shots = shots,         .results = results,
                                  .hits = given->hits[0], .max_hits = MOST_HITS,
                                  .rules = rules,         .rule_count = COUNT_OF(rules)};
    assert_ok(rsv_shoot(world->scene.world, world->scene.scratch, &batch, NULL));
    for (uint32_t i = 0; i < QUESTIONS; i++)
        given->results[i] = (rsv_result){.status = results[i].status,
                                         .flags = results[i].flags,
                                         .hit_count = results[i].hit_count};
}

void crowd_ask(const crowd_world *world, const questions *asked, answers *given)
{
    memset(given, 0, sizeof *given);
    if (asked->kind >= ASK_SHOTS)
        ask_shots(world, asked, given);
    else if (asked->kind >= ASK_OVERLAPS)
        ask_overlaps(&world->scene, asked, given);
    else
        ask_casts(&world->scene, asked, given);
    for (uint32_t i = 0; i < QUESTIONS; i++)
        assert_ok(given->results[i].status);
}
