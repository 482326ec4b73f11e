/* A projectile only ever moves along a line that a query has just found clear, which is why none
 * passes a wall however thin. All sweep in one batch; the few that bounce sweep again for the rest
 * of the tick, in a batch of their own. */
#include "core/combat/flight.h"

#include "core/combat/neighbour.h"

/* One that is still bouncing after this many sweeps, as in a wedge, waits for the next tick. */
enum { MAX_SWEEPS = 8 };

/* A bounce that gravity would undo within this many seconds is rolling. */
#define LEAST_HOP 0.05f
/* One that has stayed in one place on a floor for this many seconds is at rest. */
#define SETTLING_TIME 0.5f

/* In metres a second. A sweep looks ahead for bodies that could come at it this fast. */
#define FASTEST_NEIGHBOUR 15.0f

typedef struct flock {
    const resolver *tick;
    projectile *pool;
    impact *impacts;
    uint32_t impact_count;
    neighbour_move last_neighbour;
} flock;

static const rsv_weapon *weapon_of(const resolver *tick, const projectile *body)
{
    return &tick->combat->weapons[body->weapon].given;
}

static void fall(const resolver *tick, projectile *body, float speed)
{
    body->velocity = rsv_vec3_along(body->velocity, tick->combat->desc.up, -speed);
}

/* Few sweeps come near their shooter or its cover, and those two may be long gone. So a sweep names
 * one only after it has run into it, which spares the rest the cost of a list. */
static void set_filter(rsv_filter *filter, const projectile *body, const flight *leg)
{
    uint32_t shooter = leg->met_skips >> SKIP_SHOOTER & 1u,
             cover = leg->met_skips >> SKIP_COVER & 1u;
    filter->ignore_layers = body->ignore_layers;
    filter->ignore_kinds = leg->inside_character ? RSV_KIND_CHARACTER : 0;
    filter->ignore_team = body->spared_team;
    filter->skip = &body->skip[shooter ? SKIP_SHOOTER : SKIP_COVER];
    filter->skip_count = shooter + cover;
    filter->reserved = 0;
}

static bool meets_skipped_body(const projectile *body, flight *leg, const rsv_hit *hit)
{
    for (uint32_t i = 0; i < SKIP_COUNT; i++)
        if (rsv_body_id_equal(hit->body, body->skip[i])) {
            leg->met_skips |= (uint8_t)(1u << i);
            return true;
        }
    return false;
}

static void end_flight(flock *all, const flight *leg, const rsv_hit *hit)
{
    projectile *body = &all->pool[leg->index];
    all->impacts[all->impact_count++] = (impact){.spent = *body,
                                                 .hit = hit ? *hit : (rsv_hit){.distance = 0.0f},
                                                 .index = leg->index,
                                                 .fraction = leg->elapsed};
    body->life = NEVER;
}

/* Watching where it stays, rather than the forces on it, finds rest in a gully or a pit too. */
static void settle(const resolver *tick, projectile *body)
{
    float seconds = tick->combat->tick_seconds;
    float tremor = 4.0f * skin_at(tick, body->position) +
                   fabsf(weapon_of(tick, body)->gravity) * seconds * seconds;
    if (rsv_vec3_distance(body->position, body->anchor) > tremor) {
        body->anchor = body->position;
        body->still_ticks = 0;
    } else if ((float)++body->still_ticks * seconds >= SETTLING_TIME) {
        body->phase = RSV_PROJECTILE_RESTING;
        body->velocity = rsv_vec3_make(0.0f, 0.0f, 0.0f);
    }
}

static void end_tick(flock *all, flight *leg)
{
    leg->elapsed = leg->end;
    if (leg->fuse_ends)
        end_flight(all, leg, NULL);
    else if (leg->rolling)
        settle(all->tick, &all->pool[leg->index]);
}

/* Returns whether it has to sweep. */
static bool begin_tick(flock *all, uint32_t index, flight *leg)
{
    projectile *body = &all->pool[index];
    moment span = ONE_TICK - moment_of_fraction(body->delay);
    *leg = (flight){.index = index, .elapsed = body->delay, .end = 1.0f};
    if (body->life < span) {
        leg->fuse_ends = true;
        leg->end = least(body->delay + moment_in_ticks(body->life), 1.0f);
    }
    body->life -= earlier_of(span, body->life);
    body->delay = 0.0f;
    bool undisturbed = names_a_body(body->neighbour) &&
                       rsv_projectile_follow_neighbour(all->tick, body, &all->last_neighbour);
    if (undisturbed && body->phase == RSV_PROJECTILE_RESTING) {
        end_tick(all, leg);
        return false;
    }
    if (undisturbed)
        body->neighbour = (rsv_body_id){0, 0};
    body->phase = RSV_PROJECTILE_MOVING;
    body->on_neighbour = false;
    return true;
}

static float radius_of(const rsv_weapon *weapon, float skin)
{
    /* What lives on after touching a surface needs a body, to tell which side of it it is on. */
    return weapon->switches & RSV_WEAPON_BOUNCES ? greatest(weapon->radius, 2.0f * skin)
                                                 : weapon->radius;
}

/* The chord of its arc over the rest of the tick. */
static inline void aim_sweep(const resolver *tick, const projectile *body, flight *leg,
                             float lookout, rsv_ray *ray)
{
    const rsv_weapon *weapon = weapon_of(tick, body);
    rsv_vec3 up = tick->combat->desc.up;
    float seconds = (leg->end - leg->elapsed) * tick->combat->tick_seconds;
    leg->gain = leg->rolling ? 0.0f : weapon->gravity * seconds;
    rsv_vec3 mean_velocity = rsv_vec3_along(body->velocity, up, -0.5f * leg->gain);
    leg->target = rsv_vec3_along(body->position, mean_velocity, seconds);
    /* Taken from the rounded target, so that the sweep ends exactly where the next one starts. */
    rsv_vec3 way = rsv_vec3_sub(leg->target, body->position);
    float squared = rsv_vec3_dot(way, way);
    leg->length = sqrtf(squared);
    float skin = skin_at(tick, body->position), radius = radius_of(weapon, skin);
    /* A ray looks a little further, or a sheet could hide in the rounding between two of them. */
    leg->touch = radius < skin ? leg->length + skin : leg->length;
    ray->origin = body->position;
    ray->reach = leg->touch + lookout;
    ray->direction = squared > 0.0f ? way : up;
    ray->radius = radius;
    ray->time = tick->now;
    set_filter(&ray->filter, body, leg);
}

/* Stops it a skin short of the surface. */
static void approach(const resolver *tick, projectile *body, flight *leg, const rsv_ray *ray,
                     const rsv_hit *hit)
{
    rsv_vec3 direction = rsv_vec3_unit(ray->direction);
    float steepness = greatest(-rsv_vec3_dot(direction, hit->normal), 0.01f);
    float clear = hit->distance - skin_at(tick, hit->point) / steepness;
    body->position = rsv_vec3_along(body->position, direction, greatest(clear, 0.0f));
    body->flown += hit->distance;
    float share = hit->distance < leg->length ? hit->distance / leg->length : 1.0f;
    leg->elapsed = least(leg->elapsed + (leg->end - leg->elapsed) * share, leg->end);
    fall(tick, body, leg->gain * share);
    leg->gain -= leg->gain * share;
}

/* The surface takes all the speed into it, and friction a share of that from the speed along it. */
static void roll(const resolver *tick, projectile *body, flight *leg, const rsv_hit *hit)
{
    const rsv_weapon *weapon = weapon_of(tick, body);
    float slowing = 1.0f;
    if (!leg->rolling) {
        fall(tick, body, leg->gain);
        slowing += weapon->drag * tick->combat->tick_seconds;
        leg->rolling = true;
        body->neighbour = hit->body;
        body->on_neighbour = true;
    }
    float pressing = greatest(-rsv_vec3_dot(body->velocity, hit->normal), 0.0f);
    rsv_vec3 along = rsv_vec3_along(body->velocity, hit->normal, pressing);
    float speed = greatest(rsv_vec3_length(along) - weapon->friction * pressing, 0.0f) / slowing;
    body->velocity = rsv_vec3_scale(rsv_vec3_unit(along), speed);
}

static void rebound(const resolver *tick, projectile *body, flight *leg, const rsv_hit *hit)
{
    const rsv_weapon *weapon = weapon_of(tick, body);
    float closing = -rsv_vec3_dot(body->velocity, hit->normal);
    body->skip[SKIP_COVER] = (rsv_body_id){0, 0};
    if (closing * weapon->bounce <= fabsf(weapon->gravity) * LEAST_HOP) {
        roll(tick, body, leg, hit);
        return;
    }
    rsv_vec3 mirrored = rsv_vec3_along(body->velocity, hit->normal, 2.0f * closing);
    body->velocity = rsv_vec3_scale(mirrored, weapon->bounce);
    body->bounces++;
}

/* A sweep that starts in touch with something sees nothing else, so it must get clear first. */
static void get_clear(const resolver *tick, projectile *body, flight *leg, const rsv_ray *ray,
                      const rsv_hit *hit)
{
    if (hit->flags & RSV_HIT_CHARACTER) {
        leg->inside_character = true;
        return;
    }
    float depth = greatest(ray->radius - rsv_vec3_distance(body->position, hit->point), 0.0f);
    rsv_vec3 way = rsv_vec3_scale(hit->normal, depth + skin_at(tick, hit->point));
    rsv_projectile_nudge(tick, body, way, (rsv_body_id){0, 0});
}

/* This and the next return whether it sweeps again. */
static bool meet(flock *all, flight *leg, const rsv_ray *ray, const rsv_hit *hit)
{
    projectile *body = &all->pool[leg->index];
    bool bounces = weapon_of(all->tick, body)->switches & RSV_WEAPON_BOUNCES;
    bool leaving_scenery =
        !(hit->flags & RSV_HIT_CHARACTER) && rsv_vec3_dot(ray->direction, hit->normal) >= 0.0f;
    if (hit->flags & RSV_HIT_INSIDE && (bounces || leaving_scenery)) {
        get_clear(all->tick, body, leg, ray, hit);
        return true;
    }
    approach(all->tick, body, leg, ray, hit);
    if (bounces)
        rebound(all->tick, body, leg, hit);
    else
        end_flight(all, leg, hit);
    return bounces;
}

static bool advance(flock *all, flight *leg, const rsv_ray *ray, const rsv_result *result,
                    const rsv_hit *hit)
{
    projectile *body = &all->pool[leg->index];
    if (result->hit_count && meets_skipped_body(body, leg, hit))
        return true;
    if (result->hit_count && !(hit->flags & RSV_HIT_CHARACTER) && !names_a_body(body->neighbour))
        body->neighbour = hit->body;
    if (result->hit_count && hit->distance <= leg->touch)
        return meet(all, leg, ray, hit);
    if (result->status) { /* it has left the range of coordinates */
        end_flight(all, leg, NULL);
        return false;
    }
    body->position = leg->target;
    body->flown += leg->length;
    fall(all->tick, body, leg->gain);
    end_tick(all, leg);
    return false;
}

uint32_t rsv_flight_step(const resolver *tick, projectile *pool, uint32_t count, impact *impacts)
{
    flock all = {.tick = tick, .pool = pool, .impacts = impacts};
    workspace work = *tick->work;
    float lookout =
        FASTEST_NEIGHBOUR * tick->combat->desc.units_per_metre * tick->combat->tick_seconds;
    uint32_t flying = 0;
    for (uint32_t i = 0; i < count; i++)
        if (begin_tick(&all, i, &work.flights[flying])) {
            aim_sweep(tick, &pool[i], &work.flights[flying], lookout, &work.rays[flying]);
            flying++;
        }
    for (uint32_t sweep = 0; sweep < MAX_SWEEPS && flying; sweep++) {
        cast_rays(tick, RSV_CAST_CLOSEST, work.rays, flying, work.results, work.hits);
        uint32_t again = 0;
        for (uint32_t i = 0; i < flying; i++)
            if (advance(&all, &work.flights[i], &work.rays[i], &work.results[i], &work.hits[i])) {
                flight *leg = &work.flights[again];
                *leg = work.flights[i];
                aim_sweep(tick, &pool[leg->index], leg, lookout, &work.rays[again++]);
            }
        flying = again;
    }
    for (uint32_t i = 0; i < flying; i++)
        end_tick(&all, &work.flights[i]);
    return all.impact_count;
}
