#include "core/combat/neighbour.h"

#include <string.h>

/* The first scenery on the way from a point, or a skin beyond its end. */
static bool find_scenery(const resolver *tick, const projectile *shell, rsv_vec3 from, rsv_vec3 way,
                         rsv_body_id past, rsv_hit *hit)
{
    rsv_ray ray = {.origin = from,
                   .reach = rsv_vec3_length(way) + skin_at(tick, from),
                   .direction = way,
                   .time = tick->now,
                   .filter = {.ignore_layers = shell->ignore_layers,
                              .ignore_kinds = RSV_KIND_CHARACTER,
                              .skip = &past,
                              .skip_count = 1}};
    rsv_result result;
    cast_rays(tick, RSV_CAST_CLOSEST, &ray, 1, &result, hit);
    return result.hit_count;
}

void rsv_projectile_nudge(const resolver *tick, projectile *shell, rsv_vec3 way, rsv_body_id past)
{
    rsv_hit hit;
    if (find_scenery(tick, shell, shell->position, way, past, &hit)) {
        float clear = greatest(hit.distance - skin_at(tick, hit.point), 0.0f);
        way = rsv_vec3_scale(rsv_vec3_unit(way), clear / 2.0f);
    }
    shell->position = rsv_vec3_add(shell->position, way);
}

/* Seen from the neighbour, the projectile has jumped from `carried` to where it is. */
static void push(const resolver *tick, projectile *shell, rsv_vec3 carried)
{
    rsv_hit hit;
    rsv_vec3 jump = rsv_vec3_sub(shell->position, carried);
    if (!find_scenery(tick, shell, carried, jump, (rsv_body_id){0, 0}, &hit) ||
        !rsv_body_id_equal(hit.body, shell->neighbour))
        return;
    rsv_vec3 outside = rsv_vec3_along(hit.point, hit.normal, skin_at(tick, hit.point));
    rsv_projectile_nudge(tick, shell, rsv_vec3_sub(outside, shell->position), shell->neighbour);
}

static void look_up(const resolver *tick, rsv_body_id body, neighbour_move *move)
{
    const rsv_body_id bodies[2] = {body, body};
    const rsv_time times[2] = {{tick->now.tick - 1, 0.0f}, tick->now};
    const rsv_location *places = move->places;
    locate_roots(tick, bodies, times, 2, move->places);
    move->body = body;
    move->moved =
        places[0].present && memcmp(&places[0].root, &places[1].root, sizeof(rsv_transform)) != 0;
}

bool rsv_projectile_follow_neighbour(const resolver *tick, projectile *shell, neighbour_move *last)
{
    if (!rsv_body_id_equal(last->body, shell->neighbour))
        look_up(tick, shell->neighbour, last);
    if (!last->places[1].present || last->places[1].layers & shell->ignore_layers) {
        shell->neighbour = (rsv_body_id){0, 0};
        return false;
    }
    if (!last->moved)
        return true;
    rsv_vec3 local = rsv_transform_point_inverse(last->places[0].root, shell->position);
    rsv_vec3 carried = rsv_transform_point(last->places[1].root, local);
    if (shell->on_neighbour)
        rsv_projectile_nudge(tick, shell, rsv_vec3_sub(carried, shell->position), shell->neighbour);
    else
        push(tick, shell, carried);
    return false;
}
