#include "core/combat/rush.h"

#include "core/combat/ballistics.h"
#include "core/combat/projectile.h"

static void fly_to_the_end(const resolver *tick, uint32_t count, impact *landings,
                           penetration_list *passed)
{
    rush_room *room = tick->work->rush;
    uint32_t places[RUSH_WAVE];
    float launch_times[RUSH_WAVE];
    for (uint32_t i = 0; i < count; i++) {
        places[i] = i;
        launch_times[i] = room->flying[i].delay;
    }
    while (count) {
        uint32_t ended = rsv_ballistics_step(tick, room->flying, count, room->ended, passed, true);
        for (uint32_t i = 0; i < ended; i++) {
            uint32_t place = places[room->ended[i].index];
            landings[place] = room->ended[i];
            landings[place].fraction = launch_times[place];
        }
        for (uint32_t i = count; i-- > 0;) {
            projectile *shell = &room->flying[i];
            if (shell->life == NEVER) {
                *shell = room->flying[--count];
                places[i] = places[count];
                continue;
            }
            /* The world stands still meanwhile, so no neighbour moves it and nothing would wake it.
             */
            shell->neighbour = shell->oncoming = (rsv_body_id){0, 0};
            if (shell->phase == RSV_PROJECTILE_RESTING)
                shell->life = 0;
        }
    }
}

void rsv_rush_fly(const resolver *tick, rush_wave *wave, const uint32_t *shots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        tick->work->rush->flying[i] = rsv_projectile_of_shot(tick, shots[i]);
    fly_to_the_end(tick, count, tick->work->rush->landings, &(penetration_list){0});
    *wave = (rush_wave){.count = count};
}

void rsv_rush_land_next(const resolver *tick, rush_wave *wave)
{
    tick->report->projectiles_rushed++;
    rsv_projectile_land(tick, &tick->work->rush->landings[wave->landed++]);
}

void rsv_rush_alone(const resolver *tick, projectile shell, float fraction)
{
    impact landing;
    tick->work->rush->flying[0] = shell;
    penetration_list passed = {tick->work->penetrations + tick->work->penetration_room, 0,
                               RSV_MAX_SHOT_SURFACES};
    fly_to_the_end(tick, 1, &landing, &passed);
    for (uint32_t i = 0; i < passed.count; i++) {
        passed.items[i].from.fraction = fraction;
        rsv_projectile_pass(tick, &passed.items[i]);
    }
    landing.fraction = fraction;
    tick->report->projectiles_rushed++;
    rsv_projectile_land(tick, &landing);
}
