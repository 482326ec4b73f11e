/* A batch of inputs. In most ticks most weapons have nothing to do, even with the trigger down, so
 * one tight pass over everyone finds the few that do, and only those are stepped. */
#include "core/combat/prefetch.h"
#include "core/combat/weapon_state.h"

enum { BUTTONS = STANCE | RSV_INPUT_FIRE | RSV_INPUT_RELOAD | RSV_INPUT_SWITCH, BLOCK = 256 };

#define MAX_TURN 1e6f

static rsv_status input_status(const rsv_weapon_input *input, uint32_t slot_count)
{
    if (input->buttons & ~(uint32_t)BUTTONS ||
        (input->slot >= slot_count && input->buttons & RSV_INPUT_SWITCH))
        return RSV_BAD_ARGUMENT;
    if (!(fabsf(input->turn.yaw) + fabsf(input->turn.pitch) <= MAX_TURN) ||
        !is_fraction(input->fraction))
        return RSV_BAD_NUMBER;
    return RSV_OK;
}

/* A turn against the stored recoil uses it up. It never adds to it, and never reverses it. */
static float oppose(float stored, float turn)
{
    return clamp(stored + turn, least(stored, 0.0f), greatest(stored, 0.0f));
}

/* Does what every player needs in every tick, and returns whether this one needs more. */
static bool apply_input(weapon_timer *player, const rsv_weapon_input *input)
{
    player->recoil = (rsv_turn){oppose(player->recoil.yaw, input->turn.yaw),
                                oppose(player->recoil.pitch, input->turn.pitch)};
    player->stance = input->buttons & STANCE;
    /* No short circuit: who wakes is too irregular to branch on. */
    return (player->now > player->wake) | ((input->buttons & ~(uint32_t)STANCE) != player->trigger);
}

static uint32_t find_awake(const rsv_combat *combat, weapon_timer *timers,
                           const rsv_fire_batch *batch, uint32_t first, uint32_t awake[BLOCK])
{
    const rsv_weapon_input *inputs = batch->inputs;
    rsv_weapon_output *outputs = batch->outputs;
    uint32_t end = batch->count - first < BLOCK ? batch->count : first + BLOCK;
    uint32_t slot_count = combat->desc.slot_count, count = 0;
    for (uint32_t i = first; i < end; i++) {
        rsv_weapon_input room;
        const rsv_weapon_input *input =
            SIZED_READ(rsv_weapon_input, inputs, batch->input_size, i, &room);
        rsv_status status = input_status(input, slot_count);
        timers[i].now += ONE_TICK;
        awake[count] = i;
        if (status) {
            batch->report->invalid++;
            count++;
        } else {
            count += apply_input(&timers[i], input);
        }
        rsv_weapon_output output_room;
        rsv_weapon_output *output =
            SIZED_STAGE(rsv_weapon_output, outputs, batch->output_size, i, &output_room);
        *output = (rsv_weapon_output){.status = status};
        SIZED_FLUSH(rsv_weapon_output, outputs, batch->output_size, i, output);
    }
    return count;
}

static void step_awake(const rsv_combat *combat, const state_view *state,
                       const rsv_fire_batch *batch, const uint32_t *awake, uint32_t count)
{
    for (uint32_t i = 0; i < count + PREFETCH_AHEAD; i++) {
        if (i < count) {
            uint32_t player = batch->first_player + awake[i];
            PREFETCH_ENDS(&state->weapon_states[player], sizeof(weapon_state));
            PREFETCH_ENDS(&state->slots[slot_index(combat, player, 0)], sizeof(weapon_slot));
            const rsv_shot *aim = SIZED_AT(rsv_shot, batch->aims, batch->shot_size, awake[i]);
            PREFETCH_ENDS(aim, sizeof *aim);
            PREFETCH(&aim->shooter_time);
        }
        if (i >= PREFETCH_AHEAD)
            rsv_weapon_state_step(combat, state, batch, awake[i - PREFETCH_AHEAD]);
    }
}

static rsv_status check_batch(const rsv_combat *combat, const rsv_fire_batch *batch,
                              rsv_error *error)
{
    if ((uint64_t)batch->first_player + batch->count > combat->desc.max_players)
        return rsv_error_set(error, RSV_BAD_ARGUMENT,
                             "first_player is %u and count is %u, but max_players is %u",
                             batch->first_player, batch->count, combat->desc.max_players);
    const uint32_t shot_room = batch->count ? batch->max_shots : 0;
    TRY(CHECK_RECORDS(rsv_weapon_input, batch->inputs, batch->input_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_shot, batch->aims, batch->shot_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_weapon_output, batch->outputs, batch->output_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_shot, batch->shots, batch->shot_size, shot_room, error));
    TRY(CHECK_RECORDS(rsv_shot_source, batch->sources, batch->source_size, shot_room, error));
    TRY(CHECK_DESCRIPTOR(rsv_combat_report, batch->report, error));
    return RSV_OK;
}

rsv_status rsv_combat_fire(const rsv_combat *combat, rsv_combat_state *state,
                           const rsv_fire_batch *batch, rsv_error *error)
{
    TRY(check_state(combat, state, error));
    rsv_fire_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_fire_batch, batch, &room, error));
    TRY(check_batch(combat, batch, error));
    clear_report(batch->report);
    state_view view = rsv_state_view(combat, state);
    uint64_t mode = rsv_float_mode_enter();
    for (uint32_t first = 0; first < batch->count; first += BLOCK) {
        uint32_t awake[BLOCK];
        uint32_t count = find_awake(combat, view.timers + batch->first_player, batch, first, awake);
        step_awake(combat, &view, batch, awake, count);
    }
    rsv_float_mode_leave(mode);
    return RSV_OK;
}
