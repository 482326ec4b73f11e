/* What a wall costs a projectile. Where a wall ends is for rsv_shoot to say, so a projectile that
 * meets one fires a hitscan shot from there, and then flies along that shot's line until it is out.
 */
#ifndef RSV_COMBAT_PENETRATION_H
#define RSV_COMBAT_PENETRATION_H

#include "core/combat/resolver.h"

/* A wall, with those that touch it. */
typedef struct wall_crossing {
    const rsv_hit *hits; /* of scenery, with distances and shares from where the projectile is */
    uint32_t count;
    bool stopped;        /* at the last of them */
    float length, share; /* if it gets through */
} wall_crossing;

/* Whether these rules let the weapon's projectile through anything. */
static inline bool penetrates(const rsv_weapon *weapon, const rsv_shot_rules *rules)
{
    return (rules->pierce || rules->material_count) && can_penetrate(weapon);
}

/* For a new projectile whose rules penetrate. */
void rsv_penetration_begin(const resolver *tick, const rsv_shot_rules *rules, projectile *shell);

/* False if the face that it has hit is sure to stop it. */
bool rsv_penetration_may_enter(const resolver *tick, const projectile *shell, const rsv_hit *face);

/* Fires the shots of up to WALL_WAVE projectiles of one weapon, into the workspace. */
void rsv_penetration_shoot(const resolver *tick, const projectile *const *shells, uint32_t count);

/* Reads shot `number`, once. Faces within `margin` of each other are crossed together. Returns
 * false if the shot was refused. */
bool rsv_penetration_cross(const resolver *tick, const projectile *shell, uint32_t number,
                           float margin, wall_crossing *crossing);

#endif
