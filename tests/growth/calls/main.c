#include <stdlib.h>

#include <raysalvo/embree.h>

#include "tests/growth/calls/calls.h"

static void *allocate(void *live, size_t bytes, size_t alignment)
{
    ++*(int *)live;
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

static void release(void *live, void *memory, size_t bytes)
{
    (void)bytes;
    --*(int *)live;
    free(memory);
}

static void call_embree(const rsv_allocator *allocator)
{
#if HAS_EMBREE
    const rsv_embree_desc *desc =
        NEW(rsv_embree_desc, .size = sizeof *desc, .config = "threads=1", .allocator = allocator);
    rsv_backend *backend;
    SUCCEEDS(rsv_embree_create(desc, &backend, &last_error));
    crowd scene = crowd_open(allocator, backend);
    call_queries(&scene);
    crowd_close(&scene);
    rsv_embree_destroy(backend);
#else
    (void)allocator;
#endif
}

int main(void)
{
    int live = 0;
    const rsv_allocator *allocator = NEW(rsv_allocator, .size = sizeof *allocator,
                                         .allocate = allocate, .release = release, .user = &live);
    crowd scene = crowd_open(allocator, NULL);
    REQUIRE(live > 0);
    call_infos(&scene);
    call_queries(&scene);
    call_shots(&scene);
    call_views(&scene);
    call_visibility(&scene);
    call_scenery(&scene);
    call_combat(&scene);
    crowd_close(&scene);
    call_rig(allocator);
    call_embree(allocator);
    REQUIRE(live == 0);
    return 0;
}
