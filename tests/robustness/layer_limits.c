/* One past each limit on the counts of combat, the rig and the actors is refused by name, before
 * any memory is asked for and before arrays of one item are read as longer ones. */
#include <string.h>

#include <raysalvo/raysalvo.h>

#include "tests/support/allocator.h"
#include "tests/support/check.h"

typedef struct count_limit {
    const char *field;
    size_t offset;
    uint32_t most;
} count_limit;

#define FIELD(type, name) #name, offsetof(type, name)

/* Sets the count in a descriptor that is otherwise good, and creates the object. */
typedef rsv_status create_function(size_t offset, uint32_t count, const rsv_allocator *allocator,
                                   rsv_error *error);

static void assert_each_is_refused(create_function *create, const count_limit *limits, size_t count)
{
    counting_allocator memory;
    counting_allocator_init(&memory);
    rsv_error error;
    for (const count_limit *limit = limits; limit < limits + count; limit++) {
        assert_refused(create(limit->offset, limit->most + 1, &memory.allocator, &error),
                       RSV_OVER_LIMIT, error, limit->field);
        assert_refused(create(limit->offset, UINT32_MAX, &memory.allocator, &error), RSV_OVER_LIMIT,
                       error, limit->field);
    }
    assert_int_equal(memory.calls, 0);
}

static rsv_status create_combat(size_t offset, uint32_t count, const rsv_allocator *allocator,
                                rsv_error *error)
{
    rsv_weapon rifle = {.size = sizeof rifle};
    rsv_shot_rules rules = {RSV_SHOT_RULES_SIZES};
    assert_ok(rsv_weapon_preset(&rifle, &rules, RSV_RIFLE, 1, NULL));
    rsv_combat_desc desc = {sizeof desc, 1, &rifle, .up.y = 1, .allocator = allocator};
    memcpy((char *)&desc + offset, &count, sizeof count);
    rsv_combat *combat = NULL;
    return rsv_combat_create(&desc, &combat, error);
}

TEST(combat_past_a_limit_is_refused)
{
    const count_limit limits[] = {
        {FIELD(rsv_combat_desc, weapon_count), RSV_MAX_WEAPONS},
        {FIELD(rsv_combat_desc, max_players), RSV_MAX_PLAYERS},
        {FIELD(rsv_combat_desc, slot_count), RSV_MAX_SLOTS},
        {FIELD(rsv_combat_desc, max_projectiles), RSV_MAX_PROJECTILES},
        {FIELD(rsv_combat_desc, max_clouds), RSV_MAX_CLOUDS},
        {FIELD(rsv_combat_desc, max_shots), RSV_MAX_COMBAT_SHOTS},
        {FIELD(rsv_combat_desc, tracer_ring_length), RSV_MAX_RING_LENGTH},
        {FIELD(rsv_combat_desc, hit_ring_length), RSV_MAX_RING_LENGTH},
    };
    assert_each_is_refused(create_combat, limits, COUNT_OF(limits));
}

static rsv_status create_rig(size_t offset, uint32_t count, const rsv_allocator *allocator,
                             rsv_error *error)
{
    const rsv_rig_bone bone = {0};
    const rsv_rig_key key = {0};
    const rsv_rig_weapon weapon = {0};
    rsv_rig_desc desc = {RSV_RIG_DESC_SIZES,    .bones = &bone, &key, &key, &weapon, 1, 1, 1, 1,
                         .allocator = allocator};
    memcpy((char *)&desc + offset, &count, sizeof count);
    rsv_rig *rig = NULL;
    return rsv_rig_create(&desc, &rig, error);
}

TEST(rig_past_a_limit_is_refused)
{
    const count_limit limits[] = {
        {"bone", offsetof(rsv_rig_desc, bone_count), RSV_MAX_RIG_BONES},
        {"key", offsetof(rsv_rig_desc, key_count), RSV_MAX_RIG_KEYS},
        {"still_key", offsetof(rsv_rig_desc, still_key_count), RSV_MAX_RIG_KEYS},
        {"weapon", offsetof(rsv_rig_desc, weapon_count), RSV_MAX_RIG_WEAPONS},
    };
    assert_each_is_refused(create_rig, limits, COUNT_OF(limits));
}

static rsv_status create_actors(size_t offset, uint32_t count, const rsv_allocator *allocator,
                                rsv_error *error)
{
    const rsv_clip clip = {.third_person_length = 1};
    rsv_actors_desc desc = {RSV_ACTORS_DESC_SIZES, 1, &clip, .allocator = allocator};
    memcpy((char *)&desc + offset, &count, sizeof count);
    rsv_actors *actors = NULL;
    return rsv_actors_create(&desc, &actors, error);
}

TEST(actors_past_a_limit_are_refused)
{
    const count_limit limits[] = {
        {FIELD(rsv_actors_desc, clip_count), RSV_MAX_CLIPS},
        {FIELD(rsv_actors_desc, track_count), RSV_MAX_ACTOR_SLOTS},
        {FIELD(rsv_actors_desc, variable_count), RSV_MAX_ACTOR_SLOTS},
        {FIELD(rsv_actors_desc, socket_count), RSV_MAX_ACTOR_SLOTS},
    };
    assert_each_is_refused(create_actors, limits, COUNT_OF(limits));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(combat_past_a_limit_is_refused),
        cmocka_unit_test(rig_past_a_limit_is_refused),
        cmocka_unit_test(actors_past_a_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
