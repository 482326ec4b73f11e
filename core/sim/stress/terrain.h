/* One player at the origin of bare terrain, and the questions that could visit all its triangles:
 * wide overlaps, blasts, and rays from very far away. */
#ifndef SIM_STRESS_TERRAIN_H
#define SIM_STRESS_TERRAIN_H

#include <raysalvo/combat.h>

#include "core/sim/stress/volley.h"

typedef struct sim_terrain {
    sim_scene scene;
    rsv_body_id ground, player;
    rsv_shot_rules rules; /* they flag a hand that is far from its player, but do not void it */
    rsv_combat *combat;   /* has the player, and the stock grenade with next to no fuse */
    rsv_combat_state *state;
    sim_volley volley;
} sim_terrain;

/* A square of cells by cells. The player is a ball, and never dies. */
void sim_terrain_open(sim_terrain *terrain, float side, uint32_t cells);

/* Whether all went well. */
bool sim_terrain_close(sim_terrain *terrain, sim_error *error);

/* A point that far from the origin, in any direction above the horizon. */
rsv_vec3 sim_terrain_draw_far_point(sim_terrain *terrain, float distance);

/* Makes the volley one honest shot of the player's, at the ground. */
void sim_terrain_aim(sim_terrain *terrain);

/* Makes the volley a grenade's throw from that point, and fires it. */
void sim_terrain_throw(sim_terrain *terrain, rsv_vec3 from);

/* Resolves the throw, so that the grenade goes off. Returns the health that the player lost. */
float sim_terrain_detonate(sim_terrain *terrain);

#endif
