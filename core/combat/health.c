#include "core/combat/health.h"

void rsv_health_place_hits(const resolver *tick)
{
    unplaced_hits *waiting = tick->unplaced;
    if (waiting->count == 0)
        return;
    rsv_location places[MAX_UNPLACED];
    locate_roots(tick, waiting->bodies, waiting->times, waiting->count, places);
    /* In order, since a later record may have taken an earlier one's place in its ring. */
    for (uint32_t i = 0; i < waiting->count; i++)
        waiting->records[i]->relative_position =
            places[i].present ? rsv_vec3_sub(waiting->points[i], places[i].root.position)
                              : rsv_vec3_make(0.0f, 0.0f, 0.0f);
    waiting->count = 0;
}

static void record_hit(const resolver *tick, const rsv_combat_event *blow, rsv_time seen)
{
    uint32_t length = tick->combat->desc.hit_ring_length;
    uint32_t place = ring_push(&tick->state.hit_rings[blow->player], length);
    rsv_hit_record *record = &tick->state.hits[(size_t)blow->player * length + place];
    *record = (rsv_hit_record){.action = blow->kind,
                               .amount = blow->amount,
                               .direction = blow->direction,
                               .instigator = blow->instigator};
    unplaced_hits *waiting = tick->unplaced;
    waiting->bodies[waiting->count] = blow->body;
    waiting->times[waiting->count] = seen;
    waiting->points[waiting->count] = blow->point;
    waiting->records[waiting->count] = record;
    if (++waiting->count == MAX_UNPLACED)
        rsv_health_place_hits(tick);
}

static void die(const resolver *tick, uint32_t player, uint32_t killer)
{
    tick->state.vitals[player].killer_plus_one = killer + 1;
    tick->state.gunners[player].alive = false;
    tick->state.gunners[player].activity = RSV_ACTIVITY_READY;
    tick->state.pulses[player].recoil = (rsv_turn){0.0f, 0.0f};
}

void rsv_health_change(const resolver *tick, rsv_combat_event blow, rsv_time seen)
{
    if (blow.player == RSV_NO_PLAYER) {
        blow.kind = RSV_EVENT_HIT;
        emit(tick, &blow);
        return;
    }
    vitals *life = &tick->state.vitals[blow.player];
    float taken = clamped(blow.amount, life->health - life->max_health, life->health);
    if (!(life->health > 0.0f) || taken == 0.0f)
        return;
    life->health = lesser(life->health - taken, life->max_health);
    blow.kind = taken > 0.0f ? RSV_EVENT_DAMAGE : RSV_EVENT_HEAL;
    blow.amount = fabsf(taken);
    emit(tick, &blow);
    if (life->health == 0.0f) {
        die(tick, blow.player, blow.instigator);
        blow.kind = RSV_EVENT_DEATH;
        emit(tick, &blow);
    }
    record_hit(tick, &blow, seen);
}

/* A game that respawns a body by a teleport leaves the old life in the world's history. */
static bool saw_earlier_life(const resolver *tick, uint32_t player, rsv_time seen)
{
    const binding *bound = &tick->state.bindings[player];
    uint32_t seen_tick = seen.tick + (seen.fraction >= 1.0f);
    uint32_t before_birth = bound->birth_tick - seen_tick;
    return bound->reborn && seen_tick != tick->now.tick && before_birth - 1 < RSV_MAX_HISTORY;
}

void rsv_health_strike(const resolver *tick, const rsv_combat_event *cause, const rsv_hit *hit,
                       float distance, rsv_time seen)
{
    const rsv_combat_desc *desc = &tick->combat->desc;
    const rsv_weapon *weapon = &tick->combat->weapons[cause->weapon].given;
    rsv_combat_event blow = *cause;
    blow.player = player_of(tick->combat, &tick->state, hit->body);
    if (blow.player != RSV_NO_PLAYER && saw_earlier_life(tick, blow.player, seen))
        return;
    blow.body = hit->body;
    blow.part = hit->part;
    blow.point = hit->point;
    blow.amount = weapon->damage * fade(distance, weapon->falloff_start, weapon->falloff_end);
    if (hit->flags & RSV_HIT_CHARACTER && hit->part < desc->part_count)
        blow.amount *= desc->part_multipliers[hit->part];
    blow.amount *= clamped(hit->share, 0.0f, 1.0f);
    rsv_health_change(tick, blow, seen);
}

void rsv_health_blind(const resolver *tick, const rsv_combat_event *flash, float seconds)
{
    vitals *life = &tick->state.vitals[flash->player];
    if (flash->amount > life->blindness) {
        life->blindness = flash->amount;
        life->sight_recovery = lesser(tick->combat->tick_seconds / seconds, 1.0f);
        tick->state.match->anyone_blind = true;
    }
    emit(tick, flash);
}

void rsv_health_recover_sight(const resolver *tick)
{
    if (!tick->state.match->anyone_blind)
        return;
    uint32_t still_blind = 0;
    for (uint32_t i = 0; i < tick->combat->desc.max_players; i++) {
        vitals *life = &tick->state.vitals[i];
        life->blindness = greater(life->blindness - life->sight_recovery, 0.0f);
        still_blind |= life->blindness > 0.0f;
    }
    tick->state.match->anyone_blind = still_blind;
}
