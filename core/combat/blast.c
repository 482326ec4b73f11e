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

static bool is_exposed(const resolver *tick, const projectile *shell, rsv_vec3 point,
                       const rsv_body_id *own)
{
    rsv_ray ray = cover_ray(tick, shell, point, own);
    rsv_result result;
    cast_rays(tick, RSV_CAST_ANY, &ray, 1, &result, NULL);
    return result.status == RSV_OK && result.hit_count == 0;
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

static void hurt(const resolver *tick, const projectile *shell, const cause *from, rsv_hit hit)
{
    const rsv_weapon *weapon = &tick->combat->weapons[shell->weapon].given;
    bool character = hit.flags & RSV_HIT_CHARACTER;
    uint32_t player = player_of(tick->combat, &tick->state, hit.body);
    if (character ? is_spared(tick, shell, hit.body) : player == RSV_NO_PLAYER)
        return;
    if (!is_exposed(tick, shell, hit.point, &hit.body) &&
        !(character && find_exposed_hitbox(tick, shell, &hit)))
        return;
    rsv_vec3 direction = rsv_vec3_unit(rsv_vec3_sub(hit.point, shell->position));
    float share = fade(hit.distance, weapon->blast_inner, weapon->blast_radius);
    effect blow = {.amount = weapon->blast_damage * share,
                   .player = player,
                   .body = hit.body,
                   .point = &hit.point,
                   .direction = &direction};
    if (blow.amount > 0.0f)
        rsv_health_change(tick, from, &blow);
}

static void explode(const resolver *tick, const projectile *shell, const cause *from)
{
    rsv_sphere sphere = {.center = shell->position,
                         .radius = tick->combat->weapons[shell->weapon].given.blast_radius,
                         .time = tick->now,
                         .filter = {.ignore_layers = shell->ignore_layers}};
    rsv_result result;
    rsv_overlap_batch batch = {
        RSV_OVERLAP_BATCH_SIZES, .count = 1,         .max_hits = tick->work->query_room,
        .spheres = &sphere,      .results = &result, .hits = tick->work->hits};
    if (rsv_overlap(tick->world, tick->scratch, &batch, NULL))
        return;
    tick->report->truncated += (result.flags & RSV_RESULT_TRUNCATED) != 0;
    for (uint32_t i = 0; i < result.hit_count; i++)
        hurt(tick, shell, from, tick->work->hits[i]);
}

static void flash(const resolver *tick, const projectile *shell, const cause *from)
{
    const rsv_weapon *weapon = &tick->combat->weapons[shell->weapon].given;
    for (uint32_t player = 0; player < tick->batch->aim_count; player++) {
        rsv_shot room;
        const rsv_shot *view =
            SIZED_READ(rsv_shot, tick->batch->aims, tick->batch->shot_size, player, &room);
        rsv_vec3 way = rsv_vec3_sub(view->camera, shell->position);
        float distance = rsv_vec3_length(way);
        if (!(distance < weapon->blast_radius && tick->state.vitals[player].health > 0.0f))
            continue;
        rsv_vec3 direction = rsv_vec3_unit(way);
        float facing = distance > 0.0f ? -rsv_vec3_dot(direction, rsv_vec3_unit(view->aim)) : 1.0f;
        if (!(facing > 0.0f) || !is_exposed(tick, shell, view->camera, NULL))
            continue;
        float share = fade(distance, weapon->blast_inner, weapon->blast_radius);
        effect glare = {.kind = RSV_EVENT_FLASH,
                        .amount = least(facing, 1.0f) * share,
                        .player = player,
                        .body = tick->state.bindings[player].body,
                        .point = &shell->position,
                        .direction = &direction};
        rsv_health_blind(tick, from, &glare, weapon->blast_time);
    }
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
