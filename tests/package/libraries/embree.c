/* Succeeds if a mesh can be built on the installed Embree back end. */
#include <raysalvo/embree.h>

int main(void)
{
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    static const uint32_t indices[] = {0, 1, 2};
    rsv_backend *backend;
    if (rsv_embree_create(NULL, &backend, NULL) != RSV_OK)
        return 1;
    rsv_mesh_desc desc = {.size = sizeof desc,
                          .vertex_count = 3,
                          .triangle_count = 1,
                          .vertices = corners,
                          .indices = indices,
                          .backend = backend};
    rsv_mesh *mesh;
    rsv_status status = rsv_mesh_create(&desc, &mesh, NULL);
    rsv_mesh_destroy(mesh);
    rsv_embree_destroy(backend);
    return status == RSV_OK ? 0 : 1;
}
