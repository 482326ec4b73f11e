/* --backend, --isa and --threads. */
#ifndef CLI_COMMON_ENGINE_OPTIONS_H
#define CLI_COMMON_ENGINE_OPTIONS_H

#include "core/sim/common/engine.h"
#include "core/sim/program/arguments.h"

/* "best|scalar|...": each one that the library knows, in the place of its number. */
const char *cli_isa_choices(void);

/* Three entries of a command's options, which fill a sim_engine_options. */
/* clang-format off */
#define CLI_ENGINE_OPTIONS(options)                                                                \
    {"--backend", "native|embree", "what traces the triangles (default native)",                   \
     .choice = &(options)->backend},                                                               \
    {"--isa", cli_isa_choices(), "the kernels (default the best that this CPU has)",               \
     .choice = &(options)->isa},                                                                   \
    {"--threads", "N", "threads that share the work (default 1)",                                  \
     .count = &(options)->threads, .least = 1, .most = SIM_MAX_THREADS}
/* clang-format on */

#endif
