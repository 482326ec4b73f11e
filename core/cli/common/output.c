#include "core/cli/common/output.h"

#include <stdio.h>
#include <stdlib.h>

bool cli_print_json(json_t *value, sim_error *error)
{
    char *line = json_dumps(value, SIM_JSON_DIGITS);
    json_decref(value);
    if (!line)
        return SIM_FAIL_MEMORY(error);
    (void)puts(line);
    free(line);
    return true;
}
