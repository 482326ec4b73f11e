/* The geometry of the shot rules: where a volley's hand, camera and weapon traces run. */
#ifndef RSV_SHOT_LINES_H
#define RSV_SHOT_LINES_H

#include "core/shot/volley.h"

/* A bit for each live lane that needs more than the lines do for it. */
typedef struct lane_marks {
    uint8_t in_doubt[VOLLEY_GROUPS];  /* it may have a bad number */
    uint8_t pellets[VOLLEY_GROUPS];   /* it is a pellet, and not the first */
    uint8_t with_hand[VOLLEY_GROUPS]; /* its rules have a hand trace */
} lane_marks;

typedef struct shot_lines {
    /* Begins the hand and camera rays, whose scopes and entries are set. */
    void (*begin_sight)(volley *v, lane_marks *marks);

    /* Once the camera's distances are known: begins the weapon rays, gives each lane its target and
     * its verdict, and each result its crosshair, origin and direction and a tracer from the
     * muzzle. `checks` gets the lanes whose verdict is RSV_VERDICT_CAMERA. */
    void (*begin_weapons)(volley *v, uint8_t checks[VOLLEY_GROUPS]);
} shot_lines;

ISA_DECLARE(shot_lines, rsv_shot_lines);

#endif
