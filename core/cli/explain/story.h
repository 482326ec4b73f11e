/* Findings in words. */
#ifndef CLI_EXPLAIN_STORY_H
#define CLI_EXPLAIN_STORY_H

#include "core/cli/explain/findings.h"

/* {"title", "headline", "outcome", "lines": [{"topic", "text"}]}, where the outcome is "hit",
 * "miss", "blocked" or "other". A new reference, or NULL if there is no memory. */
json_t *explain_story(const explain_findings *findings);

void explain_story_print(const json_t *story, FILE *stream);

#endif
