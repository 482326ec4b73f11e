/* A match of two teams of bots that uses all of the library: the rig in both views, every weapon,
 * grenades, pick-ups, deaths and respawns. Nothing here times, prints or starts a thread, and what
 * happens is the same to the bit on every platform. */
#ifndef CLI_MATCH_MATCH_H
#define CLI_MATCH_MATCH_H

#include <raysalvo/raysalvo.h>

#include "core/cli/crowd/bots.h"
#include "core/cli/match/armory.h"
#include "core/cli/match/score.h"

enum { CLI_MATCH_DROPS = 32 };

typedef struct cli_match_desc {
    const cli_level *level;
    const rsv_mesh *mesh; /* as in cli_bots_desc */
    uint32_t players, hz;
    uint64_t seed;
    /* Borrowed: a world made from cli_match_world_desc, which holds the level and nothing else. */
    rsv_world *world;
    rsv_scratch *scratch;
} cli_match_desc;

/* What a bot has in mind, beside where it walks. Times are in seconds. */
typedef struct cli_fighter {
    rsv_turn look;
    rsv_turn aim_error;
    rsv_view view;
    float boom;       /* the share of its camera's boom that was out when it last fired */
    float lag;        /* by which it sees the others */
    float dead_for;   /* 0 while it lives */
    float next_check; /* until it looks about and makes up its mind again */
    float held;       /* for which its trigger has been down */
    uint32_t wanted_slot;
    bool sees_enemy;
} cli_fighter;

typedef struct cli_drop {
    rsv_item item;
    rsv_vec3 position;
} cli_drop;

typedef struct cli_match {
    cli_match_desc desc;
    uint32_t tick;
    cli_random random;
    cli_bots bots;
    cli_fighter *fighters;
    cli_drop drops[CLI_MATCH_DROPS];
    uint32_t drop_count; /* ever; the newest are kept */
    cli_score score;

    rsv_rig *rig;
    char *rig_states;
    rsv_rig_input *rig_inputs;
    rsv_rig_result *rig_results;
    rsv_body_id *bodies;
    rsv_transform *roots, *bones;
    uint32_t *pose_flags;
    rsv_camera *cameras;
    rsv_camera_result *camera_results;

    cli_armory armory;
    rsv_combat *combat;
    rsv_combat_state *state;
    rsv_weapon_input *inputs;
    rsv_weapon_output *outputs;
    rsv_shot *aims, *shots;
    rsv_shot_source *sources;
    rsv_shot_result *results;
    rsv_hit *hits;
    rsv_combat_event *events;
    uint32_t max_shots, max_events;
    rsv_combat_report fired, resolved;
} cli_match;

/* A tick's phases, in order. The first and the last are the bots' own, which no server has. */
typedef enum cli_match_phase {
    CLI_MATCH_THINK,
    CLI_MATCH_RIG,
    CLI_MATCH_POSE,
    CLI_MATCH_COMMIT,
    CLI_MATCH_WEAPONS,
    CLI_MATCH_CAMERAS,
    CLI_MATCH_SHOTS,
    CLI_MATCH_DAMAGE,
    CLI_MATCH_SCORE,
    CLI_MATCH_PHASE_COUNT
} cli_match_phase;

rsv_world_desc cli_match_world_desc(uint32_t players, uint32_t hz);

/* The match must then stay where it is. On failure there is nothing to free. */
bool cli_match_create(cli_match *match, const cli_match_desc *desc, cli_error *error);

/* Leaves the world alone. Takes a match that is all zero. */
void cli_match_free(cli_match *match);

bool cli_match_run_phase(cli_match *match, cli_match_phase phase, cli_error *error);

/* The batch that CLI_MATCH_SHOTS resolves, for a caller that would rather do so on its threads. */
rsv_shot_batch cli_match_shots(const cli_match *match);

/* Plays a whole match on this thread at 60 Hz, and gives the hash of every result and event. */
bool cli_match_hash(const cli_level *level, rsv_isa isa, uint32_t players, uint32_t ticks,
                    uint64_t *hash, cli_error *error);

#endif
