/* What a wall costs, for shots and projectiles alike. Any layer may include this. */
#ifndef RSV_BASE_WALL_H
#define RSV_BASE_WALL_H

/* What is left of `share` behind a wall, by its material's rule. */
static inline float share_behind_wall(float share, float multiplier, float loss_per_unit,
                                      float thickness)
{
    const float left = 1 - loss_per_unit * thickness;
    return left > 0 ? share * multiplier * left : 0;
}

#endif
