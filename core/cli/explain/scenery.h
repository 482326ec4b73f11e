/* The triangles that a picture shows. */
#ifndef CLI_EXPLAIN_SCENERY_H
#define CLI_EXPLAIN_SCENERY_H

#include "core/cli/explain/findings.h"

/* Those within about `margin` of the path, or the nearest few thousand of them, as a list of
 * {"name", "then", "now", "struck"}. A new reference, or NULL if there is no memory. */
json_t *explain_scenery(const explain_findings *findings, const explain_path *path, float margin);

#endif
