/* Stands in for libFuzzer where there is none: runs a target once on each file that is named. */
#include "core/sim/common/file.h"
#include "core/sim/program/terminal.h"
#include "tests/fuzz/fuzz.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        sim_file file;
        sim_error error;
        if (!sim_file_read(argv[i], SIM_MEBIBYTE, &file, &error))
            return sim_error_report(&error);
        LLVMFuzzerTestOneInput((const uint8_t *)file.bytes, file.size);
        sim_file_free(&file);
    }
    return argc > 1 ? SIM_EXIT_OK : SIM_EXIT_BAD_USAGE;
}
