/* Whether a weapon makes sense, and what it does at a distance. */
#include "core/combat/combat.h"

typedef struct bounded_field {
    const char *name;
    float value, least, most;
} bounded_field;

static rsv_status check_fields(const bounded_field *fields, size_t count, rsv_error *error)
{
    for (const bounded_field *field = fields; field < fields + count; field++)
        if (!(field->value >= field->least && field->value <= field->most))
            return rsv_error_set(error, RSV_BAD_NUMBER, "%s is %g, not from %g to %g", field->name,
                                 (double)field->value, (double)field->least, (double)field->most);
    return RSV_OK;
}

static rsv_status check_numbers(const rsv_weapon *weapon, rsv_error *error)
{
#define FIELD(name, least, most)                                                                   \
    {                                                                                              \
#name, (float)weapon->name, least, most                                                    \
    }
    const bounded_field fields[] = {
        FIELD(rounds_per_minute, 60.0f / RSV_MAX_SECONDS, MAX_FACTOR),
        FIELD(pellets, 1, RSV_MAX_PELLETS),
        FIELD(magazine, 1, (float)UINT32_MAX),
        FIELD(reload_time, 0, RSV_MAX_SECONDS),
        FIELD(switch_time, 0, RSV_MAX_SECONDS),
        FIELD(recovery_delay, 0, RSV_MAX_SECONDS),
        FIELD(dispersion_rest, 0, RSV_PI),
        FIELD(dispersion_per_shot, 0, RSV_PI),
        FIELD(dispersion_peak, 0, RSV_PI),
        FIELD(dispersion_recovery, 0, MAX_FACTOR),
        FIELD(running_multiplier, 0, MAX_FACTOR),
        FIELD(airborne_multiplier, 0, MAX_FACTOR),
        FIELD(aiming_multiplier, 0, MAX_FACTOR),
        FIELD(dispersion_min, 0, RSV_PI),
        FIELD(dispersion_max, 0, RSV_PI),
        FIELD(recoil_return, 0, MAX_FACTOR),
        FIELD(recoil_start_count, 0, RSV_MAX_RECOIL_KICKS),
        FIELD(recoil_loop_count, 1, RSV_MAX_RECOIL_KICKS),
        FIELD(damage, 0, MAX_AMOUNT),
        FIELD(falloff_start, 0, INFINITY),
        FIELD(falloff_end, 0, INFINITY),
        FIELD(speed, 0, RSV_MAX_COORDINATE),
        FIELD(radius, 0, RSV_MAX_COORDINATE),
        FIELD(gravity, -RSV_MAX_COORDINATE, RSV_MAX_COORDINATE),
        FIELD(lifetime, 0, RSV_MAX_SECONDS),
        FIELD(min_fuse, 0, RSV_MAX_SECONDS),
        FIELD(bounce, 0, 1),
        FIELD(friction, 0, MAX_FACTOR),
        FIELD(drag, 0, MAX_FACTOR),
        FIELD(blast_inner, 0, RSV_MAX_COORDINATE),
        FIELD(blast_radius, 0, RSV_MAX_COORDINATE),
        FIELD(blast_damage, 0, MAX_AMOUNT),
        FIELD(blast_time, 0, RSV_MAX_SECONDS),
        FIELD(max_lag, 0, RSV_MAX_SECONDS),
    };
#undef FIELD
    return check_fields(fields, sizeof fields / sizeof *fields, error);
}

static rsv_status check_kicks(const rsv_turn *kicks, uint32_t count, const char *name,
                              rsv_error *error)
{
    if (count)
        TRY(check_given(kicks != NULL, name, error));
    for (uint32_t i = 0; i < count; i++)
        if (!(fabsf(kicks[i].yaw) <= RSV_PI && fabsf(kicks[i].pitch) <= RSV_PI))
            return rsv_error_set(error, RSV_BAD_NUMBER, "%s[%u] is NaN or over half a turn", name,
                                 i);
    return RSV_OK;
}

/* Why the fields do not go together, or NULL if they do. */
static const char *contradiction(const rsv_weapon *weapon)
{
    bool lingers = weapon->blast == RSV_BLAST_FLASH || weapon->blast == RSV_BLAST_SMOKE;
    if (weapon->switches >= 2 * RSV_WEAPON_BLASTS_SCENERY)
        return "switches has an unknown bit";
    if (weapon->reserved)
        return "reserved must be zero";
    if (weapon->trigger > RSV_TRIGGER_THROW)
        return "trigger is unknown";
    if (weapon->blast > RSV_BLAST_SMOKE)
        return "blast is unknown";
    if (weapon->dispersion_peak < weapon->dispersion_rest)
        return "dispersion_peak is less than dispersion_rest";
    if (weapon->dispersion_max < weapon->dispersion_min)
        return "dispersion_max is less than dispersion_min";
    if (weapon->falloff_end < weapon->falloff_start)
        return "falloff_end is less than falloff_start";
    if (weapon->speed > 0.0f && weapon->lifetime == 0.0f)
        return "lifetime is 0, so its projectile would never fly";
    if (weapon->min_fuse > weapon->lifetime)
        return "min_fuse is longer than lifetime";
    if (weapon->blast && weapon->speed == 0.0f)
        return "speed is 0, but only a projectile carries a blast";
    if (weapon->blast && weapon->blast_radius == 0.0f)
        return "blast_radius is 0, but there is a blast";
    if (weapon->blast_radius < weapon->blast_inner)
        return "blast_radius is less than blast_inner";
    if (lingers && weapon->blast_time == 0.0f)
        return "blast_time is 0, but a flash or smoke must last";
    return NULL;
}

static rsv_status check(const rsv_weapon *weapon, rsv_error *error)
{
    TRY(check_numbers(weapon, error));
    TRY(check_kicks(weapon->recoil_start, weapon->recoil_start_count, "recoil_start", error));
    TRY(check_kicks(weapon->recoil_loop, weapon->recoil_loop_count, "recoil_loop", error));
    const char *reason = contradiction(weapon);
    return reason ? rsv_error_set(error, RSV_BAD_ARGUMENT, "%s", reason) : RSV_OK;
}

rsv_status rsv_weapon_check(const rsv_weapon *weapon, rsv_error *error)
{
    rsv_weapon room;
    TRY(ACCEPT_DESCRIPTOR(rsv_weapon, weapon, &room, error));
    uint64_t mode = rsv_float_mode_enter();
    rsv_status status = check(weapon, error);
    rsv_float_mode_leave(mode);
    return status;
}

float rsv_weapon_damage(const rsv_weapon *weapon, float distance)
{
    if (!weapon)
        return 0.0f;
    uint64_t mode = rsv_float_mode_enter();
    /* Volatile, or the compiler could put the arithmetic outside the mode. */
    volatile float away = distance;
    volatile float damage = weapon->damage * fade(away, weapon->falloff_start, weapon->falloff_end);
    rsv_float_mode_leave(mode);
    return damage;
}
