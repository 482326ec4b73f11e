/* The instruction sets that this CPU has. Their numbers are no ranking, and the best need not be
 * the last:
 *
 *   for (rsv_isa isa = RSV_ISA_SCALAR; isa; isa = sim_isa_next(isa)) */
#ifndef SIM_COMMON_ISA_H
#define SIM_COMMON_ISA_H

#include <raysalvo/base.h>

/* 0 after the last. */
static inline rsv_isa sim_isa_next(rsv_isa isa)
{
    while (rsv_isa_name(++isa))
        if (rsv_isa_supported(isa))
            return isa;
    return 0;
}

#endif
