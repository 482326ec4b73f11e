#include "tests/reference/contacts.h"

#include <stdlib.h>

#include "tests/support/check.h"

static bool is_overlap(const model_query *query)
{
    return dot(query->direction, query->direction) == 0;
}

static bool passes_through(const model_query *query, const placement *where)
{
    const rsv_filter *filter = &query->filter;
    const model_body *body = where->body;
    uint32_t kind = body->triangles ? RSV_KIND_SCENERY : RSV_KIND_CHARACTER;
    if (body->desc.kind == RSV_KIND_OCCLUDER)
        kind = RSV_KIND_OCCLUDER;
    for (uint32_t i = 0; i < filter->skip_count; i++)
        if (rsv_body_id_equal(filter->skip[i], body->id))
            return true;
    bool is_friend =
        kind == RSV_KIND_CHARACTER && filter->ignore_team && filter->ignore_team == body->desc.team;
    return is_friend || (where->layers & filter->ignore_layers) || (kind & filter->ignore_kinds) ||
           (kind == RSV_KIND_OCCLUDER && !query->meets_occluders);
}

static double moment_for(const model_query *query, const model_body *body)
{
    return rsv_body_id_equal(body->id, query->carrier) ? query->carrier_moment : query->moment;
}

/* Only saves time, and leaves a hand's breadth more room than is needed. */
static bool is_far(const model_query *query, vector center, double extent)
{
    vector offset = minus(center, query->origin), aside = cross(offset, query->direction);
    double room = extent + query->radius + 0.1, furthest = query->reach + room;
    return dot(aside, aside) > room * room || dot(offset, query->direction) < -room ||
           dot(offset, offset) > furthest * furthest;
}

static model_query seen_from(frame root, model_query query)
{
    query.origin = rotated(inverse(root.rotation), minus(query.origin, root.position));
    query.direction = rotated(inverse(root.rotation), query.direction);
    return query;
}

static void cross_triangle(const model_query *query, const solid *triangle, contact *met)
{
    vector front = triangle_front(triangle);
    double facing = dot(front, query->direction);
    double distance = dot(minus(triangle->center, query->origin), front) / facing;
    double inset = triangle_inset(triangle, along(query->origin, query->direction, distance));
    double tolerance = met->margin / fabs(facing);
    met->distance = inset >= 0 && distance >= 0 ? distance : NEVER;
    met->late = inset > tolerance && distance > tolerance ? distance + tolerance : NEVER;
    met->back_face = facing > 0;
}

static double entry(const model_query *query, const solid *shape, double growth)
{
    if (is_overlap(query))
        return greater(0, solid_gap(shape, query->origin) - growth);
    solid grown = solid_grown(shape, query->radius + growth);
    return solid_entry(&grown, query->origin, query->direction);
}

static contact meet(const world_model *model, const model_query *query, const model_body *body,
                    uint32_t primitive, const solid *shape)
{
    contact met = {
        body, primitive, NEVER, NEVER, NEVER, .part = shape->part, .material = shape->material};
    if (is_far(query, shape->center, shape->extent + shape->radius))
        return met;
    met.margin =
        model->margin * (1 + query->wobble * distance_between(query->origin, shape->center));
    met.early = entry(query, shape, met.margin);
    if (met.early == NEVER)
        return met;
    if (body->triangles && query->radius == 0 && !is_overlap(query)) {
        cross_triangle(query, shape, &met);
    } else {
        met.distance = entry(query, shape, 0);
        met.late = entry(query, shape, -met.margin);
    }
    return met;
}

contact contact_with(const world_model *model, const model_query *query, const model_body *body,
                     uint32_t primitive, solid *shape)
{
    placement where;
    assert_true(model_place(body, moment_for(query, body), &where));
    assert_true(primitive < primitive_count(body));
    *shape = placed_primitive(&where, primitive);
    return meet(model, query, body, primitive, shape);
}

static contact first_of(contact a, contact b)
{
    contact first = b.distance < a.distance ? b : a;
    first.early = lesser(a.early, b.early);
    first.late = lesser(a.late, b.late);
    return first;
}

static void meet_body(const world_model *model, const model_query *query, const placement *where,
                      contact_list *list)
{
    const model_body *body = where->body;
    bool each_crossing = body->triangles && query->radius == 0 && !is_overlap(query);
    uint32_t first = list->count, count = primitive_count(body);
    model_query local = seen_from(where->root, *query);
    for (uint32_t i = 0; i < count; i++) {
        if (body->triangles && is_far(&local, body->balls[i].center, body->balls[i].radius))
            continue;
        solid shape = placed_primitive(where, i);
        contact met = meet(model, query, body, i, &shape);
        if (met.early == NEVER || met.early > query->reach)
            continue;
        assert_true(list->count < MAX_CONTACTS);
        if (each_crossing || list->count == first)
            list->contacts[list->count++] = met;
        else
            list->contacts[first] = first_of(list->contacts[first], met);
    }
}

static int by_distance_then_body(const void *left, const void *right)
{
    const contact *a = left, *b = right;
    if (a->early != b->early)
        return a->early < b->early ? -1 : 1;
    return (a->body->id.index > b->body->id.index) - (a->body->id.index < b->body->id.index);
}

/* A tie at zero is exact, and the bodies' indices break it. */
static bool is_settled(const model_query *query, const contact_list *list, uint32_t place)
{
    double late = list->contacts[place].late;
    for (uint32_t i = place + 1; i < list->count && list->contacts[i].early <= late; i++)
        if (late > 0 || list->contacts[i].late > 0)
            return false;
    return late < NEVER && late <= query->reach;
}

static void close_latest(contact_list *list, uint32_t place, bool of_any_material)
{
    contact *back = &list->contacts[place];
    for (uint32_t i = place; i-- > 0 && back->back_face && !back->is_paired;) {
        contact *front = &list->contacts[i];
        if (front->body == back->body && !front->back_face && !front->is_paired &&
            (of_any_material || front->material == back->material)) {
            front->is_paired = back->is_paired = true;
            front->other_face = place;
            back->other_face = i;
        }
    }
}

void pair_faces(contact_list *list, uint32_t most)
{
    for (uint32_t place = 0; place < list->count && place < most; place++) {
        close_latest(list, place, false);
        close_latest(list, place, true);
    }
}

void find_contacts(const world_model *model, const model_query *query, contact_list *list)
{
    list->count = list->settled = 0;
    for (uint32_t i = 0; i < model->body_count; i++) {
        const model_body *body = &model->bodies[i];
        placement where;
        double moment = moment_for(query, body);
        if (model_find(body, moment, &where) && !is_far(query, where.root.position, body->extent) &&
            !passes_through(query, &where) && model_place(body, moment, &where))
            meet_body(model, query, &where, list);
    }
    qsort(list->contacts, list->count, sizeof(contact), by_distance_then_body);
    while (list->settled < list->count && is_settled(query, list, list->settled))
        list->settled++;
}
