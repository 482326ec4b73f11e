/* One run of a fuzzer's script on one world. Everything that the library answers goes into a
 * hash, so that runs on different kernels can be compared. */
#ifndef TESTS_FUZZ_SCRIPT_H
#define TESTS_FUZZ_SCRIPT_H

#include <math.h>

#include <raysalvo/shot.h>
#include <raysalvo/visibility.h>

#include "core/sim/common/hash.h"
#include "tests/fuzz/draw.h"
#include "tests/fuzz/fuzz.h"

enum { SCRIPT_MESHES = 4, SCRIPT_BODIES = 32, SCRIPT_PLACES = 3 };

typedef struct fuzz_script {
    fuzz_input input;
    rsv_world *world;
    rsv_scratch *scratch;
    rsv_mesh *meshes[SCRIPT_MESHES];
    uint32_t mesh_count;
    rsv_body_id bodies[SCRIPT_BODIES]; /* the latest ones added, whether or not they are left */
    uint32_t added;
    rsv_tracker *tracker; /* from the first step that needs one */
    rsv_viewer viewers[SCRIPT_PLACES];
    rsv_target targets[SCRIPT_PLACES];
    uint64_t sent[SCRIPT_PLACES];
    rsv_error error;
    uint64_t hash;
} fuzz_script;

static inline bool is_finite(rsv_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline void script_note(fuzz_script *script, const void *bytes, size_t size)
{
    script->hash = sim_hash_bytes(script->hash, bytes, size);
}

/* Whether a call that was given script->error succeeded. A failure must have explained itself. */
static inline bool script_succeeded(fuzz_script *script, rsv_status status)
{
    REQUIRE(script->error.status == status);
    REQUIRE((status == RSV_OK) == (script->error.message[0] == '\0'));
    script->error.status = RSV_OK;
    script->error.message[0] = '\0';
    script_note(script, &status, sizeof status);
    return status == RSV_OK;
}

static inline rsv_body_id script_draw_body(fuzz_script *script)
{
    const uint32_t known = script->added < SCRIPT_BODIES ? script->added : SCRIPT_BODIES;
    if (known > 0 && !draw_rarely(&script->input))
        return script->bodies[draw_below(&script->input, known)];
    const uint32_t index = draw_count(&script->input, 8);
    return (rsv_body_id){index, draw_count(&script->input, 4)};
}

/* Creates the world. Close the script whether or not that succeeded. */
bool script_open(fuzz_script *script, rsv_isa isa);
void script_close(fuzz_script *script);

rsv_time draw_time(fuzz_script *script);
/* The filter borrows `skip`. */
rsv_filter draw_filter(fuzz_script *script, rsv_body_id *skip);
rsv_shot script_draw_shot(fuzz_script *script);

/* The script's steps. These change the world, in api_changes.c, ... */
void step_build_mesh(fuzz_script *script);
void step_add_scenery(fuzz_script *script);
void step_add_character(fuzz_script *script);
void step_pose(fuzz_script *script);
void step_alter(fuzz_script *script);
void step_remove(fuzz_script *script);
void step_commit(fuzz_script *script);

/* ... and these ask about it, in api_questions.c. */
void step_cast(fuzz_script *script);
void step_overlap(fuzz_script *script);
void step_sight(fuzz_script *script);
void step_locate(fuzz_script *script);
void step_shoot(fuzz_script *script);

/* In api_visibility.c. */
void step_visibility(fuzz_script *script);
void step_track(fuzz_script *script);

#endif
