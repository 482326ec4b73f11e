/* Writes one HTML file that needs nothing else, the network least of all. */
#ifndef CLI_PAGE_PAGE_H
#define CLI_PAGE_PAGE_H

#include <jansson.h>

#include "core/sim/common/error.h"

/* Users' text belongs in `title` and `data`, which are escaped; the script then puts it into the
 * page with textContent. The rest is the program's own, from raysalvo_embed. */
typedef struct cli_page {
    const char *title;
    const char *style; /* follows page.css */
    const char *body;
    const char *script; /* follows page.js, which puts `data` in the constant pageData */
    const json_t *data; /* NULL counts as having run out of memory */
} cli_page;

bool cli_page_write(const char *path, const cli_page *page, sim_error *error);

#endif
