/* One tick of a batch of characters: read the input, move the state on, pose, report. */
#include <string.h>

#include "core/rig/gun.h"
#include "core/rig/heading.h"
#include "core/rig/intent.h"

typedef struct rig_state {
    level heading; /* zero before the first step */
    level goal;    /* kept, so that a turn goes on when the sticks are let go */
    float raised, still;
    float hand[HAND_POSES];
} rig_state;

/* How far each part of the state may move in one step. */
typedef struct step_rates {
    level turn;
    float raise, settle, hand;
} step_rates;

static const step_rates AT_ONCE = {{-1, 0}, 1, 1, 1};

/* One character on its way through a step. */
typedef struct character {
    const rsv_rig_input *input;
    const rsv_transform *animation;
    rsv_transform *pose;
    rig_intent intent;
    rig_state state;
    uint32_t flags;
    body_aim aim;
    rsv_vec3 shoulder;
    rsv_transform gun;
} character;

static step_rates rates_over(const rsv_rig *rig, float seconds)
{
    step_rates rates = {AT_ONCE.turn, seconds / rig->raise_time, seconds / rig->settle_time,
                        seconds / rig->hand_time};
    if (rig->turn_speed <= FLT_MAX && rig->turn_speed * seconds < RSV_PI)
        rsv_sin_cos(rig->turn_speed * seconds, &rates.turn.y, &rates.turn.x);
    return rates;
}

static float approach(float weight, bool toward_one, float rate)
{
    return glm_clamp_zo(toward_one ? weight + rate : weight - rate);
}

static uint32_t wanted_hand(uint32_t flags, bool raise)
{
    if (!raise && (flags & RSV_RIG_SPRINTING))
        return HAND_SPRINTING;
    return flags & RSV_RIG_UNARMED ? HAND_RELAXED : HAND_GRIP;
}

static void shift_hand(float weights[HAND_POSES], uint32_t wanted, float rate)
{
    float others = 1 - weights[wanted];
    if (others <= 0)
        return;
    float left = glm_max(others - rate, 0);
    for (uint32_t i = 0; i < HAND_POSES; i++)
        weights[i] = i == wanted ? 1 - left : weights[i] * (left / others);
}

static void move_weights(character *c, const step_rates *rates)
{
    rig_state *state = &c->state;
    uint32_t flags = c->input->flags;
    bool raise = c->intent.raise, moving = (flags & (RSV_RIG_MOVING | RSV_RIG_SPRINTING)) != 0;
    state->raised =
        approach(state->raised, raise, raise && (flags & RSV_RIG_FIRING) ? 1 : rates->raise);
    state->still = approach(state->still, !moving, rates->settle);
    shift_hand(state->hand, wanted_hand(flags, raise), rates->hand);
}

static level level_part(rsv_vec3 v)
{
    return (level){v.x, v.z};
}

static void turn_body(const rsv_rig *rig, character *c, level step)
{
    rig_state *state = &c->state;
    rig_intent *intent = &c->intent;
    bool follows_aim = vec3_is_zero(intent->facing);
    state->goal =
        level_heading(level_part(follows_aim ? intent->aim : intent->facing), state->goal);
    if (vec3_is_zero(intent->aim))
        intent->aim = rsv_vec3_make(state->goal.x, 0, state->goal.y);

    turn_order order = {.goal = state->goal,
                        .aim = level_part(intent->aim),
                        .to_camera = level_part(intent->to_camera),
                        .step = step,
                        .raised = state->raised,
                        .cross_sine = rig->cross_sine,
                        .follows_aim = follows_aim};
    c->flags = rsv_heading_turn(&state->heading, &order) ? RSV_RIG_TURNING : 0;
    level seen = level_seen_from(order.aim, state->heading);
    c->aim = (body_aim){seen.x, intent->aim.y, seen.y};
}

static void move_state(const rsv_rig *rig, character *c, const step_rates *rates)
{
    if (c->state.heading.x == 0 && c->state.heading.y == 0) {
        c->state.heading = c->state.goal = (level){1, 0};
        rates = &AT_ONCE;
    }
    move_weights(c, rates);
    turn_body(rig, c, rates->turn);
}

/* Stands the pose's upper body on the animation's lower one. */
static void graft(const rsv_rig *rig, rsv_transform *pose, const rsv_transform *animation)
{
    rsv_vec3 joint = rig->links[rig->waist].joint;
    rsv_vec3 shift =
        rsv_vec3_sub(point_on(&animation[rig->waist], joint), point_on(&pose[rig->waist], joint));
    for (uint32_t i = 0; i < rig->upper_count; i++)
        pose[rig->by_half[i]].position = rsv_vec3_add(pose[rig->by_half[i]].position, shift);
    for (uint32_t i = rig->upper_count; i < rig->bone_count; i++)
        pose[rig->by_half[i]] = animation[rig->by_half[i]];
}

static void pose_trunk(const rsv_rig *rig, const character *c)
{
    if (c->state.still == 1) {
        rsv_sweep_sample(&rig->still, c->aim, c->pose);
        return;
    }
    rsv_sweep_sample(&rig->moving, c->aim, c->pose);
    graft(rig, c->pose, c->animation);
    if (c->state.still > 0) {
        rsv_transform still[RSV_MAX_RIG_BONES];
        rsv_sweep_sample(&rig->still, c->aim, still);
        rsv_skeleton_blend(rig->links, rig->bone_count, c->pose, still, ease(c->state.still));
    }
}

static rsv_vec3 locate_shoulder(const rsv_rig *rig, const rsv_transform *pose)
{
    return point_on(&pose[rig->arm.upper.bone], rig->links[rig->arm.upper.bone].joint);
}

static void pose_body(const rsv_rig *rig, character *c)
{
    const rig_weapon *weapon = &rig->weapons[c->input->weapon];
    uint32_t gun_flags = 0;
    if (c->state.raised > 0) {
        pose_trunk(rig, c);
        c->shoulder = locate_shoulder(rig, c->pose);
        gun_flags = rsv_gun_aim(rig, weapon, c->aim, point_in_pose(c->pose, rig->center),
                                c->shoulder, c->pose, &c->gun);
    }
    if (c->state.raised == 1) {
        c->flags |= RSV_RIG_OWNS_GUN | gun_flags;
    } else {
        if (c->state.raised > 0)
            rsv_skeleton_blend(rig->links, rig->bone_count, c->pose, c->animation,
                               1 - ease(c->state.raised));
        else
            memcpy(c->pose, c->animation, rig->bone_count * sizeof *c->pose);
        c->shoulder = locate_shoulder(rig, c->pose);
        c->gun = rsv_gun_in_hand(weapon, &c->pose[rig->hand]);
    }
    if (rig->finger_count > 0)
        rsv_gun_pose_fingers(rig, c->input->weapon, c->state.hand, c->pose);
}

/* Both (1 + x, y) and (y, 1 - x) lie at half the heading's angle; each is exact where the other
 * vanishes. */
static rsv_quat heading_rotation(const rsv_rig *rig, level heading)
{
    float large = 1 + fabsf(heading.x), factor = 1 / sqrtf(2 * large);
    level half = heading.x >= 0 ? (level){large, heading.y} : (level){heading.y, large};
    return quat_make(rsv_vec3_scale(rig->turn_axis, half.y * factor), half.x * factor);
}

static rsv_vec3 locate_eye(const rsv_rig *rig, const character *c)
{
    if (vec3_is_zero(c->intent.to_camera))
        return point_in_pose(c->pose, rig->eye);
    level seen = level_seen_from(level_part(c->intent.to_camera), c->state.heading);
    rsv_vec3 normal = frame_apply(&rig->body, rsv_vec3_make(seen.x, c->intent.to_camera.y, seen.y));
    return vec3_across(point_in_pose(c->pose, rig->center), normal);
}

static void report(const rsv_rig *rig, const character *c, rsv_transform *root,
                   rsv_rig_result *result)
{
    rsv_vec3 origin = c->input->root.position;
    rsv_quat rotation = quat_multiply(c->intent.carrier, heading_rotation(rig, c->state.heading));
    frame world = frame_of(rotation);
    frame body = {frame_apply(&world, rig->body.x), frame_apply(&world, rig->body.y),
                  frame_apply(&world, rig->body.z)};
    level ahead = level_heading((level){c->aim.forward, c->aim.outward}, (level){1, 0});
    rsv_vec3 outward = rsv_vec3_along(rsv_vec3_scale(body.z, ahead.x), body.x, -ahead.y);
    rsv_vec3 muzzle = point_on(&c->gun, rig->weapons[c->input->weapon].muzzle);

    *root = (rsv_transform){origin, rotation};
    *result = (rsv_rig_result){
        .flags = c->flags,
        .hand = rsv_vec3_add(origin, frame_apply(&world, c->pose[rig->hand].position)),
        .muzzle = rsv_vec3_add(origin, frame_apply(&world, muzzle)),
        .shoulder = rsv_vec3_add(origin, frame_apply(&world, c->shoulder)),
        .eye = rsv_vec3_add(origin, frame_apply(&world, locate_eye(rig, c))),
        .aim = frame_apply(&body, rsv_vec3_make(c->aim.forward, c->aim.up, c->aim.outward)),
        .right = rsv_vec3_scale(outward, rig->outward_right),
        .up = body.y,
        .gun = {rsv_vec3_add(origin, frame_apply(&world, c->gun.position)),
                quat_multiply(rotation, c->gun.rotation)},
        .raised = c->state.raised,
        .grip = c->state.hand[HAND_GRIP],
        .relaxed = c->state.hand[HAND_RELAXED],
        .sprinting = c->state.hand[HAND_SPRINTING]};
}

static rsv_status read_animation(const rsv_transform *given, uint32_t count, rsv_transform *pose)
{
    for (uint32_t i = 0; i < count; i++) {
        rsv_status status = transform_status(given[i]);
        if (status)
            return status;
        pose[i] = transform_unit(given[i]);
    }
    return RSV_OK;
}

static void step_one(const rsv_rig *rig, const rsv_rig_batch *batch, const step_rates *rates,
                     size_t index)
{
    rsv_transform animation[RSV_MAX_RIG_BONES];
    character c;
    c.input = &batch->inputs[index];
    c.animation = batch->animation ? animation : rig->rest;
    c.pose = batch->bones + index * rig->bone_count;
    rsv_status status = rsv_intent_read(rig, c.input, &c.intent);
    if (!status && batch->animation)
        status =
            read_animation(batch->animation + index * rig->bone_count, rig->bone_count, animation);
    if (status) {
        batch->results[index] = (rsv_rig_result){.status = status};
        return;
    }
    char *state = (char *)batch->states + index * sizeof c.state;
    memcpy(&c.state, state, sizeof c.state);
    move_state(rig, &c, rates);
    pose_body(rig, &c);
    report(rig, &c, &batch->roots[index], &batch->results[index]);
    memcpy(state, &c.state, sizeof c.state);
}

static rsv_status check_batch(const rsv_rig *rig, const rsv_rig_batch *batch, rsv_error *error)
{
    if (!rig || !batch)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_rig_step needs a rig and a batch");
    if (rsv_error_check_size(error, "rsv_rig_batch.size", batch->size, sizeof *batch) ||
        rsv_error_check_size(error, "input_size", batch->input_size, sizeof *batch->inputs) ||
        rsv_error_check_size(error, "result_size", batch->result_size, sizeof *batch->results))
        return RSV_BAD_SIZE;
    if (batch->reserved)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_rig_batch.reserved is not zero");
    if (!in_range(batch->seconds, 0, FLT_MAX))
        return rsv_error_set(error, RSV_BAD_NUMBER, "seconds is negative, infinite or NaN");
    if (batch->count == 0)
        return RSV_OK;
    if (!batch->inputs || !batch->states || !batch->results || !batch->roots || !batch->bones)
        return rsv_error_set(error, RSV_BAD_ARGUMENT,
                             "a batch needs inputs, states, results, roots and bones");
    if (batch->bones == batch->animation)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "bones and animation are the same array");
    return RSV_OK;
}

size_t rsv_rig_state_size(const rsv_rig *rig)
{
    return rig ? sizeof(rig_state) : 0;
}

rsv_status rsv_rig_step(const rsv_rig *rig, const rsv_rig_batch *batch, rsv_error *error)
{
    uint64_t mode = rsv_float_mode_enter();
    rsv_status status = check_batch(rig, batch, error);
    if (!status) {
        step_rates rates = rates_over(rig, batch->seconds);
        for (size_t i = 0; i < batch->count; i++)
            step_one(rig, batch, &rates, i);
    }
    rsv_float_mode_leave(mode);
    return status;
}
