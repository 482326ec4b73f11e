/* Pieces of sentences, returned by value so that they can go straight into a format's arguments. */
#ifndef CLI_EXPLAIN_PHRASE_H
#define CLI_EXPLAIN_PHRASE_H

#include "core/cli/explain/findings.h"

typedef struct phrase {
    char text[640];
} phrase;

phrase phrase_of(const char *format, ...) RSV_PRINTF(1, 2);

/* "4.2 cm", "19.70 m": from world units. */
phrase phrase_length(const sim_scenario *scenario, float length);
/* "(1, 1.5, 19.7)": in world units, as the file has them. */
phrase phrase_point(rsv_vec3 point);
/* "tick 104.5" */
phrase phrase_time(rsv_time time);
/* "1 tick", "0.25 ticks" */
phrase phrase_ticks(float ticks);
/* A body's name, cut short if it is very long, and without a capture's number if it needs none. */
phrase phrase_body(const sim_scenario *scenario, rsv_body_id body);
/* "bob's head", "level (triangle 12, wood)": as the body was at that time. */
phrase phrase_surface_at(const sim_scenario *scenario, rsv_body_id body, uint32_t primitive,
                         rsv_time time);
/* The same, as the query met it. */
phrase phrase_surface(const explain_findings *findings, rsv_body_id body, uint32_t primitive);
/* The same, or "a sight occluder". */
phrase phrase_blocker(const explain_findings *findings, const explain_blocker *blocker);

#endif
