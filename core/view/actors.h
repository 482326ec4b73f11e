/* The clips that a kind of character's two actors share. */
#ifndef RSV_VIEW_ACTORS_H
#define RSV_VIEW_ACTORS_H

#include <raysalvo/view.h>

struct rsv_actors {
    uint32_t clip_count, track_count, variable_count, socket_count;
    rsv_clip *clips; /* without names, and with their cues in this block */
};

#endif
