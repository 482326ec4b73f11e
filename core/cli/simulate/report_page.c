#include "core/cli/page/page.h"
#include "core/cli/simulate/report.h"
#include "core/sim/common/json.h"

extern const char cli_report_css[], cli_report_html[], cli_report_js[];

enum { MOST_COLUMNS = 1200 };

static uint32_t slowest_tick(const sim_timing *timing, uint32_t first, uint32_t end)
{
    uint32_t slowest = first;
    for (uint32_t tick = first + 1; tick < end; tick++)
        if (sim_timing_get(timing, tick, SIM_WHOLE_TICK) >
            sim_timing_get(timing, slowest, SIM_WHOLE_TICK))
            slowest = tick;
    return slowest;
}

/* Each is [tick, microseconds of each phase...]. In a long run one stands for several ticks, and
 * is the slowest of them, so that no spike is lost. */
static json_t *columns_json(const sim_timing *timing, uint32_t ticks_a_column)
{
    json_t *columns = json_array();
    for (uint32_t first = 0; first < timing->tick_count; first += ticks_a_column) {
        uint32_t end = first + ticks_a_column;
        uint32_t tick =
            slowest_tick(timing, first, end < timing->tick_count ? end : timing->tick_count);
        json_t *column = json_pack("[i]", (int)tick + 1);
        for (uint32_t phase = 0; phase < timing->phase_count; phase++)
            column = sim_json_append(
                column, json_real(round(10 * sim_timing_get(timing, tick, phase)) / 10));
        columns = sim_json_append(columns, column);
    }
    return columns;
}

bool cli_report_write_page(const cli_run *run, json_t *report, sim_error *error)
{
    uint32_t ticks_a_column = (run->timing.tick_count + MOST_COLUMNS - 1) / MOST_COLUMNS;
    json_t *data = json_pack("{sO si so so}", "report", report, "ticksAColumn", (int)ticks_a_column,
                             "columns", columns_json(&run->timing, ticks_a_column), "map",
                             cli_cost_map_json(&run->cost_map, &run->stage, &run->level.file_axes));
    cli_page page = {.title = "raysalvo simulate",
                     .style = cli_report_css,
                     .body = cli_report_html,
                     .script = cli_report_js,
                     .data = data};
    bool ok = cli_page_write(run->settings->html, &page, error);
    json_decref(data);
    return ok;
}
