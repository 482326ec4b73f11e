#include "core/sim/scenario/scenario.h"

#include <stdlib.h>

void sim_scenario_free(sim_scenario *scenario)
{
    rsv_world_destroy(scenario->world);
    for (uint32_t i = 0; i < scenario->mesh_count; i++) {
        rsv_mesh_destroy(scenario->meshes[i].built);
        sim_level_free(&scenario->meshes[i].level);
        free(scenario->meshes[i].primitives);
    }
    for (uint32_t i = 0; i < scenario->query_count; i++) {
        free(scenario->queries[i].materials);
        free(scenario->queries[i].skipped);
        free(scenario->queries[i].rejection);
    }
    for (uint32_t i = 0; scenario->bodies && i < scenario->body_count; i++)
        free(scenario->bodies[i].parts);
    free(scenario->meshes);
    free(scenario->bodies);
    free(scenario->queries);
    sim_labels_destroy(&scenario->parts);
    sim_labels_destroy(&scenario->materials);
    json_decref(scenario->document);
    *scenario = (sim_scenario){0};
}

uint32_t sim_scenario_primitive(const sim_scenario *scenario, rsv_body_id body, uint32_t primitive)
{
    const sim_scenario_mesh *mesh = scenario->bodies[body.index].mesh;
    return mesh && mesh->primitives ? mesh->primitives[primitive] : primitive;
}
