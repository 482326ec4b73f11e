/* A descriptor's arrays, whose records may be of an earlier release and so shorter. */
#ifndef RSV_RIG_RECORDS_H
#define RSV_RIG_RECORDS_H

#include <raysalvo/rig.h>

#include "core/base/sized.h"

typedef struct key_set {
    const rsv_rig_key *keys;
    uint32_t key_size, count;
} key_set;

/* Each has its own record size, since one may be the caller's and the other the humanoid's. */
typedef struct key_sets {
    key_set moving, still;
} key_sets;

static inline rsv_rig_key key_at(const key_set *set, uint32_t index)
{
    rsv_rig_key room;
    return *SIZED_READ(rsv_rig_key, set->keys, set->key_size, index, &room);
}

static inline rsv_rig_bone bone_at(const rsv_rig_desc *desc, uint32_t index)
{
    rsv_rig_bone room;
    return *SIZED_READ(rsv_rig_bone, desc->bones, desc->bone_size, index, &room);
}

static inline rsv_rig_weapon weapon_at(const rsv_rig_desc *desc, uint32_t index)
{
    rsv_rig_weapon room;
    return *SIZED_READ(rsv_rig_weapon, desc->weapons, desc->weapon_size, index, &room);
}

#endif
