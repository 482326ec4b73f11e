#include <stdlib.h>

#include "tests/growth/calls/calls.h"

enum { WEAPONS = RSV_SMOKE_GRENADE + 1, TICKS = 12, MAX_SHOTS = 2 * COUNT, MAX_EVENTS = 200 };
enum { DAMAGES = 5, DETONATIONS = 2, RING = 3 };

typedef struct fight {
    const crowd *scene;
    rsv_shot_rules *rules;
    rsv_combat *combat;
    rsv_combat_state *state;
    uint32_t event_kinds, projectile_phases; /* a bit for each that was seen */
    bool filled_events, filled_shots;
} fight;

static void create(fight *game)
{
    rsv_weapon *weapons = NEW_ARRAY(rsv_weapon, WEAPONS);
    game->rules = NEW_ARRAY(rsv_shot_rules, WEAPONS);
    for (uint32_t kind = 0; kind < WEAPONS; kind++) {
        rsv_weapon *weapon = &weapons[kind];
        *weapon = (rsv_weapon){.size = sizeof *weapon};
        game->rules[kind] = (rsv_shot_rules){RSV_SHOT_RULES_SIZES};
        SUCCEEDS(rsv_weapon_preset(weapon, &game->rules[kind], kind, 1, &last_error));
        REQUIRE(weapon->size == sizeof *weapon);
        allow_penetration(&game->rules[kind]);
        if (weapon->speed > 0)
            weapon->lifetime = weapon->min_fuse = 0.05f;
        weapon->blast_damage /= 20;
        SUCCEEDS(rsv_weapon_check(weapon, &last_error));
    }
    const rsv_combat_desc *desc =
        NEW(rsv_combat_desc, .size = sizeof *desc, .weapon_count = WEAPONS, .weapons = weapons,
            .up = {0, 1, 0}, .max_players = COUNT, .allocator = game->scene->allocator);
    SUCCEEDS(rsv_combat_create(desc, &game->combat, &last_error));
    game->state = calloc(1, rsv_combat_state_size(game->combat));

    uint32_t weapon;
    rsv_spawn_desc *spawn =
        NEW(rsv_spawn_desc, .size = sizeof *spawn, .weapon_count = 1, .weapons = &weapon);
    for (uint32_t i = 0; i < COUNT; i++) {
        weapon = i / 2 % WEAPONS;
        spawn->seed = spawn->player = i;
        spawn->body = game->scene->bodies[i];
        SUCCEEDS(rsv_combat_spawn(game->combat, game->state, spawn, &last_error));
    }
}

static const rsv_fire_batch *fire(fight *game, uint32_t tick)
{
    rsv_weapon_input *inputs = NEW_ARRAY(rsv_weapon_input, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        inputs[i] = (rsv_weapon_input){.buttons = tick % 4 < 2 ? RSV_INPUT_FIRE : RSV_INPUT_AIMING,
                                       .turn = {0.001f, -0.002f},
                                       .fraction = (float)(i % 10) / 10};
    const uint32_t max_shots = tick == 0 ? COUNT : MAX_SHOTS;
    const rsv_fire_batch *batch =
        NEW(rsv_fire_batch, RSV_FIRE_BATCH_SIZES, .count = COUNT, .max_shots = max_shots,
            .inputs = inputs, .aims = crowd_shots(game->scene, 1),
            .outputs = NEW_ARRAY(rsv_weapon_output, COUNT), .shots = NEW_ARRAY(rsv_shot, max_shots),
            .sources = NEW_ARRAY(rsv_shot_source, max_shots),
            .report = NEW(rsv_combat_report, .size = sizeof(rsv_combat_report)));
    SUCCEEDS(rsv_combat_fire(game->combat, game->state, batch, &last_error));
    game->filled_shots |= batch->report->shot_count == max_shots;
    PRINT_RECORDS(batch->outputs, COUNT);
    PRINT_RECORDS(batch->shots, max_shots);
    PRINT_RECORDS(batch->sources, max_shots);
    PRINT_DESCRIPTOR(batch->report);
    return batch;
}

static void add_detonations(rsv_resolve_batch *batch)
{
#if RELEASED_HEADERS
    (void)batch;
#else
    rsv_detonation *detonations = NEW_ARRAY(rsv_detonation, DETONATIONS);
    for (uint32_t i = 0; i < DETONATIONS; i++)
        detonations[i] = (rsv_detonation){
            .weapon = RSV_EXPLOSIVE_GRENADE + i, .instigator = i, .point = chest_of(i)};
    batch->detonations = detonations;
    batch->detonation_count = DETONATIONS;
    batch->detonation_size = sizeof *detonations;
#endif
}

static void resolve(fight *game, const rsv_fire_batch *fired)
{
    const crowd *scene = game->scene;
    const uint32_t count = fired->report->shot_count;
    const rsv_shot_batch *shots = NEW(
        rsv_shot_batch, RSV_SHOT_BATCH_SIZES, .count = count, .shots = fired->shots,
        .results = NEW_ARRAY(rsv_shot_result, count), .hits = NEW_ARRAY(rsv_hit, count * MAX_HITS),
        .max_hits = MAX_HITS, .rule_count = WEAPONS, .rules = game->rules);
    SUCCEEDS(rsv_shoot(scene->world, scene->scratch, shots, &last_error));

    rsv_damage *damages = NEW_ARRAY(rsv_damage, DAMAGES);
    for (uint32_t i = 0; i < DAMAGES; i++)
        damages[i] = (rsv_damage){.player = i,
                                  .instigator = RSV_NO_PLAYER,
                                  .amount = (float)(5 * i),
                                  .point = chest_of(i),
                                  .direction = aim_of(i)};
    rsv_resolve_batch *batch =
        NEW(rsv_resolve_batch, RSV_RESOLVE_BATCH_SIZES, .damage_count = DAMAGES, .shots = shots,
            .sources = fired->sources, .damages = damages, .aims = fired->aims, .aim_count = COUNT,
            .max_events = MAX_EVENTS, .events = NEW_ARRAY(rsv_combat_event, MAX_EVENTS),
            .report = fired->report);
    add_detonations(batch);
    SUCCEEDS(rsv_combat_resolve(game->combat, game->state, scene->world, scene->scratch, batch,
                                &last_error));
    SUCCEEDS(rsv_combat_place_smoke(game->combat, game->state, scene->world, &last_error));
    REQUIRE(batch->report->invalid == 0);
    game->filled_events |= batch->report->event_count == MAX_EVENTS;
    for (uint32_t i = 0; i < batch->report->event_count; i++)
        game->event_kinds |= 1u << batch->events[i].kind;
    PRINT_RECORDS(batch->events, MAX_EVENTS);
    PRINT_DESCRIPTOR(batch->report);
}

static void list_projectiles(fight *game)
{
    uint32_t count;
    SUCCEEDS(rsv_combat_list_projectiles(game->combat, game->state, NULL,
                                         sizeof(rsv_projectile_info), 0, &count, &last_error));
    rsv_projectile_info *projectiles = NEW_ARRAY(rsv_projectile_info, count);
    SUCCEEDS(rsv_combat_list_projectiles(game->combat, game->state, projectiles,
                                         sizeof *projectiles, count, &count, &last_error));
    for (uint32_t i = 0; i < count; i++)
        game->projectile_phases |= 1u << projectiles[i].phase;
    PRINT_RECORDS(projectiles, count);
}

static void read_rings(const fight *game)
{
    rsv_tracer_record *tracers = NEW_ARRAY(rsv_tracer_record, RING);
    rsv_hit_record *hits = NEW_ARRAY(rsv_hit_record, RING);
    rsv_ring_reader *reader = NEW(rsv_ring_reader, 0);
    uint32_t full_tracer_reads = 0, full_hit_reads = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        *reader =
            (rsv_ring_reader){.size = sizeof *reader, .record_size = sizeof *tracers, .player = i};
        SUCCEEDS(
            rsv_combat_read_tracers(game->combat, game->state, reader, tracers, RING, &last_error));
        full_tracer_reads += reader->count == RING;
        PRINT_RECORDS(tracers, reader->count);

        *reader =
            (rsv_ring_reader){.size = sizeof *reader, .record_size = sizeof *hits, .player = i};
        SUCCEEDS(rsv_combat_read_hits(game->combat, game->state, reader, hits, RING, &last_error));
        full_hit_reads += reader->count == RING;
        PRINT_RECORDS(hits, reader->count);
        reader->record_size = 0;
        PRINT_DESCRIPTOR(reader);
    }
    REQUIRE(full_tracer_reads > 0 && full_hit_reads > 0);
}

/* Each is read through a copy that was saved and loaded. */
static void get_players(const fight *game)
{
    const uint32_t parts = RSV_SAVE_WEAPONS | RSV_SAVE_HEALTH | RSV_SAVE_RINGS;
    const size_t size = rsv_combat_save_size(game->combat, parts);
    void *saved = guarded(NULL, size);
    rsv_player_info *player = NEW(rsv_player_info, .size = sizeof *player);
    for (uint32_t i = 0; i < COUNT; i++) {
        SUCCEEDS(
            rsv_combat_save_player(game->combat, game->state, i, parts, saved, size, &last_error));
        SUCCEEDS(
            rsv_combat_load_player(game->combat, game->state, 0, parts, saved, size, &last_error));
        SUCCEEDS(rsv_combat_get_player(game->combat, game->state, 0, player, &last_error));
        PRINT_DESCRIPTOR(player);
    }
}

void call_combat(const crowd *scene)
{
    fight game = {.scene = scene};
    create(&game);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        resolve(&game, fire(&game, tick));
        list_projectiles(&game);
    }
    REQUIRE(game.filled_shots && game.filled_events);
    REQUIRE(game.event_kinds >> RSV_EVENT_DEATH & 1 && game.event_kinds >> RSV_EVENT_FLASH & 1);
    REQUIRE(game.projectile_phases >> RSV_PROJECTILE_MOVING & 1);
    REQUIRE(game.projectile_phases >> RSV_PROJECTILE_SMOKING & 1);
    read_rings(&game);
    get_players(&game);
    free(game.state);
    rsv_combat_destroy(game.combat);
}
