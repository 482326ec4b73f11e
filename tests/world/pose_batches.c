/* Long batches of poses, which the library takes 32 at a time, with all that can interrupt those.
 */
#include <stdio.h>
#include <string.h>

#include "tests/reference/scripted_world.h"
#include "tests/support/variants.h"

enum { BODIES = 70, MOST_POSES = 150, HISTORY = 3, TICKS = 16 };

typedef struct troupe {
    scripted_world world;
    generator random;
    triangle_list crate;
    rsv_hitbox hitboxes[MODEL_BONES + 1];
} troupe;

typedef struct pose_list {
    uint32_t count;
    bool has_bones;
    rsv_body_id bodies[MOST_POSES];
    rsv_transform roots[MOST_POSES], bones[MOST_POSES][MODEL_BONES];
    uint32_t flags[MOST_POSES];
    rsv_status expected[MOST_POSES];
} pose_list;

/* One in so many poses is of each kind; 0 is none. */
typedef struct mixture {
    uint32_t bad, teleports, repeats, props;
} mixture;

static bool happens(generator *random, uint32_t one_in)
{
    return one_in > 0 && random_one_in(random, one_in);
}

static rsv_transform random_transform(generator *random, rsv_vec3 center, float extent)
{
    const rsv_vec3 position = random_point(random, center, extent);
    return (rsv_transform){.position = position, .rotation = random_rotation(random)};
}

static void troupe_open(troupe *t, mixture mix, uint64_t seed)
{
    const rsv_world_desc desc = {.history = HISTORY};
    *t = (troupe){.world = scripted_open(desc, BODIES), .random = {variant_seed(seed)}};
    for (uint32_t i = 0; i <= MODEL_BONES; i++)
        t->hitboxes[i] = (rsv_hitbox){.shape = RSV_SHAPE_CAPSULE,
                                      .bone = i == 0 ? RSV_BONE_ROOT : i - 1,
                                      .radius = 0.1f,
                                      .b = {0.1f * (float)i, 0.3f, 0}};
    triangles_add_box(&t->crate, xyz(-0.5f, 0, -0.2f), xyz(0.5f, 1, 0.2f));
    const rsv_mesh *mesh = scene_mesh(&t->world.scene, triangles_desc(&t->crate));
    for (uint32_t i = 0; i < BODIES; i++) {
        rsv_body_desc body = {.root = random_transform(&t->random, xyz(0, 0, 0), 20)};
        if (happens(&t->random, mix.props)) {
            body.mesh = mesh;
        } else {
            body.hitboxes = t->hitboxes;
            body.hitbox_count = 1 + random_below(&t->random, MODEL_BONES + 1);
        }
        scripted_add(&t->world, body, body.mesh ? &t->crate : NULL);
    }
}

/* Makes the last pose bad, in a way that its body must notice. */
static rsv_status spoil(pose_list *list, const model_body *body, generator *random)
{
    const uint32_t i = list->count - 1;
    const uint32_t bones_read =
        body->triangles || !list->has_bones ? 0 : body->desc.hitbox_count - 1;
    rsv_transform *victim = &list->roots[i];
    if (bones_read > 0 && !random_one_in(random, 4))
        victim = &list->bones[i][random_below(random, bones_read)];
    switch (random_below(random, 6)) {
    case 0:
        victim->position.y = NAN;
        return RSV_BAD_NUMBER;
    case 1:
        victim->position.z = -INFINITY;
        return RSV_BAD_NUMBER;
    case 2:
        victim->rotation.x = NAN;
        return RSV_BAD_NUMBER;
    case 3:
        victim->rotation = (rsv_quat){0};
        return RSV_NO_DIRECTION;
    case 4:
        list->flags[i] = 2;
        return RSV_BAD_ARGUMENT;
    default:
        list->bodies[i].generation++;
        return RSV_STALE_ID;
    }
}

/* The model is told only of the good poses. */
static void add_pose(troupe *t, pose_list *list, model_body *body, mixture mix)
{
    generator *random = &t->random;
    const uint32_t i = list->count++;
    list->bodies[i] = body->id;
    list->roots[i] = random_transform(random, body->desc.root.position, 2);
    for (uint32_t bone = 0; bone < MODEL_BONES; bone++)
        list->bones[i][bone] = random_transform(random, xyz(0, 0, 0), 1);
    list->flags[i] = happens(random, mix.teleports) ? RSV_POSE_TELEPORT : 0;
    list->expected[i] = happens(random, mix.bad) ? spoil(list, body, random) : RSV_OK;
    if (list->expected[i] != RSV_OK)
        return;
    body_state *state = scripted_next_state(&t->world, body);
    state->root = list->roots[i];
    state->teleported |= list->flags[i] == RSV_POSE_TELEPORT;
    if (list->has_bones)
        memcpy(state->bones, list->bones[i], sizeof state->bones);
}

static void submit(troupe *t, const pose_list *list)
{
    rsv_status statuses[MOST_POSES];
    rsv_error error;
    const rsv_pose_batch batch = {.size = sizeof batch,
                                  .count = list->count,
                                  .bodies = list->bodies,
                                  .roots = list->roots,
                                  .bones = list->has_bones ? list->bones[0] : NULL,
                                  .bone_count = MODEL_BONES,
                                  .flags = list->flags,
                                  .statuses = statuses};
    const rsv_status status = rsv_world_pose(t->world.scene.world, &batch, &error);
    uint32_t first_bad = list->count;
    for (uint32_t i = list->count; i-- > 0;) {
        assert_status(statuses[i], list->expected[i]);
        first_bad = list->expected[i] == RSV_OK ? first_bad : i;
    }
    if (first_bad == list->count) {
        assert_ok(status);
        return;
    }
    char words[32];
    (void)snprintf(words, sizeof words, "pose %u", first_bad);
    assert_refused(status, list->expected[first_bad], error, words);
}

static void pose_some(troupe *t, uint32_t count, mixture mix)
{
    static pose_list list;
    list.count = 0;
    list.has_bones = !random_one_in(&t->random, 4);
    uint32_t next = random_below(&t->random, BODIES);
    while (list.count < count) {
        const uint32_t back = happens(&t->random, mix.repeats) ? random_below(&t->random, 3) : 3;
        add_pose(t, &list,
                 &t->world.model.bodies[(back < 3 ? next + BODIES - 1 - back : next++) % BODIES],
                 mix);
    }
    submit(t, &list);
}

/* Locating reads the poses, and rays also read the bounds that were made of them. */
static void check_bodies(troupe *t, tally *seen)
{
    rsv_ray rays[BODIES];
    for (uint32_t i = 0; i < BODIES; i++) {
        const model_body *body = &t->world.model.bodies[i];
        const rsv_time time = scripted_time(&t->world, &t->random);
        rsv_location location;
        rsv_hitbox hitboxes[MODEL_BONES + 1];
        const rsv_locate_batch batch = {RSV_LOCATE_BATCH_SIZES,
                                        .count = 1,
                                        .bodies = &body->id,
                                        .times = &time,
                                        .locations = &location,
                                        .hitboxes = hitboxes,
                                        .max_hitboxes = COUNT_OF(hitboxes)};
        assert_ok(rsv_locate(t->world.scene.world, &batch, NULL));
        compare_location(&t->world.model, body, time, &location, hitboxes);
        rays[i] = scripted_ray_at(&t->world, body, time, &t->random);
    }
    scripted_check(&t->world, rays, BODIES, seen);
}

static void play(mixture mix, uint64_t seed)
{
    static troupe t;
    const uint32_t counts[] = {BODIES, 31, 32, 33, BODIES, 64, 65, 1};
    tally seen = {0};
    troupe_open(&t, mix, seed);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        pose_some(&t, counts[tick % COUNT_OF(counts)], mix);
        if (happens(&t.random, mix.repeats))
            pose_some(&t, MOST_POSES, mix);
        scripted_commit(&t.world);
        check_bodies(&t, &seen);
    }
    assert_between(seen.ambiguous, 0, seen.asked / 10.0);
    assert_true(seen.character_hits > seen.asked / 2);
    scripted_close(&t.world);
    triangles_free(&t.crate);
}

TEST(batches_of_any_length_pose_each_body)
{
    play((mixture){0}, 1);
}

TEST(bad_poses_leave_their_bodies_as_they_were_and_the_first_is_named)
{
    play((mixture){.bad = 8}, 2);
}

TEST(a_batch_of_nothing_but_bad_poses_changes_nothing)
{
    play((mixture){.bad = 1, .teleports = 2}, 3);
}

TEST(a_teleport_counts_only_if_its_pose_is_good)
{
    play((mixture){.bad = 4, .teleports = 3}, 4);
}

TEST(the_last_good_pose_of_a_body_counts)
{
    play((mixture){.bad = 3, .teleports = 6, .repeats = 3}, 5);
}

TEST(props_among_the_characters_change_none_of_that)
{
    play((mixture){.bad = 5, .teleports = 5, .repeats = 5, .props = 6}, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_of_any_length_pose_each_body),
        cmocka_unit_test(bad_poses_leave_their_bodies_as_they_were_and_the_first_is_named),
        cmocka_unit_test(a_batch_of_nothing_but_bad_poses_changes_nothing),
        cmocka_unit_test(a_teleport_counts_only_if_its_pose_is_good),
        cmocka_unit_test(the_last_good_pose_of_a_body_counts),
        cmocka_unit_test(props_among_the_characters_change_none_of_that),
    };
    return run_on_every_isa(tests);
}
