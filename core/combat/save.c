/* One player's share of a state as bytes: its part of each array, in the arrays' order. */
#include <string.h>

#include "core/combat/combat.h"

enum { ALL_PARTS = RSV_SAVE_WEAPONS | RSV_SAVE_HEALTH | RSV_SAVE_RINGS };

static const uint32_t PART_OF[ARRAY_COUNT] = {
    [ARRAY_TIMERS] = RSV_SAVE_WEAPONS,     [ARRAY_WEAPON_STATES] = RSV_SAVE_WEAPONS,
    [ARRAY_SLOTS] = RSV_SAVE_WEAPONS,      [ARRAY_COOLDOWNS] = RSV_SAVE_WEAPONS,
    [ARRAY_VITALS] = RSV_SAVE_HEALTH,      [ARRAY_GLARES] = RSV_SAVE_HEALTH,
    [ARRAY_TRACER_RINGS] = RSV_SAVE_RINGS, [ARRAY_TRACERS] = RSV_SAVE_RINGS,
    [ARRAY_HIT_RINGS] = RSV_SAVE_RINGS,    [ARRAY_HITS] = RSV_SAVE_RINGS,
};

static size_t offset_in_save(const rsv_combat *combat, uint32_t parts, size_t array)
{
    size_t offset = 0;
    for (size_t i = 0; i < array; i++)
        offset += PART_OF[i] & parts ? combat->strides[i] : 0;
    return offset;
}

static size_t offset_in_state(const rsv_combat *combat, uint32_t player, size_t array)
{
    return combat->offsets[array] + player * combat->strides[array];
}

size_t rsv_combat_save_size(const rsv_combat *combat, uint32_t parts)
{
    return combat ? offset_in_save(combat, parts, ARRAY_COUNT) : 0;
}

static rsv_status check_bytes(const rsv_combat *combat, uint32_t parts, const void *bytes,
                              size_t size, rsv_error *error)
{
    if (parts == 0 || parts & ~(uint32_t)ALL_PARTS)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "parts is %u: give RSV_SAVE_ bits", parts);
    size_t expected = rsv_combat_save_size(combat, parts);
    if (size != expected)
        return rsv_error_set(error, RSV_BAD_SIZE, "size is %.0f, but these parts take %.0f bytes",
                             (double)size, (double)expected);
    return CHECK_GIVEN(bytes, error);
}

rsv_status rsv_combat_save_player(const rsv_combat *combat, const rsv_combat_state *state,
                                  uint32_t player, uint32_t parts, void *bytes, size_t size,
                                  rsv_error *error)
{
    TRY(check_player(combat, state, player, error));
    TRY(check_bytes(combat, parts, bytes, size, error));
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        if (PART_OF[i] & parts)
            memcpy((char *)bytes + offset_in_save(combat, parts, i),
                   (const char *)state + offset_in_state(combat, player, i), combat->strides[i]);
    return RSV_OK;
}

/* Saved bytes have crossed a network, so each field must be one that play could have left. */
typedef struct saved_player {
    const rsv_combat *combat;
    uint32_t parts;
    const char *bytes;
} saved_player;

static void read_saved(const saved_player *save, state_array array, size_t index, void *element,
                       size_t size)
{
    memcpy(element, save->bytes + offset_in_save(save->combat, save->parts, array) + index * size,
           size);
}

/* Kicks of half a turn stop adding up in a float long before this, and its square is finite. */
#define MAX_RECOIL 1e12f

static bool is_timer_valid(const weapon_timer *timer)
{
    return timer->now <= NEVER / 4 && fabsf(timer->recoil.yaw) <= MAX_RECOIL &&
           fabsf(timer->recoil.pitch) <= MAX_RECOIL &&
           !(timer->trigger & ~(uint32_t)RSV_INPUT_FIRE) && !(timer->stance & ~(uint32_t)STANCE);
}

static bool is_weapon_state_valid(const rsv_combat *combat, const weapon_state *state,
                                  subticks horizon)
{
    return state->slot < combat->desc.slot_count && state->activity <= RSV_ACTIVITY_ARMED &&
           state->activity_end <= horizon && state->fire_stops <= horizon &&
           in_range(state->bloom, 0.0f, RSV_PI) &&
           in_range(state->recoil_return, 0.0f, MAX_FACTOR) && state->alive <= 1 &&
           state->press_used <= 1;
}

static bool are_weapons_valid(const saved_player *save)
{
    const rsv_combat *combat = save->combat;
    weapon_timer timer;
    weapon_state state;
    read_saved(save, ARRAY_TIMERS, 0, &timer, sizeof timer);
    read_saved(save, ARRAY_WEAPON_STATES, 0, &state, sizeof state);
    subticks horizon =
        timer.now + subticks_of_seconds(RSV_MAX_SECONDS + 1, combat->desc.ticks_per_second);
    if (!is_timer_valid(&timer) || !is_weapon_state_valid(combat, &state, horizon))
        return false;
    for (uint32_t i = 0; i < combat->desc.slot_count; i++) {
        weapon_slot slot;
        read_saved(save, ARRAY_SLOTS, i, &slot, sizeof slot);
        uint32_t weapon = slot.weapon_plus_one;
        if (weapon > combat->desc.weapon_count || slot.next_round > horizon ||
            slot.magazine > (weapon ? combat->weapons[weapon - 1].given.magazine : 0) ||
            (i == state.slot && state.activity == RSV_ACTIVITY_ARMED && slot.magazine == 0))
            return false;
    }
    for (uint32_t i = 0; i < COOLDOWNS; i++) {
        cooldown dropped;
        read_saved(save, ARRAY_COOLDOWNS, i, &dropped, sizeof dropped);
        if (dropped.weapon_plus_one > combat->desc.weapon_count || dropped.next_round > horizon)
            return false;
    }
    return true;
}

static bool is_health_valid(const saved_player *save)
{
    vitals life;
    glares eyes;
    read_saved(save, ARRAY_VITALS, 0, &life, sizeof life);
    read_saved(save, ARRAY_GLARES, 0, &eyes, sizeof eyes);
    for (uint32_t i = 0; i < GLARES; i++)
        if (!is_fraction(eyes.level[i]) || !is_fraction(eyes.recovery[i]))
            return false;
    return in_range(life.health, 0.0f, life.max_health) && isfinite(life.max_health) &&
           life.killer_plus_one <= RSV_MAX_PLAYERS;
}

static bool are_heads_valid(const saved_player *save, state_array rings, uint32_t count,
                            uint32_t length)
{
    for (uint32_t i = 0; i < count; i++) {
        ring counter;
        read_saved(save, rings, i, &counter, sizeof counter);
        if (counter.head >= length)
            return false;
    }
    return true;
}

static bool are_tracers_valid(const saved_player *save)
{
    const rsv_combat_desc *desc = &save->combat->desc;
    for (uint32_t i = 0; i < desc->slot_count * desc->tracer_ring_length; i++) {
        rsv_tracer_record tracer;
        read_saved(save, ARRAY_TRACERS, i, &tracer, sizeof tracer);
        if (!vec3_is_finite(tracer.end) || !rsv_vec3_in_range(tracer.normal) ||
            (tracer.weapon > 0 && tracer.weapon >= desc->weapon_count))
            return false;
    }
    return are_heads_valid(save, ARRAY_TRACER_RINGS, desc->slot_count, desc->tracer_ring_length);
}

static bool are_hits_valid(const saved_player *save)
{
    uint32_t length = save->combat->desc.hit_ring_length;
    for (uint32_t i = 0; i < length; i++) {
        rsv_hit_record hit;
        read_saved(save, ARRAY_HITS, i, &hit, sizeof hit);
        if (hit.action > RSV_EVENT_HEAL || !in_range(hit.amount, 0.0f, FLT_MAX) ||
            !vec3_is_finite(hit.relative_position) || !rsv_vec3_in_range(hit.direction) ||
            (hit.instigator >= RSV_MAX_PLAYERS && hit.instigator != RSV_NO_PLAYER))
            return false;
    }
    return are_heads_valid(save, ARRAY_HIT_RINGS, 1, length);
}

static const char *invalid_part(const saved_player *save)
{
    if (save->parts & RSV_SAVE_WEAPONS && !are_weapons_valid(save))
        return "weapons";
    if (save->parts & RSV_SAVE_HEALTH && !is_health_valid(save))
        return "health";
    if (save->parts & RSV_SAVE_RINGS && !(are_tracers_valid(save) && are_hits_valid(save)))
        return "rings";
    return NULL;
}

rsv_status rsv_combat_load_player(const rsv_combat *combat, rsv_combat_state *state,
                                  uint32_t player, uint32_t parts, const void *bytes, size_t size,
                                  rsv_error *error)
{
    TRY(check_player(combat, state, player, error));
    TRY(check_bytes(combat, parts, bytes, size, error));
    uint64_t mode = rsv_float_mode_enter();
    const char *part = invalid_part(&(saved_player){combat, parts, bytes});
    rsv_float_mode_leave(mode);
    if (part)
        return rsv_error_set(error, RSV_BAD_ARGUMENT,
                             "the %s in these bytes cannot have been saved by an equal combat",
                             part);
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        if (PART_OF[i] & parts)
            memcpy((char *)state + offset_in_state(combat, player, i),
                   (const char *)bytes + offset_in_save(combat, parts, i), combat->strides[i]);
    state_view view = rsv_state_view(combat, state);
    view.match->anyone_blind |= blindness_of(&view.glares[player]) > 0.0f;
    return RSV_OK;
}
