/* Fails each allocation of each call that makes any, in turn, beside a world that shares the
 * allocator. */
#include <raysalvo/embree.h>
#include <raysalvo/raysalvo.h>

#include "tests/robustness/digest.h"
#include "tests/support/allocator.h"
#include "tests/support/check.h"

typedef struct shared_memory {
    counting_allocator counter;
    random_world *game;
    uint64_t hash; /* of the world's answers before anything failed */
} shared_memory;

/* Creates something and destroys it again. */
typedef rsv_status attempt_function(shared_memory *memory, rsv_error *error);

static uint64_t hash_of(const random_world *game, rsv_scratch *scratch)
{
    const answer_digest answers = digest_answers(game, scratch, 1);
    assert_int_equal(answers.failures, 0);
    assert_true(answers.hits > QUESTION_COUNT);
    return answers.hash;
}

static void fail_each_allocation(attempt_function *attempt)
{
    shared_memory memory;
    counting_allocator *counter = &memory.counter;
    counting_allocator_init(counter);
    random_world_settings settings = digest_settings(512);
    settings.allocator = &counter->allocator;
    memory.game = digest_open_world(settings);
    memory.hash = hash_of(memory.game, memory.game->scene.scratch);

    const counting_allocator before = *counter;
    assert_ok(attempt(&memory, NULL));
    const uint32_t allocations = counter->calls - before.calls;
    assert_true(allocations > 0);

    for (uint32_t failing = 1; failing <= allocations; failing++) {
        rsv_error error;
        counter->fail_at = counter->calls + failing;
        assert_refused(attempt(&memory, &error), RSV_OUT_OF_MEMORY, error, "memory");
        assert_int_equal(counter->live_blocks, before.live_blocks);
        assert_int_equal(counter->live_bytes, before.live_bytes);
        assert_int_equal(hash_of(memory.game, memory.game->scene.scratch), memory.hash);
    }
    assert_ok(attempt(&memory, NULL));
    random_world_step(memory.game);

    random_world_close(memory.game);
    assert_int_equal(counter->live_blocks, 0);
}

static rsv_status attempt_level(shared_memory *memory, uint32_t triangles, rsv_mesh_desc desc,
                                rsv_error *error)
{
    random_world_settings settings = digest_settings(triangles);
    desc.allocator = &memory->counter.allocator;
    rsv_mesh *mesh = memory->game->scene.meshes[0];
    const rsv_status status = digest_build_level(&settings, desc, &mesh, error);
    assert_true((status == RSV_OK) == (mesh != NULL));
    if (mesh) {
        settings.level = mesh;
        random_world *game = digest_open_world(settings);
        hash_of(game, memory->game->scene.scratch);
        random_world_close(game);
    }
    rsv_mesh_destroy(mesh);
    return status;
}

static rsv_status attempt_small_mesh(shared_memory *memory, rsv_error *error)
{
    return attempt_level(memory, 2, (rsv_mesh_desc){0}, error);
}

static void run_backward(void *user, uint32_t count, void (*job)(void *, uint32_t), void *context)
{
    (void)user;
    while (count > 0)
        job(context, --count);
}

static rsv_status attempt_large_mesh(shared_memory *memory, rsv_error *error)
{
    return attempt_level(memory, 20000, (rsv_mesh_desc){.parallel_for = run_backward}, error);
}

static rsv_status attempt_world(shared_memory *memory, rsv_error *error)
{
    random_world_settings settings = memory->game->settings;
    const rsv_world_desc desc = random_world_desc(&settings);
    settings.world = memory->game->scene.world;
    const rsv_status status = rsv_world_create(&desc, &settings.world, error);
    assert_true((status == RSV_OK) == (settings.world != NULL));
    if (settings.world) {
        settings.allocator = NULL;
        settings.level = memory->game->meshes[0];
        random_world *game = digest_open_world(settings);
        assert_int_equal(hash_of(game, memory->game->scene.scratch), memory->hash);
        random_world_close(game);
    }
    return status;
}

static rsv_status attempt_scratch(shared_memory *memory, rsv_error *error)
{
    rsv_scratch *scratch = memory->game->scene.scratch;
    const rsv_status status = rsv_scratch_create(&memory->counter.allocator, &scratch, error);
    assert_true((status == RSV_OK) == (scratch != NULL));
    if (scratch)
        assert_int_equal(hash_of(memory->game, scratch), memory->hash);
    rsv_scratch_destroy(scratch);
    return status;
}

static rsv_status attempt_combat(shared_memory *memory, rsv_error *error)
{
    rsv_weapon rifle = {.size = sizeof rifle};
    rsv_shot_rules rules = {RSV_SHOT_RULES_SIZES};
    assert_ok(rsv_weapon_preset(&rifle, &rules, RSV_RIFLE, 1, NULL));
    const rsv_combat_desc desc = {sizeof desc, 1, &rifle, .up.y = 1,
                                  .allocator = &memory->counter.allocator};
    rsv_combat *combat = NULL;
    const rsv_status status = rsv_combat_create(&desc, &combat, error);
    assert_true((status == RSV_OK) == (combat != NULL));
    rsv_combat_destroy(combat);
    return status;
}

static rsv_status attempt_rig(shared_memory *memory, rsv_error *error)
{
    const rsv_rig_desc desc = {RSV_RIG_DESC_SIZES, .allocator = &memory->counter.allocator};
    rsv_rig *rig = NULL;
    const rsv_status status = rsv_rig_create(&desc, &rig, error);
    assert_true((status == RSV_OK) == (rig != NULL));
    rsv_rig_destroy(rig);
    return status;
}

static rsv_status attempt_actors(shared_memory *memory, rsv_error *error)
{
    const rsv_clip reload = {"reload", &(rsv_cue){0}, 1, .third_person_length = 2};
    const rsv_actors_desc desc = {RSV_ACTORS_DESC_SIZES, 1, &reload,
                                  .allocator = &memory->counter.allocator};
    rsv_actors *actors = NULL;
    const rsv_status status = rsv_actors_create(&desc, &actors, error);
    assert_true((status == RSV_OK) == (actors != NULL));
    rsv_actors_destroy(actors);
    return status;
}

TEST(mesh_fails_cleanly)
{
    fail_each_allocation(attempt_small_mesh);
    fail_each_allocation(attempt_large_mesh);
}

TEST(world_fails_cleanly)
{
    fail_each_allocation(attempt_world);
}

TEST(scratch_fails_cleanly)
{
    fail_each_allocation(attempt_scratch);
}

TEST(combat_fails_cleanly)
{
    fail_each_allocation(attempt_combat);
}

TEST(rig_and_actors_fail_cleanly)
{
    fail_each_allocation(attempt_rig);
    fail_each_allocation(attempt_actors);
}

#ifdef RAYSALVO_EMBREE_MAJOR
static rsv_status attempt_embree_mesh(shared_memory *memory, rsv_error *error)
{
    const rsv_embree_desc desc = {sizeof desc, .config = "threads=1",
                                  .allocator = &memory->counter.allocator};
    rsv_backend *backend = NULL;
    rsv_status status = rsv_embree_create(&desc, &backend, error);
    assert_true((status == RSV_OK) == (backend != NULL));
    if (backend)
        status = attempt_level(memory, 128, (rsv_mesh_desc){.backend = backend}, error);
    rsv_embree_destroy(backend);
    return status;
}

TEST(embree_and_its_mesh_fail_cleanly)
{
    fail_each_allocation(attempt_embree_mesh);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mesh_fails_cleanly),
        cmocka_unit_test(world_fails_cleanly),
        cmocka_unit_test(scratch_fails_cleanly),
        cmocka_unit_test(combat_fails_cleanly),
        cmocka_unit_test(rig_and_actors_fail_cleanly),
#ifdef RAYSALVO_EMBREE_MAJOR
        cmocka_unit_test(embree_and_its_mesh_fail_cleanly),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
