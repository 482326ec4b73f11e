/* The triangles that a picture shows. */
#ifndef CLI_EXPLAIN_SCENERY_H
#define CLI_EXPLAIN_SCENERY_H

#include "core/cli/explain/findings.h"

/* Those within about `margin` of the path, or the nearest few thousand of them, as a list of
 * {"then", "now", "struck", "blocker"}. The last two count among a body's listed triangles; a
 * blocker of -1 is none. A new reference, or NULL if there is no memory. */
json_t *explain_scenery(const explain_findings *findings, const explain_path *path, float margin);

#endif
