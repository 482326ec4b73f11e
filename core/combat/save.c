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

/* Saved bytes have crossed a network, so all that a step would index or loop by is checked. */
static bool are_weapons_valid(const rsv_combat *combat, const char *bytes)
{
    weapon_timer timer;
    weapon_state state;
    memcpy(&timer, bytes, sizeof timer);
    memcpy(&state, bytes + sizeof timer, sizeof state);
    if (state.slot >= combat->desc.slot_count || state.activity > RSV_ACTIVITY_ARMED ||
        timer.now > NEVER / 2 || !isfinite(timer.recoil.yaw) || !isfinite(timer.recoil.pitch) ||
        !isfinite(state.bloom) || !isfinite(state.recoil_return))
        return false;
    for (uint32_t i = 0; i < combat->desc.slot_count; i++) {
        weapon_slot slot;
        memcpy(&slot, bytes + sizeof timer + sizeof state + i * sizeof slot, sizeof slot);
        uint32_t weapon = slot.weapon_plus_one;
        if (weapon > combat->desc.weapon_count ||
            slot.magazine > (weapon ? combat->weapons[weapon - 1].given.magazine : 0) ||
            (i == state.slot && state.activity == RSV_ACTIVITY_ARMED && slot.magazine == 0))
            return false;
    }
    return true;
}

static bool is_health_valid(const char *bytes)
{
    vitals life;
    memcpy(&life, bytes, sizeof life);
    glares eyes;
    memcpy(&eyes, bytes + sizeof life, sizeof eyes);
    for (uint32_t i = 0; i < GLARES; i++)
        if (!is_fraction(eyes.level[i]) || !is_fraction(eyes.recovery[i]))
            return false;
    return life.health >= 0.0f && life.health <= life.max_health && isfinite(life.max_health);
}

static bool are_rings_valid(const char *bytes, uint32_t count, uint32_t length)
{
    for (uint32_t i = 0; i < count; i++) {
        ring counter;
        memcpy(&counter, bytes + i * sizeof counter, sizeof counter);
        if (counter.head >= length)
            return false;
    }
    return true;
}

static const char *invalid_part(const rsv_combat *combat, uint32_t parts, const char *bytes)
{
    const rsv_combat_desc *desc = &combat->desc;
    const char *health = bytes + offset_in_save(combat, parts, ARRAY_VITALS);
    const char *tracer_rings = bytes + offset_in_save(combat, parts, ARRAY_TRACER_RINGS);
    const char *hit_ring = bytes + offset_in_save(combat, parts, ARRAY_HIT_RINGS);
    if (parts & RSV_SAVE_WEAPONS && !are_weapons_valid(combat, bytes))
        return "weapons";
    if (parts & RSV_SAVE_HEALTH && !is_health_valid(health))
        return "health";
    if (parts & RSV_SAVE_RINGS &&
        !(are_rings_valid(tracer_rings, desc->slot_count, desc->tracer_ring_length) &&
          are_rings_valid(hit_ring, 1, desc->hit_ring_length)))
        return "rings";
    return NULL;
}

rsv_status rsv_combat_load_player(const rsv_combat *combat, rsv_combat_state *state,
                                  uint32_t player, uint32_t parts, const void *bytes, size_t size,
                                  rsv_error *error)
{
    TRY(check_player(combat, state, player, error));
    TRY(check_bytes(combat, parts, bytes, size, error));
    const char *part = invalid_part(combat, parts, bytes);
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
