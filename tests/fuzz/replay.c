/* Stands in for libFuzzer where there is none: runs a target once on each file that is named. */
#include "core/cli/common/file.h"
#include "tests/fuzz/fuzz.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        cli_file file;
        cli_error error;
        if (!cli_file_read(argv[i], CLI_MEBIBYTE, &file, &error))
            return cli_error_report(&error);
        LLVMFuzzerTestOneInput((const uint8_t *)file.bytes, file.size);
        cli_file_free(&file);
    }
    return argc > 1 ? CLI_EXIT_OK : CLI_EXIT_BAD_USAGE;
}
