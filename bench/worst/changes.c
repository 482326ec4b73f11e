#include "bench/worst/changes.h"

enum { PROPS = 100000, STREAMED_PROPS = 200000 };

sim_props_desc worst_streamed_world(uint32_t kind)
{
    return (sim_props_desc){STREAMED_PROPS, WORST_BATCH,
                            .per_tile = kind == WORST_BY_TILE ? WORST_BATCH : 0};
}

static void time_replacement(worst_run *run, sim_props *field, uint32_t first, uint32_t count)
{
    worst_tick_begin(run);
    sim_props_replace(field, first, count);
    worst_tick_end(run);
}

static bool time_loading(worst_run *run, sim_props *field, double share, sim_error *error)
{
    worst_tick_begin(run);
    sim_props_load(field);
    worst_tick_end_share(run, share);
    return sim_props_close(field, error);
}

static bool time_streaming(worst_run *run, sim_props *field, uint32_t batch, uint32_t period,
                           sim_error *error)
{
    sim_props_load(field);
    while (run->played < run->ticks) {
        const uint32_t oldest = field->drawn;
        const uint32_t count = run->played % period == 0 ? batch : 0;
        sim_props_redraw(field, oldest, count);
        time_replacement(run, field, oldest, count);
    }
    return sim_props_close(field, error);
}

bool worst_stream(worst_run *run, sim_error *error)
{
    sim_props field;
    sim_props_open(&field, worst_streamed_world(run->size));
    return time_streaming(run, &field, WORST_BATCH, WORST_TICKS_A_BATCH, error);
}

bool worst_load_share(worst_run *run, sim_error *error)
{
    sim_props field;
    sim_props_open(&field, worst_streamed_world(run->size));
    return time_loading(run, &field, (double)WORST_BATCH / STREAMED_PROPS, error);
}

bool worst_churn(worst_run *run, sim_error *error)
{
    sim_props field;
    sim_props_open(&field, (sim_props_desc){PROPS, .spare = SIM_SCENE_HISTORY + 1});
    return time_streaming(run, &field, 1, 1, error);
}

bool worst_respawn(worst_run *run, sim_error *error)
{
    sim_props field;
    sim_props_open(&field, (sim_props_desc){PROPS, .spare = SIM_SCENE_HISTORY + 1});
    sim_props_load(&field);
    while (run->played < run->ticks) {
        if (run->size == WORST_ANY_SPOT)
            sim_props_redraw(&field, 0, 1);
        time_replacement(run, &field, 0, 1);
    }
    return sim_props_close(&field, error);
}

bool worst_load_indexed(worst_run *run, sim_error *error)
{
    sim_props field;
    sim_props_open(&field, (sim_props_desc){.count = PROPS});
    sim_props_choose_indices(&field, run->size == WORST_SHUFFLED);
    return time_loading(run, &field, 1, error);
}
