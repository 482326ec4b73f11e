if(TARGET raysalvo_embree)
  raysalvo_add_test(embree_backend LABEL embree SOURCES backend.c
    LIBRARIES test_support raysalvo_embree RaysalvoEmbree::Embree)
endif()
