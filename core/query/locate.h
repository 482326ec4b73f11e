#ifndef RSV_QUERY_LOCATE_H
#define RSV_QUERY_LOCATE_H

#include "core/query/trace.h"

/* The middle of a body, as rsv_location has it. False if the body was not there. */
bool rsv_locate_middle(const body_record *body, const moment *when, rsv_vec3 *middle);

#endif
