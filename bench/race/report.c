#include "bench/race/report.h"

#include <stdio.h>

#include "core/sim/program/terminal.h"

static void find_cpu_name(char name[128])
{
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file)
        return;
    char line[256];
    while (fgets(line, sizeof line, file))
        if (sscanf(line, "model name : %127[^\n]", name) == 1)
            break;
    (void)fclose(file);
}

void report_describe_setup(char *text, size_t size)
{
    char cpu[128] = "an unknown CPU";
    find_cpu_name(cpu);
    (void)snprintf(text, size, "raysalvo %s (%s) and Embree %s (robust) on %s", rsv_version(),
                   rsv_isa_name(rsv_isa_best()), RTC_VERSION_STRING, cpu);
}

void report_heading(const race_scene *scene)
{
    printf("\n");
    sim_print_safely(stdout, scene->workload.name);
    printf(": %u triangles, %u distinct shots\n", scene->workload.level.triangle_count,
           scene->workload.shots.count);
}

void report_row(const char *work, double value)
{
    printf("%-64s %8.2f\n", work, value);
    (void)fflush(stdout);
}

void report_detail(const char *side, const trial_result *result)
{
    printf("    %-18s %7.0f us: pose %.0f, commit %.0f, shots %.0f; ended %.1f / %.1f / %.1f%%\n",
           side, result->tick.p50, result->phases[PHASE_POSE], result->phases[PHASE_COMMIT],
           result->phases[PHASE_SHOTS], trial_share(result, SIM_ENDED_CHARACTER),
           trial_share(result, SIM_ENDED_SCENERY), trial_share(result, SIM_ENDED_NOTHING));
    (void)fflush(stdout);
}
