/* Decimal numbers, read without regard to the locale and several times as fast as strtod. */
#ifndef SIM_COMMON_NUMBER_H
#define SIM_COMMON_NUMBER_H

#include "core/sim/common/text.h"

/* Whether the whole text is a number such as 12, -.5, +3. or 1E-07, where `point` separates the
 * decimals. "nan", "inf" and hexadecimal are not. One too large for a double is infinite. */
bool sim_number_parse(sim_text text, char point, double *number);

#endif
