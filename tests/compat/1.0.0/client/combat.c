#include <stdlib.h>

#include "client.h"

enum { RIFLE, SMOKE, WEAPONS };
enum { SHOOTER, VICTIM, PLAYERS };

typedef struct fight {
    range scene;
    rsv_weapon weapons[WEAPONS];
    rsv_shot_rules rules[WEAPONS];
    rsv_combat *combat;
    rsv_combat_state *state;
} fight;

static void open_fight(fight *game)
{
    static const rsv_weapon_kind kinds[WEAPONS] = {RSV_RIFLE, RSV_SMOKE_GRENADE};
    static const float multipliers[] = {1, 2};
    game->scene = range_open(NULL);
    for (uint32_t i = 0; i < WEAPONS; i++) {
        game->weapons[i] = (rsv_weapon){.size = sizeof(rsv_weapon)};
        game->rules[i] = (rsv_shot_rules){RSV_SHOT_RULES_SIZES};
        SUCCEEDS(rsv_weapon_preset(&game->weapons[i], &game->rules[i], kinds[i], 1, NULL));
        SUCCEEDS(rsv_weapon_check(&game->weapons[i], NULL));
    }
    rsv_combat_desc desc = {sizeof desc,
                            .weapon_count = WEAPONS,
                            .weapons = game->weapons,
                            .part_multipliers = multipliers,
                            .part_count = 2,
                            .up = {0, 1, 0},
                            .max_players = PLAYERS};
    SUCCEEDS(rsv_combat_create(&desc, &game->combat, NULL));
    game->state = calloc(1, rsv_combat_state_size(game->combat));

    /* The shooter has a rifle, and the victim a smoke grenade. */
    for (uint32_t player = 0; player < PLAYERS; player++) {
        rsv_spawn_desc spawn = {sizeof spawn, .player = player, .weapon_count = 1,
                                .weapons = &player};
        if (player == VICTIM)
            spawn.body = game->scene.target;
        SUCCEEDS(rsv_combat_spawn(game->combat, game->state, &spawn, NULL));
    }
}

/* Returns the number of events. */
static uint32_t play_tick(fight *game, uint32_t buttons, rsv_combat_event events[4])
{
    rsv_weapon_input inputs[PLAYERS] = {{.buttons = buttons}, {.buttons = buttons}};
    rsv_shot aims[PLAYERS] = {range_shot(), range_shot()}, shots[PLAYERS];
    rsv_weapon_output outputs[PLAYERS];
    rsv_shot_source sources[PLAYERS];
    rsv_combat_report report = {.size = sizeof report};
    rsv_fire_batch fire = {RSV_FIRE_BATCH_SIZES, .count = PLAYERS,   .max_shots = PLAYERS,
                           .inputs = inputs,     .aims = aims,       .outputs = outputs,
                           .shots = shots,       .sources = sources, .report = &report};
    SUCCEEDS(rsv_combat_fire(game->combat, game->state, &fire, NULL));
    assert_int_equal(outputs[VICTIM].flags & RSV_OUTPUT_ARMED, buttons ? RSV_OUTPUT_ARMED : 0);

    rsv_shot_result results[PLAYERS];
    rsv_hit hits[PLAYERS];
    rsv_shot_batch shoot = {
        RSV_SHOT_BATCH_SIZES, .count = report.shot_count, .shots = shots,      .results = results,
        .hits = hits,         .rule_count = WEAPONS,      .rules = game->rules};
    SUCCEEDS(rsv_shoot(game->scene.world, game->scene.scratch, &shoot, NULL));

    rsv_resolve_batch resolve = {RSV_RESOLVE_BATCH_SIZES, .shots = &shoot,  .sources = sources,
                                 .max_events = 4,         .events = events, .report = &report};
    SUCCEEDS(rsv_combat_resolve(game->combat, game->state, game->scene.world, game->scene.scratch,
                                &resolve, NULL));
    SUCCEEDS(rsv_combat_place_smoke(game->combat, game->state, game->scene.world, NULL));
    return report.event_count;
}

static float health_of(const fight *game, uint32_t player)
{
    rsv_player_info info = {.size = sizeof info};
    SUCCEEDS(rsv_combat_get_player(game->combat, game->state, player, &info, NULL));
    return info.health;
}

static void replicates(fight *game)
{
    rsv_tracer_record tracer;
    rsv_ring_reader tracers = {sizeof tracers, sizeof tracer, .player = SHOOTER};
    SUCCEEDS(rsv_combat_read_tracers(game->combat, game->state, &tracers, &tracer, 1, NULL));
    assert_int_equal(tracers.count, 1);
    assert_true(tracer.end.z > 9.4f && tracer.end.z < 9.6f);

    rsv_hit_record hit;
    rsv_ring_reader hits = {sizeof hits, sizeof hit, .player = VICTIM};
    SUCCEEDS(rsv_combat_read_hits(game->combat, game->state, &hits, &hit, 1, NULL));
    assert_int_equal(hits.cursor, 1);
    NEAR(hit.amount, 40);

    rsv_projectile_info grenade;
    uint32_t count;
    SUCCEEDS(rsv_combat_list_projectiles(game->combat, game->state, &grenade, sizeof grenade, 1,
                                         &count, NULL));
    assert_int_equal(count, 1);
    assert_int_equal(grenade.instigator, VICTIM);
    assert_int_equal(grenade.weapon, SMOKE);

    size_t size = rsv_combat_save_size(game->combat, RSV_SAVE_HEALTH);
    void *saved = malloc(size);
    SUCCEEDS(rsv_combat_save_player(game->combat, game->state, VICTIM, RSV_SAVE_HEALTH, saved, size,
                                    NULL));
    SUCCEEDS(rsv_combat_load_player(game->combat, game->state, SHOOTER, RSV_SAVE_HEALTH, saved,
                                    size, NULL));
    NEAR(health_of(game, SHOOTER), 60);
    free(saved);
}

void uses_the_combat(void **state)
{
    (void)state;
    fight game;
    open_fight(&game);
    NEAR(rsv_weapon_damage(&game.weapons[RIFLE], 190), 10);

    rsv_combat_event events[4];
    assert_int_equal(play_tick(&game, RSV_INPUT_FIRE, events), 1);
    assert_int_equal(events[0].kind, RSV_EVENT_DAMAGE);
    assert_int_equal(events[0].player, VICTIM);
    NEAR(events[0].amount, 40);
    NEAR(health_of(&game, VICTIM), 60);
    assert_int_equal(play_tick(&game, 0, events), 0);
    replicates(&game);

    rsv_item item = {.weapon = RSV_NO_WEAPON};
    SUCCEEDS(rsv_combat_swap_item(game.combat, game.state, SHOOTER, 0, &item, NULL));
    assert_int_equal(item.magazine, 29);
    assert_int_equal(rsv_combat_get_item(game.combat, game.state, SHOOTER, 0).weapon,
                     RSV_NO_WEAPON);

    free(game.state);
    rsv_combat_destroy(game.combat);
    range_close(&game.scene);
}
