/* Swapped, disabled and scaled hitboxes, and riders. */
#include <stdlib.h>

#include "tests/support/variants.h"
#include "tests/world/changing_crowd.h"

static const rsv_vec3 up = {0, 1, 0}, ahead = {0, 0, 1};

static rsv_hitbox ball(uint32_t bone, float height, float radius)
{
    return (rsv_hitbox){.bone = bone, .radius = radius, .center = {0, height, 0}};
}

static void swap(test_scene *scene, rsv_body_id body, rsv_hitbox hitbox)
{
    assert_ok(rsv_body_set_hitboxes(scene->world, body, &hitbox, sizeof hitbox, 1, NULL));
}

static query_answer ask_at_height(const test_scene *scene, float height, uint32_t tick,
                                  float fraction)
{
    return ask_closest(scene, ray_at(xyz(0, height, 0), ahead, tick, fraction));
}

static rsv_shot shot_from(rsv_vec3 from, rsv_vec3 aim, rsv_time time)
{
    return (rsv_shot){.hand = from, .muzzle = from, .camera = from, .aim = aim, .view_time = time};
}

TEST(each_change_holds_from_its_tick_until_the_next)
{
    test_scene scene = scene_open();
    const rsv_body_id body = scene_add_person(&scene, xyz(0, 0, 10));
    const uint32_t head = PERSON_HEAD - 1;
    scene_commit(&scene, 0);
    assert_ok(rsv_body_set_disabled(scene.world, body, &head, 1, NULL));
    assert_hits(ask_at_height(&scene, 1.875f, 0, 0), body, 9.875);
    scene_commit(&scene, 1);
    assert_ok(rsv_body_set_disabled(scene.world, body, NULL, 0, NULL));
    assert_ok(rsv_body_set_scale(scene.world, body, 2, NULL));
    scene_commit(&scene, 2);
    swap(&scene, body, ball(RSV_BONE_ROOT, 0.5f, 0.5f));
    scene_commit(&scene, 3);
    scene_commit(&scene, 4);

    assert_hits(ask_at_height(&scene, 1.875f, 0, 0.99f), body, 9.875);
    assert_misses(ask_at_height(&scene, 1.875f, 1, 0));
    assert_misses(ask_at_height(&scene, 1.875f, 1, 0.99f));
    assert_hits(ask_at_height(&scene, 1, 1, 0.5f), body, 9.75);
    assert_hits(ask_at_height(&scene, 3.75f, 2, 0), body, 9.75);
    assert_hits(ask_at_height(&scene, 3.75f, 2, 0.99f), body, 9.75);
    assert_misses(ask_at_height(&scene, 3.75f, 3, 0));
    assert_hits(ask_at_height(&scene, 1, 3, 0.5f), body, 9);

    rsv_body_info info = {.size = sizeof info};
    assert_ok(rsv_body_get_info(scene.world, body, &info, NULL));
    assert_int_equal(info.hitbox_count, 1);
    assert_vec3_near(info.scale, xyz(2, 2, 2), 0);

    const rsv_body_id bodies[] = {body, body};
    const rsv_time times[] = {{1, 0.5f}, {2, 0.5f}};
    rsv_location places[2];
    rsv_hitbox hitboxes[2][2];
    const rsv_locate_batch batch = {RSV_LOCATE_BATCH_SIZES, .count = 2,
                                    .bodies = bodies,       .times = times,
                                    .locations = places,    .hitboxes = hitboxes[0],
                                    .max_hitboxes = 2};
    assert_ok(rsv_locate(scene.world, &batch, NULL));
    assert_int_equal(hitboxes[0][head].shape, RSV_SHAPE_NONE);
    assert_vec3_near(hitboxes[1][head].center, xyz(0, 3.75f, 10), 1e-6);
    assert_near(hitboxes[1][head].radius, 0.25, 0);
    scene_close(&scene);
}

TEST(a_rewound_shot_passes_the_hitboxes_that_its_shooter_had)
{
    test_scene scene = scene_open();
    const rsv_body_id shooter = scene_add_person(&scene, xyz(0, 0, 2));
    const rsv_body_id target = scene_add_person(&scene, xyz(0, 0, 10));
    scene_commit(&scene, 0);
    swap(&scene, shooter, ball(RSV_BONE_ROOT, 0, 0.25f));
    scene_commit(&scene, 1);
    rsv_shot shot = shot_from(up, ahead, (rsv_time){0, 0.5f});
    assert_body(ask_shot(&scene, NULL, shot).hits[0].body, shooter);
    shot.shooter = shooter;
    assert_shot(ask_shot(&scene, NULL, shot), RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE, target);
    scene_close(&scene);
}

TEST(a_refused_change_names_its_cause_and_leaves_the_body_alone)
{
    test_scene scene = scene_open_with((rsv_world_desc){.max_hitboxes = 2, .max_movers = 1});
    rsv_world *world = scene.world;
    const rsv_body_id body = scene_add_person(&scene, xyz(0, 0, 10));
    const rsv_body_id gone = scene_add_person(&scene, xyz(5, 0, 0));
    const rsv_body_id crate = scene_add_box(&scene, xyz(8, 0, 0), xyz(9, 1, 1), 0);
    const rsv_body_id barrel = scene_add_box(&scene, xyz(18, 0, 0), xyz(19, 1, 1), 0);
    scene_commit(&scene, 0);
    assert_ok(rsv_body_remove(world, gone, NULL));
    const rsv_hitbox three[] = {ball(0, 0, 1), ball(0, 0, -1), ball(0, 0, 1)};
    const uint32_t size = sizeof *three, numbers[] = {1, 2};
    rsv_error e;
    assert_refused(rsv_body_set_hitboxes(world, body, three, size, 3, &e), RSV_FULL, e,
                   "max_hitboxes");
    assert_refused(rsv_body_set_hitboxes(world, body, three, size, 2, &e), RSV_BAD_NUMBER, e,
                   "hitbox 1: its radius");
    assert_refused(rsv_body_set_hitboxes(world, body, three, size, 0, &e), RSV_BAD_ARGUMENT, e,
                   "needs a hitbox");
    assert_refused(rsv_body_set_hitboxes(world, body, NULL, size, 1, &e), RSV_BAD_ARGUMENT, e,
                   "hitboxes");
    assert_refused(rsv_body_set_hitboxes(world, crate, three, size, 1, &e), RSV_BAD_ARGUMENT, e,
                   "is a mesh");
    assert_refused(rsv_body_set_disabled(world, body, numbers, 2, &e), RSV_BAD_ARGUMENT, e,
                   "no hitbox 2");
    assert_refused(rsv_body_set_disabled(world, body, NULL, 1, &e), RSV_BAD_ARGUMENT, e, "numbers");
    const float scales[] = {0, -1, NAN, INFINITY, 1001};
    for (uint32_t i = 0; i < COUNT_OF(scales); i++)
        assert_refused(rsv_body_set_scale(world, body, scales[i], &e), RSV_BAD_NUMBER, e,
                       "0.001 to 1000");
    assert_refused(rsv_body_set_scale(world, gone, 2, &e), RSV_STALE_ID, e, "removed");
    assert_refused(rsv_body_set_scale(NULL, body, 2, &e), RSV_BAD_ARGUMENT, e, "world");
    assert_refused(rsv_body_set_carrier(world, body, body, &e), RSV_BAD_ARGUMENT, e, "itself");
    assert_refused(rsv_body_set_carrier(world, body, (rsv_body_id){77, 1}, &e), RSV_STALE_ID, e,
                   "77");
    assert_ok(rsv_body_set_carrier(world, crate, barrel, NULL));
    assert_refused(rsv_body_set_carrier(world, barrel, crate, &e), RSV_FULL, e, "max_movers");
    scene_commit(&scene, 1);
    assert_hits(ask_at_height(&scene, 1, 1, 0), body, 9.75);
    scene_close(&scene);
}

TEST(a_set_that_was_swapped_out_keeps_its_room_until_it_leaves_the_history)
{
    enum { ROOM = 1 + 64 };
    test_scene scene = scene_open_with((rsv_world_desc){.history = ROOM + 5, .max_characters = 1});
    const rsv_body_id body = scene_add_ball(&scene, xyz(0, 0, 10), 1);
    uint32_t tick = 0;
    for (; tick < ROOM; tick++) {
        swap(&scene, body, ball(RSV_BONE_ROOT, 0, 1 + (float)tick / 64));
        scene_commit(&scene, tick);
    }
    const rsv_hitbox another = ball(RSV_BONE_ROOT, 0, 5);
    rsv_error error;
    assert_refused(rsv_body_set_hitboxes(scene.world, body, &another, sizeof another, 1, &error),
                   RSV_FULL, error, "max_hitbox_sets");
    for (; tick < ROOM + 8; tick++)
        scene_commit(&scene, tick);
    swap(&scene, body, another);
    scene_commit(&scene, tick);
    for (uint32_t old = 4; old < ROOM; old++)
        assert_hits(ask_at_height(&scene, 0, old, 0.5f), body, 9 - old / 64.0);
    assert_hits(ask_at_height(&scene, 0, tick, 0), body, 5);
    scene_close(&scene);
}

static rsv_transform vehicle_at(uint32_t tick)
{
    return (rsv_transform){xyz((float)tick, 0.1f * (float)tick, 0),
                           turn_about(up, 6 * (float)tick)};
}

static rsv_transform aboard(uint32_t tick, rsv_vec3 seat)
{
    return (rsv_transform){rsv_transform_point(vehicle_at(tick), seat), vehicle_at(tick).rotation};
}

TEST(a_shot_from_a_turning_vehicle_meets_its_riders_where_they_stood_on_it)
{
    enum { VIEW = 3, NOW = 12 };
    test_scene scene = scene_open();
    const rsv_body_id vehicle = scene_add_box(&scene, xyz(-5, -0.2f, -5), xyz(5, 0, 9), 0);
    const rsv_body_id rider = scene_add_person(&scene, xyz(0, 0, 0));
    const rsv_body_id crate = scene_add_box(&scene, xyz(-0.5f, 0, -0.5f), xyz(0.5f, 2, 0.5f), 0);
    assert_ok(rsv_body_set_carrier(scene.world, rider, vehicle, NULL));
    assert_ok(rsv_body_set_carrier(scene.world, crate, vehicle, NULL));
    for (uint32_t tick = 0; tick <= NOW; tick++) {
        scene_pose(&scene, vehicle, vehicle_at(tick), NULL, 0, 0);
        scene_pose(&scene, rider, aboard(tick, xyz(0, 0, 4 + 0.25f * (float)tick)), NULL, 0, 0);
        scene_pose(&scene, crate, aboard(tick, xyz(3, 0, 0)), NULL, 0, 0);
        if (tick == NOW)
            assert_ok(rsv_body_set_carrier(scene.world, rider, NO_BODY, NULL));
        scene_commit(&scene, tick);
    }
    for (uint32_t own = NOW - 4; own <= NOW; own += 4) {
        const rsv_transform eye = aboard(own, up);
        const rsv_vec3 aims[] = {rsv_quat_rotate(eye.rotation, ahead),
                                 rsv_quat_rotate(eye.rotation, xyz(1, 0, 0))};
        const rsv_body_id targets[] = {rider, crate};
        const float distances[] = {4.5f, 2.5f};
        for (uint32_t i = 0; i < COUNT_OF(aims); i++) {
            rsv_shot shot = shot_from(eye.position, aims[i], (rsv_time){VIEW, 0});
            assert_int_equal(ask_shot(&scene, NULL, shot).result.hit_count, 0);
            shot.carrier = vehicle;
            shot.shooter_time.tick = own;
            shot.flags = own == NOW ? 0 : RSV_SHOT_OWN_TIME;
            const shot_answer answer = ask_shot(&scene, NULL, shot);
            assert_shot(answer, RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE, targets[i]);
            assert_vec3_near(answer.hits[0].point,
                             rsv_vec3_along(eye.position, aims[i], distances[i]), 1e-4);
            assert_vec3_near(answer.hits[0].normal, rsv_vec3_scale(aims[i], -1), 1e-4);
        }
    }
    assert_body(ask_location(&scene, rider, (rsv_time){NOW - 1, 0.5f}).carrier, vehicle);
    assert_body(ask_location(&scene, rider, (rsv_time){NOW, 0}).carrier, NO_BODY);
    const rsv_vec3 above = rsv_vec3_along(aboard(VIEW, xyz(0, 0, 4.75f)).position, up, 3);
    rsv_shot down = shot_from(above, xyz(0, -1, 0), (rsv_time){VIEW, 0});
    assert_shot(ask_shot(&scene, NULL, down), RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE, rider);
    down.carrier = vehicle;
    assert_false(rsv_body_id_equal(ask_shot(&scene, NULL, down).hits[0].body, rider));
    scene_close(&scene);
}

static rsv_transform blend(rsv_transform from, rsv_transform to, float fraction)
{
    const rsv_transform between = rsv_transform_blend(from, to, fraction);
    return (rsv_transform){between.position, rsv_quat_unit(between.rotation)};
}

static rsv_transform carried(rsv_transform root, rsv_transform seen, rsv_transform own)
{
    const rsv_quat turn = rsv_quat_multiply(own.rotation, rsv_quat_conjugate(seen.rotation));
    return (rsv_transform){
        rsv_transform_point(own, rsv_transform_point_inverse(seen, root.position)),
        rsv_quat_unit(rsv_quat_multiply(turn, root.rotation))};
}

/* Returns how many are enabled. */
static uint32_t scaled_hitboxes(const crowd *plan, const member_state *state, rsv_hitbox *hitboxes)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd_set_sizes[state->set]; i++) {
        rsv_hitbox *hitbox = &hitboxes[count];
        *hitbox = plan->sets[state->set][i];
        hitbox->radius *= state->scale;
        rsv_vec3 *lengths[] = {&hitbox->center, &hitbox->a, &hitbox->b, &hitbox->half};
        for (uint32_t k = 0; k < COUNT_OF(lengths); k++)
            *lengths[k] = rsv_vec3_scale(*lengths[k], state->scale);
        count += !(state->disabled >> i & 1);
    }
    return count;
}

/* What the questions should see, as one tick of bodies that never change. */
static crowd_world freeze(const crowd *plan, const crowd_world *live, const questions *asked,
                          uint32_t now)
{
    const uint32_t tick = asked->time.tick, next = tick < now ? tick + 1 : tick;
    const float fraction = asked->time.fraction;
    const bool from_lift = asked->kind == ASK_SHOTS_FROM_THE_LIFT;
    const rsv_transform seen = blend(plan->lift[tick], plan->lift[next], fraction);
    crowd_world frozen = crowd_open(from_lift ? plan->lift[now] : seen);
    for (uint32_t i = 0; i < MEMBERS; i++) {
        const member_state *from = &plan->states[tick][i];
        const member_state *to = plan->states[next][i].teleports ? from : &plan->states[next][i];
        rsv_hitbox hitboxes[MOST_HITBOXES];
        const uint32_t count = scaled_hitboxes(plan, from, hitboxes);
        if (count == 0)
            continue;
        rsv_transform root = blend(from->root, to->root, fraction), bones[BONES];
        if (from_lift && from->rides)
            root = carried(root, seen, plan->lift[now]);
        for (uint32_t bone = 0; bone < BONES; bone++) {
            bones[bone] = blend(from->bones[bone], to->bones[bone],
                                crowd_set_uses(plan, to->set, bone) ? fraction : 0);
            bones[bone].position = rsv_vec3_scale(bones[bone].position, from->scale);
        }
        const rsv_body_id body = scene_add(
            &frozen.scene, (rsv_body_desc){.hitboxes = hitboxes,
                                           .hitbox_count = count,
                                           .user = i,
                                           .index_plus_one = live->members[tick][i].index + 1});
        scene_pose(&frozen.scene, body, root, bones, BONES, 0);
    }
    scene_commit(&frozen.scene, tick);
    return frozen;
}

static void assert_hit_alike(const rsv_hit *hit, const rsv_hit *expected)
{
    assert_int_equal(hit->user, expected->user);
    assert_int_equal(hit->part, expected->part);
    assert_int_equal(hit->flags, expected->flags);
    if (hit->flags & RSV_HIT_CHARACTER)
        assert_int_equal(hit->primitive, hit->part);
    assert_near(hit->distance, expected->distance, 2e-3);
    assert_near(hit->exit_distance, expected->exit_distance, 2e-3);
    assert_vec3_near(hit->point, expected->point, 2e-3);
    assert_vec3_near(hit->normal, expected->normal, 2e-2);
}

/* The seed is fixed: the two worlds round differently, so a ray that grazes could tell them apart.
 */
TEST(every_query_sees_a_changing_crowd_as_if_it_had_been_built_that_way)
{
    crowd *plan = crowd_draw(1);
    crowd_world live = crowd_open(plan->lift[0]);
    uint32_t hits[QUESTION_KINDS] = {0};
    for (uint32_t now = 0; now < TICKS; now++) {
        crowd_play(plan, &live, now);
        for (uint32_t kind = 0; kind < QUESTION_KINDS; kind++) {
            const questions asked = crowd_draw_questions(plan, (question_kind)kind, now);
            crowd_world frozen = freeze(plan, &live, &asked, now);
            answers given, expected;
            crowd_ask(&live, &asked, &given);
            crowd_ask(&frozen, &asked, &expected);
            scene_close(&frozen.scene);
            for (uint32_t i = 0; i < QUESTIONS; i++) {
                assert_int_equal(given.results[i].hit_count, expected.results[i].hit_count);
                for (uint32_t k = 0; kind != ASK_ANY && k < given.results[i].hit_count; k++)
                    assert_hit_alike(&given.hits[i][k], &expected.hits[i][k]);
                hits[kind] += given.results[i].hit_count > 0;
            }
        }
    }
    for (uint32_t kind = 0; kind < QUESTION_KINDS; kind++)
        assert_between(hits[kind], TICKS * QUESTIONS * 0.1, TICKS * QUESTIONS * 0.95);
    scene_close(&live.scene);
    free(plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_change_holds_from_its_tick_until_the_next),
        cmocka_unit_test(a_rewound_shot_passes_the_hitboxes_that_its_shooter_had),
        cmocka_unit_test(a_refused_change_names_its_cause_and_leaves_the_body_alone),
        cmocka_unit_test(a_set_that_was_swapped_out_keeps_its_room_until_it_leaves_the_history),
        cmocka_unit_test(a_shot_from_a_turning_vehicle_meets_its_riders_where_they_stood_on_it),
        cmocka_unit_test(every_query_sees_a_changing_crowd_as_if_it_had_been_built_that_way),
    };
    return run_on_every_variant(tests);
}
