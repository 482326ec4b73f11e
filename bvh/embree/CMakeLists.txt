set(sources device.c scene.c trace.c)

raysalvo_add_library(raysalvo_embree STATIC FILE raysalvo-embree ALIAS embree SOURCES ${sources})
target_link_libraries(raysalvo_embree PUBLIC raysalvo PRIVATE RaysalvoEmbree::Embree)

if(RAYSALVO_BUILD_SHARED)
  # The shared libraysalvo keeps its allocator's helpers to itself, so this one has its own.
  raysalvo_add_library(raysalvo_embree_shared SHARED FILE raysalvo-embree ALIAS embree_shared
    SOURCES ${sources} ${PROJECT_SOURCE_DIR}/core/base/memory.c)
  target_link_libraries(raysalvo_embree_shared PUBLIC raysalvo_shared PRIVATE RaysalvoEmbree::Embree)
endif()
