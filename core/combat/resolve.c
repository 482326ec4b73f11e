/* One tick's consequences. Everything that can hurt is gathered first and applied in the order of
 * time, each straight to the state, so that no buffer that could fill lies on damage's way. */
#include "core/combat/arguments.h"
#include "core/combat/health.h"
#include "core/combat/order.h"
#include "core/combat/prefetch.h"
#include "core/combat/projectile.h"
#include "core/combat/smoke.h"

/* A happening's number is its kind and its index. At equal times, the lower applies first. */
enum { KIND_SHIFT = 28, INDEX_MASK = (1 << KIND_SHIFT) - 1 };
typedef enum happening { LANDING, BULLET, RUSHED_PROJECTILE, OWN_DAMAGE } happening;

typedef struct agenda {
    uint64_t *keys;
    uint32_t count;
} agenda;

static void schedule(agenda *due, float fraction, happening kind, uint32_t index)
{
    due->keys[due->count++] = order_key(fraction, (uint32_t)kind << KIND_SHIFT | index);
}

static bool is_instigator(const rsv_combat *combat, uint32_t player)
{
    return player < combat->desc.max_players || player == RSV_NO_PLAYER;
}

static uint32_t hits_per_shot(const rsv_shot_batch *shots)
{
    return shots->max_hits ? shots->max_hits : 1;
}

static const rsv_hit *hits_of(const rsv_shot_batch *shots, uint32_t index)
{
    return shots->hits + (size_t)index * hits_per_shot(shots);
}

static bool is_valid_shot(const resolver *tick, uint32_t index)
{
    const rsv_combat_desc *desc = &tick->combat->desc;
    const rsv_shot_source *source = &tick->batch->sources[index];
    const rsv_shot_result *result = &tick->batch->shots->results[index];
    return result->status == RSV_OK && result->hit_count <= hits_per_shot(tick->batch->shots) &&
           is_instigator(tick->combat, source->player) && source->weapon < desc->weapon_count &&
           source->slot < desc->slot_count && is_fraction(source->fraction) && source->held >= 0.0f;
}

static bool can_be_hurt(const resolver *tick, const rsv_hit *hit)
{
    return hit->flags & RSV_HIT_CHARACTER ||
           player_of(tick->combat, &tick->state, hit->body) != RSV_NO_PLAYER;
}

static void record_bullet(const resolver *tick, uint32_t index)
{
    const rsv_shot_source *source = &tick->batch->sources[index];
    const rsv_shot_result *result = &tick->batch->shots->results[index];
    const rsv_hit *last = NULL;
    if (result->hit_count)
        last = &hits_of(tick->batch->shots, index)[result->hit_count - 1];
    /* One that pierced its last hit ended in the air. */
    if (last && rsv_vec3_distance(last->point, result->tracer_end) > skin_at(tick, last->point))
        last = NULL;
    record_tracer(tick, source->player, source->slot, source->weapon, &result->tracer_end, last);
}

static void gather_shot(const resolver *tick, uint32_t index, agenda *due)
{
    const rsv_shot_source *source = &tick->batch->sources[index];
    const rsv_shot_result *result = &tick->batch->shots->results[index];
    if (result->verdict == RSV_VERDICT_NONE && result->breaches)
        return;
    if (tick->combat->weapons[source->weapon].given.speed > 0.0f) {
        if (!rsv_vec3_in_range(result->origin) || !rsv_vec3_in_range(result->direction))
            tick->report->invalid++;
        else if (!rsv_projectile_launch(tick, index))
            schedule(due, source->fraction, RUSHED_PROJECTILE, index);
        return;
    }
    record_bullet(tick, index);
    const rsv_hit *hits = hits_of(tick->batch->shots, index);
    tick->report->truncated += (result->flags & RSV_RESULT_TRUNCATED) != 0;
    if (result->hit_count > 1 || (result->hit_count && can_be_hurt(tick, hits))) {
        rsv_health_expect(tick, hits->body);
        schedule(due, source->fraction, BULLET, index);
    }
}

static bool is_valid_damage(const rsv_combat *combat, const rsv_damage *damage)
{
    return damage->player < combat->desc.max_players && is_instigator(combat, damage->instigator) &&
           !isnan(damage->amount) && is_fraction(damage->fraction) &&
           rsv_vec3_in_range(damage->point) && rsv_vec3_in_range(damage->direction);
}

static void expect_tracer(const resolver *tick, const rsv_shot_source *source)
{
    const rsv_combat_desc *desc = &tick->combat->desc;
    if (source->player < desc->max_players && source->slot < desc->slot_count)
        PREFETCH_ENDS(next_tracer(tick, source->player, source->slot), sizeof(rsv_tracer_record));
}

static agenda gather(const resolver *tick)
{
    const rsv_resolve_batch *batch = tick->batch;
    agenda due = {tick->work->order, 0};
    uint32_t shot_count = batch->shots ? batch->shots->count : 0;
    for (uint32_t i = 0; i < shot_count; i++) {
        if (i + PREFETCH_AHEAD < shot_count)
            expect_tracer(tick, &batch->sources[i + PREFETCH_AHEAD]);
        if (is_valid_shot(tick, i))
            gather_shot(tick, i, &due);
        else
            tick->report->invalid++;
    }
    for (uint32_t i = 0; i < batch->damage_count; i++) {
        if (is_valid_damage(tick->combat, &batch->damages[i]))
            schedule(&due, batch->damages[i].fraction, OWN_DAMAGE, i);
        else
            tick->report->invalid++;
    }
    uint32_t landings = rsv_projectile_move_all(tick);
    for (uint32_t i = 0; i < landings; i++)
        schedule(&due, tick->work->impacts[i].fraction, LANDING, i);
    return due;
}

static void apply_bullet(const resolver *tick, uint32_t index)
{
    const rsv_shot_source *source = &tick->batch->sources[index];
    const rsv_shot_result *result = &tick->batch->shots->results[index];
    const rsv_hit *hits = hits_of(tick->batch->shots, index);
    cause from = {source->player, source->weapon, source->fraction, result->time};
    for (uint32_t i = 0; i < result->hit_count; i++)
        if (can_be_hurt(tick, &hits[i]))
            rsv_health_strike(tick, &from, &hits[i], hits[i].distance, &result->direction);
}

static void apply_own_damage(const resolver *tick, const rsv_damage *damage)
{
    cause from = {damage->instigator, RSV_NO_WEAPON, damage->fraction, tick->now};
    effect blow = {.amount = damage->amount,
                   .player = damage->player,
                   .body = tick->state.bindings[damage->player].body,
                   .point = &damage->point,
                   .direction = &damage->direction};
    rsv_health_change(tick, &from, &blow);
}

static void apply(const resolver *tick, uint32_t number)
{
    uint32_t index = number & INDEX_MASK;
    switch ((happening)(number >> KIND_SHIFT)) {
    case LANDING:
        rsv_projectile_land(tick, &tick->work->impacts[index]);
        break;
    case BULLET:
        apply_bullet(tick, index);
        break;
    case RUSHED_PROJECTILE:
        rsv_projectile_rush(tick, index);
        break;
    case OWN_DAMAGE:
        apply_own_damage(tick, &tick->batch->damages[index]);
        break;
    }
}

static rsv_status check_shots(const rsv_resolve_batch *batch, rsv_error *error)
{
    const rsv_shot_batch *shots = batch->shots;
    TRY_SIZE(error, shots->size, rsv_shot_batch);
    TRY_SIZE(error, shots->shot_size, rsv_shot);
    TRY_SIZE(error, shots->result_size, rsv_shot_result);
    TRY_SIZE(error, shots->hit_size, rsv_hit);
    if (shots->count == 0)
        return RSV_OK;
    if (shots->rules)
        TRY_SIZE(error, shots->rules->size, rsv_shot_rules);
    TRY(check_given(shots->shots, "shots->shots", error));
    TRY(check_given(shots->results, "shots->results", error));
    TRY(check_given(shots->hits, "shots->hits", error));
    return check_given(batch->sources, "sources", error);
}

static rsv_status check_counts(const rsv_combat_desc *desc, const rsv_resolve_batch *batch,
                               rsv_error *error)
{
    uint32_t shot_count = batch->shots ? batch->shots->count : 0;
    if ((uint64_t)shot_count + batch->damage_count > desc->max_shots)
        return rsv_error_set(error, RSV_FULL, "%u shots and %u damages, but max_shots is %u",
                             shot_count, batch->damage_count, desc->max_shots);
    if (batch->aim_count > desc->max_players)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "aim_count is %u, but max_players is %u",
                             batch->aim_count, desc->max_players);
    if (batch->damage_count)
        TRY(check_given(batch->damages, "damages", error));
    if (batch->aim_count)
        TRY(check_given(batch->aims, "aims", error));
    return batch->max_events ? check_given(batch->events, "events", error) : RSV_OK;
}

static rsv_status check_batch(const rsv_combat *combat, const rsv_resolve_batch *batch,
                              rsv_error *error)
{
    TRY(check_given(batch, "batch", error));
    TRY_SIZE(error, batch->size, rsv_resolve_batch);
    TRY_SIZE(error, batch->source_size, rsv_shot_source);
    TRY_SIZE(error, batch->damage_size, rsv_damage);
    TRY_SIZE(error, batch->shot_size, rsv_shot);
    TRY_SIZE(error, batch->event_size, rsv_combat_event);
    TRY(check_report(batch->report, error));
    if (batch->shots)
        TRY(check_shots(batch, error));
    return check_counts(&combat->desc, batch, error);
}

rsv_status rsv_combat_resolve(rsv_combat *combat, rsv_combat_state *state, const rsv_world *world,
                              rsv_scratch *scratch, const rsv_resolve_batch *batch,
                              rsv_error *error)
{
    TRY(check_state(combat, state, error));
    TRY(check_batch(combat, batch, error));
    /* An empty cast finds whatever would fail a later one, while nothing has changed yet. */
    TRY(rsv_cast(world, scratch, &(rsv_cast_batch){RSV_CAST_BATCH_SIZES}, error));

    *batch->report = (rsv_combat_report){.size = sizeof(rsv_combat_report)};
    unplaced_hits unplaced;
    unplaced.count = 0;
    const resolver tick = {.combat = combat,
                           .work = &combat->work,
                           .state = rsv_state_view(combat, state),
                           .world = world,
                           .scratch = scratch,
                           .batch = batch,
                           .report = batch->report,
                           .now = rsv_world_now(world),
                           .unplaced = &unplaced};
    tick.state.match->world_tick = tick.now.tick;

    uint64_t mode = rsv_float_mode_enter();
    rsv_health_recover_sight(&tick);
    rsv_smoke_age(&tick);
    agenda due = gather(&tick);
    const uint64_t *sorted = rsv_order_sort(due.keys, combat->work.spare_order, due.count);
    for (uint32_t i = 0; i < due.count; i++)
        apply(&tick, order_number(sorted[i]));
    rsv_health_place_hits(&tick);
    rsv_float_mode_leave(mode);
    return RSV_OK;
}
