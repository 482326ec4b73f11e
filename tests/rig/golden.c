/* One hash for every compiler, optimisation level, CPU and operating system. The inputs are made of
 * small integers, so that they are the same everywhere too. */
#include <fenv.h>

#include "core/sim/common/hash.h"
#include "tests/rig/character.h"
#include "tests/support/random.h"

#define GOLDEN_HASH UINT64_C(0x36418e4e630cddea)

static float draw(generator *random)
{
    return (float)((int)random_below(random, 2049) - 1024) / 1024;
}

static rsv_vec3 draw_vector(generator *random)
{
    float x = draw(random), y = draw(random);
    return xyz(x, y, draw(random));
}

static rsv_rig_input draw_input(generator *random)
{
    rsv_rig_input input = random_one_in(random, 3) ? side_view(draw(random)) : (rsv_rig_input){0};
    input.root.position = rsv_vec3_scale(draw_vector(random), 512);
    input.flags = random_below(random, 36);
    if (input.screen_up.y > 0) {
        input.aim_stick[0] = draw(random);
        input.move_stick[1] = draw(random);
        return input;
    }
    input.aim = draw_vector(random);
    if (random_one_in(random, 4))
        input.facing = draw_vector(random);
    if (random_one_in(random, 4))
        input.root.rotation = (rsv_quat){draw(random), 0.25f, -0.5f, 1};
    return input;
}

static uint64_t hash_of_a_long_game(void)
{
    character person = character_open(NULL);
    rsv_transform animation[RSV_HUMANOID_BONE_COUNT];
    generator random = {6};
    uint64_t hash = SIM_HASH_START;
    for (uint32_t scene = 0; scene < 500; scene++) {
        for (uint32_t i = 0; i < RSV_HUMANOID_BONE_COUNT; i++) {
            animation[i] = person.skeleton[i].rest;
            animation[i].rotation.x = draw(&random);
        }
        person.animation = random_one_in(&random, 4) ? animation : NULL;
        rsv_rig_input input = draw_input(&random);
        for (uint32_t tick = 0; tick < 16; tick++) {
            character_step(&person, input, 1.0f / 64);
            hash = sim_hash_bytes(hash, &person.result, sizeof person.result);
            hash = sim_hash_bytes(hash, &person.root, sizeof person.root);
            hash = sim_hash_bytes(hash, person.bones, sizeof person.bones);
        }
    }
    character_close(&person);
    return hash;
}

TEST(a_long_game_has_the_same_bits_everywhere)
{
    assert_int_equal(hash_of_a_long_game(), GOLDEN_HASH);
}

TEST(whatever_the_callers_rounding_mode_which_it_gets_back)
{
    fesetround(FE_UPWARD);
    uint64_t hash = hash_of_a_long_game();
    int mode = fegetround();
    fesetround(FE_TONEAREST);
    assert_int_equal(hash, GOLDEN_HASH);
    assert_int_equal(mode, FE_UPWARD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_game_has_the_same_bits_everywhere),
        cmocka_unit_test(whatever_the_callers_rounding_mode_which_it_gets_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
