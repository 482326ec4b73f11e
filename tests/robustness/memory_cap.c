/* Things that are within every limit, but not within the 4 GiB that this test is given. */
#include <stdlib.h>

#include <raysalvo/raysalvo.h>

#include "tests/support/check.h"

TEST(largest_world_runs_out_of_memory_cleanly)
{
    const rsv_world_desc desc = {sizeof desc,    RSV_MAX_HISTORY,  RSV_MAX_BODIES,
                                 RSV_MAX_BODIES, RSV_MAX_HITBOXES, .max_movers = RSV_MAX_BODIES};
    rsv_world *world = NULL;
    rsv_error error;
    assert_refused(rsv_world_create(&desc, &world, &error), RSV_OUT_OF_MEMORY, error, "memory");
    assert_null(world);
}

TEST(largest_mesh_runs_out_of_memory_cleanly)
{
    uint32_t *indices = calloc(RSV_MAX_TRIANGLES, 3 * sizeof *indices);
    assert_non_null(indices);
    for (uint32_t i = 0; i < 3 * RSV_MAX_TRIANGLES; i++)
        indices[i] = i % 3;
    const rsv_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const rsv_mesh_desc desc = {sizeof desc, 3, .triangle_count = RSV_MAX_TRIANGLES,
                                .vertices = corners, .indices = indices};
    rsv_mesh *mesh = NULL;
    rsv_error error;
    assert_refused(rsv_mesh_create(&desc, &mesh, &error), RSV_OUT_OF_MEMORY, error, "memory");
    assert_null(mesh);
    free(indices);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(largest_world_runs_out_of_memory_cleanly),
        cmocka_unit_test(largest_mesh_runs_out_of_memory_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
