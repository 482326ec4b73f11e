#include "tests/robustness/tour.h"

#include <stdlib.h>

#include <raysalvo/view.h>

#include "tests/combat/range.h"
#include "tests/rig/character.h"
#include "tests/robustness/digest.h"
#include "tests/support/variants.h"
#include "tests/visibility/match.h"

static void place_cameras(const test_scene *scene, const questions *asked)
{
    rsv_camera cameras[QUESTION_COUNT];
    rsv_camera_result results[QUESTION_COUNT];
    for (size_t i = 0; i < QUESTION_COUNT; i++)
        cameras[i] = (rsv_camera){asked->rays[i].origin, asked->rays[i].direction, .right.x = 1,
                                  .up.y = 1, .time = asked->rays[i].time};
    const rsv_camera_batch batch = {RSV_CAMERA_BATCH_SIZES, QUESTION_COUNT, cameras,
                                    .results = results};
    assert_ok(rsv_camera_place(scene->world, scene->scratch, &batch, NULL));
}

static void tour_a_world(random_world_settings settings)
{
    static questions asked;
    random_world *game = random_world_open(settings);
    for (uint32_t step = 1; step <= 40; step++) {
        random_world_step(game);
        if (step % 10 != 0)
            continue;
        assert_true(digest_answers(game, game->scene.scratch, step).hits > 0);
        make_questions(game, &asked);
        place_cameras(&game->scene, &asked);
    }
    random_world_close(game);
}

static void tour_visibility(void)
{
    static tracked_match match;
    random_world *game = random_world_open(random_world_kind(WORLD_MANY_PROPS, variant_seed(0)));
    match_open(&match, &game->scene, (rsv_tracker_desc){.flags = RSV_VISIBILITY_OCCLUDERS});
    for (uint32_t step = 0; step < 4; step++) {
        random_world_step(game);
        match_recast(&match, game);
        match_track(&match, &game->scene);
        const rsv_visibility_query query =
            random_visibility(game, &(rsv_line){.from = match.viewers[step].eye});
        rsv_visibility_result result;
        ask_visibility(&game->scene, &query, 1, &result);
    }
    rsv_tracker_destroy(match.tracker);
    random_world_close(game);
}

/* Sizes that grow geometrically make a deep tree, and the builders recurse. */
static void tour_a_lopsided_mesh(void)
{
    triangle_list list = {0};
    float size = 1e-9f;
    for (uint32_t i = 0; i < 170; i++) {
        size *= 1.27f;
        for (uint32_t twin = 0; twin < 8; twin++)
            triangles_add(&list, xyz(size, 0, 0), xyz(0, size, 0), xyz(0, 0, size));
    }
    test_scene scene = scene_open();
    scene_add_triangles(&scene, &list);
    scene_commit(&scene, 0);
    rsv_result result;
    rsv_hit hit;
    const rsv_ray inward = {xyz(1, 1, 1), 10, .direction = xyz(-1, -1, -1)};
    const rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = 1, .rays = &inward,
                                  .results = &result, .hits = &hit};
    assert_ok(rsv_cast(scene.world, scene.scratch, &batch, NULL));
    assert_int_equal(result.hit_count, 1);
    scene_close(&scene);
    triangles_free(&list);
}

static void replicate(range *self, uint32_t player)
{
    rsv_tracer_record tracers[4];
    rsv_hit_record hits[4];
    rsv_ring_reader reader = {sizeof reader, sizeof *tracers, .player = player};
    assert_ok(rsv_combat_read_tracers(self->combat, self->state, &reader, tracers, 4, NULL));
    reader = (rsv_ring_reader){sizeof reader, sizeof *hits, .player = player};
    assert_ok(rsv_combat_read_hits(self->combat, self->state, &reader, hits, 4, NULL));

    const uint32_t parts = RSV_SAVE_WEAPONS | RSV_SAVE_HEALTH | RSV_SAVE_RINGS;
    const size_t size = rsv_combat_save_size(self->combat, parts);
    void *saved = malloc(size);
    assert_ok(rsv_combat_save_player(self->combat, self->state, player, parts, saved, size, NULL));
    assert_ok(rsv_combat_load_player(self->combat, self->state, player, parts, saved, size, NULL));
    free(saved);

    rsv_item dropped = {.weapon = RSV_NO_WEAPON};
    assert_ok(rsv_combat_swap_item(self->combat, self->state, player, 0, &dropped, NULL));
}

/* A queue of people on a floor, each with another weapon. */
static void tour_combat(void)
{
    const uint32_t weapons[RANGE_PLAYERS] = {
        RSV_RIFLE,  RSV_SHOTGUN,           RSV_RAIL_GUN,      DART,
        RSV_PISTOL, RSV_EXPLOSIVE_GRENADE, RSV_FLASH_GRENADE, RSV_SMOKE_GRENADE};
    range *self = range_open();
    range_start(self);
    scene_add_sheet(&self->scene, xyz(0, 0, 0), xyz(0, 0, 50), xyz(50, 0, 0), 0);
    for (uint32_t i = 0; i < RANGE_PLAYERS; i++) {
        const rsv_vec3 feet = xyz(0, 0, 3 * (float)i);
        range_add_person(self, i, feet, weapons[i]);
        if (weapons[i] >= RSV_EXPLOSIVE_GRENADE && weapons[i] <= RSV_SMOKE_GRENADE)
            range_aim(self, i, rsv_vec3_add(feet, xyz(1, 1, 0)), xyz(0, -1, 0));
    }
    uint32_t blasts = 0, deaths = 0, projectiles = 0;
    for (uint32_t tick = 0; tick < 400; tick++) {
        /* The guns wait, so that the grenades are thrown before their owners die. */
        for (uint32_t i = 0; i < RANGE_PLAYERS; i++)
            self->inputs[i].buttons = tick % 20 < 10 && (i >= 5 || tick >= 60) ? RSV_INPUT_FIRE : 0;
        range_tick_rewound(self, tick % 3);
        blasts += range_count_events(self, RSV_EVENT_BLAST);
        deaths += range_count_events(self, RSV_EVENT_DEATH);
        projectiles += range_projectile_count(self);
    }
    assert_true(blasts >= 2 && deaths > 0 && projectiles > 0);
    for (uint32_t i = 0; i < RANGE_PLAYERS; i++)
        replicate(self, i);
    range_close(self);
}

static void tour_the_rig(void)
{
    character person = character_open(NULL);
    rsv_transform animation[RSV_HUMANOID_BONE_COUNT];
    for (uint32_t i = 0; i < RSV_HUMANOID_BONE_COUNT; i++)
        animation[i] = person.skeleton[i].rest;
    for (uint32_t tick = 0; tick < 120; tick++) {
        rsv_rig_input input = aiming_at(7 * (float)tick, tick % 14 < 7 ? RSV_RIG_MOVING : 0);
        input.flags = tick % 30 < 20 ? input.flags | RSV_RIG_AIMING : RSV_RIG_SPRINTING;
        input.aim.x = tick % 2 ? -0.5f : 0;
        person.animation = tick < 60 ? animation : NULL;
        character_step(&person, input, TICK);
    }
    character_close(&person);

    /* Formatting a number is the deepest that the library goes into the C library. */
    rsv_rig *refused;
    rsv_error error;
    const rsv_rig_desc desc = {RSV_RIG_DESC_SIZES, .turn_speed = -1.5f};
    assert_refused(rsv_rig_create(&desc, &refused, &error), RSV_BAD_NUMBER, error, "-1.5");
}

static void tour_the_actors(void)
{
    const rsv_clip walk = {"walk", &(rsv_cue){0}, 1, RSV_CLIP_LOOPS, .third_person_length = 0.25f};
    const rsv_actors_desc desc = {RSV_ACTORS_DESC_SIZES, 1, &walk, .track_count = 1};
    rsv_actors *actors;
    assert_ok(rsv_actors_create(&desc, &actors, NULL));
    void *state = calloc(1, rsv_actors_state_size(actors));
    assert_ok(rsv_actors_play(actors, state, 0, 0, 1, NULL));

    rsv_actor_event events[8];
    uint32_t count;
    rsv_actors_batch batch = {RSV_ACTORS_BATCH_SIZES, .count = 1,       .seconds = 1,
                              .states = state,        .events = events, .event_count = &count};
    rsv_error error;
    assert_refused(rsv_actors_step(actors, &batch, &error), RSV_FULL, error, "events are due");
    batch.max_events = COUNT_OF(events);
    assert_ok(rsv_actors_step(actors, &batch, NULL));

    rsv_track track;
    rsv_actor_info info = {RSV_ACTOR_INFO_SIZES, .tracks = &track};
    assert_ok(rsv_actors_get_info(actors, state, RSV_VIEW_THIRD_PERSON, &info, NULL));
    free(state);
    rsv_actors_destroy(actors);
}

void tour_the_library(void)
{
    for (uint32_t kind = 0; kind < WORLD_KINDS; kind++)
        tour_a_world(random_world_kind(kind, variant_seed(kind)));
    tour_a_world(digest_settings(80000));
    tour_a_lopsided_mesh();
    tour_visibility();
    tour_combat();
    tour_the_rig();
    tour_the_actors();
}
