#include "core/sim/match/armory.h"

static void make_rocket_launcher(rsv_weapon *grenade)
{
    grenade->switches &= ~(uint32_t)RSV_WEAPON_BOUNCES;
    grenade->trigger = RSV_TRIGGER_SINGLE;
    grenade->reserve = 6;
    grenade->reload_time = 2.5f;
    grenade->damage = 40.0f;
    grenade->speed = 40.0f;
    grenade->gravity = 0.0f;
    grenade->blast_inner = 1.0f;
    grenade->blast_radius = 4.0f;
    grenade->blast_damage = 80.0f;
}

/* It goes through walls of any material, up to half a metre thick. */
static void let_through_walls(sim_armory *armory, rsv_shot_rules *rules)
{
    rules->materials = armory->materials;
    rules->material_count = sizeof armory->materials / sizeof *armory->materials;
    for (uint32_t i = 0; i < rules->material_count; i++)
        armory->materials[i] = (rsv_material_rule){.multiplier = 0.6f, .loss_per_unit = 2.0f};
}

rsv_status sim_armory_stock(sim_armory *armory, rsv_error *error)
{
    *armory = (sim_armory){.part_multipliers = {[RSV_HUMANOID_PART_TRUNK] = 1.0f,
                                                [RSV_HUMANOID_PART_HEAD] = 2.0f,
                                                [RSV_HUMANOID_PART_ARM] = 0.75f,
                                                [RSV_HUMANOID_PART_LEG] = 0.75f}};
    for (uint32_t i = 0; i < SIM_WEAPON_COUNT; i++) {
        rsv_shot_rules *rules = &armory->rules[i];
        *rules = (rsv_shot_rules){RSV_SHOT_RULES_SIZES};
        armory->weapons[i].size = sizeof(rsv_weapon);
        rsv_weapon_kind kind = i == SIM_ROCKET_LAUNCHER ? RSV_EXPLOSIVE_GRENADE : i;
        rsv_status status = rsv_weapon_preset(&armory->weapons[i], rules, kind, 1.0f, error);
        if (status)
            return status;
        rules->switches &= ~(uint32_t)RSV_RULE_FRIENDLY_FIRE;
        rules->ignore_layers = SIM_LAYER_DEAD;
    }
    make_rocket_launcher(&armory->weapons[SIM_ROCKET_LAUNCHER]);
    let_through_walls(armory, &armory->rules[RSV_RAIL_GUN]);
    return RSV_OK;
}

void sim_armory_draw_loadout(sim_random *random, uint32_t loadout[SIM_SLOT_COUNT])
{
    static const uint32_t primaries[8] = {RSV_RIFLE,    RSV_RIFLE,          RSV_RIFLE,
                                          RSV_RIFLE,    RSV_RIFLE,          RSV_SHOTGUN,
                                          RSV_RAIL_GUN, SIM_ROCKET_LAUNCHER};
    static const uint32_t grenades[6] = {RSV_EXPLOSIVE_GRENADE, RSV_EXPLOSIVE_GRENADE,
                                         RSV_EXPLOSIVE_GRENADE, RSV_EXPLOSIVE_GRENADE,
                                         RSV_FLASH_GRENADE,     RSV_SMOKE_GRENADE};
    loadout[SIM_SLOT_PRIMARY] = primaries[sim_random_below(random, 8)];
    loadout[SIM_SLOT_PISTOL] = RSV_PISTOL;
    loadout[SIM_SLOT_GRENADE] = grenades[sim_random_below(random, 6)];
}

const char *sim_weapon_name(uint32_t weapon)
{
    static const char *const names[SIM_WEAPON_COUNT] = {
        "rifle",         "shotgun",       "rail gun",       "pistol", "explosive grenade",
        "flash grenade", "smoke grenade", "rocket launcher"};
    return names[weapon];
}
