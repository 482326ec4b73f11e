#include "core/cli/simulate/report.h"

#include "core/cli/common/json.h"

bool cli_report(cli_run *run, json_t *extra, cli_error *error)
{
    cli_progress_clear(&run->progress);
    json_t *report = cli_report_json(run);
    if (!report || (extra && json_object_update(report, extra) != 0)) {
        json_decref(report);
        return CLI_FAIL_MEMORY(error);
    }
    if (run->settings->json)
        return cli_json_print(report, error);
    cli_report_print(run);
    json_decref(report);
    return true;
}
