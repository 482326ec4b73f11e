/* Baked meshes: whatever opens is safe to query, and is a level or is refused as one. */
#include "core/sim/level/baked.h"
#include "tests/fuzz/level.h"
#include "tests/support/baked.h"

/* A count of triangles costs the file nothing, but a level memory. */
enum { MOST_TRIANGLES = 100000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static rsv_scratch *scratch;
    static probe_answers answers;
    void *file = NULL;
    REQUIRE(scratch || rsv_scratch_create(NULL, &scratch, NULL) == RSV_OK);
    REQUIRE(posix_memalign(&file, 64, size + !size) == 0);
    memcpy(file, data, size);
    baked_seal(file, size);
    const rsv_open_desc desc = {.size = sizeof desc, .bytes = file, .length = size};
    rsv_mesh *mesh;
    rsv_mesh_info info = {.size = sizeof info};
    const rsv_status status = rsv_mesh_open(&desc, &mesh, NULL);
    REQUIRE(status == (mesh ? RSV_OK : RSV_BAD_FILE));
    if (mesh) {
        REQUIRE(baked_probe(mesh, RSV_ISA_BEST, scratch, &answers));
        REQUIRE(rsv_mesh_get_info(mesh, &info, NULL) == RSV_OK);
    }
    if (info.triangle_count <= MOST_TRIANGLES) {
        sim_level level;
        sim_error error = {""};
        const sim_text bytes = {file, (const char *)file + size};
        fuzz_check_outcome(sim_baked_parse(bytes, &level, &error), &level, &error);
    }
    rsv_mesh_destroy(mesh);
    free(file);
    return 0;
}
