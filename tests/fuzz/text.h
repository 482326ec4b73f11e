/* A fuzzer's bytes as the command's readers get them from a file. */
#ifndef TESTS_FUZZ_TEXT_H
#define TESTS_FUZZ_TEXT_H

#include <string.h>

#include "core/sim/common/file.h"
#include "tests/fuzz/fuzz.h"

/* Free the file whether or not its bytes are text. */
static inline bool fuzz_decode(const uint8_t *data, size_t size, sim_file *file)
{
    *file = (sim_file){calloc(size + 1, 1), size};
    REQUIRE(file->bytes != NULL);
    memcpy(file->bytes, data, size);
    sim_error error;
    return sim_file_decode(file, &error);
}

#endif
