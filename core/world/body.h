/* What the calls on single bodies begin with. */
#ifndef RSV_WORLD_BODY_H
#define RSV_WORLD_BODY_H

#include "core/world/world.h"

rsv_status rsv_body_find(const rsv_world *world, rsv_body_id id, bool even_removed,
                         body_record **body, rsv_error *error);

/* As rsv_body_change, with a message. */
rsv_status rsv_body_begin_change(rsv_world *world, body_record *body, bool must_move,
                                 body_state **state, rsv_error *error);

#endif
