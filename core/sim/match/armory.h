/* The match's weapons: the seven ready-made ones, under their own numbers, and a rocket launcher.
 */
#ifndef SIM_MATCH_ARMORY_H
#define SIM_MATCH_ARMORY_H

#include <raysalvo/rig.h>
#include <raysalvo/weapon.h>

#include "core/sim/common/random.h"

enum { SIM_ROCKET_LAUNCHER = RSV_SMOKE_GRENADE + 1, SIM_WEAPON_COUNT };
enum { SIM_SLOT_PRIMARY, SIM_SLOT_PISTOL, SIM_SLOT_GRENADE, SIM_SLOT_COUNT };

/* The dead are on this layer, and all weapons ignore it. */
#define SIM_LAYER_DEAD 1u

/* For each shot: room for the rail gun's victims and for the walls between them. */
#define SIM_MATCH_MAX_HITS 24u

typedef struct sim_armory {
    rsv_weapon weapons[SIM_WEAPON_COUNT];
    rsv_shot_rules rules[SIM_WEAPON_COUNT];
    float part_multipliers[RSV_HUMANOID_PART_COUNT];
    rsv_material_rule materials[256]; /* the rail gun's */
} sim_armory;

/* The armory must then stay where it is. */
rsv_status sim_armory_stock(sim_armory *armory, rsv_error *error);

void sim_armory_draw_loadout(sim_random *random, uint32_t loadout[SIM_SLOT_COUNT]);

const char *sim_weapon_name(uint32_t weapon);

#endif
