/* Every kind of call, along its longer paths: piercing shots, captures, grenades, turns, refusals.
 */
#ifndef TESTS_ROBUSTNESS_TOUR_H
#define TESTS_ROBUSTNESS_TOUR_H

void tour_the_library(void);

#endif
