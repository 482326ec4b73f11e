/* Plays one short match with rewind and one without, and prints how the bots fared. */
#include <stdio.h>

#include "session.h"

enum { SECONDS = 4 };

static void print_row(const char *label, struct score score)
{
    const double share = score.on_target ? 100.0 * score.confirmed / score.on_target : 0.0;
    const double others = (PLAYER_COUNT - 1.0) * score.snapshots;
    printf("%8s %7u %11u %15u %6.1f%% %14.1f%%\n", label, score.fired, score.on_target,
           score.confirmed, share, score.snapshots ? 100.0 * score.withheld / others : 0.0);
}

static bool play(bool rewind, rsv_error *error)
{
    printf("%d bots for %d seconds, %s rewind\n", PLAYER_COUNT, SECONDS,
           rewind ? "with" : "without");
    const struct session_settings settings = {
        .seconds = SECONDS, .rewind = rewind, .real_time = true};
    struct score scores[PLAYER_COUNT];
    if (!session_play(&settings, scores, error))
        return false;

    printf("%8s %7s %11s %15s %23s\n", "lag", "fired", "on target", "hit on server", "not sent");
    struct score total = {0};
    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        char lag[16];
        (void)snprintf(lag, sizeof lag, "%u ms", session_lag(i));
        print_row(lag, scores[i]);
        total.fired += scores[i].fired;
        total.on_target += scores[i].on_target;
        total.confirmed += scores[i].confirmed;
        total.snapshots += scores[i].snapshots;
        total.withheld += scores[i].withheld;
    }
    print_row("all", total);
    printf("\n");
    return true;
}

int main(void)
{
    rsv_error error = {.message = "ENet did not start"};
    const bool ok = enet_initialize() == 0 && play(true, &error) && play(false, &error);
    enet_deinitialize();
    if (!ok)
        (void)fprintf(stderr, "server: %s\n", error.message);
    return ok ? 0 : 1;
}
