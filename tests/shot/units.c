/* No axis is up and no unit is fixed: one scene in metres with Y up and in centimetres with Z up.
 */
#include "tests/support/random.h"
#include "tests/support/variants.h"

enum { PEOPLE = 40, CRATES = 40, SHOTS = 3000 };

typedef struct convention {
    float units_per_metre;
    bool z_is_up;
} convention;

static const convention metres = {1, false}, centimetres = {100, true};

static rsv_vec3 direction_in(convention world, rsv_vec3 v)
{
    return world.z_is_up ? xyz(v.z, v.x, v.y) : v;
}

static rsv_vec3 point_in(convention world, rsv_vec3 v)
{
    return rsv_vec3_scale(direction_in(world, v), world.units_per_metre);
}

static rsv_transform random_stand(convention world, generator *random)
{
    rsv_vec3 feet = random_point(random, xyz(0, 0, 0), 12);
    return (rsv_transform){point_in(world, xyz(feet.x, 0, feet.z)),
                           turn_about(direction_in(world, xyz(0, 1, 0)), 7 * feet.y)};
}

static test_scene open_yard(convention world)
{
    generator random = {variant_seed(60)};
    test_scene scene = scene_open_with((rsv_world_desc){.units_per_metre = world.units_per_metre});
    scene_add_box(&scene, point_in(world, xyz(-900, -1, -900)), point_in(world, xyz(900, 0, 900)),
                  0);
    const rsv_mesh *crate = scene_box_mesh(&scene, point_in(world, xyz(-0.6f, -0.1f, -0.2f)),
                                           point_in(world, xyz(0.6f, 1.7f, 0.2f)), 1);
    for (uint32_t i = 0; i < CRATES; i++)
        scene_add(&scene, (rsv_body_desc){.mesh = crate, .root = random_stand(world, &random)});
    const rsv_hitbox trunk = {
        RSV_SHAPE_CAPSULE, RSV_BONE_ROOT, .radius = 0.3f * world.units_per_metre,
        .a = point_in(world, xyz(0, 0.4f, 0)), .b = point_in(world, xyz(0.2f, 1.6f, 0))};
    rsv_body_id people[PEOPLE];
    for (uint32_t i = 0; i < PEOPLE; i++)
        people[i] = scene_add(&scene, (rsv_body_desc){.hitboxes = &trunk,
                                                      .hitbox_count = 1,
                                                      .root = random_stand(world, &random)});
    scene_commit(&scene, 0);
    for (uint32_t i = 0; i < PEOPLE; i++)
        scene_pose(&scene, people[i], random_stand(world, &random), NULL, 0, 0);
    scene_commit(&scene, 1);
    return scene;
}

/* Every fourth shot takes the batch's default rules. */
static shot_answer shoot_in(convention world, const test_scene *scene, rsv_shot shot,
                            uint32_t number)
{
    const rsv_material_rule materials[] = {{0, 0}, {0.9f, 0.5f / world.units_per_metre}};
    rsv_shot_rules rules = {RSV_SHOT_RULES_SIZES};
    assert_ok(rsv_shot_rules_preset(&rules, number % 3, world.units_per_metre, NULL));
    rules.pierce = number % 2;
    rules.materials = materials;
    rules.material_count = number % 5 ? 0 : COUNT_OF(materials);
    rules.tracer = RSV_TRACER_CURVED;
    shot.hand = point_in(world, shot.hand);
    shot.muzzle = point_in(world, shot.muzzle);
    shot.camera = point_in(world, shot.camera);
    shot.aim = direction_in(world, shot.aim);
    return ask_shot(scene, number % 4 ? &rules : NULL, shot);
}

static rsv_shot random_shot(generator *random)
{
    rsv_vec3 place = random_point(random, xyz(0, 0, 0), 12);
    rsv_vec3 way = random_direction(random);
    rsv_shot shot = {.hand = {place.x, 1.2f, place.z},
                     .aim = rsv_vec3_unit(xyz(way.x, 0.1f * way.y, way.z))};
    shot.muzzle = rsv_vec3_along(shot.hand, shot.aim, 0.7f);
    shot.camera = random_point(random, rsv_vec3_along(shot.hand, shot.aim, -2), 0.8f);
    shot.view_time.fraction = random_between(random, 0, 1);
    return shot;
}

/* To a millimetre, and one more for every ten metres. */
static bool is_same_point(rsv_vec3 in_metres, rsv_vec3 in_centimetres)
{
    float apart = rsv_vec3_length(rsv_vec3_sub(point_in(centimetres, in_metres), in_centimetres));
    return apart < 0.1f + 1e-4f * rsv_vec3_length(in_centimetres);
}

static bool is_same_outcome(const shot_answer *a, const shot_answer *b)
{
    bool same = a->result.verdict == b->result.verdict && a->result.blocked == b->result.blocked &&
                a->result.hit_count == b->result.hit_count &&
                is_same_point(a->result.tracer_bend, b->result.tracer_bend) &&
                is_same_point(a->result.tracer_end, b->result.tracer_end);
    for (uint32_t i = 0; same && i < a->result.hit_count; i++)
        same = rsv_body_id_equal(a->hits[i].body, b->hits[i].body) &&
               is_same_point(a->hits[i].point, b->hits[i].point) &&
               fabsf(a->hits[i].share - b->hits[i].share) < 1e-3f;
    return same;
}

/* The two worlds round differently, so a shot that grazes an edge may go either way. */
TEST(centimetres_with_z_up_give_the_hits_of_metres_with_y_up)
{
    generator random = {variant_seed(61)};
    test_scene first = open_yard(metres), second = open_yard(centimetres);
    uint32_t differences = 0, verdicts[RSV_VERDICT_TOO_STEEP + 1] = {0};
    for (uint32_t i = 0; i < SHOTS; i++) {
        rsv_shot shot = random_shot(&random);
        shot_answer a = shoot_in(metres, &first, shot, i);
        shot_answer b = shoot_in(centimetres, &second, shot, i);
        differences += !is_same_outcome(&a, &b);
        verdicts[a.result.verdict]++;
    }
    assert_between(differences, 0, 2);
    for (rsv_verdict verdict = RSV_VERDICT_HAND; verdict <= RSV_VERDICT_TOO_STEEP; verdict++)
        assert_between(verdicts[verdict], 10, SHOTS);
    scene_close(&first);
    scene_close(&second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(centimetres_with_z_up_give_the_hits_of_metres_with_y_up),
    };
    return run_on_every_variant(tests);
}
