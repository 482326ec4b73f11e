/* The characters that a picture shows. */
#ifndef CLI_EXPLAIN_CHARACTERS_H
#define CLI_EXPLAIN_CHARACTERS_H

#include "core/cli/explain/findings.h"

/* All that the story names, and the nearest few dozen others within `margin` of the path, as a list
 * of {"name", "role", "mark", "marked", "then", "now", "other"}. The role is "shooter", "target",
 * "involved" or "bystander". The mark is "hit", "nearest", "blocker" or null, and is about the
 * hitbox whose number is `marked`. A new reference, or NULL if there is no memory. */
json_t *explain_characters(const explain_findings *findings, const explain_path *path,
                           float margin);

#endif
