/* glTF and GLB, here without the child process that shields the command. With no path, the reader
 * opens no file that an input names. */
#include "core/sim/level/gltf.h"
#include "tests/fuzz/level.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gltf_document document;
    sim_level level = {0};
    sim_error error = {""};
    sim_text bytes = {(const char *)data, (const char *)data + size};
    bool ok = gltf_open(&document, NULL, bytes, &error) &&
              (document.is_version_1 || sim_gltf_add_scene(&document, &level, &error));
    gltf_close(&document);
    fuzz_check_outcome(ok, &level, &error);
    return 0;
}
