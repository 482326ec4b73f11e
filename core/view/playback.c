/* What one character plays and wears. There is one copy of it, and each actor is a reading of that
 * copy: so requests reach both, and events have one source, by construction. */
#include "core/base/maths.h"
#include "core/base/sized.h"
#include "core/view/actors.h"

static const float FASTEST = 100, LONGEST_STEP = 10;

/* Clips and items are kept plus one, which makes RSV_NOTHING zero. */
typedef struct track_state {
    uint32_t clip_plus_one;
    uint32_t next_cue; /* counted, not found by time, so that no rounding repeats or skips one */
    float time, speed;
} track_state;

typedef struct socket_state {
    uint32_t item_plus_one;
    uint32_t lit;
} socket_state;

/* Followed by the sockets, then the variables. */
typedef struct actor_state {
    rsv_view view;
    track_state tracks[];
} actor_state;

static socket_state *sockets_of(const rsv_actors *actors, const actor_state *state)
{
    return (socket_state *)(state->tracks + actors->track_count);
}

static float *variables_of(const rsv_actors *actors, const actor_state *state)
{
    return (float *)(sockets_of(actors, state) + actors->socket_count);
}

static rsv_view visible_actor(const actor_state *state)
{
    return state->view == RSV_VIEW_FIRST_PERSON ? RSV_VIEW_FIRST_PERSON : RSV_VIEW_THIRD_PERSON;
}

/* NULL for a silent track, and for a number from a state that is not these clips'. */
static const rsv_clip *clip_of(const rsv_actors *actors, const track_state *track)
{
    uint32_t clip = track->clip_plus_one - 1;
    return clip < actors->clip_count ? &actors->clips[clip] : NULL;
}

size_t rsv_actors_state_size(const rsv_actors *actors)
{
    if (!actors)
        return 0;
    return sizeof(actor_state) + actors->track_count * sizeof(track_state) +
           actors->socket_count * sizeof(socket_state) + actors->variable_count * sizeof(float);
}

static rsv_status check_character(const rsv_actors *actors, const void *state, rsv_error *error)
{
    TRY(CHECK_GIVEN(actors, error));
    return CHECK_GIVEN(state, error);
}

static rsv_status check_index(const char *name, uint32_t index, uint32_t count, rsv_error *error)
{
    if (index < count)
        return RSV_OK;
    return rsv_error_set(error, RSV_BAD_ARGUMENT, "there is no %s %u: there are %u", name, index,
                         count);
}

rsv_status rsv_actors_set_view(const rsv_actors *actors, void *state, rsv_view view,
                               rsv_error *error)
{
    TRY(check_character(actors, state, error));
    TRY(check_index("view", view, RSV_VIEW_REMOTE + 1, error));
    ((actor_state *)state)->view = view;
    return RSV_OK;
}

rsv_status rsv_actors_play(const rsv_actors *actors, void *state, uint32_t track, uint32_t clip,
                           float speed, rsv_error *error)
{
    TRY(check_character(actors, state, error));
    TRY(check_index("track", track, actors->track_count, error));
    track_state started = {0};
    if (clip != RSV_NOTHING) {
        TRY(check_index("clip", clip, actors->clip_count, error));
        if (!isfinite(speed) || !in_range(speed, FLT_MIN, FASTEST))
            return rsv_error_set(error, RSV_BAD_NUMBER, "speed must be above 0, and at most 100");
        started = (track_state){.clip_plus_one = clip + 1, .speed = speed};
    }
    ((actor_state *)state)->tracks[track] = started;
    return RSV_OK;
}

rsv_status rsv_actors_set_variable(const rsv_actors *actors, void *state, uint32_t variable,
                                   float value, rsv_error *error)
{
    TRY(check_character(actors, state, error));
    TRY(check_index("variable", variable, actors->variable_count, error));
    if (!isfinite(value))
        return rsv_error_set(error, RSV_BAD_NUMBER, "variable %u is NaN or infinite", variable);
    variables_of(actors, state)[variable] = value;
    return RSV_OK;
}

rsv_status rsv_actors_attach(const rsv_actors *actors, void *state, uint32_t socket, uint32_t item,
                             uint32_t lit, rsv_error *error)
{
    TRY(check_character(actors, state, error));
    TRY(check_index("socket", socket, actors->socket_count, error));
    sockets_of(actors, state)[socket] = (socket_state){item + 1, lit && item != RSV_NOTHING};
    return RSV_OK;
}

/* It goes on counting past its capacity. */
typedef struct event_list {
    rsv_actor_event *events;
    uint64_t count;
    uint32_t capacity, event_size;
} event_list;

/* `event` says whose the cues are, and which actor is visible. */
static void emit_due(const rsv_clip *clip, track_state *track, rsv_actor_event event,
                     event_list *list)
{
    rsv_view visible = event.actor;
    for (; track->next_cue < clip->cue_count; track->next_cue++, list->count++) {
        const rsv_cue *cue = &clip->cues[track->next_cue];
        if (cue->time > track->time)
            return;
        event.kind = cue->kind;
        event.id = cue->id;
        event.actor = cue->kind == RSV_CUE_EFFECT ? visible : RSV_VIEW_THIRD_PERSON;
        if (list->count < list->capacity)
            SIZED_WRITE(rsv_actor_event, list->events, list->event_size, list->count, &event);
    }
}

static track_state advance(const rsv_clip *clip, track_state track, float seconds,
                           rsv_actor_event event, event_list *list)
{
    float length = clip->third_person_length;
    track.time += seconds * track.speed;
    emit_due(clip, &track, event, list);
    if (track.time < length)
        return track;
    if (!(clip->flags & RSV_CLIP_LOOPS))
        return (track_state){0};

    float left = fmodf(track.time, length); /* exact, so the same in every libm */
    double wraps = ((double)track.time - (double)left) / (double)length + 0.5;
    for (uint32_t lap = (uint32_t)fmin(wraps, UINT32_MAX); lap > 0; lap--) {
        if (lap > 1 && (clip->cue_count == 0 || list->count >= list->capacity)) {
            list->count += (uint64_t)(lap - 1) * clip->cue_count;
            lap = 1;
        }
        track.next_cue = 0;
        track.time = lap > 1 ? length : left;
        emit_due(clip, &track, event, list);
    }
    return track;
}

static void play_batch(const rsv_actors *actors, const rsv_actors_batch *batch, bool keep,
                       event_list *list)
{
    size_t state_size = rsv_actors_state_size(actors);
    for (uint32_t character = 0; character < batch->count; character++) {
        actor_state *state = (actor_state *)((char *)batch->states + character * state_size);
        for (uint32_t i = 0; i < actors->track_count; i++) {
            const rsv_clip *clip = clip_of(actors, &state->tracks[i]);
            if (!clip)
                continue;
            rsv_actor_event event = {.character = character,
                                     .track = i,
                                     .clip = state->tracks[i].clip_plus_one - 1,
                                     .actor = visible_actor(state)};
            track_state later = advance(clip, state->tracks[i], batch->seconds, event, list);
            if (keep)
                state->tracks[i] = later;
        }
    }
}

static rsv_status step(const rsv_actors *actors, const rsv_actors_batch *batch, rsv_error *error)
{
    TRY(CHECK_RECORDS(rsv_actor_event, batch->events, batch->event_size, batch->max_events, error));
    if (batch->reserved)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_actors_batch.reserved is not zero");
    TRY(CHECK_GIVEN(batch->event_count, error));
    TRY(CHECK_ARRAY(batch->states, batch->count, error));
    if (!in_range(batch->seconds, 0, LONGEST_STEP))
        return rsv_error_set(error, RSV_BAD_NUMBER, "seconds must be from 0 to 10");

    event_list due = {0};
    play_batch(actors, batch, false, &due);
    *batch->event_count = due.count < UINT32_MAX ? (uint32_t)due.count : UINT32_MAX;
    if (due.count > batch->max_events)
        return rsv_error_set(error, RSV_FULL, "%.0f events are due, but max_events is %u",
                             (double)due.count, batch->max_events);
    play_batch(actors, batch, true,
               &(event_list){batch->events, 0, batch->max_events, batch->event_size});
    return RSV_OK;
}

rsv_status rsv_actors_step(const rsv_actors *actors, const rsv_actors_batch *batch,
                           rsv_error *error)
{
    rsv_actors_batch room;
    TRY(CHECK_GIVEN(actors, error));
    TRY(ACCEPT_DESCRIPTOR(rsv_actors_batch, batch, &room, error));
    uint64_t mode = rsv_float_mode_enter();
    rsv_status status = step(actors, batch, error);
    rsv_float_mode_leave(mode);
    return status;
}

static rsv_track read_track(const rsv_actors *actors, const track_state *track, rsv_view actor)
{
    const rsv_clip *clip = clip_of(actors, track);
    if (!clip || (actor == RSV_VIEW_FIRST_PERSON && clip->first_person_length == 0))
        return (rsv_track){RSV_NOTHING, 0};
    float stretch =
        actor == RSV_VIEW_FIRST_PERSON ? clip->first_person_length / clip->third_person_length : 1;
    return (rsv_track){track->clip_plus_one - 1, track->time * stretch};
}

static void read_actor(const rsv_actors *actors, const actor_state *state, rsv_view actor,
                       rsv_actor_info *info)
{
    info->present = actor == RSV_VIEW_THIRD_PERSON || state->view != RSV_VIEW_REMOTE;
    info->visible = actor == visible_actor(state);
    for (uint32_t i = 0; info->tracks && i < actors->track_count; i++) {
        const rsv_track track = info->present ? read_track(actors, &state->tracks[i], actor)
                                              : (rsv_track){RSV_NOTHING, 0};
        SIZED_WRITE(rsv_track, info->tracks, info->track_size, i, &track);
    }
    for (uint32_t i = 0; info->variables && i < actors->variable_count; i++)
        info->variables[i] = info->present ? variables_of(actors, state)[i] : 0;
    for (uint32_t i = 0; info->sockets && i < actors->socket_count; i++) {
        socket_state socket = info->present ? sockets_of(actors, state)[i] : (socket_state){0};
        const rsv_socket shown = {socket.item_plus_one - 1, socket.lit && info->visible};
        SIZED_WRITE(rsv_socket, info->sockets, info->socket_size, i, &shown);
    }
}

rsv_status rsv_actors_get_info(const rsv_actors *actors, const void *state, rsv_view actor,
                               rsv_actor_info *info, rsv_error *error)
{
    TRY(check_character(actors, state, error));
    TRY(CHECK_DESCRIPTOR(rsv_actor_info, info, error));
    rsv_actor_info room;
    rsv_actor_info whole = *SIZED_READ(rsv_actor_info, info, info->size, 0, &room);
    TRY(CHECK_SIZE(rsv_track, info->track_size, error));
    TRY(CHECK_SIZE(rsv_socket, info->socket_size, error));
    if (info->reserved)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_actor_info.reserved is not zero");
    TRY(check_index("actor", actor, RSV_VIEW_FIRST_PERSON + 1, error));
    uint64_t mode = rsv_float_mode_enter();
    read_actor(actors, state, actor, &whole);
    rsv_float_mode_leave(mode);
    SIZED_FILL(rsv_actor_info, info, &whole);
    return RSV_OK;
}
