/* A tick's poses push combat's state out of the cache, and those who fire or are hit lie all over
 * it. Asking for their lines ahead of time lets the misses overlap. */
#ifndef RSV_COMBAT_PREFETCH_H
#define RSV_COMBAT_PREFETCH_H

/* Items ahead of the work. A processor drops prefetches that come in one long burst. */
#define PREFETCH_AHEAD 4u

/* A macro, since gcc finds that a function which only prefetches does nothing, and drops it. */
#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

/* The line of the first byte, and that of the last. */
#define PREFETCH_ENDS(address, bytes)                                                              \
    (PREFETCH(address), PREFETCH((const char *)(address) + (bytes)-1))

#endif
