/* What the page draws of one query: its lines, and the bodies near them. */
#ifndef CLI_EXPLAIN_PICTURE_H
#define CLI_EXPLAIN_PICTURE_H

#include "core/cli/explain/findings.h"

/* JSON's null if there is nothing to draw. A new reference, or NULL if there is no memory. Its
 * reader is scene.js. */
json_t *explain_picture(const explain_findings *findings);

#endif
