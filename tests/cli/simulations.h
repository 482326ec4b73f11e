/* A shooting range that is small enough to simulate many times over. */
#ifndef TESTS_CLI_SIMULATIONS_H
#define TESTS_CLI_SIMULATIONS_H

#include "tests/support/files.h"

#define ON_THE_RANGE                                                                               \
    "simulate", "range.obj", "--shots", "range.csv", "--shots-per-tick", "5", "--ticks", "8"
#define WITH_BOTS                                                                                  \
    "simulate", "range.obj", "--players", "40", "--shots-per-tick", "150", "--ticks", "4"

/* A floor, and a wall 3 m high across z = 10. Of the four shots one hits the wall, one the sky, one
 * has its barrel through the wall, and one has only its camera above it. */
static inline void write_range(void)
{
    write_text("range.obj", "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n"
                            "usemtl brick\nv -9 0 10\nv -9 3 10\nv 9 3 10\nv 9 0 10\nf 5 6 7 8\n");
    write_text("range.csv", "hand_x,hand_y,hand_z,muzzle_x,muzzle_y,muzzle_z,"
                            "camera_x,camera_y,camera_z,aim_x,aim_y,aim_z\n"
                            "0,1.5,0, 0,1.5,0.7, 0.5,2,-2, 0,0,1\n"
                            "3,1.5,0, 3,2.2,0, 3.5,1,0, 0,1,0\n"
                            "5,1.5,9.8, 5,1.5,10.5, 5,2,8, 0,0,1\n"
                            "-5,1.5,7, -5,1.5,7.7, -5,4,5, 0,0,1\n");
}

#endif
