/* A file is refused with a cause, or gives a level that the library takes. */
#include "core/sim/level/obj.h"
#include "tests/fuzz/level.h"
#include "tests/fuzz/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sim_file file;
    if (fuzz_decode(data, size, &file)) {
        sim_level level = {0};
        sim_error error = {""};
        fuzz_check_outcome(sim_obj_parse(file.bytes, file.size, &level, &error), &level, &error);
    }
    sim_file_free(&file);
    return 0;
}
