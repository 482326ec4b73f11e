/* PLY, as text and binary. */
#include "core/sim/level/ply.h"
#include "tests/fuzz/level.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sim_level level;
    sim_error error = {""};
    sim_text bytes = {(const char *)data, (const char *)data + size};
    fuzz_check_outcome(sim_ply_parse(bytes, &level, &error), &level, &error);
    return 0;
}
