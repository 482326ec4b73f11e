#include "core/combat/blast.h"

#include "core/combat/health.h"
#include "core/combat/smoke.h"

/* A cast and not a line of sight, since smoke is no cover. It stops short of `to`, which may touch
 * the ground, and passes through `own`, the body that `to` lies on. */
static rsv_ray cover_ray(const resolver *tick, const projectile *shell, rsv_vec3 to,
                         const rsv_body_id *own)
{
    rsv_vec3 way = rsv_vec3_sub(to, shell->position);
    float reach = greatest(rsv_vec3_length(way) - skin_at(tick, to), 0.0f);
    return (rsv_ray){.origin = shell->position,
                     .reach = reach,
                     .direction = reach > 0.0f ? way : tick->combat->desc.up,
                     .time = tick->now,
                     .filter = {.ignore_layers = shell->ignore_layers,
                                .ignore_kinds = RSV_KIND_CHARACTER,
                                .skip = own,
                                .skip_count = own ? 1 : 0}};
}

/* Casts the workspace's first `count` rays, and leaves each of its hits the share of the blast that
 * gets there: all or none. */
static void test_cover(const resolver *tick, uint32_t count)
{
    const workspace *work = tick->work;
    cast_rays(tick, RSV_CAST_ANY, work->rays, count, work->results, NULL);
    for (uint32_t i = 0; i < count; i++)
        work->hits[i].share = work->results[i].status || work->results[i].hit_count ? 0.0f : 1.0f;
}

static rsv_vec3 center_of(const rsv_hitbox *hitbox)
{
    return hitbox->shape == RSV_SHAPE_CAPSULE
               ? rsv_vec3_scale(rsv_vec3_add(hitbox->a, hitbox->b), 0.5f)
               : hitbox->center;
}

/* A character whose nearest point is covered may still show a head above the wall. Moves the hit to
 * the nearest centre of a hitbox that the blast reaches, and returns whether there is one. */
static bool find_exposed_hitbox(const resolver *tick, const projectile *shell, rsv_hit *hit)
{
    const workspace *work = tick->work;
    rsv_location location;
    rsv_locate_batch batch = {RSV_LOCATE_BATCH_SIZES,     .count = 1,
                              .bodies = &hit->body,       .locations = &location,
                              .hitboxes = work->hitboxes, .max_hitboxes = RSV_MAX_HITBOXES};
    if (rsv_locate(tick->world, &batch, NULL))
        return false;
    for (uint32_t i = 0; i < location.hitbox_count; i++)
        work->rays[i] = cover_ray(tick, shell, center_of(&work->hitboxes[i]), NULL);
    cast_rays(tick, RSV_CAST_ANY, work->rays, location.hitbox_count, work->results, NULL);
    hit->distance = INFINITY;
    for (uint32_t i = 0; i < location.hitbox_count; i++) {
        rsv_vec3 center = center_of(&work->hitboxes[i]);
        float distance = rsv_vec3_distance(center, shell->position);
        if (work->results[i].hit_count == 0 && distance < hit->distance) {
            hit->distance = distance;
            hit->point = center;
        }
    }
    return hit->distance < INFINITY;
}

/* Without friendly fire the thrower's team is spared, but not the thrower. */
static bool is_spared(const resolver *tick, const projectile *shell, rsv_body_id body)
{
    return shell->spared_team && team_of(tick, body) == shell->spared_team &&
           !rsv_body_id_equal(body, shell->skip[SKIP_SHOOTER]);
}

static bool can_hurt(const resolver *tick, const projectile *shell, const rsv_hit *hit)
{
    uint32_t player = player_of(tick->combat, &tick->state, hit->body);
    if (player != RSV_NO_PLAYER && !(tick->state.vitals[player].health > 0.0f))
        return false;
    return hit->flags & RSV_HIT_CHARACTER ? !is_spared(tick, shell, hit->body)
                                          : player != RSV_NO_PLAYER;
}

static bool is_scenery(const resolver *tick, rsv_body_id body)
{
    rsv_body_info info = {.size = sizeof info};
    return names_a_body(body) && rsv_body_get_info(tick->world, body, &info, NULL) == RSV_OK &&
           info.kind == RSV_KIND_SCENERY;
}

/* Unless some player is a mesh, as a crate may be, a blast need not look at a single triangle. */
static uint32_t unhurt_kinds(const resolver *tick)
{
    uint32_t *kinds = &tick->cache->unhurt_kinds;
    if (*kinds)
        return *kinds;
    *kinds = RSV_KIND_OCCLUDER | RSV_KIND_SCENERY;
    for (uint32_t i = 0; i < tick->combat->desc.max_players && *kinds & RSV_KIND_SCENERY; i++)
        if (is_scenery(tick, tick->state.bindings[i].body) && tick->state.vitals[i].health > 0.0f)
            *kinds = RSV_KIND_OCCLUDER;
    return *kinds;
}

/* Lists them in the workspace's hits, nearest first, and returns how many there are. */
static uint32_t find_victims(const resolver *tick, const projectile *shell)
{
    rsv_hit *hits = tick->work->hits;
    rsv_sphere sphere = {
        .center = shell->position,
        .radius = tick->combat->weapons[shell->weapon].given.blast_radius,
        .time = tick->now,
        .filter = {.ignore_layers = shell->ignore_layers, .ignore_kinds = unhurt_kinds(tick)}};
    rsv_result result;
    rsv_overlap_batch batch = {RSV_OVERLAP_BATCH_SIZES,
                               .count = 1,
                               .max_hits = tick->work->query_room,
                               .spheres = &sphere,
                               .results = &result,
                               .hits = hits,
                               .counters = tick->batch->counters};
    if (rsv_overlap(tick->world, tick->scratch, &batch, NULL))
        return 0;
    tick->report->truncated += (result.flags & RSV_RESULT_TRUNCATED) != 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < result.hit_count; i++)
        if (can_hurt(tick, shell, &hits[i]))
            hits[count++] = hits[i];
    return count;
}

static void hurt(const resolver *tick, const projectile *shell, const cause *from,
                 const rsv_hit *hit)
{
    const rsv_weapon *weapon = &tick->combat->weapons[shell->weapon].given;
    rsv_vec3 direction = rsv_vec3_unit(rsv_vec3_sub(hit->point, shell->position));
    float share = fade(hit->distance, weapon->blast_inner, weapon->blast_radius);
    effect blow = {.amount = weapon->blast_damage * share,
                   .player = player_of(tick->combat, &tick->state, hit->body),
                   .body = hit->body,
                   .point = &hit->point,
                   .direction = &direction};
    if (blow.amount > 0.0f)
        rsv_health_change(tick, from, &blow);
}

static void explode(const resolver *tick, const projectile *shell, const cause *from)
{
    rsv_hit *hits = tick->work->hits;
    uint32_t count = find_victims(tick, shell);
    for (uint32_t i = 0; i < count; i++)
        tick->work->rays[i] = cover_ray(tick, shell, hits[i].point,
                                        hits[i].flags & RSV_HIT_CHARACTER ? NULL : &hits[i].body);
    test_cover(tick, count);
    for (rsv_hit *hit = hits; hit < hits + count; hit++)
        if (hit->share > 0.0f ||
            (hit->flags & RSV_HIT_CHARACTER && find_exposed_hitbox(tick, shell, hit)))
            hurt(tick, shell, from, hit);
}

static const rsv_shot *view_of(const resolver *tick, uint32_t player)
{
    return SIZED_AT(rsv_shot, tick->batch->aims, tick->batch->shot_size, player);
}

/* The cosine of the flash's angle off the aim. */
static float facing(const projectile *shell, const rsv_shot *view, float distance)
{
    rsv_vec3 direction = rsv_vec3_unit(rsv_vec3_sub(view->camera, shell->position));
    return distance > 0.0f ? -rsv_vec3_dot(direction, rsv_vec3_unit(view->aim)) : 1.0f;
}

/* Lists their cameras in the workspace's hits, with the player as the primitive. */
static uint32_t find_onlookers(const resolver *tick, const projectile *shell)
{
    float radius = tick->combat->weapons[shell->weapon].given.blast_radius;
    uint32_t count = 0;
    for (uint32_t player = 0; player < tick->batch->aim_count; player++) {
        const rsv_shot *view = view_of(tick, player);
        float distance = rsv_vec3_length(rsv_vec3_sub(view->camera, shell->position));
        if (distance < radius && tick->state.vitals[player].health > 0.0f &&
            facing(shell, view, distance) > 0.0f)
            tick->work->hits[count++] =
                (rsv_hit){.point = view->camera, .distance = distance, .primitive = player};
    }
    return count;
}

static void blind(const resolver *tick, const projectile *shell, const cause *from,
                  const rsv_hit *eye)
{
    const rsv_weapon *weapon = &tick->combat->weapons[shell->weapon].given;
    uint32_t player = eye->primitive;
    rsv_vec3 direction = rsv_vec3_unit(rsv_vec3_sub(eye->point, shell->position));
    float share = fade(eye->distance, weapon->blast_inner, weapon->blast_radius);
    effect glare = {.kind = RSV_EVENT_FLASH,
                    .amount =
                        least(facing(shell, view_of(tick, player), eye->distance), 1.0f) * share,
                    .player = player,
                    .body = tick->state.bindings[player].body,
                    .point = &shell->position,
                    .direction = &direction};
    rsv_health_blind(tick, from, &glare, weapon->blast_time);
}

static void flash(const resolver *tick, const projectile *shell, const cause *from)
{
    const rsv_hit *eyes = tick->work->hits;
    uint32_t count = find_onlookers(tick, shell);
    for (uint32_t i = 0; i < count; i++)
        tick->work->rays[i] = cover_ray(tick, shell, eyes[i].point, NULL);
    test_cover(tick, count);
    for (uint32_t i = 0; i < count; i++)
        if (eyes[i].share > 0.0f)
            blind(tick, shell, from, &eyes[i]);
}

void rsv_blast_set_off(const resolver *tick, const projectile *shell, const cause *from,
                       const rsv_vec3 *direction)
{
    rsv_blast blast = tick->combat->weapons[shell->weapon].given.blast;
    if (blast == RSV_BLAST_NONE)
        return;
    effect bang = {.kind = RSV_EVENT_BLAST,
                   .player = RSV_NO_PLAYER,
                   .point = &shell->position,
                   .direction = direction};
    emit(tick, from, &bang);
    if (blast == RSV_BLAST_EXPLOSIVE)
        explode(tick, shell, from);
    else if (blast == RSV_BLAST_FLASH)
        flash(tick, shell, from);
    else
        rsv_smoke_start(tick, shell);
}
