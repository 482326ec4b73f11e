/* The bytes that a buffer's URI holds or names. */
#ifndef SIM_GLTF_URI_H
#define SIM_GLTF_URI_H

#include "core/sim/common/file.h"

/* Decodes a data URI, or reads a plain file that is named relative to the file `base`; with no
 * base, no file is read. On failure there is nothing to free. */
bool gltf_uri_read(const char *uri, const char *base, sim_file *file, sim_error *error);

#endif
