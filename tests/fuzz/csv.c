/* A file is refused with a cause, or gives shots that the library takes. */
#include "core/cli/crowd/shot_file.h"
#include "tests/fuzz/text.h"

static void check_shots(const cli_shot_file *file)
{
    REQUIRE(file->count > 0);
    for (uint32_t i = 0; i < file->count; i++) {
        const cli_file_shot shot = file->shots[i];
        REQUIRE(rsv_vec3_in_range(shot.hand) && rsv_vec3_in_range(shot.muzzle));
        REQUIRE(rsv_vec3_in_range(shot.camera));
        REQUIRE(rsv_vec3_length(rsv_vec3_unit(shot.aim)) > 0.99f);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cli_file file;
    if (fuzz_decode(data, size, &file)) {
        cli_shot_file shots = {0};
        cli_error error = {""};
        if (cli_shot_file_parse(file.bytes, file.size, &shots, &error)) {
            check_shots(&shots);
            cli_shot_file_free(&shots);
        } else {
            REQUIRE(error.message[0] != '\0');
        }
    }
    cli_file_free(&file);
    return 0;
}
