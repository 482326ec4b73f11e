/* What the game does to one player between ticks: a spawn, a pick-up, a look at its state. */
#include <string.h>

#include "core/combat/weapon_state.h"

static void unbind(const rsv_combat *combat, const state_view *state, uint32_t player)
{
    if (player == RSV_NO_PLAYER || !names_a_body(state->bindings[player].body))
        return;
    binding *own = &state->bindings[player];
    uint32_t *link = bucket_of(combat, state, own->body);
    while (*link != player + 1)
        link = &state->bindings[*link - 1].next_plus_one;
    *link = own->next_plus_one;
    *own = (binding){.reborn = false};
}

static void bind(const rsv_combat *combat, const state_view *state, uint32_t player,
                 rsv_body_id body)
{
    uint32_t last_owner = player_of(combat, state, body);
    unbind(combat, state, last_owner);
    unbind(combat, state, player);
    if (!names_a_body(body))
        return;
    uint32_t *bucket = bucket_of(combat, state, body);
    state->bindings[player] = (binding){.body = body,
                                        .next_plus_one = *bucket,
                                        .reborn = last_owner != RSV_NO_PLAYER,
                                        .birth_tick = state->match->world_tick + 1};
    *bucket = player + 1;
}

static rsv_status check_spawn(const rsv_combat *combat, const rsv_combat_state *state,
                              const rsv_spawn_desc *desc, rsv_error *error)
{
    TRY(check_player(combat, state, desc->player, error));
    if (!isfinite(desc->health) || desc->health < 0.0f)
        return rsv_error_set(error, RSV_BAD_NUMBER, "health is %g", (double)desc->health);
    if (desc->weapon_count > combat->desc.slot_count)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "weapon_count is %u, but slot_count is %u",
                             desc->weapon_count, combat->desc.slot_count);
    TRY(CHECK_ARRAY(desc->weapons, desc->weapon_count, error));
    for (uint32_t i = 0; i < desc->weapon_count; i++)
        TRY(check_weapon(combat, desc->weapons[i], error));
    return RSV_OK;
}

static weapon_slot loaded(const rsv_combat *combat, uint32_t weapon)
{
    if (weapon == RSV_NO_WEAPON)
        return (weapon_slot){0};
    const rsv_weapon *given = &combat->weapons[weapon].given;
    return (weapon_slot){
        .weapon_plus_one = weapon + 1, .magazine = given->magazine, .reserve = given->reserve};
}

rsv_status rsv_combat_spawn(const rsv_combat *combat, rsv_combat_state *state,
                            const rsv_spawn_desc *desc, rsv_error *error)
{
    rsv_spawn_desc room;
    TRY(ACCEPT_DESCRIPTOR(rsv_spawn_desc, desc, &room, error));
    TRY(check_spawn(combat, state, desc, error));
    state_view view = rsv_state_view(combat, state);
    uint32_t player = desc->player;
    float health = desc->health > 0.0f ? desc->health : 100.0f;
    view.timers[player] = (weapon_timer){0};
    view.weapon_states[player] = (weapon_state){.seed = desc->seed, .alive = true};
    memset(&view.cooldowns[(size_t)player * COOLDOWNS], 0, COOLDOWNS * sizeof(cooldown));
    view.glares[player] = (glares){{0}, {0}};
    view.vitals[player] = (vitals){.health = health, .max_health = health};
    for (uint32_t i = 0; i < combat->desc.slot_count; i++)
        view.slots[slot_index(combat, player, i)] =
            loaded(combat, i < desc->weapon_count ? desc->weapons[i] : RSV_NO_WEAPON);
    bind(combat, &view, player, desc->body);
    return RSV_OK;
}

static rsv_item item_in(const weapon_slot *slot)
{
    return (rsv_item){slot->weapon_plus_one - 1, slot->magazine, slot->reserve};
}

static float time_left(const loadout *own)
{
    subticks now = own->timer->now, end = own->state->activity_end;
    if (own->state->activity == RSV_ACTIVITY_READY)
        return 0.0f;
    if (own->state->activity != RSV_ACTIVITY_ARMED)
        return seconds_in(own->combat, later_of(end, now) - now);
    return fuse_after(&own->weapon->given, seconds_in(own->combat, later_of(end, now) - end));
}

rsv_status rsv_combat_get_player(const rsv_combat *combat, const rsv_combat_state *state,
                                 uint32_t player, rsv_player_info *info, rsv_error *error)
{
    TRY(check_player(combat, state, player, error));
    TRY(CHECK_DESCRIPTOR(rsv_player_info, info, error));
    state_view view = rsv_state_view(combat, state);
    loadout own = loadout_of(combat, &view, player);
    const vitals *life = &view.vitals[player];
    uint64_t mode = rsv_float_mode_enter();
    rsv_player_info filled = {
        .alive = own.state->alive,
        .body = view.bindings[player].body,
        .health = life->health,
        .max_health = life->max_health,
        .killer = life->killer_plus_one - 1,
        .blindness = blindness_of(&view.glares[player]),
        .slot = own.state->slot,
        .item = item_in(own.slot),
        .activity = own.state->activity,
        .time_left = own.weapon ? time_left(&own) : 0.0f,
        .dispersion = own.weapon ? rsv_weapon_state_dispersion(&own, own.timer->now) : 0.0f,
        .recoil = own.timer->recoil,
    };
    SIZED_FILL(rsv_player_info, info, &filled);
    rsv_float_mode_leave(mode);
    return RSV_OK;
}

rsv_item rsv_combat_get_item(const rsv_combat *combat, const rsv_combat_state *state,
                             uint32_t player, uint32_t slot)
{
    if (check_player(combat, state, player, NULL) || check_slot(combat, slot, NULL))
        return (rsv_item){.weapon = RSV_NO_WEAPON};
    return item_in(&rsv_state_view(combat, state).slots[slot_index(combat, player, slot)]);
}

static rsv_status check_item(const rsv_combat *combat, const rsv_item *item, rsv_error *error)
{
    TRY(CHECK_GIVEN(item, error));
    TRY(check_weapon(combat, item->weapon, error));
    if (item->weapon == RSV_NO_WEAPON)
        return RSV_OK;
    uint32_t room = combat->weapons[item->weapon].given.magazine;
    if (item->magazine > room)
        return rsv_error_set(error, RSV_BAD_NUMBER, "magazine is %u, but weapon %u holds %u",
                             item->magazine, item->weapon, room);
    return RSV_OK;
}

static void remember_cooldown(cooldown *known, const weapon_slot *dropped, subticks now)
{
    if (dropped->next_round <= now)
        return;
    cooldown *place = known;
    for (cooldown *other = known; other < known + COOLDOWNS; other++) {
        if (other->weapon_plus_one == dropped->weapon_plus_one) {
            place = other;
            break;
        }
        if (other->next_round < place->next_round)
            place = other;
    }
    bool shared = place->next_round > now && place->weapon_plus_one != dropped->weapon_plus_one;
    place->weapon_plus_one = shared ? 0 : dropped->weapon_plus_one;
    place->next_round = later_of(place->next_round, dropped->next_round);
}

static subticks recall_cooldown(const cooldown *known, uint32_t weapon)
{
    subticks next_round = 0;
    for (uint32_t i = 0; i < COOLDOWNS && weapon != RSV_NO_WEAPON; i++)
        if (known[i].weapon_plus_one == weapon + 1 || known[i].weapon_plus_one == 0)
            next_round = later_of(next_round, known[i].next_round);
    return next_round;
}

rsv_status rsv_combat_swap_item(const rsv_combat *combat, rsv_combat_state *state, uint32_t player,
                                uint32_t slot, rsv_item *item, rsv_error *error)
{
    TRY(check_player(combat, state, player, error));
    TRY(check_slot(combat, slot, error));
    TRY(check_item(combat, item, error));
    state_view view = rsv_state_view(combat, state);
    loadout own = loadout_of(combat, &view, player);
    weapon_slot *place = &own.slots[slot];
    rsv_item taken = item->weapon == RSV_NO_WEAPON ? (rsv_item){RSV_NO_WEAPON, 0, 0} : *item;
    *item = item_in(place);
    bool same_weapon = taken.weapon == item->weapon;
    cooldown *cooldowns = &view.cooldowns[(size_t)player * COOLDOWNS];
    remember_cooldown(cooldowns, place, own.timer->now);
    *place = (weapon_slot){.next_round = recall_cooldown(cooldowns, taken.weapon),
                           .weapon_plus_one = taken.weapon + 1,
                           .magazine = taken.magazine,
                           .reserve = taken.reserve};
    bool lost_armed = own.state->activity == RSV_ACTIVITY_ARMED && taken.magazine == 0;
    if (place == own.slot && (!same_weapon || lost_armed))
        rsv_weapon_state_draw(&own, slot, own.timer->now);
    own.timer->wake = 0;
    return RSV_OK;
}
