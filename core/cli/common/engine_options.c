#include "core/cli/common/engine_options.h"

#include <string.h>

const char *cli_isa_choices(void)
{
    static char choices[256];
    choices[0] = '\0';
    for (rsv_isa isa = RSV_ISA_BEST; rsv_isa_name(isa); isa++) {
        const size_t used = strlen(choices);
        (void)snprintf(choices + used, sizeof choices - used, "%s%s", used ? "|" : "",
                       rsv_isa_name(isa));
    }
    return choices;
}
