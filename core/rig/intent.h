/* From a player's input to what the character is asked to do. */
#ifndef RSV_RIG_INTENT_H
#define RSV_RIG_INTENT_H

#include "core/rig/rig.h"

/* Directions have length one, or are zero where there is none. They are in the frame of the input's
 * root, along the rig's forward, up and outward. */
typedef struct rig_intent {
    rsv_quat carrier; /* the input's rotation */
    rsv_vec3 aim, facing, to_camera;
    bool raise;
} rig_intent;

rsv_status rsv_intent_read(const rsv_rig *rig, const rsv_rig_input *input, rig_intent *intent);

#endif
