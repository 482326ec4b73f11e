/* The checks that combat's calls begin with. Each names what is missing or out of range. */
#ifndef RSV_COMBAT_ARGUMENTS_H
#define RSV_COMBAT_ARGUMENTS_H

#include "core/combat/combat.h"

/* Returns from the calling function if the call fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        rsv_status tried = (call);                                                                 \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

#define TRY_SIZE(error, field, type) TRY(rsv_error_check_size(error, #field, field, sizeof(type)))

static inline rsv_status check_given(const void *pointer, const char *name, rsv_error *error)
{
    if (pointer)
        return RSV_OK;
    rsv_error_set(error, RSV_BAD_ARGUMENT, "%s is NULL", name);
    return RSV_BAD_ARGUMENT;
}

static inline rsv_status check_below(uint32_t value, const char *name, uint32_t count,
                                     const char *count_name, rsv_error *error)
{
    if (value < count)
        return RSV_OK;
    return rsv_error_set(error, RSV_BAD_ARGUMENT, "%s is %u, but %s is %u", name, value, count_name,
                         count);
}

static inline rsv_status check_state(const rsv_combat *combat, const rsv_combat_state *state,
                                     rsv_error *error)
{
    TRY(check_given(combat, "combat", error));
    TRY(check_given(state, "state", error));
    if ((uintptr_t)state % _Alignof(moment))
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "state is not aligned as malloc's memory is");
    return RSV_OK;
}

static inline rsv_status check_player(const rsv_combat *combat, const rsv_combat_state *state,
                                      uint32_t player, rsv_error *error)
{
    TRY(check_state(combat, state, error));
    return check_below(player, "player", combat->desc.max_players, "max_players", error);
}

static inline rsv_status check_slot(const rsv_combat *combat, uint32_t slot, rsv_error *error)
{
    return check_below(slot, "slot", combat->desc.slot_count, "slot_count", error);
}

static inline rsv_status check_weapon(const rsv_combat *combat, uint32_t weapon, rsv_error *error)
{
    if (weapon == RSV_NO_WEAPON)
        return RSV_OK;
    return check_below(weapon, "weapon", combat->desc.weapon_count, "weapon_count", error);
}

static inline rsv_status check_report(const rsv_combat_report *report, rsv_error *error)
{
    TRY(check_given(report, "report", error));
    TRY_SIZE(error, report->size, rsv_combat_report);
    return RSV_OK;
}

#endif
