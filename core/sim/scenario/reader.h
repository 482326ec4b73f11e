/* What the parts of the scenario reader share. Errors go to the nodes that they are given. */
#ifndef SIM_SCENARIO_READER_H
#define SIM_SCENARIO_READER_H

#include "core/sim/scenario/scenario.h"

typedef struct scenario_reader {
    sim_scenario *scenario;
    const sim_engine *engine;
    const char *path;
    json_t *mesh_numbers, *body_numbers; /* objects, from a name to a place in the scenario */
} scenario_reader;

/* Something that happens to a body: one of its poses, its start or its removal. */
typedef enum event_kind { EVENT_START, EVENT_POSE, EVENT_REMOVAL } event_kind;

typedef struct scenario_event {
    uint32_t tick;
    uint32_t body;
    event_kind kind;
    uint32_t pose; /* its place in the body's list */
} scenario_event;

/* The bodies' events in order of time. Their ticks count from `first_tick`. */
typedef struct scenario_timeline {
    scenario_event *events; /* for free() */
    uint32_t event_count;
    uint32_t first_tick;
    uint32_t span; /* from the first tick to the last */
} scenario_timeline;

/* Reads the shared meshes, and leaves room for each body to bring its own. */
void read_meshes(scenario_reader *reader, const doc_node *root);

/* A shared mesh by its name, or a new one. NULL on failure. */
const sim_scenario_mesh *read_mesh(scenario_reader *reader, const doc_node *node);

void read_timeline(const doc_node *root, scenario_timeline *timeline);

/* Makes the world, and plays every body's life into it. */
void read_world(scenario_reader *reader, const doc_node *root);

/* Adds a body to the world as it is before any of its poses, but at `root`. */
void read_body(scenario_reader *reader, const doc_node *node, rsv_transform root);

void read_queries(scenario_reader *reader, const doc_node *root);

/* The rules of the shot at `node`. */
void read_rules(scenario_reader *reader, const doc_node *node, sim_scenario_query *query);

#endif
