/* Lists of all that a ray, a sweep or a sphere meets. */
#ifndef RSV_QUERY_LIST_H
#define RSV_QUERY_LIST_H

#include "core/query/scratch.h"
#include "core/query/walls.h"

/* A list while it is made. */
typedef struct open_list {
    float reach, radius;
    face_list faces; /* one more than its room, once it is truncated */
    crossing crossing;
    rsv_hit beyond; /* the first that has no room, which may yet close a wall */
} open_list;

enum { LIST_POOL = 49152 };

typedef struct list_memory {
    open_list lists[QUERY_LANES];
    raw_hit pool[LIST_POOL + 8];
} list_memory;

/* Traces a wave of rays below QUERY_LANES, which have begun, and spoils it. Ray i's hits go to list
 * i of `lists`, and their count and whether they are truncated to results[i]. */
void rsv_list_hits(tracer *t, ray_wave *wave, trace_mode mode, list_memory *memory, hit_list lists,
                   rsv_result *results);

#endif
