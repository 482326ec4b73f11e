/* Simulated lag: a queue that holds each message until it is due. */
#ifndef LAG_H
#define LAG_H

#include <stdbool.h>
#include <string.h>

#include "protocol.h"

enum { LAG_CAPACITY = 32 };

struct lag_queue {
    uint32_t pushed, popped;
    struct {
        int64_t due;
        unsigned char bytes[sizeof(snapshot_message)]; /* the largest message */
    } slots[LAG_CAPACITY];
};

/* A full queue loses the message, as a router would. */
static inline void lag_push(struct lag_queue *queue, int64_t due, const void *message, size_t size)
{
    if (queue->pushed - queue->popped == LAG_CAPACITY)
        return;
    const uint32_t slot = queue->pushed++ % LAG_CAPACITY;
    queue->slots[slot].due = due;
    memcpy(queue->slots[slot].bytes, message, size);
}

static inline bool lag_pop(struct lag_queue *queue, int64_t now, void *message, size_t size)
{
    const uint32_t slot = queue->popped % LAG_CAPACITY;
    if (queue->popped == queue->pushed || queue->slots[slot].due > now)
        return false;
    memcpy(message, queue->slots[slot].bytes, size);
    queue->popped++;
    return true;
}

#endif
