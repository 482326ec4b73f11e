#include "core/cli/simulate/settings.h"

#include <raysalvo/visibility.h>

#include "core/cli/common/engine_options.h"
#include "core/sim/common/array.h"
#include "core/sim/program/level_options.h"

enum { DEFAULT_PLAYERS = 1000, ROUNDS_A_SECOND = 10, MOST_SHOTS_PER_TICK = 1000000 };
enum { DEFAULT_VIEWERS = 100, JUDGED_PAIRS = 3200 };

static const char SUMMARY[] =
    "Times a crowd's rewound shots on a level, to see whether they fit a server's tick.\n"
    "LEVEL is a file (OBJ, glTF, GLB, FBX, Collada, STL, PLY, a baked .rsvm, or a terrain\n"
    "as .r16, .raw or .png), or a built-in level: arena, the default, open-world or island.";

static bool parse_options(cli_settings *self, int argc, char **argv, int *exit_status)
{
    const sim_option options[] = {
        {"--players", "N", "of 16 hitboxes each; 0 leaves only the level (default 1000)",
         .count = &self->players, .most = 250000},
        {"--shots-per-tick", "N", "default 600 a minute from each player",
         .count = &self->shots_per_tick, .most = MOST_SHOTS_PER_TICK},
        {"--ticks", "N", "timed, after a warm-up (default 600)", .count = &self->ticks, .least = 1,
         .most = 10000000},
        {"--hz", "N", "ticks a second (default 60)", .count = &self->hz, .least = 1, .most = 1000},
        {"--shots", "FILE.csv", "fire these shots in turn, instead of letting bots roam and aim",
         .text = &self->shot_file},
        {"--match", NULL, "play a match with rigs, weapons, grenades and deaths, and keep score",
         .flag = &self->match},
        {"--on-demand", NULL, "in a match, give the world only the poses that its queries reach",
         .flag = &self->on_demand},
        {"--visibility", NULL, "also track whom each bot could see (default 100 players)",
         .flag = &self->visibility.is_on},
        {"--latency", "MS", "with --visibility: of every viewer (default 150)",
         .number = &self->visibility.latency, .most = 2000},
        {"--boom", "METRES", "of their cameras; 0 is first person (default 2.5)",
         .number = &self->visibility.boom, .most = 100},
        {"--range", "METRES", "beyond which nobody is sent (default no limit)",
         .number = &self->visibility.range, .least = 1, .most = 1e6},
        {"--interval", "MS", "between two looks at a hidden pair (default 250)",
         .number = &self->visibility.interval, .least = 1, .most = 2000},
        {"--budget", "N", "the most looks in a tick (default no limit)",
         .count = &self->visibility.budget, .least = 1, .most = UINT32_MAX},
        {"--judged", "N", "screens to check for late appearances (default 3200 / players)",
         .count = &self->visibility.judged, .most = RSV_MAX_TRACKED},
        {"--seed", "N", "for the bots and the choice of captures (default 0)", .count = &self->seed,
         .most = UINT32_MAX},
        SIM_LEVEL_OPTIONS(&self->level_options),
        CLI_ENGINE_OPTIONS(&self->engine),
        {"--json", NULL, "print the report as one JSON object", .flag = &self->json},
        {"--counters", NULL, "also count the nodes, triangles and hitboxes visited",
         .flag = &self->counters},
        {"--html", "FILE", "also write a page of tick times, with a map of where shots cost most",
         .text = &self->html},
        {"--capture", "FOLDER", "save shots as scenarios for `raysalvo explain` and `trace`",
         .text = &self->capture.folder},
        {"--capture-count", "N", "how many, drawn at random from the whole run (default 10)",
         .count = &self->capture.count, .least = 1, .most = 1000000},
        {"--capture-only", "any|character|scenery|nothing|blocked", "only shots that ended so",
         .choice = &self->capture.only},
        {"--capture-shot", "N", "only the Nth timed shot; with --shots, that of the Nth row",
         .count = &self->capture.shot, .least = 1, .most = CLI_NOT_GIVEN - 1},
    };
    sim_usage usage = {"simulate", "[LEVEL]", SUMMARY, options, SIM_COUNT_OF(options)};
    return sim_arguments_parse(&usage, argc, argv, &self->level, exit_status);
}

static bool check_capture(const cli_settings *self, sim_error *error)
{
    const cli_capture_settings *capture = &self->capture;
    bool is_drawn = capture->count != CLI_NOT_GIVEN || capture->only != CLI_CAPTURE_ANY;
    bool is_named = capture->shot != CLI_NOT_GIVEN;
    if (!capture->folder && (is_drawn || is_named))
        return SIM_FAIL(error, "shots are chosen for capture, but --capture FOLDER is missing");
    if (is_drawn && is_named)
        return SIM_FAIL(error,
                        "--capture-shot goes with neither --capture-count nor --capture-only");
    return true;
}

static bool check_match(const cli_settings *self, sim_error *error)
{
    if (self->match && (self->shot_file || self->shots_per_tick != CLI_NOT_GIVEN))
        return SIM_FAIL(error, "--match goes with neither --shots nor --shots-per-tick: its bots "
                               "fire when they choose");
    if (self->on_demand && !self->match)
        return SIM_FAIL(error, "--on-demand needs --match");
    if (self->match && self->players < 2)
        return SIM_FAIL(error, "--match needs at least 2 --players");
    return true;
}

/* Fills in the defaults too. */
static bool check_visibility(cli_settings *self, sim_error *error)
{
    cli_visibility_settings *asked = &self->visibility;
    if (!asked->is_on)
        return (asked->latency < 0 && asked->boom < 0 && asked->range == 0 &&
                asked->interval == 0 && asked->budget == 0 && asked->judged == CLI_NOT_GIVEN) ||
               SIM_FAIL(error, "an option of the tracker is given, but --visibility is missing");
    if (self->match || self->shot_file)
        return SIM_FAIL(error, "--visibility goes with neither --match nor --shots: it follows "
                               "roaming bots");
    if (self->players < 2 || self->players > RSV_MAX_TRACKED)
        return SIM_FAIL(error, "--visibility needs 2 to %u --players", RSV_MAX_TRACKED);
    asked->latency = asked->latency < 0 ? 150 : asked->latency;
    asked->boom = asked->boom < 0 ? 2.5 : asked->boom;
    if (asked->judged == CLI_NOT_GIVEN)
        asked->judged = (JUDGED_PAIRS + self->players - 1) / self->players;
    asked->judged = asked->judged < self->players ? asked->judged : self->players;
    return true;
}

static uint32_t default_shots_per_tick(const cli_settings *self)
{
    uint32_t shooters = self->players ? self->players : DEFAULT_PLAYERS;
    uint32_t shots = (shooters * ROUNDS_A_SECOND + self->hz - 1) / self->hz;
    return shots < MOST_SHOTS_PER_TICK ? shots : MOST_SHOTS_PER_TICK;
}

bool cli_settings_parse(cli_settings *settings, int argc, char **argv, int *exit_status)
{
    *settings = (cli_settings){.level = "arena",
                               .level_options.takes = SIM_TAKES_LAYOUT,
                               .players = CLI_NOT_GIVEN,
                               .shots_per_tick = CLI_NOT_GIVEN,
                               .ticks = 600,
                               .hz = 60,
                               .capture = {.count = CLI_NOT_GIVEN, .shot = CLI_NOT_GIVEN},
                               .visibility = {.latency = -1, .boom = -1, .judged = CLI_NOT_GIVEN}};
    if (!parse_options(settings, argc, argv, exit_status))
        return false;
    if (settings->players == CLI_NOT_GIVEN)
        settings->players = settings->visibility.is_on ? DEFAULT_VIEWERS : DEFAULT_PLAYERS;
    sim_error error;
    if (!check_capture(settings, &error) || !check_match(settings, &error) ||
        !check_visibility(settings, &error)) {
        *exit_status = sim_usage_report("simulate", &error);
        return false;
    }
    if (settings->shots_per_tick == CLI_NOT_GIVEN)
        settings->shots_per_tick = default_shots_per_tick(settings);
    if (settings->capture.count == CLI_NOT_GIVEN)
        settings->capture.count = settings->capture.shot == CLI_NOT_GIVEN ? 10 : 1;
    return true;
}
