#include "tests/reference/compare.h"

#include "tests/support/check.h"

double compare_time(const world_model *model, double moment, rsv_time used, uint32_t flags)
{
    double clamped = model_clamp(model, moment);
    assert_near(model_moment(model, used), clamped, 1e-6);
    assert_int_equal((flags & RSV_RESULT_CLAMPED) != 0, clamped != moment);
    return clamped;
}

/* A normal is right if the way back from a step along it ends where it began. */
static const char *fault_in_surface(const model_query *query, const solid *shape,
                                    const rsv_hit *hit, double distance, double margin)
{
    vector point = widen(hit->point), normal = widen(hit->normal);
    bool is_overlap = length(query->direction) == 0;
    vector center = along(query->origin, query->direction, distance);
    if (fabs(solid_gap(shape, point)) > 2 * margin)
        return "the point is off the surface";
    if (distance_between(along(point, normal, is_overlap ? distance : query->radius), center) >
        4 * margin)
        return "point, normal and distance do not agree";
    if (distance_between(solid_nearest(shape, along(point, normal, 0.25)), point) > 8 * margin)
        return "the normal is not the surface's";
    return dot(normal, query->direction) > 0.05 ? "the normal faces away" : NULL;
}

static const char *fault_in_labels(const contact *own, const model_query *query, const rsv_hit *hit)
{
    bool is_ray = query->radius == 0 && length(query->direction) > 0;
    if (hit->part != own->part || hit->material != own->material ||
        hit->user != own->body->desc.user)
        return "wrong part, material or user value";
    if (((hit->flags & RSV_HIT_CHARACTER) == 0) != (own->body->triangles != NULL))
        return "wrong RSV_HIT_CHARACTER";
    if (is_ray && ((hit->flags & RSV_HIT_BACK_FACE) != 0) != own->back_face)
        return "wrong RSV_HIT_BACK_FACE";
    if (hit->flags & RSV_HIT_INSIDE ? own->early > 0 : own->late == 0)
        return "wrong RSV_HIT_INSIDE";
    return NULL;
}

static bool passes_over_a_tie(const world_model *model, const model_query *query,
                              const contact *expected, const rsv_hit *hit)
{
    solid shape;
    return hit->primitive > expected->primitive &&
           contact_with(model, query, expected->body, expected->primitive, &shape).late == 0;
}

/* Primitives of one body often tie, at an edge that they share: any of those will do.
 * Only a tie at zero is exact, and goes to the lowest. */
const char *fault_in_hit(const world_model *model, const model_query *query,
                         const contact *expected, const rsv_hit *hit, double distance)
{
    if (!rsv_body_id_equal(hit->body, expected->body->id))
        return "wrong body";
    solid shape;
    contact own = contact_with(model, query, expected->body, hit->primitive, &shape);
    if (!(distance >= expected->early && distance <= expected->late))
        return "wrong distance";
    if (own.early > distance || passes_over_a_tie(model, query, expected, hit))
        return "wrong primitive";
    if (!(fabs(length(widen(hit->normal)) - 1) < 1e-5))
        return "the normal's length is not one";
    const char *fault = fault_in_labels(&own, query, hit);
    if (fault || (hit->flags & RSV_HIT_INSIDE))
        return fault;
    return fault_in_surface(query, &shape, hit, distance, own.margin);
}

static bool exits_hitbox_rightly(const world_model *model, const model_query *query,
                                 const model_body *body, const rsv_hit *hit)
{
    solid shape;
    contact own = contact_with(model, query, body, hit->primitive, &shape);
    solid larger = solid_grown(&shape, own.margin), smaller = solid_grown(&shape, -own.margin);
    double exit = (double)hit->exit_distance;
    double least = own.late < NEVER ? solid_exit(&smaller, query->origin, query->direction) : 0;
    return exit >= least && exit <= solid_exit(&larger, query->origin, query->direction);
}

static bool exits_rightly(const world_model *model, const model_query *query,
                          const contact_list *list, uint32_t place, const rsv_hit *hit)
{
    const contact *met = &list->contacts[place], *back = &list->contacts[met->other_face];
    double exit = (double)hit->exit_distance;
    if (query->radius > 0 || length(query->direction) == 0)
        return hit->exit_distance >= hit->distance;
    if (!met->body->triangles)
        return exits_hitbox_rightly(model, query, met->body, hit);
    if (list->settled < list->count)
        return hit->exit_distance >= hit->distance;
    return met->is_paired && !met->back_face ? exit >= back->early && exit <= back->late
                                             : hit->exit_distance == hit->distance;
}

void print_contacts(const model_query *query, const contact_list *list)
{
    vector from = query->origin, to = query->direction;
    print_error("from (%.9g, %.9g, %.9g) along (%.9g, %.9g, %.9g), reach %.9g, radius %.9g, at "
                "%.9g:\n",
                from.x, from.y, from.z, to.x, to.y, to.z, query->reach, query->radius,
                query->moment);
    for (uint32_t i = 0; i < list->count; i++) {
        const contact *met = &list->contacts[i];
        print_error("  expected body %u %s %u, material %u, at %.7g (%.7g to %.7g)%s%s\n",
                    met->body->id.index, met->body->triangles ? "triangle" : "hitbox",
                    met->primitive, met->material, met->distance, met->early, met->late,
                    met->back_face ? ", from behind" : "", i < list->settled ? "" : ", ambiguous");
    }
}

void print_hits(const rsv_hit *hits, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        print_error("  got body %u primitive %u from %.7g to %.7g, flags %u, share %g\n",
                    hits[i].body.index, hits[i].primitive, (double)hits[i].distance,
                    (double)hits[i].exit_distance, hits[i].flags, (double)hits[i].share);
}

/* Where the library put an answer, and how many hits it had room for. */
typedef struct given_answer {
    const rsv_result *result;
    const rsv_hit *hits; /* NULL if only the count was asked for */
    uint32_t room;
    bool is_list;
} given_answer;

static const char *fault_in_count(const contact_list *list, given_answer given)
{
    uint32_t least = list->settled, most = list->count;
    uint32_t count = given.result->hit_count;
    if (count > most || count > given.room || (count < least && count < given.room))
        return "wrong number of hits";
    if (given.result->flags & RSV_RESULT_TRUNCATED ? !given.is_list || most <= given.room
                                                   : given.is_list && least > given.room)
        return "wrong RSV_RESULT_TRUNCATED";
    return NULL;
}

static const char *fault_in_answer(const world_model *model, const model_query *query,
                                   const contact_list *list, given_answer given, tally *seen)
{
    const char *fault = fault_in_count(list, given);
    for (uint32_t i = 0; !fault && i < given.result->hit_count && i < list->settled; i++) {
        const contact *expected = &list->contacts[i];
        ++*(expected->body->triangles ? &seen->scenery_hits : &seen->character_hits);
        if (!given.hits)
            break;
        const rsv_hit *hit = &given.hits[i];
        fault = fault_in_hit(model, query, expected, hit, (double)hit->distance);
        if (!fault && !exits_rightly(model, query, list, i, hit))
            fault = "wrong exit";
        if (!fault && hit->share != 1)
            fault = "wrong share";
    }
    return fault;
}

static void compare(const world_model *model, model_query query, rsv_time time, given_answer given,
                    tally *seen)
{
    static contact_list list;
    const rsv_result *result = given.result;
    assert_ok(result->status);
    query.moment = compare_time(model, model_moment(model, time), result->time, result->flags);
    find_contacts(model, &query, &list);
    /* A list looks one hit past its room, to know whether it is truncated. */
    if (given.is_list)
        pair_faces(&list, given.room + 1);
    seen->asked++;
    seen->ambiguous += list.settled < list.count && list.settled < given.room;
    const char *fault = fault_in_answer(model, &query, &list, given, seen);
    if (!fault)
        return;
    print_contacts(&query, &list);
    print_hits(given.hits, given.hits ? result->hit_count : 0);
    fail_msg("%s", fault);
}

void compare_cast(const world_model *model, const rsv_cast_batch *batch, tally *seen)
{
    for (size_t i = 0; i < batch->count; i++) {
        const rsv_ray *ray = &batch->rays[i];
        model_query query = {widen(ray->origin), unit(widen(ray->direction)), (double)ray->reach,
                             (double)ray->radius, .filter = ray->filter};
        bool is_list = batch->mode == RSV_CAST_ALL;
        given_answer given = {&batch->results[i],
                              batch->mode == RSV_CAST_ANY ? NULL
                                                          : &batch->hits[i * batch->max_hits],
                              is_list ? batch->max_hits : 1, is_list};
        compare(model, query, ray->time, given, seen);
    }
}

void compare_overlap(const world_model *model, const rsv_overlap_batch *batch, tally *seen)
{
    for (size_t i = 0; i < batch->count; i++) {
        const rsv_sphere *sphere = &batch->spheres[i];
        model_query query = {widen(sphere->center), .reach = (double)sphere->radius,
                             .filter = sphere->filter};
        given_answer given = {&batch->results[i], &batch->hits[i * batch->max_hits],
                              batch->max_hits, true};
        compare(model, query, sphere->time, given, seen);
    }
}

void compare_sight(const world_model *model, const rsv_sight_batch *batch, tally *seen)
{
    for (size_t i = 0; i < batch->count; i++) {
        const rsv_line *line = &batch->lines[i];
        vector way = minus(widen(line->to), widen(line->from));
        model_query query = {widen(line->from), unit(way), length(way), .filter = line->filter,
                             .meets_occluders = true};
        compare(model, query, line->time, (given_answer){&batch->results[i], NULL, 1, false}, seen);
    }
}

/* q and -q are the same rotation, so compare what they do. */
static void compare_rotation(rsv_quat given, rotation expected)
{
    const vector axes[] = {{1, 0, 0}, {0, 1, 0}};
    for (int i = 0; i < 2; i++)
        assert_vec3_near(narrow(rotated(widen_rotation(given), axes[i])),
                         narrow(rotated(expected, axes[i])), 1e-5);
}

static void compare_hitbox(const rsv_hitbox *given, const solid *expected, double margin)
{
    assert_int_equal(given->part, expected->part);
    assert_int_equal(given->material, expected->material);
    if (given->shape == RSV_SHAPE_CAPSULE) {
        assert_vec3_near(given->a, narrow(expected->corners[0]), margin);
        assert_vec3_near(given->b, narrow(expected->corners[1]), margin);
    } else {
        assert_vec3_near(given->center, narrow(expected->center), margin);
    }
    if (given->shape == RSV_SHAPE_BOX) {
        assert_vec3_near(given->half, narrow(expected->half), 0);
        compare_rotation(given->rotation, expected->rotation);
    } else {
        assert_near(given->radius, expected->radius, 0);
    }
}

void compare_location(const world_model *model, const model_body *body, rsv_time time,
                      const rsv_location *location, const rsv_hitbox *hitboxes)
{
    placement where;
    assert_ok(location->status);
    double moment = compare_time(model, model_moment(model, time), location->time, location->flags);
    bool present = model_place(body, moment, &where);
    assert_int_equal(location->present, present);
    assert_int_equal(location->hitbox_count, present ? body->desc.hitbox_count : 0);
    if (!present)
        return;
    assert_int_equal(location->layers, where.layers);
    assert_vec3_near(location->root.position, narrow(where.root.position), model->margin);
    compare_rotation(location->root.rotation, where.root.rotation);
    vector middle = {0};
    for (uint32_t i = 0; i < location->hitbox_count; i++) {
        solid expected = placed_primitive(&where, i);
        assert_int_equal(hitboxes[i].shape, body->desc.hitboxes[i].shape);
        compare_hitbox(&hitboxes[i], &expected, model->margin);
        middle = along(middle, expected.center, 1.0 / location->hitbox_count);
    }
    if (!body->triangles)
        assert_vec3_near(location->middle, narrow(middle), model->margin);
}
