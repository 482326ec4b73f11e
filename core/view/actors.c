/* Checks and copies the clips. */
#include "core/view/actors.h"

#include <string.h>

#include "core/base/label.h"
#include "core/base/maths.h"
#include "core/base/sized.h"

/* Seconds. The least bounds how often a loop can wrap in one step. */
static const float SHORTEST_CLIP = 1e-3f, LONGEST_CLIP = 1e6f;

static rsv_clip clip_at(const rsv_actors_desc *desc, uint32_t index)
{
    rsv_clip room;
    return *SIZED_READ(rsv_clip, desc->clips, desc->clip_size, index, &room);
}

static rsv_cue cue_at(const rsv_actors_desc *desc, const rsv_clip *clip, uint32_t index)
{
    rsv_cue room;
    return *SIZED_READ(rsv_cue, clip->cues, desc->cue_size, index, &room);
}

static rsv_status check_cues(const rsv_actors_desc *desc, const rsv_clip *clip, const char *name,
                             rsv_error *error)
{
    float earliest = 0;
    for (uint32_t i = 0; i < clip->cue_count; i++) {
        const rsv_cue cue = cue_at(desc, clip, i);
        if (!in_range(cue.time, earliest, clip->third_person_length))
            return rsv_error_set(error, RSV_BAD_NUMBER,
                                 "in %s, cue %u is out of order, outside the clip or NaN", name, i);
        if (cue.kind > RSV_CUE_STATE)
            return rsv_error_set(error, RSV_BAD_ARGUMENT, "in %s, cue %u is of no known kind", name,
                                 i);
        earliest = cue.time;
    }
    return RSV_OK;
}

static rsv_status check_clip(const rsv_actors_desc *desc, uint32_t index, rsv_error *error)
{
    const rsv_clip clip = clip_at(desc, index);
    label name = label_of("clip", index, clip.name);
    if (!in_range(clip.third_person_length, SHORTEST_CLIP, LONGEST_CLIP) ||
        !in_range(clip.first_person_length, 0, LONGEST_CLIP))
        return rsv_error_set(error, RSV_BAD_NUMBER, "%s has a length that is NaN or out of range",
                             name.text);
    if (clip.flags & ~(uint32_t)RSV_CLIP_LOOPS)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "%s has an unknown flag", name.text);
    if (clip.cue_count > RSV_MAX_CUES)
        return rsv_error_set(error, RSV_OVER_LIMIT, "%s has more than %u cues", name.text,
                             RSV_MAX_CUES);
    if (clip.cue_count > 0 && !clip.cues)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "%s has a cue_count but no cues", name.text);
    return check_cues(desc, &clip, name.text, error);
}

static rsv_status check_desc(const rsv_actors_desc *desc, rsv_error *error)
{
    TRY(CHECK_SIZE(rsv_clip, desc->clip_size, error));
    TRY(CHECK_SIZE(rsv_cue, desc->cue_size, error));
    if (desc->reserved)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_actors_desc.reserved is not zero");
    if (desc->clip_count > RSV_MAX_CLIPS)
        return rsv_error_set(error, RSV_OVER_LIMIT, "clip_count is over %u", RSV_MAX_CLIPS);
    if (desc->track_count > RSV_MAX_ACTOR_SLOTS || desc->variable_count > RSV_MAX_ACTOR_SLOTS ||
        desc->socket_count > RSV_MAX_ACTOR_SLOTS)
        return rsv_error_set(error, RSV_OVER_LIMIT,
                             "track_count, variable_count or socket_count is over %u",
                             RSV_MAX_ACTOR_SLOTS);
    TRY(CHECK_ARRAY(desc->clips, desc->clip_count, error));
    for (uint32_t i = 0; i < desc->clip_count; i++)
        TRY(check_clip(desc, i, error));
    return RSV_OK;
}

static void fill(rsv_actors *actors, const rsv_actors_desc *desc)
{
    actors->clip_count = desc->clip_count;
    actors->track_count = desc->track_count ? desc->track_count : 4;
    actors->variable_count = desc->variable_count ? desc->variable_count : 16;
    actors->socket_count = desc->socket_count ? desc->socket_count : 8;
    actors->clips = (rsv_clip *)(actors + 1);
    rsv_cue *cues = (rsv_cue *)(actors->clips + desc->clip_count);
    for (uint32_t i = 0; i < desc->clip_count; i++) {
        rsv_clip clip = clip_at(desc, i);
        for (uint32_t cue = 0; cue < clip.cue_count; cue++)
            cues[cue] = cue_at(desc, &clip, cue);
        clip.name = NULL;
        clip.cues = cues;
        actors->clips[i] = clip;
        cues += clip.cue_count;
    }
}

rsv_status rsv_actors_create(const rsv_actors_desc *desc, rsv_actors **actors, rsv_error *error)
{
    TRY(CHECK_GIVEN(actors, error));
    *actors = NULL;
    rsv_actors_desc room;
    TRY(ACCEPT_DESCRIPTOR(rsv_actors_desc, desc, &room, error));
    uint64_t mode = rsv_float_mode_enter();
    rsv_status status = check_desc(desc, error);
    rsv_float_mode_leave(mode);
    if (status)
        return status;

    size_t bytes = sizeof **actors;
    for (uint32_t i = 0; i < desc->clip_count; i++)
        bytes += sizeof(rsv_clip) + clip_at(desc, i).cue_count * sizeof(rsv_cue);
    void *memory = NULL;
    TRY(rsv_block_create(desc->allocator, bytes, "clips", &memory, error));
    *actors = memset(memory, 0, bytes);
    fill(*actors, desc);
    return RSV_OK;
}

void rsv_actors_destroy(rsv_actors *actors)
{
    rsv_block_destroy(actors);
}

uint32_t rsv_actors_mismatches(const rsv_actors *actors, float tolerance, uint32_t *clips,
                               uint32_t max_clips)
{
    uint64_t mode = rsv_float_mode_enter();
    uint32_t count = 0;
    for (uint32_t i = 0; actors && i < actors->clip_count; i++) {
        const rsv_clip *clip = &actors->clips[i];
        if (fabsf(clip->third_person_length - clip->first_person_length) <= tolerance)
            continue;
        if (clips && count < max_clips)
            clips[count] = i;
        count++;
    }
    rsv_float_mode_leave(mode);
    return count;
}
