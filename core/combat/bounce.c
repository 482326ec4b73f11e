#include "core/combat/bounce.h"

/* A bounce that gravity would undo within this many seconds is rolling. */
#define LEAST_HOP 0.05f
/* One that has stayed in one place on a floor for this many seconds is at rest. */
#define SETTLING_TIME 0.5f

/* Rounding wears down the skin of one that rolls, until every sweep along the ground would graze
 * it. Its radius is at least two skins, so this takes its centre through nothing. */
void rsv_bounce_restore_skin(const resolver *tick, projectile *shell, const rsv_ray *ray,
                             const rsv_hit *hit)
{
    float gap = -rsv_vec3_dot(rsv_vec3_unit(ray->direction), hit->normal) * hit->distance;
    float half_skin = skin_at(tick, hit->point) / 2.0f;
    if (gap < half_skin / 2.0f)
        shell->position = rsv_vec3_along(shell->position, hit->normal, half_skin);
}

/* The surface takes all the speed into it, and friction a share of that from the speed along it. */
static void roll(const resolver *tick, projectile *shell, projectile_step *step, const rsv_hit *hit)
{
    const rsv_weapon *weapon = weapon_of_projectile(tick, shell);
    float slowing = 1.0f;
    if (!step->rolling) {
        fall(tick, shell, step->gain);
        slowing += weapon->drag * tick->combat->tick_seconds;
        step->rolling = true;
        shell->neighbour = hit->body;
        shell->on_neighbour = true;
    }
    float pressing = greatest(-rsv_vec3_dot(shell->velocity, hit->normal), 0.0f);
    rsv_vec3 along = rsv_vec3_along(shell->velocity, hit->normal, pressing);
    float speed = greatest(rsv_vec3_length(along) - weapon->friction * pressing, 0.0f) / slowing;
    shell->velocity = rsv_vec3_scale(rsv_vec3_unit(along), speed);
}

void rsv_bounce_off(const resolver *tick, projectile *shell, projectile_step *step,
                    const rsv_hit *hit)
{
    const rsv_weapon *weapon = weapon_of_projectile(tick, shell);
    float closing = -rsv_vec3_dot(shell->velocity, hit->normal);
    if (closing * weapon->bounce <= fabsf(weapon->gravity) * LEAST_HOP) {
        roll(tick, shell, step, hit);
        return;
    }
    rsv_vec3 mirrored = rsv_vec3_along(shell->velocity, hit->normal, 2.0f * closing);
    shell->velocity = rsv_vec3_scale(mirrored, weapon->bounce);
    shell->bounces++;
}

/* Watching where it stays, rather than the forces on it, finds rest in a gully or a pit too.
 * Ticks in which it gathers speed do not count, for it starts down a gentle slope very slowly. */
void rsv_bounce_settle(const resolver *tick, projectile *shell)
{
    float seconds = tick->combat->tick_seconds;
    float jitter = 4.0f * skin_at(tick, shell->position) +
                   fabsf(weapon_of_projectile(tick, shell)->gravity) * seconds * seconds;
    float speed = rsv_vec3_length(shell->velocity);
    bool gathers_speed = speed > shell->rolling_speed;
    shell->rolling_speed = speed;
    if (rsv_vec3_distance(shell->position, shell->anchor) > jitter) {
        shell->anchor = shell->position;
        shell->settling_ticks = 0;
    } else if (!gathers_speed && (float)++shell->settling_ticks * seconds >= SETTLING_TIME) {
        shell->phase = RSV_PROJECTILE_RESTING;
        shell->velocity = rsv_vec3_make(0.0f, 0.0f, 0.0f);
    }
}
