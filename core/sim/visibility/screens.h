/* What bots really have on their screens, by dense lines of sight from their cameras. It shares
 * nothing with the tracker, and so can judge it. */
#ifndef SIM_VISIBILITY_SCREENS_H
#define SIM_VISIBILITY_SCREENS_H

#include "core/sim/visibility/watch.h"

/* To each hitbox's two ends and two sides. */
#define SIM_SCREEN_LINES (4 * SIM_BONES)

typedef enum sim_showing {
    SIM_OFF_SCREEN, /* or out of range */
    SIM_COVERED,
    SIM_SHOWN
} sim_showing;

/* Gives each player's sim_showing on one viewer's screen, in the watch's last tick. */
bool sim_screen_find(const sim_watch *watch, uint32_t viewer, uint8_t *showings, sim_error *error);

#endif
