/* A crowd's arrays, which its motions fill. */
#ifndef SIM_CROWD_STATE_H
#define SIM_CROWD_STATE_H

#include <raysalvo/shot.h>

#include "core/sim/crowd/bots.h"
#include "core/sim/crowd/shot_file.h"

/* Each bone has one capsule, centred on it along its Y axis. In metres. */
#define SIM_BONES               16u
#define SIM_CAPSULE_RADIUS      0.09f
#define SIM_CAPSULE_HALF_LENGTH 0.12f

#define SIM_NO_SHOOTER UINT32_MAX

typedef struct sim_crowd_desc {
    uint32_t players, shots_per_tick, hz;
    /* With a file, player i circles the hand of shot i, and the shots are the file's in turn. */
    const sim_shot_file *shot_file;
    /* Without one, bots roam the level and aim at each other. These are as in sim_bots_desc. */
    const sim_level *level;
    const rsv_mesh *mesh;
    uint64_t seed;
} sim_crowd_desc;

typedef struct sim_crowd {
    sim_crowd_desc desc;
    uint32_t longest_rewind; /* in whole ticks: no view time is before tick - longest_rewind */
    uint32_t history;        /* for the world */
    uint32_t warm_up;        /* the first tick to time; its first shot is the file's first */

    uint32_t tick;        /* that the arrays describe */
    rsv_body_id *bodies;  /* of the players; none until the owner fills them in */
    rsv_transform *roots; /* in the world */
    rsv_transform *bones; /* SIM_BONES for each player, in its root's frame */
    uint32_t *flags;      /* RSV_POSE_ bits */
    rsv_shot *shots;
    uint32_t *shooters; /* each shot's player, or SIM_NO_SHOOTER */

    sim_bots bots;
    sim_random random;
} sim_crowd;

#endif
