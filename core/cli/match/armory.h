/* The match's weapons: the seven ready-made ones, under their own numbers, and a rocket launcher.
 */
#ifndef CLI_MATCH_ARMORY_H
#define CLI_MATCH_ARMORY_H

#include <raysalvo/rig.h>
#include <raysalvo/weapon.h>

#include "core/cli/common/random.h"

enum { CLI_ROCKET_LAUNCHER = RSV_SMOKE_GRENADE + 1, CLI_WEAPON_COUNT };
enum { CLI_SLOT_PRIMARY, CLI_SLOT_PISTOL, CLI_SLOT_GRENADE, CLI_SLOT_COUNT };

/* The dead are on this layer, and all weapons ignore it. */
#define CLI_LAYER_DEAD 1u

/* For each shot: room for the rail gun's victims and for the walls between them. */
#define CLI_MATCH_MAX_HITS 24u

typedef struct cli_armory {
    rsv_weapon weapons[CLI_WEAPON_COUNT];
    rsv_shot_rules rules[CLI_WEAPON_COUNT];
    float part_multipliers[RSV_HUMANOID_PART_COUNT];
    rsv_material_rule materials[256]; /* the rail gun's */
} cli_armory;

/* The armory must then stay where it is. */
rsv_status cli_armory_stock(cli_armory *armory, rsv_error *error);

void cli_armory_draw_loadout(cli_random *random, uint32_t loadout[CLI_SLOT_COUNT]);

const char *cli_weapon_name(uint32_t weapon);

#endif
