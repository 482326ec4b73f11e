#include "tests/robustness/watch.h"

#include <raysalvo/raysalvo.h>

#include "tests/robustness/tour.h"
#include "tests/support/check.h"

static uint32_t depth;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
#define WATCH(function, parameters, arguments)                                                     \
    static bool called_##function;                                                                 \
    rsv_status __real_##function parameters;                                                       \
    rsv_status __wrap_##function parameters                                                        \
    {                                                                                              \
        if (depth++ == 0)                                                                          \
            watch_enter();                                                                         \
        const rsv_status status = __real_##function arguments;                                     \
        if (--depth == 0) {                                                                        \
            watch_leave(#function);                                                                \
            called_##function = true;                                                              \
        }                                                                                          \
        return status;                                                                             \
    }
#include "tests/robustness/watched.inl"
#undef WATCH
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

void watch_every_call(void)
{
    tour_the_library();
#define WATCH(function, parameters, arguments) assert_true(called_##function);
#include "tests/robustness/watched.inl"
#undef WATCH
}
