/* From a player's input to what the character is asked to do. */
#ifndef RSV_RIG_INTENT_H
#define RSV_RIG_INTENT_H

#include "core/rig/rig.h"

typedef struct rig_intent {
    rsv_quat carrier; /* the input's rotation, if it is `carried` */
    basis axes;       /* the rig's forward, up and outward, turned by that */
    /* Along those axes: of length one, or zero where there is none. */
    rsv_vec3 aim, facing, to_camera;
    bool carried, raise;
} rig_intent;

rsv_status rsv_intent_read(const rsv_rig *rig, const rsv_rig_input *input, rig_intent *intent);

#endif
