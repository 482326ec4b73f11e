/* Humanoids of one team who stand on terrain, as close together as may be, and fire. */
#ifndef SIM_STRESS_LOBBY_H
#define SIM_STRESS_LOBBY_H

#include "core/sim/stress/volley.h"

typedef struct sim_lobby_desc {
    uint32_t players;
    uint32_t shots; /* in a tick; no more than the players, or than a volley holds */
    float side;     /* of the square that they stand in; 0 is one spot */
    bool friendly_fire;
} sim_lobby_desc;

typedef struct sim_lobby {
    sim_scene scene;
    sim_lobby_desc desc;
    rsv_shot_rules rules;
    rsv_body_id *bodies;
    rsv_transform *roots, *bones;
    sim_volley volley;
} sim_lobby;

/* Leaves the history full. */
void sim_lobby_open(sim_lobby *lobby, sim_lobby_desc desc);

/* Whether all went well. */
bool sim_lobby_close(sim_lobby *lobby, sim_error *error);

/* Draws the next tick's shots, which are rewound. */
void sim_lobby_aim(sim_lobby *lobby);

/* Poses everyone, commits, and fires the volley. */
void sim_lobby_tick(sim_lobby *lobby);

#endif
