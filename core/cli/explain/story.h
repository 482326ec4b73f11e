/* Findings in words. */
#ifndef CLI_EXPLAIN_STORY_H
#define CLI_EXPLAIN_STORY_H

#include "core/cli/explain/findings.h"

/* {"title", "headline", "outcome", "differs", "lines": [{"topic", "text"}]}. The outcome is "hit",
 * "miss", "blocked", "refused" or "other", and it differs if it is not the one recorded. A new
 * reference, or NULL if there is no memory. */
json_t *explain_story(const explain_findings *findings);

void explain_story_print(const json_t *story, FILE *stream);

#endif
