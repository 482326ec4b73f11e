/* A seeded crowd that has everything a capture must keep: bones, movers, scaled and mirrored
 * instances, twins that tie, teleports, respawns into reused indices, changing layers, skipped
 * ticks and the counter's wrap. */
#ifndef TESTS_SCENARIO_BRAWL_H
#define TESTS_SCENARIO_BRAWL_H

#include <raysalvo/shot.h>

#include "tests/support/random.h"
#include "tests/support/scene.h"

enum { BRAWL_PLAYERS = 40, BRAWL_MOVERS = 6, BRAWL_RULES = 12, BRAWL_MATERIALS = 4 };

typedef struct test_brawl {
    test_scene scene;
    generator random;
    uint32_t tick;
    const rsv_mesh *crate;
    rsv_body_id players[BRAWL_PLAYERS], movers[BRAWL_MOVERS];
    rsv_body_id casualty; /* the last player to be removed */
    rsv_vec3 places[BRAWL_PLAYERS], mover_places[BRAWL_MOVERS];
    rsv_material_rule materials[BRAWL_MATERIALS];
    rsv_shot_rules rules[BRAWL_RULES];
} test_brawl;

/* It must then stay where it is. scene_close ends it. */
void brawl_open(test_brawl *brawl, uint64_t seed);
void brawl_step(test_brawl *brawl);
rsv_shot brawl_shot(test_brawl *brawl);

#endif
