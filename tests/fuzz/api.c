/* Reads its input as a script of calls, and runs it on each instruction set. Besides what the steps
 * check, all runs must give the same bits. */
#include "core/sim/common/isa.h"
#include "tests/fuzz/script.h"

/* It reads ahead and takes no bytes, so that the other steps mean what they do in the seeds. */
static void step_commit_and_look(fuzz_script *script)
{
    step_commit(script);
    const fuzz_input rest = script->input;
    step_track(script);
    step_visibility(script);
    script->input = rest;
}

static uint64_t run_script(fuzz_input input, rsv_isa isa, rsv_scratch *scratch)
{
    static void (*const steps[])(fuzz_script *) = {
        step_commit_and_look, step_build_mesh, step_add_scenery, step_add_character, step_pose,
        step_alter,           step_remove,     step_cast,        step_sight,         step_overlap,
        step_locate,          step_shoot};

    fuzz_script script = {.input = input, .scratch = scratch, .hash = SIM_HASH_START};
    if (script_open(&script, isa))
        while (script.input.next < script.input.end)
            steps[draw_below(&script.input, sizeof steps / sizeof *steps)](&script);

    script_close(&script);
    return script.hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const fuzz_input input = {data, data + size};
    rsv_scratch *scratch = NULL;
    REQUIRE(rsv_scratch_create(NULL, &scratch, NULL) == RSV_OK);
    const uint64_t scalar_hash = run_script(input, RSV_ISA_SCALAR, scratch);
    for (rsv_isa isa = sim_isa_next(RSV_ISA_SCALAR); isa; isa = sim_isa_next(isa))
        REQUIRE(run_script(input, isa, scratch) == scalar_hash);
    rsv_scratch_destroy(scratch);
    return 0;
}
