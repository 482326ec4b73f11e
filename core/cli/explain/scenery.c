#include "core/cli/explain/scenery.h"

#include <stdlib.h>
#include <string.h>

#include "core/sim/common/array.h"
#include "core/sim/common/json.h"

/* What a canvas still draws smoothly while it is dragged. */
enum { MOST_TRIANGLES = 4000 };

typedef struct near_triangle {
    float distance;
    uint32_t body, triangle;
} near_triangle;

typedef struct near_list {
    near_triangle *items;
    size_t count, capacity;
} near_list;

/* False if the triangle lies in a hole. */
static bool place_triangle(const sim_scenario_mesh *mesh, const placed_body *body,
                           uint32_t triangle, rsv_vec3 corners[3])
{
    bool is_there = sim_scenario_triangle(mesh, triangle, corners);
    rsv_vec3 scale = body->info.scale;
    for (size_t i = 0; i < 3; i++) {
        rsv_vec3 v = corners[i];
        corners[i] = rsv_transform_point(
            body->location.root, rsv_vec3_make(v.x * scale.x, v.y * scale.y, v.z * scale.z));
    }
    return is_there;
}

/* To the triangle's bounding sphere: the page trims what a large triangle brings too much. */
static float rough_distance(const explain_path *path, const rsv_vec3 corners[3])
{
    rsv_vec3 center =
        rsv_vec3_scale(rsv_vec3_add(rsv_vec3_add(corners[0], corners[1]), corners[2]), 1.0f / 3);
    float radius = 0.0f;
    for (int i = 0; i < 3; i++)
        radius = fmaxf(radius, rsv_vec3_distance(corners[i], center));
    rsv_vec3 nearest =
        rsv_vec3_along(path->origin, path->direction, explain_path_progress(path, center));
    return rsv_vec3_distance(center, nearest) - radius;
}

static bool is_blocker(const explain_findings *findings, rsv_body_id body, uint32_t triangle)
{
    return rsv_body_id_equal(findings->blocker.body, body) &&
           findings->blocker.primitive == triangle;
}

static bool is_struck(const sim_scenario_answer *answer, rsv_body_id body, uint32_t triangle)
{
    for (uint32_t i = 0; i < answer->hit_count; i++)
        if (rsv_body_id_equal(answer->hits[i].body, body) && answer->hits[i].primitive == triangle)
            return true;
    return false;
}

static bool collect(const explain_findings *findings, uint32_t index, const explain_path *path,
                    float margin, near_list *list)
{
    const sim_scenario_body *body = &findings->scenario->bodies[index];
    placed_body placed;
    if (!body->mesh ||
        !explain_place(findings->scenario, body->id, explain_time_of(findings, body->id), &placed))
        return true;
    uint32_t triangle_count = sim_scenario_triangle_count(body->mesh);
    for (uint32_t triangle = 0; triangle < triangle_count; triangle++) {
        rsv_vec3 corners[3];
        if (!place_triangle(body->mesh, &placed, triangle, corners))
            continue;
        float distance =
            is_blocker(findings, body->id, triangle) ? -INFINITY : rough_distance(path, corners);
        if (!(distance <= margin))
            continue;
        near_triangle *items =
            sim_array_reserve(list->items, &list->capacity, list->count + 1, sizeof *items);
        if (!items)
            return false;
        list->items = items;
        items[list->count++] = (near_triangle){distance, index, triangle};
    }
    return true;
}

static int by_place(const void *first, const void *second)
{
    const near_triangle *a = first;
    const near_triangle *b = second;
    if (a->body != b->body)
        return a->body < b->body ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static int by_distance(const void *first, const void *second)
{
    const near_triangle *a = first;
    const near_triangle *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return by_place(a, b);
}

static json_t *triangles_json(const sim_scenario_mesh *mesh, const placed_body *body,
                              const near_triangle *items, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        rsv_vec3 placed[3];
        place_triangle(mesh, body, items[i].triangle, placed);
        json_t *corners = json_array();
        for (size_t corner = 0; corner < 3; corner++)
            corners = sim_json_append(corners, sim_json_vec3(placed[corner]));
        list = sim_json_append(list, corners);
    }
    return list;
}

/* `items` are all of one body. */
static json_t *body_json(const explain_findings *findings, const near_triangle *items, size_t count)
{
    const sim_scenario *scenario = findings->scenario;
    const sim_scenario_body *body = &scenario->bodies[items->body];
    placed_body then;
    placed_body now;
    explain_place(scenario, body->id, explain_time_of(findings, body->id), &then);
    bool has_moved = explain_place(scenario, body->id, rsv_world_now(scenario->world), &now) &&
                     memcmp(&then.location.root, &now.location.root, sizeof(rsv_transform)) != 0;
    json_t *struck = json_array();
    json_int_t blocker = -1;
    for (size_t i = 0; i < count; i++) {
        if (is_blocker(findings, body->id, items[i].triangle))
            blocker = (json_int_t)i;
        else if (is_struck(&findings->answer, body->id, items[i].triangle))
            struck = sim_json_append(struck, json_integer((json_int_t)i));
    }
    return json_pack("{so so so sI}", "then", triangles_json(body->mesh, &then, items, count),
                     "now", triangles_json(body->mesh, &now, items, has_moved ? count : 0),
                     "struck", struck, "blocker", blocker);
}

json_t *explain_scenery(const explain_findings *findings, const explain_path *path, float margin)
{
    near_list near = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < findings->scenario->body_count; i++)
        ok = collect(findings, i, path, margin, &near);
    if (near.count > MOST_TRIANGLES) {
        qsort(near.items, near.count, sizeof *near.items, by_distance);
        near.count = MOST_TRIANGLES;
        qsort(near.items, near.count, sizeof *near.items, by_place);
    }
    json_t *bodies = ok ? json_array() : NULL;
    for (size_t first = 0, end = 0; first < near.count; first = end) {
        while (end < near.count && near.items[end].body == near.items[first].body)
            end++;
        bodies = sim_json_append(bodies, body_json(findings, &near.items[first], end - first));
    }
    free(near.items);
    return bodies;
}
