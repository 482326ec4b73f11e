/* The game's side of a simulation: each tick, every player's pose and the tick's shots, as plain
 * arrays. They are the same to the bit on every platform. */
#ifndef CLI_CROWD_CROWD_H
#define CLI_CROWD_CROWD_H

#include <raysalvo/shot.h>

#include "core/cli/crowd/bots.h"
#include "core/cli/crowd/shot_file.h"

/* Each bone has one capsule, centred on it along its Y axis. In metres. */
#define CLI_BONES               16u
#define CLI_CAPSULE_RADIUS      0.09f
#define CLI_CAPSULE_HALF_LENGTH 0.12f

#define CLI_NO_SHOOTER UINT32_MAX

typedef struct cli_crowd_desc {
    uint32_t players, shots_per_tick, hz;
    /* With a file, player i circles the hand of shot i, and the shots are the file's in turn. */
    const cli_shot_file *shot_file;
    /* Without one, bots roam the level and aim at each other. These are as in cli_bots_desc. */
    const cli_level *level;
    const rsv_mesh *mesh;
    uint64_t seed;
} cli_crowd_desc;

typedef struct cli_crowd {
    cli_crowd_desc desc;
    uint32_t longest_rewind; /* in whole ticks: no view time is before tick - longest_rewind */
    uint32_t history;        /* for the world */
    uint32_t warm_up;        /* the first tick to time; its first shot is the file's first */

    uint32_t tick;        /* that the arrays describe */
    rsv_body_id *bodies;  /* of the players; none until the owner fills them in */
    rsv_transform *roots; /* in the world */
    rsv_transform *bones; /* CLI_BONES for each player, in its root's frame */
    uint32_t *flags;      /* RSV_POSE_ bits */
    rsv_shot *shots;
    uint32_t *shooters; /* each shot's player, or CLI_NO_SHOOTER */

    cli_bots bots;
    cli_random random;
} cli_crowd;

/* Leaves the crowd posed at tick 0, with no shots yet. On failure there is nothing to free. */
bool cli_crowd_create(cli_crowd *crowd, const cli_crowd_desc *desc, cli_error *error);

/* Takes a crowd that is all zero. */
void cli_crowd_free(cli_crowd *crowd);

/* Fills the arrays for the next tick. */
void cli_crowd_advance(cli_crowd *crowd);

/* Borrows the crowd's arrays. */
rsv_pose_batch cli_crowd_poses(const cli_crowd *crowd);

/* Every player's hitboxes. A hitbox's part is its bone's number. */
void cli_crowd_hitboxes(rsv_hitbox hitboxes[CLI_BONES]);

#endif
