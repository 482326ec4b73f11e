#include "tests/scenario/brawl.h"

#include "tests/support/ask.h"
#include "tests/support/check.h"

enum { CELLS = 24, SIDE = CELLS + 1, CRATES = 30, HISTORY = 13, BONES = 5 };

#define HALF_WIDTH 24.0f

static rsv_vec3 random_place(test_brawl *brawl)
{
    rsv_vec3 place = random_point(&brawl->random, xyz(0, 0, 0), 0.8f * HALF_WIDTH);
    return xyz(place.x, 0.5f, place.z);
}

/* Bumpy ground inside steep banks, with more triangles than a capture sorts at once. */
static void add_ground(test_brawl *brawl)
{
    static rsv_vec3 vertices[SIDE * SIDE];
    static uint32_t indices[CELLS * CELLS][6];
    static uint16_t materials[CELLS * CELLS * 2];
    const float cell = 2 * HALF_WIDTH / CELLS;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t x = i % SIDE;
        uint32_t z = i / SIDE;
        float height = random_between(&brawl->random, 0, x % CELLS && z % CELLS ? 0.6f : 9);
        vertices[i] = xyz((float)x * cell - HALF_WIDTH, height, (float)z * cell - HALF_WIDTH);
    }
    for (uint32_t i = 0; i < CELLS * CELLS; i++) {
        const uint32_t steps[6] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
        for (int corner = 0; corner < 6; corner++)
            indices[i][corner] = i / CELLS * SIDE + i % CELLS + steps[corner];
    }
    for (uint32_t i = 0; i < COUNT_OF(materials); i++)
        materials[i] = (uint16_t)random_below(&brawl->random, BRAWL_MATERIALS + 1);
    rsv_mesh_desc desc = {.vertex_count = SIDE * SIDE,
                          .triangle_count = COUNT_OF(materials),
                          .vertices = vertices,
                          .indices = indices[0],
                          .materials = materials};
    rsv_body_desc body = {.mesh = scene_mesh(&brawl->scene, desc)};
    scene_add(&brawl->scene, body);

    /* The same again, small, mirrored and on its side, as a ragged wall. */
    body.root = (rsv_transform){xyz(3, 2, 5), turn_about(xyz(1, 0.2f, 0), 85)};
    body.scale = xyz(-0.2f, 0.1f, 0.15f);
    scene_add(&brawl->scene, body);
}

static rsv_body_desc random_crate(test_brawl *brawl)
{
    rsv_body_desc desc = {.mesh = brawl->crate, .root.position = random_place(brawl)};
    desc.root.rotation = random_rotation(&brawl->random);
    desc.scale = random_point(&brawl->random, xyz(1, 1, 1), 0.7f);
    desc.scale.x *= random_one_in(&brawl->random, 2) ? -1.0f : 1.0f;
    desc.user = random_bits(&brawl->random);
    return desc;
}

static void spawn(test_brawl *brawl, uint32_t player)
{
    const rsv_hitbox hitboxes[] = {
        {.shape = RSV_SHAPE_SPHERE, .bone = 4, .part = 1, .radius = 0.2f, .center = {0, 1.6f, 0}},
        {.shape = RSV_SHAPE_CAPSULE,
         .bone = RSV_BONE_ROOT,
         .part = 2,
         .material = 3,
         .radius = 0.3f,
         .b = {0, 1.3f, 0}},
        {.shape = RSV_SHAPE_BOX,
         .bone = 1,
         .part = 700,
         .center = {0.2f, 1, 0},
         .half = {0.4f, 0.1f, 0.2f},
         .rotation = {1, 2, 3, 4}},
        {.shape = RSV_SHAPE_CAPSULE, .bone = 1, .radius = 0.1f, .a = {0, 1, 0}, .b = {0, 1, 0.7f}}};
    brawl->places[player] = random_place(brawl);
    rsv_body_desc desc = {.hitboxes = hitboxes,
                          .hitbox_count = COUNT_OF(hitboxes),
                          .team = player % 3,
                          .root.position = brawl->places[player],
                          .user = player};
    brawl->players[player] = scene_add(&brawl->scene, desc);
}

static void choose_rules(test_brawl *brawl)
{
    for (uint32_t i = 1; i < BRAWL_MATERIALS; i++)
        brawl->materials[i] = (rsv_material_rule){0.3f * (float)i, i == 2 ? 0.6f : 0};
    for (uint32_t i = 0; i < BRAWL_RULES; i++) {
        rsv_shot_rules *rules = &brawl->rules[i];
        *rules = preset_rules(i % 3);
        rules->tracer = i / 3 % 3;
        if (i >= 3) {
            rules->pierce = i / 3;
            rules->character_multiplier = 0.7f;
            rules->materials = brawl->materials;
            rules->material_count = BRAWL_MATERIALS;
        }
        if (i >= 6) {
            rules->switches ^= RSV_RULE_FRIENDLY_FIRE | RSV_RULE_CHECK_CAMERA;
            rules->ignore_layers = UINT64_C(1) << 63;
            rules->max_rewind = 9.5f;
            rules->max_camera_distance = 3;
            rules->range = i % 2 ? 30 : RSV_MAX_COORDINATE;
        }
    }
    brawl->rules[BRAWL_RULES - 1].switches ^= RSV_RULE_VOID_BREACHES | RSV_RULE_HAND_TRACE;
}

void brawl_open(test_brawl *brawl, uint64_t seed)
{
    *brawl = (test_brawl){.random = {seed}, .tick = UINT32_MAX - 4 * HISTORY};
    brawl->scene = scene_open_with((rsv_world_desc){.history = HISTORY});
    brawl->crate = scene_box_mesh(&brawl->scene, xyz(-0.6f, -1, -0.3f), xyz(0.6f, 1, 0.3f), 2);
    for (uint32_t i = 0; i < BRAWL_PLAYERS; i++)
        spawn(brawl, i);
    add_ground(brawl);
    for (uint32_t i = 0; i < CRATES; i++)
        scene_add(&brawl->scene, random_crate(brawl));
    for (uint32_t i = 0; i < BRAWL_MOVERS; i++) {
        rsv_body_desc desc = random_crate(brawl);
        brawl->mover_places[i] = desc.root.position;
        brawl->movers[i] = scene_add(&brawl->scene, desc);
    }
    choose_rules(brawl);
    scene_commit(&brawl->scene, brawl->tick);
}

/* Its length is as far off one as an animation's, or much further. */
static rsv_quat rough_turn(test_brawl *brawl, rsv_vec3 axis, float degrees)
{
    rsv_quat q = turn_about(axis, random_between(&brawl->random, -degrees, degrees));
    float error = random_one_in(&brawl->random, 4) ? 0.5f : 1e-5f;
    float length = 1 + random_between(&brawl->random, -error, error);
    return (rsv_quat){q.x * length, q.y * length, q.z * length, q.w * length};
}

static void move_player(test_brawl *brawl, uint32_t player)
{
    generator *random = &brawl->random;
    const bool teleports = random_one_in(random, 30);
    rsv_vec3 *place = &brawl->places[player];
    *place = teleports ? random_place(brawl) : random_point(random, *place, 0.1f);
    rsv_transform root = {*place, rough_turn(brawl, xyz(0, 1, 0), 180)};
    rsv_transform bones[BONES];
    for (int i = 0; i < BONES; i++) {
        bones[i].position = random_point(random, xyz(0, 0, 0), 0.1f);
        bones[i].rotation = rough_turn(brawl, random_direction(random), 20);
    }
    scene_pose(&brawl->scene, brawl->players[player], root, random_one_in(random, 4) ? NULL : bones,
               BONES, teleports ? RSV_POSE_TELEPORT : 0);
}

/* Twins in the same place, of which the one added second may get a dead player's lower index. */
static void add_twins(test_brawl *brawl)
{
    rsv_body_desc desc = random_crate(brawl);
    desc.index_plus_one = 4000 - brawl->tick % 1024;
    scene_add(&brawl->scene, desc);
    scene_commit(&brawl->scene, ++brawl->tick);
    desc.index_plus_one = 0;
    desc.user++;
    scene_add(&brawl->scene, desc);
}

void brawl_step(test_brawl *brawl)
{
    generator *random = &brawl->random;
    rsv_world *world = brawl->scene.world;
    if (random_one_in(random, 5))
        add_twins(brawl);
    for (uint32_t i = 0; i < BRAWL_PLAYERS; i++) {
        if (random_one_in(random, 60)) {
            brawl->casualty = brawl->players[i];
            assert_ok(rsv_body_remove(world, brawl->casualty, NULL));
            spawn(brawl, i);
        }
        if (random_one_in(random, 20))
            assert_ok(rsv_body_set_layers(world, brawl->players[i], random_bits(random), NULL));
        if (!random_one_in(random, 8))
            move_player(brawl, i);
    }
    for (uint32_t i = 0; i < BRAWL_MOVERS; i++) {
        /* The later ones stand still for long enough to come to rest. */
        if (!random_one_in(random, 1 + i * i))
            continue;
        brawl->mover_places[i] = random_point(random, brawl->mover_places[i], 0.4f);
        rsv_transform root = {brawl->mover_places[i], rough_turn(brawl, xyz(0, 1, 0), 60)};
        scene_pose(&brawl->scene, brawl->movers[i], root, NULL, 0, 0);
    }
    brawl->tick += random_one_in(random, 8) ? 3 : 1;
    scene_commit(&brawl->scene, brawl->tick);
}

static rsv_time random_time(test_brawl *brawl, uint32_t most_ticks)
{
    rsv_time time = {brawl->tick - random_below(&brawl->random, most_ticks), 0};
    time.fraction = fminf(fmaxf(random_between(&brawl->random, -0.1f, 1.1f), 0), 1);
    return time;
}

rsv_shot brawl_shot(test_brawl *brawl)
{
    generator *random = &brawl->random;
    const uint32_t shooter = random_below(random, BRAWL_PLAYERS);
    const uint32_t mover = random_below(random, BRAWL_MOVERS);
    rsv_vec3 target = brawl->places[random_below(random, BRAWL_PLAYERS)];
    rsv_shot shot = {.shooter = brawl->players[shooter],
                     .view_time = random_time(brawl, HISTORY + 1)};
    if (random_one_in(random, 6)) {
        target = brawl->mover_places[mover];
        *(random_one_in(random, 4) ? &shot.cover : &shot.carrier) = brawl->movers[mover];
    }
    if (random_one_in(random, 20))
        shot.shooter = random_one_in(random, 2) ? brawl->casualty : brawl->movers[mover];
    shot.hand = rsv_vec3_add(brawl->places[shooter], xyz(0, 1.2f, 0));
    target = random_point(random, rsv_vec3_add(target, xyz(0, 0.8f, 0)), 0.4f);
    const rsv_vec3 way = rsv_vec3_unit(rsv_vec3_sub(target, shot.hand));
    shot.muzzle = rsv_vec3_along(shot.hand, way, 0.8f);
    shot.camera = random_point(random, rsv_vec3_along(shot.hand, way, -2), 1);
    shot.aim = rsv_vec3_sub(target, shot.camera);
    shot.flags = random_one_in(random, 2) ? RSV_SHOT_OWN_TIME : 0;
    shot.shooter_time = random_time(brawl, HISTORY);
    shot.rules = random_below(random, BRAWL_RULES);
    shot.ignore_layers = random_one_in(random, 4) ? 1 : 0;
    shot.spread = random_one_in(random, 3) ? 0.02f : 0;
    shot.seed = random_bits(random);
    shot.pellet = random_below(random, 8);
    return shot;
}
