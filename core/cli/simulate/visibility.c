#include "core/cli/simulate/visibility.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/cli/simulate/report.h"
#include "core/sim/common/array.h"
#include "core/sim/common/clock.h"

/* Lines of sight are timed now and then, for the first so many pairs. */
enum { TICKS_BETWEEN_LINES = 10, MOST_LINES = 16384 };

bool cli_visibility_create(cli_visibility *self, const cli_run *run, const sim_crowd *crowd,
                           sim_error *error)
{
    const cli_visibility_settings *asked = &run->settings->visibility;
    sim_watch_desc desc = {.latency = (float)asked->latency / 1000,
                           .boom = (float)asked->boom,
                           .range = (float)asked->range,
                           .interval = (float)asked->interval / 1000,
                           .budget = asked->budget};
    *self = (cli_visibility){.lines = sim_array_create(MOST_LINES, sizeof(rsv_line)),
                             .results = sim_array_create(MOST_LINES, sizeof(rsv_result))};
    return ((self->lines && self->results) || SIM_FAIL_MEMORY(error)) &&
           sim_watch_create(&self->watch, &run->stage, crowd, &desc, error) &&
           sim_judge_create(&self->judge, &self->watch, asked->judged, error);
}

void cli_visibility_free(cli_visibility *self)
{
    sim_judge_free(&self->judge);
    sim_watch_free(&self->watch);
    free(self->results);
    free(self->lines);
}

/* Returns how many lines it has written. */
static uint32_t count_pairs(cli_visibility *self)
{
    const sim_watch *watch = &self->watch;
    uint32_t count = 0;
    for (uint32_t viewer = 0; viewer < watch->players; viewer++) {
        size_t row = (size_t)viewer * watch->words;
        for (uint32_t target = 0; target < watch->players; target++) {
            if (!sim_watch_is_pair(watch, viewer, target))
                continue;
            self->pairs++;
            self->hidden += !sim_set_has(watch->visible + row, target);
            self->entered += sim_set_has(watch->entered + row, target);
            if (count < MOST_LINES)
                self->lines[count++] = sim_watch_line(watch, viewer, target);
        }
    }
    return count;
}

static bool time_lines(cli_visibility *self, uint32_t count, sim_error *error)
{
    const sim_stage *stage = self->watch.stage;
    rsv_sight_batch batch = {RSV_SIGHT_BATCH_SIZES, .count = count, .lines = self->lines,
                             .results = self->results};
    rsv_error failure;
    double start = sim_seconds();
    if (rsv_sight(stage->world, stage->engine.scratches[0], &batch, &failure) != RSV_OK)
        return SIM_FAIL(error, "cannot trace lines of sight: %s", failure.message);
    self->line_seconds += sim_seconds() - start;
    self->line_count += count;
    return true;
}

bool cli_visibility_end_tick(cli_visibility *self, bool is_warm_up, sim_error *error)
{
    sim_judge_note_sets(&self->judge);
    if (is_warm_up)
        return true;
    self->looks += self->watch.report.looks;
    self->unreached += self->watch.report.unreached;
    self->rays += self->watch.report.rays;
    uint32_t count = count_pairs(self);
    bool times_lines = self->line_count == 0 || self->judge.tick_count % TICKS_BETWEEN_LINES == 0;
    return (!times_lines || time_lines(self, count, error)) && sim_judge_tick(&self->judge, error);
}

static double share(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/* The tracker's mean tick, in lines of sight for each pair. */
static double lines_a_pair(const cli_visibility *self, const sim_timing *timing, uint32_t phase)
{
    double seconds = 0;
    for (uint32_t tick = 0; tick < timing->tick_count; tick++)
        seconds += sim_timing_get(timing, tick, phase) / 1e6;
    return share(share(seconds, (double)self->pairs),
                 share(self->line_seconds, (double)self->line_count));
}

static json_t *figures_json(const cli_visibility *self, double cost)
{
    const sim_verdicts *verdicts = &self->judge.verdicts;
    return json_pack(
        "{s{sI sI sI sI sI sI sI sf sI sI sI sI sI sI sI}}", "visibility", "pairs",
        (json_int_t)self->pairs, "hidden", (json_int_t)self->hidden, "entered",
        (json_int_t)self->entered, "looks", (json_int_t)self->looks, "unreached",
        (json_int_t)self->unreached, "rays", (json_int_t)self->rays, "bytes",
        (json_int_t)self->watch.report.bytes, "sight_lines_per_pair", round(cost * 1000) / 1000,
        "judged", (json_int_t)self->judge.viewer_count, "on_screen",
        (json_int_t)verdicts->on_screen, "covered", (json_int_t)verdicts->covered, "appearances",
        (json_int_t)verdicts->appearances, "late", (json_int_t)verdicts->late, "from_cover",
        (json_int_t)verdicts->from_cover, "late_from_cover", (json_int_t)verdicts->late_from_cover);
}

static void print_figures(const cli_visibility *self, double ticks, double cost)
{
    const sim_watch_desc *desc = &self->watch.desc;
    const sim_verdicts *verdicts = &self->judge.verdicts;
    (void)printf("\nviewers  %.0f ms of latency, a boom of %g m, %.0f pairs in range\n",
                 1e3 * desc->latency, desc->boom, (double)self->pairs / ticks);
    (void)printf("cost     %.2f lines of sight a pair; %.0f looks and %.0f rays a tick\n", cost,
                 (double)self->looks / ticks, (double)self->rays / ticks);
    if (self->unreached)
        (void)printf("budget   left %.0f looks a tick unreached\n",
                     (double)self->unreached / ticks);
    (void)printf("hidden   %.1f%% of pairs\n",
                 100 * share((double)self->hidden, (double)self->pairs));
    if (self->judge.viewer_count == 0)
        return;
    (void)printf("covered  %.1f%% of those on the %u screens judged, by %u lines each\n",
                 100 * share((double)verdicts->covered, (double)verdicts->on_screen),
                 self->judge.viewer_count, SIM_SCREEN_LINES);
    (void)printf("late     %" PRIu64 " of %" PRIu64 " appearances, %.2f%%; %" PRIu64
                 " of the %" PRIu64 " from behind cover\n",
                 verdicts->late, verdicts->appearances,
                 100 * share((double)verdicts->late, (double)verdicts->appearances),
                 verdicts->late_from_cover, verdicts->from_cover);
}

bool cli_visibility_report(const cli_visibility *self, cli_run *run, uint32_t phase,
                           sim_error *error)
{
    double cost = lines_a_pair(self, &run->timing, phase);
    json_t *figures = figures_json(self, cost);
    bool ok = figures ? cli_report(run, figures, error) : SIM_FAIL_MEMORY(error);
    json_decref(figures);
    if (ok && !run->settings->json)
        print_figures(self, run->timing.tick_count, cost);
    return ok;
}
