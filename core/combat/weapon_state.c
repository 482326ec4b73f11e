#include "core/combat/weapon_state.h"

/* Far apart for successive rounds, so that players whose seeds are close share no sequence. */
#define SEED_STEP 0x9e3779b97f4a7c15u

typedef struct step {
    loadout own;
    const rsv_fire_batch *batch;
    uint32_t index;
    rsv_weapon_output *output;
    subticks start, end;
    subticks down_from, down_until; /* the part of the tick in which the trigger is down */
} step;

void rsv_weapon_state_draw(loadout *own, uint32_t slot, subticks at)
{
    select_slot(own, slot);
    weapon_state *state = own->state;
    state->slot = slot;
    state->activity = own->weapon ? RSV_ACTIVITY_SWITCHING : RSV_ACTIVITY_READY;
    state->activity_end = own->weapon ? at + own->weapon->switch_time : at;
    state->fire_stops = earlier_of(state->fire_stops, at);
    state->bloom = 0.0f;
    state->next_kick = 0;
    own->timer->wake = 0;
}

/* Recovery is worked out when it is needed, so a weapon at rest costs nothing. */
static float bloom_at(const loadout *own, subticks at)
{
    const weapon_state *state = own->state;
    float rested = seconds_in(own->combat, later_of(at, state->fire_stops) - state->fire_stops);
    return greatest(state->bloom - own->weapon->given.dispersion_recovery * rested, 0.0f);
}

static float dispersion(const rsv_weapon *weapon, float bloom, uint32_t stance)
{
    float angle = weapon->dispersion_rest + bloom;
    angle *= stance & RSV_INPUT_RUNNING ? weapon->running_multiplier : 1.0f;
    angle *= stance & RSV_INPUT_AIRBORNE ? weapon->airborne_multiplier : 1.0f;
    angle *= stance & RSV_INPUT_AIMING ? weapon->aiming_multiplier : 1.0f;
    return clamp(angle, weapon->dispersion_min, weapon->dispersion_max);
}

float rsv_weapon_state_dispersion(const loadout *own, subticks at)
{
    return dispersion(&own->weapon->given, bloom_at(own, at), own->timer->stance);
}

static bool is_zero(rsv_turn turn)
{
    return turn.yaw == 0.0f && turn.pitch == 0.0f;
}

static rsv_vec3 turn_aim(rsv_vec3 aim, rsv_turn turn, rsv_vec3 up)
{
    rsv_vec3 pitch_axis = rsv_vec3_unit(rsv_vec3_cross(aim, up));
    rsv_vec3 pitched = rsv_quat_rotate(rsv_quat_about(pitch_axis, turn.pitch), aim);
    return rsv_quat_rotate(rsv_quat_about(up, turn.yaw), pitched);
}

static void write_shots(const step *tick, subticks at, float spread, float held)
{
    const loadout *own = &tick->own;
    const rsv_fire_batch *batch = tick->batch;
    uint32_t weapon = own->slot->weapon_plus_one - 1;
    rsv_shot aim_room;
    const rsv_shot *aim =
        SIZED_READ(rsv_shot, batch->aims, batch->shot_size, tick->index, &aim_room);
    for (uint32_t pellet = 0; pellet < own->weapon->given.pellets; pellet++) {
        uint32_t place = batch->report->shot_count++;
        rsv_shot room, *shot = SIZED_STAGE(rsv_shot, batch->shots, batch->shot_size, place, &room);
        *shot = *aim;
        shot->rules = weapon;
        shot->spread = spread;
        shot->pellet = pellet;
        shot->seed = own->state->seed;
        /* The game has yet to see the kicks of this tick's earlier rounds. */
        if (!is_zero(tick->output->kick))
            shot->aim = turn_aim(shot->aim, tick->output->kick, own->combat->desc.up);
        SIZED_FLUSH(rsv_shot, batch->shots, batch->shot_size, place, shot);
        const rsv_shot_source source = {.player = batch->first_player + tick->index,
                                        .weapon = weapon,
                                        .slot = own->state->slot,
                                        .fraction = subticks_in_ticks(at - tick->start),
                                        .held = held};
        SIZED_WRITE(rsv_shot_source, batch->sources, batch->source_size, place, &source);
    }
}

static void add_recoil(const step *tick, rsv_turn turn)
{
    tick->own.timer->recoil.yaw += turn.yaw;
    tick->own.timer->recoil.pitch += turn.pitch;
    tick->output->kick.yaw += turn.yaw;
    tick->output->kick.pitch += turn.pitch;
}

static void kick(const step *tick, subticks at)
{
    weapon_state *state = tick->own.state;
    const rsv_weapon *weapon = &tick->own.weapon->given;
    uint32_t next = at > state->fire_stops ? 0 : state->next_kick;
    if (next >= weapon->recoil_start_count + weapon->recoil_loop_count)
        next = weapon->recoil_start_count;
    add_recoil(tick, weapon->recoil_start[next]);
    state->next_kick = next + 1;
    state->recoil_return = weapon->recoil_return;
}

/* Returns false, and spends nothing, if the batch has no room for the round. */
static bool fire_round(const step *tick, subticks at, float held)
{
    const loadout *own = &tick->own;
    const rsv_weapon *weapon = &own->weapon->given;
    rsv_combat_report *report = tick->batch->report;
    uint32_t needed = report->shot_count + weapon->pellets;
    if (needed > tick->batch->max_shots || needed > own->combat->desc.max_shots) {
        report->rounds_held_back++;
        tick->output->flags |= RSV_OUTPUT_HELD_BACK;
        return false;
    }
    float bloom = bloom_at(own, at);
    write_shots(tick, at, dispersion(weapon, bloom, own->timer->stance), held);
    kick(tick, at);
    weapon_state *state = own->state;
    state->bloom = least(bloom + weapon->dispersion_per_shot,
                         weapon->dispersion_peak - weapon->dispersion_rest);
    state->fire_stops = at + own->weapon->recovery_delay;
    state->seed += SEED_STEP;
    state->press_used = true;
    own->slot->magazine--;
    own->slot->next_round = at + own->weapon->interval;
    tick->output->flags |= RSV_OUTPUT_FIRED;
    return true;
}

static bool start_reload(const step *tick, subticks at)
{
    const loadout *own = &tick->own;
    if (own->state->activity != RSV_ACTIVITY_READY || own->slot->reserve == 0 ||
        own->slot->magazine >= own->weapon->given.magazine)
        return false;
    own->state->activity = RSV_ACTIVITY_RELOADING;
    own->state->activity_end = at + own->weapon->reload_time;
    tick->output->flags |= RSV_OUTPUT_RELOAD_STARTED;
    return true;
}

static void fill_magazine(const loadout *own)
{
    weapon_slot *slot = own->slot;
    uint32_t room = own->weapon->given.magazine - slot->magazine;
    uint32_t moved = room < slot->reserve ? room : slot->reserve;
    slot->magazine += moved;
    if (slot->reserve != RSV_ENDLESS)
        slot->reserve -= moved;
}

/* Each of the next three takes its activity's next step, no sooner than *at, and moves *at there.
 * It returns false if there is none left in this tick. */

static bool finish_waiting(const step *tick, subticks *at)
{
    weapon_state *state = tick->own.state;
    if (state->activity_end >= tick->end)
        return false;
    bool reloading = state->activity == RSV_ACTIVITY_RELOADING;
    if (reloading)
        fill_magazine(&tick->own);
    tick->output->flags |= reloading ? RSV_OUTPUT_RELOADED : RSV_OUTPUT_SWITCHED;
    state->activity = RSV_ACTIVITY_READY;
    *at = later_of(*at, state->activity_end);
    return true;
}

static bool let_go(const step *tick, subticks *at)
{
    weapon_state *state = tick->own.state;
    if (tick->own.timer->trigger || tick->output->status)
        return false;
    *at = later_of(*at, tick->down_until);
    subticks held = later_of(*at, state->activity_end) - state->activity_end;
    if (!fire_round(tick, *at, seconds_in(tick->own.combat, held)))
        return false;
    state->activity = RSV_ACTIVITY_READY;
    return true;
}

static bool press_counts(const loadout *own)
{
    return !own->state->press_used ||
           (own->weapon->given.trigger == RSV_TRIGGER_AUTOMATIC && own->slot->magazine > 0);
}

static bool use_trigger(const step *tick, subticks *at)
{
    const loadout *own = &tick->own;
    bool empty = own->slot->magazine == 0;
    if (empty && own->weapon->given.switches & RSV_WEAPON_AUTO_RELOAD && start_reload(tick, *at))
        return true;
    *at = later_of(later_of(*at, tick->down_from), own->slot->next_round);
    if (*at >= tick->down_until || !press_counts(own))
        return false;
    if (empty) {
        own->state->press_used = true;
        tick->output->flags |= RSV_OUTPUT_DRY;
        return false;
    }
    if (own->weapon->given.trigger != RSV_TRIGGER_THROW)
        return fire_round(tick, *at, 0.0f);
    own->state->activity = RSV_ACTIVITY_ARMED;
    own->state->activity_end = *at;
    tick->output->flags |= RSV_OUTPUT_ARMED;
    return true;
}

static bool act(const step *tick, subticks *at)
{
    switch (tick->own.state->activity) {
    case RSV_ACTIVITY_READY:
        return use_trigger(tick, at);
    case RSV_ACTIVITY_ARMED:
        return let_go(tick, at);
    default:
        return finish_waiting(tick, at);
    }
}

static void read_trigger(step *tick, const rsv_weapon_input *input)
{
    uint32_t was_down = tick->own.timer->trigger, down = input->buttons & RSV_INPUT_FIRE;
    subticks change = tick->start + earlier_of(subticks_of_fraction(input->fraction), ONE_TICK - 1);
    if (down)
        tick->down_until = tick->end;
    else if (was_down)
        tick->down_until = change;
    if (down && !was_down) {
        tick->down_from = change;
        tick->own.state->press_used = false;
    }
    tick->own.timer->trigger = down;
}

static void read_requests(step *tick, const rsv_weapon_input *input)
{
    loadout *own = &tick->own;
    if (input->buttons & RSV_INPUT_SWITCH && input->slot != own->state->slot &&
        own->slots[input->slot].weapon_plus_one) {
        if (own->state->activity == RSV_ACTIVITY_RELOADING)
            tick->output->flags |= RSV_OUTPUT_RELOAD_CUT;
        tick->output->flags |= RSV_OUTPUT_SWITCH_STARTED;
        rsv_weapon_state_draw(own, input->slot, tick->start);
    }
    if (input->buttons & RSV_INPUT_RELOAD && own->weapon)
        start_reload(tick, tick->start);
}

/* Straight back toward where the look would be without recoil, and onto it exactly. */
static void return_recoil(const step *tick)
{
    const weapon_state *state = tick->own.state;
    rsv_turn stored = tick->own.timer->recoil;
    if (state->fire_stops >= tick->end || is_zero(stored))
        return;
    subticks span = tick->end - later_of(tick->start, state->fire_stops);
    float allowed = state->recoil_return * seconds_in(tick->own.combat, span);
    float size = sqrtf(stored.yaw * stored.yaw + stored.pitch * stored.pitch);
    float share = allowed < size ? allowed / size : 1.0f;
    add_recoil(tick, (rsv_turn){-stored.yaw * share, -stored.pitch * share});
}

/* The first time at which something happens if the input stays as it is. */
static subticks next_wake(const loadout *own)
{
    const weapon_state *state = own->state;
    subticks wake = is_zero(own->timer->recoil) ? NEVER : state->fire_stops;
    if (!own->weapon)
        return wake;
    if (state->activity == RSV_ACTIVITY_ARMED)
        return own->timer->trigger ? wake : 0;
    if (state->activity != RSV_ACTIVITY_READY)
        return earlier_of(wake, state->activity_end);
    return own->timer->trigger && press_counts(own) ? earlier_of(wake, own->slot->next_round)
                                                    : wake;
}

void rsv_weapon_state_step(const rsv_combat *combat, const state_view *state,
                           const rsv_fire_batch *batch, uint32_t index)
{
    loadout own = loadout_of(combat, state, batch->first_player + index);
    subticks end = own.timer->now, at = end - ONE_TICK;
    rsv_weapon_input room;
    const rsv_weapon_input *input =
        SIZED_READ(rsv_weapon_input, batch->inputs, batch->input_size, index, &room);
    rsv_weapon_output *output =
        SIZED_AT(rsv_weapon_output, batch->outputs, batch->output_size, index);
    step tick = {own, batch, index, output, at, end, at, at};
    bool input_is_valid = output->status == RSV_OK;
    if (input_is_valid)
        read_trigger(&tick, input);
    if (!own.state->alive) {
        own.timer->wake = NEVER;
        return;
    }
    if (input_is_valid)
        read_requests(&tick, input);
    bool more = tick.own.weapon != NULL;
    while (more)
        more = act(&tick, &at);
    return_recoil(&tick);
    own.timer->wake = next_wake(&tick.own);
}
