/* The ready-made weapons, in metres. */
#include "core/combat/combat.h"

#define KICK(yaw, pitch)                                                                           \
    {                                                                                              \
        (yaw) * RSV_DEGREE, (pitch)*RSV_DEGREE                                                     \
    }
#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

/* It climbs, and then sways from side to side at the height that it has reached. */
static const rsv_turn RIFLE_START[] = {KICK(0.0f, 0.5f),  KICK(0.05f, 0.7f), KICK(-0.1f, 0.9f),
                                       KICK(-0.1f, 1.0f), KICK(0.15f, 1.0f), KICK(0.25f, 0.9f),
                                       KICK(0.3f, 0.7f),  KICK(0.1f, 0.5f),  KICK(-0.3f, 0.4f)};
static const rsv_turn RIFLE_LOOP[] = {KICK(-0.7f, 0.2f),  KICK(-0.8f, 0.15f),  KICK(-0.6f, 0.1f),
                                      KICK(-0.2f, 0.15f), KICK(0.6f, 0.15f),   KICK(0.8f, 0.1f),
                                      KICK(0.9f, 0.0f),   KICK(0.8f, -0.1f),   KICK(0.6f, -0.15f),
                                      KICK(0.1f, -0.25f), KICK(-0.7f, -0.25f), KICK(-0.8f, -0.1f)};
static const rsv_turn PISTOL_LOOP[] = {KICK(0.2f, 1.2f), KICK(-0.2f, 1.2f)};
static const rsv_turn HEAVY_KICK = KICK(0.0f, 3.0f);
static const rsv_turn NO_KICK = {0.0f, 0.0f};

static const rsv_weapon RIFLE = {
    .switches = RSV_WEAPON_AUTO_RELOAD,
    .trigger = RSV_TRIGGER_AUTOMATIC,
    .rounds_per_minute = 600.0f,
    .pellets = 1,
    .magazine = 30,
    .reserve = 120,
    .reload_time = 2.0f,
    .switch_time = 0.5f,
    .dispersion_rest = 1.0f * RSV_DEGREE,
    .dispersion_per_shot = 0.5f * RSV_DEGREE,
    .dispersion_peak = 7.0f * RSV_DEGREE,
    .dispersion_recovery = 10.0f * RSV_DEGREE,
    .running_multiplier = 5.0f,
    .airborne_multiplier = 4.0f,
    .aiming_multiplier = 0.5f,
    .dispersion_min = 0.3f * RSV_DEGREE,
    .dispersion_max = 15.0f * RSV_DEGREE,
    .recoil_return = 20.0f * RSV_DEGREE,
    .recoil_start_count = COUNT_OF(RIFLE_START),
    .recoil_loop_count = COUNT_OF(RIFLE_LOOP),
    .recoil_start = RIFLE_START,
    .recoil_loop = RIFLE_LOOP,
    .damage = 20.0f,
    .falloff_start = 80.0f,
    .falloff_end = 300.0f,
};

static rsv_weapon single_shot(const rsv_turn *kicks, uint32_t kick_count)
{
    rsv_weapon weapon = RIFLE;
    weapon.trigger = RSV_TRIGGER_SINGLE;
    weapon.recovery_delay = 0.2f;
    weapon.recoil_start = NULL;
    weapon.recoil_start_count = 0;
    weapon.recoil_loop = kicks;
    weapon.recoil_loop_count = kick_count;
    return weapon;
}

static void fix_dispersion(rsv_weapon *weapon, float angle)
{
    weapon->dispersion_rest = weapon->dispersion_peak = angle;
    weapon->dispersion_per_shot = weapon->dispersion_min = 0.0f;
    weapon->running_multiplier = weapon->airborne_multiplier = weapon->aiming_multiplier = 1.0f;
}

static rsv_weapon shotgun(void)
{
    rsv_weapon weapon = single_shot(&HEAVY_KICK, 1);
    weapon.rounds_per_minute = 75.0f;
    weapon.pellets = 8;
    weapon.magazine = 6;
    weapon.reserve = 24;
    weapon.reload_time = 3.0f;
    fix_dispersion(&weapon, 4.0f * RSV_DEGREE);
    weapon.damage = 12.0f;
    weapon.falloff_start = 10.0f;
    weapon.falloff_end = 40.0f;
    return weapon;
}

static rsv_weapon rail_gun(void)
{
    rsv_weapon weapon = single_shot(&HEAVY_KICK, 1);
    weapon.rounds_per_minute = 40.0f;
    weapon.magazine = 5;
    weapon.reserve = 15;
    weapon.reload_time = 3.0f;
    fix_dispersion(&weapon, 0.0f);
    weapon.damage = 90.0f;
    weapon.falloff_start = weapon.falloff_end = INFINITY;
    return weapon;
}

static rsv_weapon pistol(void)
{
    rsv_weapon weapon = single_shot(PISTOL_LOOP, COUNT_OF(PISTOL_LOOP));
    weapon.rounds_per_minute = 400.0f;
    weapon.magazine = 12;
    weapon.reserve = 48;
    weapon.reload_time = 1.5f;
    weapon.switch_time = 0.25f;
    weapon.running_multiplier = 2.0f;
    weapon.damage = 25.0f;
    weapon.falloff_start = 25.0f;
    weapon.falloff_end = 120.0f;
    return weapon;
}

static rsv_weapon grenade(rsv_blast blast, float fuse, float inner, float radius)
{
    rsv_weapon weapon = single_shot(&NO_KICK, 1);
    weapon.switches |= RSV_WEAPON_BOUNCES;
    weapon.trigger = RSV_TRIGGER_THROW;
    weapon.rounds_per_minute = 60.0f;
    weapon.magazine = 1;
    weapon.reserve = 2;
    weapon.reload_time = 1.0f;
    fix_dispersion(&weapon, 0.0f);
    weapon.damage = 0.0f;
    weapon.speed = 15.0f;
    weapon.radius = 0.05f;
    weapon.gravity = 9.81f;
    weapon.lifetime = fuse;
    weapon.min_fuse = 0.5f;
    weapon.bounce = 0.45f;
    weapon.friction = 0.15f;
    weapon.drag = 1.5f;
    weapon.blast = blast;
    weapon.blast_inner = inner;
    weapon.blast_radius = radius;
    weapon.blast_damage = blast == RSV_BLAST_EXPLOSIVE ? 120.0f : 0.0f;
    weapon.blast_time = blast == RSV_BLAST_SMOKE ? 15.0f : blast == RSV_BLAST_FLASH ? 4.0f : 0.0f;
    return weapon;
}

static rsv_weapon in_metres(rsv_weapon_kind kind)
{
    switch (kind) {
    case RSV_SHOTGUN:
        return shotgun();
    case RSV_RAIL_GUN:
        return rail_gun();
    case RSV_PISTOL:
        return pistol();
    case RSV_EXPLOSIVE_GRENADE:
        return grenade(RSV_BLAST_EXPLOSIVE, 3.0f, 2.0f, 8.0f);
    case RSV_FLASH_GRENADE:
        return grenade(RSV_BLAST_FLASH, 2.0f, 10.0f, 25.0f);
    case RSV_SMOKE_GRENADE:
        return grenade(RSV_BLAST_SMOKE, 2.0f, 4.0f, 4.0f);
    default:
        return RIFLE;
    }
}

static void scale_lengths(rsv_weapon *weapon, float units_per_metre)
{
    float *lengths[] = {&weapon->falloff_start, &weapon->falloff_end, &weapon->speed,
                        &weapon->radius,        &weapon->gravity,     &weapon->blast_inner,
                        &weapon->blast_radius};
    uint64_t mode = rsv_float_mode_enter();
    for (uint32_t i = 0; i < COUNT_OF(lengths); i++)
        *lengths[i] *= units_per_metre;
    rsv_float_mode_leave(mode);
}

rsv_status rsv_weapon_preset(rsv_weapon *weapon, rsv_shot_rules *rules, rsv_weapon_kind kind,
                             float units_per_metre, rsv_error *error)
{
    TRY(CHECK_DESCRIPTOR(rsv_weapon, weapon, error));
    if (kind > RSV_SMOKE_GRENADE)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "kind %u is no ready-made weapon", kind);
    rsv_shot_rules unwanted = {RSV_SHOT_RULES_SIZES};
    if (!rules)
        rules = &unwanted;
    TRY(rsv_shot_rules_preset(rules, RSV_PRESET_THREE_TRACE, units_per_metre, error));
    if (kind == RSV_RAIL_GUN) {
        rules->pierce = 3;
        rules->character_multiplier = 0.75f;
    }
    rsv_weapon preset = in_metres(kind);
    scale_lengths(&preset, units_per_metre);
    SIZED_FILL(rsv_weapon, weapon, &preset);
    return RSV_OK;
}
