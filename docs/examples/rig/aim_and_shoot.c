/* Two humanoids, no animation: one aims at the other's head and fires, in each view. */
#include <stdio.h>
#include <stdlib.h>

#include <raysalvo/raysalvo.h>

enum { PLAYERS = 2, BONES = RSV_HUMANOID_BONE_COUNT };

typedef struct game {
    rsv_world *world;
    rsv_scratch *scratch;
    rsv_rig *rig;
    void *states;
    rsv_body_id bodies[PLAYERS];
    rsv_rig_input inputs[PLAYERS];
    rsv_rig_result results[PLAYERS];
    uint32_t tick;
    rsv_error error;
} game;

static bool start(game *g)
{
    rsv_hitbox hitboxes[BONES];
    rsv_body_desc body = {RSV_BODY_DESC_SIZES, .hitboxes = hitboxes, .hitbox_count = BONES};
    if (rsv_world_create(NULL, &g->world, &g->error) ||
        rsv_scratch_create(NULL, &g->scratch, &g->error) ||
        rsv_rig_create(NULL, &g->rig, &g->error) ||
        rsv_humanoid_hitboxes(NULL, hitboxes, sizeof *hitboxes, &g->error))
        return false;
    g->states = calloc(PLAYERS, rsv_rig_state_size(g->rig));
    return !rsv_body_add(g->world, &body, &g->bodies[0], &g->error) &&
           !rsv_body_add(g->world, &body, &g->bodies[1], &g->error);
}

/* From the inputs to hitboxes in the world. */
static bool tick(game *g)
{
    rsv_transform roots[PLAYERS], bones[PLAYERS * BONES];
    rsv_rig_batch step = {RSV_RIG_BATCH_SIZES, .count = PLAYERS,    .seconds = 1.0f / 60,
                          .inputs = g->inputs, .states = g->states, .results = g->results,
                          .roots = roots,      .bones = bones};
    rsv_pose_batch poses = {.size = sizeof poses,
                            .count = PLAYERS,
                            .bodies = g->bodies,
                            .roots = roots,
                            .bones = bones,
                            .bone_count = BONES};
    return !rsv_rig_step(g->rig, &step, &g->error) &&
           !rsv_world_pose(g->world, &poses, &g->error) &&
           !rsv_world_commit(g->world, g->tick++, &g->error);
}

/* The first player's shot: hand and muzzle from the rig, the camera from the view. */
static bool make_shot(game *g, rsv_view view, rsv_shot *shot)
{
    const rsv_rig_result *rig = &g->results[0];
    rsv_time now = rsv_world_now(g->world);
    rsv_camera camera = {rig->eye, rig->aim, rig->right, rig->up, view, now};
    rsv_camera_result placed;
    rsv_camera_batch cameras = {RSV_CAMERA_BATCH_SIZES, .count = 1, .cameras = &camera,
                                .results = &placed};
    if (rsv_camera_place(g->world, g->scratch, &cameras, &g->error))
        return false;
    *shot = (rsv_shot){.hand = rig->hand,
                       .muzzle = rig->muzzle,
                       .camera = placed.position,
                       .aim = rig->aim,
                       .view_time = now,
                       .shooter = g->bodies[0]};
    return true;
}

static bool duel(game *g, rsv_view view, const char *name)
{
    /* As a player does, bring the crosshair onto the target over a few ticks. */
    rsv_shot shot;
    for (int i = 0; i < 10; i++) {
        if (!tick(g) || !make_shot(g, view, &shot))
            return false;
        g->inputs[0].aim = rsv_vec3_sub(g->results[1].eye, shot.camera);
    }
    rsv_shot_result result;
    rsv_hit hit;
    rsv_shot_batch shots = {RSV_SHOT_BATCH_SIZES, .count = 1, .shots = &shot, .results = &result,
                            .hits = &hit};
    if (rsv_shoot(g->world, g->scratch, &shots, &g->error))
        return false;
    bool head = result.hit_count > 0 && hit.part == RSV_HUMANOID_PART_HEAD;
    printf("%s: %s the head\n", name, head ? "hit" : "missed");
    return true;
}

int main(void)
{
    game g = {.inputs = {{.flags = RSV_RIG_FIRING}, {.root.position = {4, 1, 20}}}};
    bool ok = start(&g) && duel(&g, RSV_VIEW_FIRST_PERSON, "first person") &&
              duel(&g, RSV_VIEW_THIRD_PERSON, "third person");
    if (!ok)
        (void)fprintf(stderr, "%s\n", g.error.message);
    free(g.states);
    rsv_rig_destroy(g.rig);
    rsv_scratch_destroy(g.scratch);
    rsv_world_destroy(g.world);
    return ok ? 0 : 1;
}
