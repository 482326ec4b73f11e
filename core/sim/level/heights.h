/* A heightfield's samples from a file: raw as Unity exports them, or PNG as Unreal does. */
#ifndef SIM_LEVEL_HEIGHTS_H
#define SIM_LEVEL_HEIGHTS_H

#include "core/sim/common/error.h"

/* Row by row, for free(); or NULL, with a message that names the path. The file must have just
 * that many samples, each side at most RSV_MAX_SAMPLES. */
uint16_t *sim_heights_read(const char *path, uint32_t columns, uint32_t rows, sim_error *error);

#endif
