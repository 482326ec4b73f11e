/* Refuses a rig that makes no sense, by the bone, pose, weapon or field at fault. */
#ifndef RSV_RIG_CHECK_H
#define RSV_RIG_CHECK_H

#include "core/rig/axes.h"
#include "core/rig/records.h"

/* `desc` has bones, and its size, axes and unit are checked already. */
rsv_status rsv_rig_desc_check(const rsv_rig_desc *desc, const key_sets *keys, const game_axes *axes,
                              rsv_error *error);

#endif
