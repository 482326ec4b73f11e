#include "core/sim/stress/volley.h"

rsv_shot sim_shot_draw(sim_scene *scene, rsv_vec3 feet)
{
    const rsv_vec3 heading = sim_scene_draw_heading(scene);
    const rsv_vec3 chest = {feet.x, feet.y + 1.4f, feet.z};
    const rsv_vec3 eye = {feet.x, feet.y + 1.7f, feet.z};
    const float slope = sim_random_between(&scene->random, -0.03f, 0.03f);
    return (rsv_shot){.hand = rsv_vec3_along(chest, heading, 0.3f),
                      .muzzle = rsv_vec3_along(chest, heading, 0.8f),
                      .camera = rsv_vec3_along(eye, heading, -2),
                      .aim = {heading.x, slope, heading.z},
                      .flags = RSV_SHOT_NOW};
}

rsv_shot_rules sim_shot_rules(sim_scene *scene)
{
    rsv_shot_rules rules = {RSV_SHOT_RULES_SIZES};
    sim_scene_check(scene,
                    rsv_shot_rules_preset(&rules, RSV_PRESET_THREE_TRACE, 1, &scene->refusal));
    return rules;
}

void sim_volley_fire(sim_volley *volley, sim_scene *scene, const rsv_shot_rules *rules)
{
    const rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES,
                                  volley->count,
                                  volley->shots,
                                  volley->results,
                                  volley->hits,
                                  .rules = rules,
                                  .counters = scene->counters};
    if (!scene->failed)
        sim_scene_check(scene, rsv_shoot(scene->world, scene->scratch, &batch, &scene->refusal));
}
