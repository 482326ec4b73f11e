/* What the server and its clients send each other. Both run in one process here, so the structs
 * go over the wire as they are; a game would serialise them. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include <raysalvo/base.h>

enum { TICKS_PER_SECOND = 60, PLAYER_COUNT = 8, NOBODY = PLAYER_COUNT };
enum { MICROSECONDS_PER_SECOND = 1000000 };
enum { CHANNEL_SNAPSHOTS, CHANNEL_SHOTS, CHANNEL_COUNT };

typedef struct player_poses {
    uint32_t known; /* a bit for each player; the others' poses are zero */
    rsv_transform roots[PLAYER_COUNT];
    rsv_transform torsos[PLAYER_COUNT]; /* each player's one bone */
} player_poses;

/* To each client, every tick, unreliably. It has only the players whom that client could see. */
typedef struct snapshot_message {
    uint32_t tick;
    uint32_t you;
    player_poses poses;
} snapshot_message;

/* To the server. It does not say who was hit: that is for the server to find out. */
typedef struct fire_message {
    uint32_t number;
    rsv_time view_time;
    rsv_vec3 hand, muzzle, camera, aim;
} fire_message;

/* To the shooter, for each shot. */
typedef struct verdict_message {
    uint32_t number;
    uint32_t victim; /* a player, or NOBODY */
} verdict_message;

#endif
