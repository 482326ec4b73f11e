#include "tests/reference/random_world.h"

#include <stdlib.h>

#include "tests/support/check.h"

#define BONE_REACH   0.6f
#define HITBOX_REACH 0.5f

static const rsv_vec3 zero = {0, 0, 0};

triangle_list random_world_level(const random_world_settings *settings)
{
    enum { MOST_LOOSE = 40 };
    const uint32_t most = settings->level_triangles ? settings->level_triangles : 120;
    const uint32_t loose = most < MOST_LOOSE ? most : MOST_LOOSE;
    uint32_t rings = 1;
    while (4 * (rings + 1) * rings <= most - loose)
        rings++;
    generator random = {~settings->seed};
    triangle_list list = {0};
    if (rings > 1)
        triangles_add_blob(&list, &random, zero, 2.4f * settings->extent, rings);
    triangles_add_soup(&list, &random, zero, settings->extent, 2, loose);
    for (uint32_t i = 0; i < list.count; i++)
        list.materials[i] = (uint16_t)random_below(&random, WORLD_MATERIALS);
    return list;
}

static const rsv_mesh *build_mesh(random_world *game, const triangle_list *list)
{
    rsv_mesh_desc desc = triangles_desc(list);
    desc.allocator = game->settings.allocator;
    return scene_mesh(&game->scene, desc);
}

static void make_meshes(random_world *game)
{
    generator *random = &game->random;
    triangle_list *lists = game->triangles;
    lists[0] = random_world_level(&game->settings);
    game->meshes[0] = game->settings.level ? game->settings.level : build_mesh(game, &lists[0]);
    triangles_add_box(&lists[1], xyz(-0.6f, -0.4f, -0.2f), xyz(0.6f, 0.4f, 0.2f));
    triangles_add_blob(&lists[2], random, xyz(0.3f, 0, 0), 0.6f, 3);
    triangles_add_soup(&lists[3], random, zero, 0.5f, 0.8f, 9);
    /* A door far from its hinge sweeps wide of the bounds of both its poses. */
    triangles_add_box(&lists[4], xyz(1.5f, -0.5f, -0.05f), xyz(2.5f, 0.5f, 0.05f));
    triangles_add_box(&lists[5], xyz(-0.7f, -0.7f, -0.7f), xyz(0.7f, 0.7f, 0.7f));
    triangles_add_box(&lists[5], xyz(-0.4f, -0.4f, -0.4f), xyz(0.3f, 0.5f, 0.9f));
    for (uint32_t i = 1; i < WORLD_MESHES; i++) {
        bool is_mixed = i % 2 == 0;
        for (uint32_t j = 0; j < lists[i].count; j++)
            lists[i].materials[j] =
                (uint16_t)(is_mixed ? random_below(random, WORLD_MATERIALS) : 1 + i / 2);
        game->meshes[i] = build_mesh(game, &lists[i]);
    }
}

static rsv_hitbox random_hitbox(generator *random)
{
    rsv_hitbox hitbox = {.shape = random_below(random, 3)};
    hitbox.bone = random_one_in(random, 5) ? RSV_BONE_ROOT : random_below(random, MODEL_BONES);
    hitbox.part = (uint16_t)random_bits(random);
    hitbox.material = (uint16_t)random_below(random, WORLD_MATERIALS);
    hitbox.radius = random_between(random, 0.04f, 0.25f);
    hitbox.center = random_point(random, zero, HITBOX_REACH);
    hitbox.a = random_point(random, zero, HITBOX_REACH);
    hitbox.b = random_point(random, zero, HITBOX_REACH);
    hitbox.half = random_point(random, xyz(0.17f, 0.17f, 0.17f), 0.13f);
    if (!random_one_in(random, 3))
        hitbox.rotation = random_rotation(random);
    return hitbox;
}

static bool happens(random_world *game, uint32_t odds)
{
    return random_one_in(&game->random, odds * game->settings.calm);
}

static rsv_transform anywhere(random_world *game)
{
    rsv_vec3 position = random_point(&game->random, game->settings.center, game->settings.extent);
    return (rsv_transform){position, random_rotation(&game->random)};
}

/* In a world around the origin, that is no transform at all, as a level has. */
static rsv_transform home(const random_world *game)
{
    return (rsv_transform){game->settings.center, {0, 0, 0, 1}};
}

/* By up to 170 degrees. The result has either sign, and sometimes a length that is not one. */
static rsv_quat turned(generator *random, rsv_quat from)
{
    float most = random_one_in(random, 2) ? 0.1f : 1.48f, sine, cosine;
    rsv_sin_cos(random_between(random, 0, most), &sine, &cosine);
    rotation turn =
        unit_rotation(scaled(widen(random_direction(random)), (double)sine), (double)cosine);
    rotation to = product(turn, widen_rotation(from));
    const double lengths[] = {1, 1, -1, -1, 1.00001, 1.001, -0.5, 3};
    double size = lengths[random_below(random, COUNT_OF(lengths))];
    rsv_vec3 axis = narrow(scaled(to.axis, size));
    return (rsv_quat){axis.x, axis.y, axis.z, (float)(to.w * size)};
}

/* The state that the coming commit records, which starts as a copy of the last. */
static body_state *coming_state(const random_world *game, model_body *body)
{
    body_state *last = &body->states[body->state_count - 1];
    if (last->tick == game->model.now)
        return last;
    last[1] = *last;
    last[1].tick = game->model.now;
    last[1].teleported = false;
    return &body->states[body->state_count++];
}

static uint32_t most_bodies_ever(const random_world_settings *settings)
{
    return (settings->characters + settings->props) * 24 + 1;
}

static void add_body(random_world *game, rsv_body_desc desc, const triangle_list *triangles)
{
    assert_true(game->model.body_count < most_bodies_ever(&game->settings));
    model_body *body = &game->model.bodies[game->model.body_count++];
    desc.user = random_bits(&game->random);
    *body = (model_body){scene_add(&game->scene, desc), desc, triangles, .state_count = 1};
    body->states = allocate_array(WORLD_STEPS + 1, sizeof(body_state));
    body->states[0] = (body_state){game->model.now, .layers = desc.layers, .root = desc.root};
    for (uint32_t i = 0; i < MODEL_BONES; i++)
        body->states[0].bones[i] = rsv_transform_at(0, 0, 0);
    model_measure(body, sqrt(3) * (double)BONE_REACH);
    if (body->id.index > game->highest_index)
        game->highest_index = body->id.index;
}

/* The lowest and the highest layers, to catch a mask that is cut short. */
static uint64_t random_layers(generator *random)
{
    return random_bits(random) & 0x8000000100000001u;
}

static rsv_body_desc random_body(random_world *game)
{
    rsv_body_desc desc = {.root = anywhere(game)};
    desc.layers = random_layers(&game->random);
    desc.team = random_below(&game->random, 4);
    desc.kind = random_one_in(&game->random, 12) ? RSV_KIND_OCCLUDER : 0;
    return desc;
}

static void add_character(random_world *game)
{
    const uint32_t counts[WORLD_SKELETONS] = {1, 3, 8, 9, 16, MODEL_HITBOXES};
    rsv_body_desc desc = random_body(game);
    uint32_t skeleton = random_below(&game->random, WORLD_SKELETONS);
    desc.hitboxes = game->skeletons[skeleton];
    desc.hitbox_count = counts[skeleton];
    add_body(game, desc, NULL);
    game->characters++;
}

static void add_prop(random_world *game)
{
    generator *random = &game->random;
    rsv_body_desc desc = random_body(game);
    uint32_t mesh = 1 + random_below(random, WORLD_MESHES - 1);
    desc.mesh = game->meshes[mesh];
    desc.scale = random_one_in(random, 2) ? xyz(1, 1, 1) : random_point(random, xyz(1, 1, 1), 0.7f);
    if (random_one_in(random, 2)) {
        uint32_t mirrors = random_below(random, 8);
        desc.scale.x *= mirrors & 1 ? -1.0f : 1.0f;
        desc.scale.y *= mirrors & 2 ? -1.0f : 1.0f;
        desc.scale.z *= mirrors & 4 ? -1.0f : 1.0f;
    }
    if (random_one_in(random, 4))
        desc.root.rotation = (rsv_quat){0, 0, 0, 1};
    if (random_one_in(random, 12))
        desc.root = home(game);
    add_body(game, desc, &game->triangles[mesh]);
    game->resting_until[game->model.body_count - 1] =
        happens(game, 2) ? 0 : game->model.now + random_below(random, 200 * game->settings.calm);
    game->props++;
}

/* The first of a pair takes one of the highest indices, so the second, which comes a tick later,
 * wins their ties. */
static void add_twin(random_world *game)
{
    const model_body *first = game->lone_twin ? &game->model.bodies[game->lone_twin] : NULL;
    if (first) {
        rsv_body_desc desc = first->desc;
        desc.index_plus_one = 0;
        add_body(game, desc, first->triangles);
    } else {
        const uint32_t mesh = game->twin_pairs % WORLD_MESHES;
        rsv_body_desc desc = {.mesh = game->meshes[mesh], .root = anywhere(game)};
        desc.scale = mesh == 0 ? xyz(-0.1f, 0.05f, 0.08f) : xyz(1, 1, 1);
        desc.index_plus_one = random_world_desc(&game->settings).max_bodies - game->twin_pairs++;
        add_body(game, desc, &game->triangles[mesh]);
    }
    game->lone_twin = first ? 0 : game->model.body_count - 1;
    game->resting_until[game->model.body_count - 1] = INT64_MAX;
    game->props++;
}

static void move_body(random_world *game, model_body *body)
{
    generator *random = &game->random;
    body_state *state = coming_state(game, body);
    bool teleports = happens(game, 12);
    state->teleported |= teleports;
    if (teleports) {
        state->root = body->triangles && random_one_in(random, 8) ? home(game) : anywhere(game);
    } else if (!random_one_in(random, 5)) {
        float pace = random_one_in(random, 8) ? 0.4f : 0.02f;
        rsv_vec3 way = rsv_vec3_sub(anywhere(game).position, state->root.position);
        state->root.position = rsv_vec3_along(state->root.position, way, pace);
        if (!random_one_in(random, 4))
            state->root.rotation = turned(random, state->root.rotation);
    }
    bool has_bones = !body->triangles && !random_one_in(random, 3);
    for (uint32_t i = 0; has_bones && i < MODEL_BONES; i++) {
        if (random_one_in(random, 3))
            state->bones[i].position = random_point(random, zero, BONE_REACH);
        state->bones[i].rotation = turned(random, state->bones[i].rotation);
    }
    scene_pose(&game->scene, body->id, state->root, has_bones ? state->bones : NULL,
               has_bones ? MODEL_BONES : 0, teleports ? RSV_POSE_TELEPORT : 0);
}

static void play_body(random_world *game, uint32_t number, bool is_doomed)
{
    generator *random = &game->random;
    model_body *body = &game->model.bodies[number];
    if (body->states[body->state_count - 1].removed)
        return;
    if (game->model.now >= game->resting_until[number]) {
        move_body(game, body);
        if (random_one_in(random, 10))
            move_body(game, body);
        if (random_one_in(random, 6))
            game->resting_until[number] =
                game->model.now + random_below(random, 2 * game->model.history + 4);
    }
    if (happens(game, 60)) {
        uint64_t layers = coming_state(game, body)->layers = random_layers(random);
        assert_ok(rsv_body_set_layers(game->scene.world, body->id, layers, NULL));
    }
    if (random_one_in(random, 100)) {
        body->desc.team = random_below(random, 4);
        assert_ok(rsv_body_set_team(game->scene.world, body->id, body->desc.team, NULL));
    }
    if (is_doomed) {
        coming_state(game, body)->removed = true;
        assert_ok(rsv_body_remove(game->scene.world, body->id, NULL));
        --*(body->triangles ? &game->props : &game->characters);
    }
}

static void play_tick(random_world *game)
{
    generator *random = &game->random;
    while (game->characters < game->settings.characters)
        add_character(game);
    if (game->model.now == 0 || random_one_in(random, 3))
        while (game->props < game->settings.props)
            add_prop(game);
    if (game->lone_twin || (game->settings.twins && random_one_in(random, 2)))
        add_twin(game);
    uint32_t odds_of_removal = happens(game, 20) ? 3 : 50;
    for (uint32_t i = 1; i < game->model.body_count; i++)
        play_body(game, i, happens(game, odds_of_removal));
    scene_commit(&game->scene, game->model.first_tick + (uint32_t)game->model.now);
}

void random_world_step(random_world *game)
{
    game->model.now++;
    if (random_one_in(&game->random, 8))
        game->model.now += random_below(&game->random, 4);
    if (random_one_in(&game->random, 40))
        game->model.now += random_below(&game->random, 2 * game->model.history);
    play_tick(game);
}

/* Two tenths of a millimetre, and some ulps of the coordinates. */
static double margin_around(rsv_vec3 center)
{
    return 2e-4 + 1e-6 * length(widen(center));
}

rsv_world_desc random_world_desc(const random_world_settings *settings)
{
    const uint32_t capacity = 7 * (settings->characters + settings->props);
    return (rsv_world_desc){.size = sizeof(rsv_world_desc),
                            .history = settings->history,
                            .max_bodies = capacity,
                            .max_characters = 7 * settings->characters,
                            .max_hitboxes = MODEL_HITBOXES,
                            .max_movers = capacity,
                            .allocator = settings->allocator};
}

random_world *random_world_open(random_world_settings settings)
{
    random_world *game = allocate_array(1, sizeof *game);
    settings.calm += settings.calm == 0;
    *game = (random_world){settings, {settings.seed}, .characters = 0};
    if (settings.world) {
        game->scene.world = settings.world;
        assert_ok(rsv_scratch_create(settings.allocator, &game->scene.scratch, NULL));
    } else {
        game->scene = scene_open_with(random_world_desc(&settings));
    }
    game->model =
        (world_model){.bodies = allocate_array(most_bodies_ever(&settings), sizeof(model_body)),
                      .history = settings.history,
                      .first_tick = settings.first_tick,
                      .margin = margin_around(settings.center)};
    game->resting_until = allocate_array(most_bodies_ever(&settings), sizeof(int64_t));
    make_meshes(game);
    for (uint32_t i = 0; i < WORLD_SKELETONS; i++)
        for (uint32_t j = 0; j < MODEL_HITBOXES; j++)
            game->skeletons[i][j] = random_hitbox(&game->random);
    rsv_body_desc level = {
        .mesh = game->meshes[0], .root = home(game), .scale = {1, 1, 1}, .layers = 1};
    add_body(game, level, &game->triangles[0]);
    play_tick(game);
    return game;
}

void random_world_close(random_world *game)
{
    scene_close(&game->scene);
    for (uint32_t i = 0; i < WORLD_MESHES; i++)
        triangles_free(&game->triangles[i]);
    for (uint32_t i = 0; i < game->model.body_count; i++) {
        free(game->model.bodies[i].states);
        free(game->model.bodies[i].balls);
    }
    free(game->model.bodies);
    free(game->resting_until);
    free(game);
}

const model_body *random_world_some_body(random_world *game)
{
    for (;;) {
        const model_body *body =
            &game->model.bodies[random_below(&game->random, game->model.body_count)];
        const body_state *last = &body->states[body->state_count - 1];
        if (!last->removed || (body->state_count > 1 && last->tick > model_oldest(&game->model)))
            return body;
    }
}
