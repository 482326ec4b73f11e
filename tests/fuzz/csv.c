/* A file is refused with a cause, or gives shots that the library takes. */
#include "core/sim/crowd/shot_file.h"
#include "tests/fuzz/text.h"

static void check_shots(const sim_shot_file *file)
{
    REQUIRE(file->count > 0);
    for (uint32_t i = 0; i < file->count; i++) {
        const sim_file_shot shot = file->shots[i];
        REQUIRE(rsv_vec3_in_range(shot.hand) && rsv_vec3_in_range(shot.muzzle));
        REQUIRE(rsv_vec3_in_range(shot.camera));
        REQUIRE(rsv_vec3_length(rsv_vec3_unit(shot.aim)) > 0.99f);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sim_file file;
    if (fuzz_decode(data, size, &file)) {
        sim_shot_file shots = {0};
        sim_error error = {""};
        if (sim_shot_file_parse(file.bytes, file.size, &shots, &error)) {
            check_shots(&shots);
            sim_shot_file_free(&shots);
        } else {
            REQUIRE(error.message[0] != '\0');
        }
    }
    sim_file_free(&file);
    return 0;
}
