/* The distinct sets of hitboxes in a world. A crowd has few, and sharing them keeps them cached. */
#ifndef RSV_WORLD_FIGURES_H
#define RSV_WORLD_FIGURES_H

#include "bvh/kernels.h"
#include "core/world/pool.h"

typedef struct shared_figure {
    bvh_figure figure;
    uint32_t users, bucket;
    struct shared_figure *next; /* in its bucket */
} shared_figure;

typedef struct figure_store {
    index_pool pool;
    uint32_t max_hitboxes;
    shared_figure *figures, **buckets;
    rsv_hitbox *hitboxes;
    bvh_hitbox_block *blocks;
    float *rest_poses;
} figure_store;

void rsv_figures_lay_out(figure_store *store, memory_layout *layout, uint32_t capacity,
                         uint32_t max_hitboxes);

/* Checks the hitboxes, and finds or makes their figure. The store has room for one more. */
rsv_status rsv_figures_acquire(figure_store *store, const rsv_body_desc *desc,
                               const bvh_kernels *kernels, const bvh_figure **figure,
                               rsv_error *error);

void rsv_figures_release(figure_store *store, const bvh_figure *figure);

#endif
