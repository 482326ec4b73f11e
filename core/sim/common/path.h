/* Files' names. */
#ifndef SIM_COMMON_PATH_H
#define SIM_COMMON_PATH_H

#include <stdbool.h>

/* With its dot; "" if there is none. */
const char *sim_path_extension(const char *path);

/* Whether it ends, in any case, in one of a list such as ".gltf .glb". */
bool sim_path_has_extension(const char *path, const char *extensions);

/* The path of a file that the file `base` names, absolutely or from its own folder. For free();
 * NULL if there is no memory. */
char *sim_path_beside(const char *base, const char *name);

#endif
