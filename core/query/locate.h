#ifndef RSV_QUERY_LOCATE_H
#define RSV_QUERY_LOCATE_H

#include "core/world/rewind.h"

/* The middle of a body, as rsv_location has it. False if the body was not there. */
bool rsv_locate_middle(const rsv_world *world, const body_record *body, const rewound_time *when,
                       rsv_vec3 *middle);

#endif
