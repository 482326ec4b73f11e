#include "tests/reference/shot.h"

#include "tests/support/check.h"

/* One straight line of a shot: what it meets, and which of those are hits. */
typedef struct line {
    model_query query;
    contact_list met;
    const contact *hits[MAX_CONTACTS];
    double shares[MAX_CONTACTS];
    double share_tolerance;
    uint32_t hit_count;
    bool stopped;
} line;

typedef struct ruling {
    const world_model *model;
    const rsv_shot_rules *rules;
    rsv_body_id skipped[2];
    vector aim, muzzle_point, crosshair;
    line hand, camera, muzzle;
    const line *decisive;
    rsv_verdict verdict;
    rsv_blocked blocked;
    bool ambiguous;
} ruling;

static void trace(const ruling *shot, line *path, vector origin, vector direction, double reach)
{
    path->query.origin = origin;
    path->query.direction = direction;
    path->query.reach = reach;
    find_contacts(shot->model, &path->query, &path->met);
}

/* Whether a contact lies beyond a limit. One that rounding could take across is ambiguous. */
static bool is_beyond(ruling *shot, const contact *met, double limit)
{
    shot->ambiguous |= met->early - met->margin <= limit && limit <= met->late + met->margin;
    return met->early > limit;
}

static bool is_at_target(ruling *shot, const contact *met, double target)
{
    return fabs(met->distance - target) < 1e-6 ||
           is_beyond(shot, met, target - (double)shot->rules->target_tolerance);
}

static void add_hit(ruling *shot, line *path, const contact *met, double share)
{
    shot->ambiguous |= met >= &path->met.contacts[path->met.settled];
    path->hits[path->hit_count] = met;
    path->shares[path->hit_count++] = share;
}

static rsv_material_rule material_rule(const rsv_shot_rules *rules, const contact *face)
{
    return face->material < rules->material_count ? rules->materials[face->material]
                                                  : (rsv_material_rule){0, 0};
}

/* Thickness is paid for on the way out. A shot that cannot pay ended in the wall, and hit nothing
 * within it. */
static double share_out_of_wall(ruling *shot, line *path, const contact *back)
{
    const contact *front = &path->met.contacts[back->other_face];
    double loss = (double)material_rule(shot->rules, front).loss_per_unit;
    double left = 1 - loss * (back->distance - front->distance);
    double tolerance = loss * (back->late - back->early + front->late - front->early);
    shot->ambiguous |= fabs(left) < tolerance;
    path->share_tolerance += tolerance;
    while (left <= 0 && path->hits[path->hit_count - 1] != front)
        path->hit_count--;
    return left;
}

static void pierce(ruling *shot, line *path)
{
    const rsv_shot_rules *rules = shot->rules;
    uint32_t characters = 0;
    double share = 1;
    pair_faces(&path->met, MAX_CONTACTS);
    for (uint32_t i = 0; i < path->met.count && share > 0; i++) {
        const contact *met = &path->met.contacts[i];
        double multiplier = (double)material_rule(rules, met).multiplier;
        shot->ambiguous |= i >= path->met.settled;
        if (met->back_face && met->is_paired) {
            share *= share_out_of_wall(shot, path, met);
            if (share <= 0 || multiplier > 0)
                continue;
        }
        add_hit(shot, path, met, share);
        if (!met->body->triangles)
            multiplier = characters++ < rules->pierce ? (double)rules->character_multiplier : 0;
        share *= multiplier;
    }
    path->stopped = share <= 0;
}

static void drop_mid_flight_scenery(ruling *shot, contact_list *list, double target)
{
    double from = (double)shot->rules->corner_from, to = target - (double)shot->rules->corner_short;
    uint32_t kept = 0, settled = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const contact *met = &list->contacts[i];
        if (from < to && met->body->triangles && is_beyond(shot, met, from) &&
            !is_beyond(shot, met, to))
            continue;
        settled += i < list->settled;
        list->contacts[kept++] = *met;
    }
    list->count = kept;
    list->settled = settled;
}

static void decide(ruling *shot, const line *path, rsv_verdict verdict, rsv_blocked blocked)
{
    shot->decisive = path;
    shot->verdict = verdict;
    shot->blocked = blocked;
}

static vector camera_point(const ruling *shot, double distance)
{
    return along(shot->camera.query.origin, shot->aim, distance);
}

/* Returns how far the target is from the muzzle. */
static double trace_toward(ruling *shot, vector target, double reach)
{
    vector way = minus(target, shot->muzzle_point);
    shot->muzzle.query.wobble = 0.5 / length(way);
    trace(shot, &shot->muzzle, shot->muzzle_point, unit(way), reach);
    return length(way);
}

static bool camera_went_through(const line *camera, const contact *met)
{
    const contact *end = camera->stopped ? camera->hits[camera->hit_count - 1]
                                         : &camera->met.contacts[camera->met.count];
    for (const contact *seen = camera->met.contacts; seen < end; seen++)
        if (seen->body == met->body && (!met->body->triangles || seen->material == met->material))
            return true;
    return camera->stopped && end->body == met->body && !met->body->triangles;
}

static void check_from_muzzle(ruling *shot, vector furthest)
{
    const line *camera = &shot->camera;
    double target = trace_toward(shot, furthest, (double)shot->rules->weapon_reach);
    decide(shot, camera, RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE);
    drop_mid_flight_scenery(shot, &shot->muzzle.met, target);
    for (uint32_t i = 0; i < shot->muzzle.met.count; i++) {
        const contact *met = &shot->muzzle.met.contacts[i];
        if (met->early > target || camera_went_through(camera, met) ||
            is_at_target(shot, met, target))
            continue;
        add_hit(shot, &shot->muzzle, met, 1);
        decide(shot, &shot->muzzle, RSV_VERDICT_WEAPON, RSV_BLOCKED_WEAPON);
        return;
    }
}

static bool first_hit_is_character(const line *path)
{
    return path->hit_count > 0 && !path->hits[0]->body->triangles;
}

static bool spares_bystander(const ruling *shot)
{
    return (shot->rules->switches & RSV_RULE_SPARE_BYSTANDERS) &&
           first_hit_is_character(&shot->muzzle) && !first_hit_is_character(&shot->camera);
}

static void fly_through_target(ruling *shot)
{
    line *path = &shot->muzzle;
    double reach = (double)shot->rules->range;
    if (shot->camera.hit_count)
        reach = greater(reach, distance_between(shot->crosshair, shot->muzzle_point) +
                                   (double)shot->rules->target_tolerance);
    double target = trace_toward(shot, shot->crosshair, reach);
    drop_mid_flight_scenery(shot, &path->met, target);
    pierce(shot, path);
    const contact *last = path->stopped ? path->hits[path->hit_count - 1] : NULL;
    bool is_short = last && last->body->triangles && !is_at_target(shot, last, target);
    decide(shot, path, RSV_VERDICT_MUZZLE, is_short ? RSV_BLOCKED_WEAPON : RSV_BLOCKED_NONE);
}

static void fly_along(ruling *shot, vector direction, rsv_verdict verdict)
{
    trace(shot, &shot->muzzle, shot->muzzle_point, direction, (double)shot->rules->range);
    pierce(shot, &shot->muzzle);
    decide(shot, &shot->muzzle, verdict, RSV_BLOCKED_NONE);
}

/* How far rounding may move a target that is the camera's hit of that number, or its far end. */
static double target_tolerance(ruling *shot, uint32_t hit)
{
    double tolerance = shot->model->margin;
    if (shot->camera.hit_count)
        tolerance += shot->camera.hits[hit]->late - shot->camera.hits[hit]->early;
    shot->ambiguous |= tolerance > 50 * shot->model->margin;
    return tolerance;
}

static vector target_point(const ruling *shot, uint32_t hit)
{
    const line *camera = &shot->camera;
    return camera_point(shot,
                        camera->hit_count ? camera->hits[hit]->distance : camera->query.reach);
}

static bool is_behind(ruling *shot)
{
    double ahead = dot(minus(shot->crosshair, shot->muzzle_point), shot->aim);
    double tolerance = target_tolerance(shot, 0);
    shot->ambiguous |= fabs(ahead) < tolerance;
    return ahead <= 0;
}

static bool is_too_steep(ruling *shot, uint32_t hit)
{
    vector way = minus(target_point(shot, hit), shot->muzzle_point);
    double excess = acos(lesser(1, dot(unit(way), shot->aim))) - (double)shot->rules->max_angle;
    double tolerance = target_tolerance(shot, hit);
    shot->ambiguous |= fabs(excess) * length(way) < tolerance;
    return excess > 0;
}

static void rule_by_camera(ruling *shot, vector camera)
{
    double range = (double)shot->rules->range;
    bool flies = shot->rules->switches & RSV_RULE_FLY_FROM_MUZZLE;
    trace(shot, &shot->camera, camera, shot->aim, range);
    pierce(shot, &shot->camera);
    if (shot->ambiguous)
        return;
    shot->crosshair = target_point(shot, 0);
    uint32_t target = flies || !shot->camera.hit_count ? 0 : shot->camera.hit_count - 1;
    if (is_behind(shot)) {
        fly_along(shot, shot->aim, RSV_VERDICT_TARGET_BEHIND);
    } else if (is_too_steep(shot, target)) {
        vector way = minus(camera_point(shot, range), shot->muzzle_point);
        fly_along(shot, unit(way), RSV_VERDICT_TOO_STEEP);
    } else {
        if (flies)
            fly_through_target(shot);
        else
            check_from_muzzle(shot, target_point(shot, target));
        if (spares_bystander(shot))
            decide(shot, &shot->camera, RSV_VERDICT_BYSTANDER, RSV_BLOCKED_NONE);
    }
}

static void rule(ruling *shot, const rsv_shot *input)
{
    vector barrel = minus(shot->muzzle_point, widen(input->hand));
    if (shot->rules->switches & RSV_RULE_HAND_TRACE)
        trace(shot, &shot->hand, widen(input->hand), unit(barrel), length(barrel));
    if (shot->hand.met.count == 0) {
        rule_by_camera(shot, widen(input->camera));
        return;
    }
    add_hit(shot, &shot->hand, &shot->hand.met.contacts[0], 1);
    decide(shot, &shot->hand, RSV_VERDICT_HAND,
           first_hit_is_character(&shot->hand) ? RSV_BLOCKED_NONE : RSV_BLOCKED_HAND);
}

static uint32_t team_of(const world_model *model, rsv_body_id id)
{
    for (uint32_t i = 0; i < model->body_count; i++)
        if (rsv_body_id_equal(model->bodies[i].id, id))
            return model->bodies[i].desc.team;
    return 0;
}

static void begin(ruling *shot, const rsv_shot *input)
{
    const world_model *model = shot->model;
    bool friendly_fire = shot->rules->switches & RSV_RULE_FRIENDLY_FIRE;
    double own_moment =
        input->flags & RSV_SHOT_OWN_TIME ? model_moment(model, input->shooter_time) : NEVER;
    double view_moment =
        input->flags & RSV_SHOT_NOW ? NEVER : model_moment(model, input->view_time);
    shot->skipped[0] = input->shooter;
    shot->skipped[1] = input->cover;
    model_query query = {
        .moment = model_clamp(model, view_moment),
        .filter = {.ignore_layers = input->ignore_layers | shot->rules->ignore_layers,
                   .ignore_team = friendly_fire ? 0 : team_of(model, input->shooter),
                   .skip = shot->skipped,
                   .skip_count = 2},
        .carrier = input->carrier,
        .carrier_moment = model_clamp(model, own_moment)};
    line *lines[] = {&shot->hand, &shot->camera, &shot->muzzle};
    for (uint32_t i = 0; i < COUNT_OF(lines); i++) {
        lines[i]->query = query;
        lines[i]->met.count = lines[i]->hit_count = 0;
        lines[i]->share_tolerance = 1e-6;
    }
    shot->aim = unit(widen(rsv_spread(input->aim, input->spread, input->seed, input->pellet)));
    shot->muzzle_point = widen(input->muzzle);
    shot->ambiguous = false;
}

static const char *fault_in_shot_hit(const ruling *shot, uint32_t place, const rsv_hit *hit)
{
    const line *path = shot->decisive;
    const contact *expected = path->hits[place];
    vector point = widen(hit->point);
    double gone = dot(minus(point, path->query.origin), path->query.direction);
    if (fabs((double)hit->distance - distance_between(point, shot->muzzle_point)) >
        expected->margin)
        return "the distance is not from the muzzle";
    if (fabs((double)hit->share - path->shares[place]) > path->share_tolerance)
        return "wrong share";
    return fault_in_hit(shot->model, &path->query, expected, hit,
                        hit->flags & RSV_HIT_INSIDE ? 0 : gone);
}

static const char *fault_in_shot(const ruling *shot, const rsv_shot_result *result,
                                 const rsv_hit *hits, uint32_t room)
{
    uint32_t count = shot->decisive->hit_count;
    if (result->verdict != shot->verdict || result->blocked != shot->blocked)
        return "wrong verdict or block";
    if (result->hit_count != (count < room ? count : room) ||
        ((result->flags & RSV_RESULT_TRUNCATED) != 0) != (count > room))
        return "wrong number of hits";
    if (shot->verdict != RSV_VERDICT_HAND &&
        distance_between(widen(result->crosshair), shot->crosshair) > 25 * shot->model->margin)
        return "wrong crosshair";
    const char *fault = NULL;
    for (uint32_t i = 0; i < result->hit_count && !fault; i++)
        fault = fault_in_shot_hit(shot, i, &hits[i]);
    return fault;
}

static void report(const ruling *shot, const rsv_shot_result *result, const rsv_hit *hits,
                   const char *fault)
{
    print_error("switches %u, pierce %u, %u materials, corner from %g: verdict %u and block %u, "
                "expected %u and %u with %u hits\n",
                shot->rules->switches, shot->rules->pierce, shot->rules->material_count,
                (double)shot->rules->corner_from, result->verdict, result->blocked, shot->verdict,
                shot->blocked, shot->decisive->hit_count);
    print_contacts(&shot->hand.query, &shot->hand.met);
    print_contacts(&shot->camera.query, &shot->camera.met);
    print_contacts(&shot->muzzle.query, &shot->muzzle.met);
    print_hits(hits, result->hit_count);
    fail_msg("%s", fault);
}

void compare_shots(const world_model *model, const rsv_shot_batch *batch, shot_tally *seen)
{
    static ruling shot;
    for (size_t i = 0; i < batch->count; i++) {
        const rsv_shot_result *result = &batch->results[i];
        const rsv_hit *hits = &batch->hits[i * batch->max_hits];
        shot.model = model;
        shot.rules = &batch->rules[batch->shots[i].rules];
        begin(&shot, &batch->shots[i]);
        assert_ok(result->status);
        assert_near(model_moment(model, result->time), shot.camera.query.moment, 1e-6);
        rule(&shot, &batch->shots[i]);
        seen->asked++;
        seen->ambiguous += shot.ambiguous;
        if (shot.ambiguous)
            continue;
        const char *fault = fault_in_shot(&shot, result, hits, batch->max_hits);
        if (fault)
            report(&shot, result, hits, fault);
        seen->verdicts[shot.verdict]++;
        seen->pierced += result->hit_count > 1;
        seen->blocked += shot.verdict == RSV_VERDICT_MUZZLE && shot.blocked;
    }
}
