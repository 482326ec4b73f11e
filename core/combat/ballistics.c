/* A projectile only ever moves along a line that a query has just found clear, which is why none
 * passes a wall however thin. All sweep in one batch; the few that bounce sweep again for the rest
 * of the tick, in a batch of their own. */
#include "core/combat/ballistics.h"

#include "core/combat/bounce.h"
#include "core/combat/neighbour.h"

/* One that is still bouncing after this many sweeps, as in a wedge, waits for the next tick. */
enum { MAX_SWEEPS = 8 };

typedef struct ballistics_pass {
    const resolver *tick;
    projectile *pool;
    impact *impacts;
    uint32_t impact_count;
    neighbourhood *around;
} ballistics_pass;

/* Few sweeps come near their shooter or its cover, and those two may be long gone. So a sweep names
 * one only after it has run into it, which spares the rest the cost of a list. */
static void set_filter(rsv_filter *filter, const projectile *shell, const projectile_step *step)
{
    uint32_t shooter = step->active_skips >> SKIP_SHOOTER & 1u,
             cover = step->active_skips >> SKIP_COVER & 1u;
    filter->ignore_layers = shell->ignore_layers;
    filter->ignore_kinds = step->inside_character ? RSV_KIND_CHARACTER : 0;
    filter->ignore_team = shell->spared_team;
    filter->skip = &shell->skip[shooter ? SKIP_SHOOTER : SKIP_COVER];
    filter->skip_count = shooter + cover;
    filter->reserved = 0;
}

static bool hit_skipped_body(const projectile *shell, projectile_step *step, const rsv_hit *hit)
{
    for (uint32_t i = 0; i < SKIP_COUNT; i++)
        if (rsv_body_id_equal(hit->body, shell->skip[i])) {
            step->active_skips |= (uint8_t)(1u << i);
            return true;
        }
    return false;
}

static void end_projectile(ballistics_pass *pass, const projectile_step *step, const rsv_hit *hit)
{
    projectile *shell = &pass->pool[step->index];
    pass->impacts[pass->impact_count++] = (impact){.spent = *shell,
                                                   .hit = hit ? *hit : (rsv_hit){.distance = 0.0f},
                                                   .index = step->index,
                                                   .fraction = step->elapsed};
    shell->life = NEVER;
}

static void end_tick(ballistics_pass *pass, projectile_step *step)
{
    step->elapsed = step->end;
    if (step->fuse_ends)
        end_projectile(pass, step, NULL);
    else if (step->rolling)
        rsv_bounce_settle(pass->tick, &pass->pool[step->index]);
}

static float radius_of(const rsv_weapon *weapon, float skin)
{
    /* What lives on after touching a surface needs a body, to tell which side of it it is on. */
    return weapon->switches & RSV_WEAPON_BOUNCES ? greatest(weapon->radius, 2.0f * skin)
                                                 : weapon->radius;
}

/* The chord of its arc over the rest of the tick. */
static inline void aim_sweep(const resolver *tick, const projectile *shell, projectile_step *step,
                             float lookahead, rsv_ray *ray)
{
    const rsv_weapon *weapon = weapon_of_projectile(tick, shell);
    rsv_vec3 up = tick->combat->desc.up;
    float seconds = (step->end - step->elapsed) * tick->combat->tick_seconds;
    step->gain = step->rolling ? 0.0f : weapon->gravity * seconds;
    rsv_vec3 mean_velocity = rsv_vec3_along(shell->velocity, up, -0.5f * step->gain);
    step->target = rsv_vec3_along(shell->position, mean_velocity, seconds);
    /* Taken from the rounded target, so that the sweep ends exactly where the next one starts. */
    rsv_vec3 way = rsv_vec3_sub(step->target, shell->position);
    float squared = rsv_vec3_dot(way, way);
    step->length = sqrtf(squared);
    float skin = skin_at(tick, shell->position), radius = radius_of(weapon, skin);
    /* A ray looks a little further, or a sheet could hide in the rounding between two of them. */
    step->touch = radius < skin ? step->length + skin : step->length;
    ray->origin = shell->position;
    ray->reach = step->touch + lookahead;
    ray->direction = squared > 0.0f ? way : up;
    ray->radius = radius;
    ray->time = time_of(tick, shell);
    set_filter(&ray->filter, shell, step);
}

/* Stops it a skin short of the surface. */
static void approach(const resolver *tick, projectile *shell, projectile_step *step,
                     const rsv_ray *ray, const rsv_hit *hit)
{
    rsv_vec3 direction = rsv_vec3_unit(ray->direction);
    float clear = clear_way(tick, direction, hit);
    shell->position = rsv_vec3_along(shell->position, direction, clear);
    /* One that goes on is charged only for the way that it went. A rolling one meets the ground in
     * every tick, and would otherwise lose most of each to the skin. */
    float way =
        weapon_of_projectile(tick, shell)->switches & RSV_WEAPON_BOUNCES ? clear : hit->distance;
    shell->flown += way;
    float share = way < step->length ? way / step->length : 1.0f;
    step->elapsed = least(step->elapsed + (step->end - step->elapsed) * share, step->end);
    fall(tick, shell, step->gain * share);
    step->gain -= step->gain * share;
}

/* A sweep that starts in touch with something sees nothing else, so it must get clear first. */
static void get_clear(const resolver *tick, projectile *shell, projectile_step *step,
                      const rsv_ray *ray, const rsv_hit *hit)
{
    if (hit->flags & RSV_HIT_CHARACTER) {
        step->inside_character = true;
        return;
    }
    float depth = greatest(ray->radius - rsv_vec3_distance(shell->position, hit->point), 0.0f);
    rsv_vec3 way = rsv_vec3_scale(hit->normal, depth + skin_at(tick, hit->point));
    rsv_projectile_nudge(tick, shell, way);
}

/* From here on, each function that takes a pass returns whether its projectile has yet to sweep. */

static bool strike(ballistics_pass *pass, projectile_step *step, const rsv_hit *hit)
{
    projectile *shell = &pass->pool[step->index];
    if (weapon_of_projectile(pass->tick, shell)->switches & RSV_WEAPON_BOUNCES) {
        shell->skip[SKIP_COVER] = (rsv_body_id){0, 0};
        rsv_bounce_off(pass->tick, shell, step, hit);
        return true;
    }
    end_projectile(pass, step, hit);
    return false;
}

static bool collide(ballistics_pass *pass, projectile_step *step, const rsv_ray *ray,
                    const rsv_hit *hit)
{
    projectile *shell = &pass->pool[step->index];
    bool bounces = weapon_of_projectile(pass->tick, shell)->switches & RSV_WEAPON_BOUNCES;
    bool leaving_scenery =
        !(hit->flags & RSV_HIT_CHARACTER) && rsv_vec3_dot(ray->direction, hit->normal) >= 0.0f;
    if (hit->flags & RSV_HIT_INSIDE && (bounces || leaving_scenery)) {
        get_clear(pass->tick, shell, step, ray, hit);
        return true;
    }
    approach(pass->tick, shell, step, ray, hit);
    if (bounces)
        rsv_bounce_restore_skin(pass->tick, shell, ray, hit);
    return strike(pass, step, hit);
}

/* One that bounces touches the ground as soon as it would enter its skin. In a short tick it falls
 * less than that, and would otherwise roll in hops, with no drag between them. */
static bool touches(const resolver *tick, const projectile *shell, const projectile_step *step,
                    const rsv_ray *ray, const rsv_hit *hit)
{
    return hit->distance <= step->touch ||
           (weapon_of_projectile(tick, shell)->switches & RSV_WEAPON_BOUNCES && !step->rolling &&
            clear_way(tick, rsv_vec3_unit(ray->direction), hit) <= step->length);
}

static bool advance(ballistics_pass *pass, projectile_step *step, const rsv_ray *ray,
                    const rsv_result *result, const rsv_hit *hit)
{
    projectile *shell = &pass->pool[step->index];
    if (result->hit_count && hit_skipped_body(shell, step, hit))
        return true;
    if (result->hit_count && !(hit->flags & RSV_HIT_CHARACTER) && !names_a_body(shell->neighbour))
        shell->neighbour = hit->body;
    if (result->hit_count && touches(pass->tick, shell, step, ray, hit))
        return collide(pass, step, ray, hit);
    if (result->status) { /* it has left the range of coordinates */
        end_projectile(pass, step, NULL);
        return false;
    }
    if (result->hit_count && hit->flags & RSV_HIT_CHARACTER)
        shell->oncoming = hit->body;
    shell->position = step->target;
    shell->flown += step->length;
    fall(pass->tick, shell, step->gain);
    end_tick(pass, step);
    return false;
}

static bool meet_oncoming(ballistics_pass *pass, projectile_step *step)
{
    const resolver *tick = pass->tick;
    projectile *shell = &pass->pool[step->index];
    float radius = radius_of(weapon_of_projectile(tick, shell), skin_at(tick, shell->position));
    rsv_hit hit;
    return !rsv_projectile_meet_oncoming(tick, pass->around, shell, radius, &hit) ||
           strike(pass, step, &hit);
}

static bool begin_tick(ballistics_pass *pass, uint32_t index, projectile_step *step)
{
    projectile *shell = &pass->pool[index];
    subticks span = ONE_TICK - subticks_of_fraction(shell->delay);
    *step = (projectile_step){.index = index, .elapsed = shell->delay, .end = 1.0f};
    if (shell->life < span) {
        step->fuse_ends = true;
        step->end = least(shell->delay + subticks_in_ticks(shell->life), 1.0f);
    }
    shell->life -= earlier_of(span, shell->life);
    shell->delay = 0.0f;
    uint32_t number = index % SURVEY_WAVE;
    bool undisturbed = (names_a_body(shell->neighbour) || pass->around->surveys[number]) &&
                       rsv_projectile_follow_neighbours(pass->tick, pass->around, number, shell);
    shell->has_flown = true;
    if (undisturbed && shell->phase == RSV_PROJECTILE_RESTING) {
        end_tick(pass, step);
        return false;
    }
    shell->phase = RSV_PROJECTILE_MOVING;
    shell->on_neighbour = false;
    return !names_a_body(shell->oncoming) || meet_oncoming(pass, step);
}

uint32_t rsv_ballistics_step(const resolver *tick, projectile *pool, uint32_t count,
                             impact *impacts, bool rushed)
{
    neighbourhood around;
    rsv_neighbourhood_begin(tick, &around, rushed);
    ballistics_pass pass = {.tick = tick, .pool = pool, .impacts = impacts, .around = &around};
    workspace work = *tick->work;
    float lookahead = around.reach;
    uint32_t flying = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i % SURVEY_WAVE == 0)
            rsv_neighbourhood_survey(tick, &around, &pool[i],
                                     count - i < SURVEY_WAVE ? count - i : SURVEY_WAVE);
        if (begin_tick(&pass, i, &work.steps[flying])) {
            aim_sweep(tick, &pool[i], &work.steps[flying], lookahead, &work.rays[flying]);
            flying++;
        }
    }
    for (uint32_t sweep = 0; sweep < MAX_SWEEPS && flying; sweep++) {
        cast_rays(tick, RSV_CAST_CLOSEST, work.rays, flying, work.results, work.hits);
        uint32_t again = 0;
        for (uint32_t i = 0; i < flying; i++)
            if (advance(&pass, &work.steps[i], &work.rays[i], &work.results[i], &work.hits[i])) {
                projectile_step *step = &work.steps[again];
                *step = work.steps[i];
                aim_sweep(tick, &pool[step->index], step, lookahead, &work.rays[again++]);
            }
        flying = again;
    }
    for (uint32_t i = 0; i < flying; i++)
        end_tick(&pass, &work.steps[i]);
    return pass.impact_count;
}
