#include "core/shot/lookahead.h"

#include "core/query/collect.h"
#include "core/query/trace.h"

/* Makes the first hit past the ray's cursor its own, unless the ray ends before that. Returns false
 * if the queue cannot tell. */
static bool take_next(tracer *t, size_t ray, hit_queue *queue)
{
    for (; queue->next < queue->count; queue->next++) {
        const raw_hit *hit = &queue->hits[queue->next];
        if (!cursor_precedes(&t->cursors[ray], hit->body, hit->distance, hit->primitive))
            continue;
        if (hit->distance <= t->hits[ray].distance)
            t->hits[ray] = *hit;
        return true;
    }
    return queue->has_all;
}

void rsv_trace_ahead(tracer *t, const ray_wave *wave, const float *reaches, hit_queue *queues)
{
    float ends[WORLD_RAYS];
    ray_wave unknown = *wave;
    FOR_EACH_RAY (ray, wave) {
        hit_queue *queue = &queues[ray];
        if (take_next(t, ray, queue)) {
            wave_drop(&unknown, ray);
            continue;
        }
        ends[ray] = t->hits[ray].distance;
        t->heaps[ray] =
            (hit_heap){queue->hits, 0, queue->count == 0 ? FIRST_HITS_AHEAD : MOST_HITS_AHEAD};
        ray_resume(t, ray, reaches[ray]);
    }
    rsv_trace(t, &unknown, TRACE_LIST);
    FOR_EACH_RAY (ray, &unknown) {
        hit_queue *queue = &queues[ray];
        rsv_heap_sort(&t->heaps[ray]);
        queue->next = 0;
        queue->count = t->heaps[ray].count;
        queue->has_all = queue->count < t->heaps[ray].room;
        ray_restart(t, ray, ends[ray]);
        take_next(t, ray, queue);
    }
}
