/* A stand-in for an engine's animation system, on Assimp. It knows nothing of raysalvo. */
#ifndef EXAMPLE_ANIMATION_H
#define EXAMPLE_ANIMATION_H

#include <stdbool.h>
#include <stdint.h>

#include <assimp/scene.h>

enum { MAX_JOINTS = 256 };

typedef struct skeleton {
    const struct aiScene *scene;
    uint32_t count;
    const struct aiNode *joints[MAX_JOINTS];
    int32_t parents[MAX_JOINTS];
    struct aiMatrix4x4 locals[MAX_JOINTS]; /* row by row, each in its parent's frame */
} skeleton;

/* Takes the joints of the file's first skin. Returns NULL, or why it cannot. */
const char *skeleton_open(skeleton *self, const char *path);
void skeleton_close(skeleton *self);

/* -1 if there is none. */
int32_t skeleton_find(const skeleton *self, const char *name);

/* Sets `locals` from the file's first clip. */
void skeleton_animate(skeleton *self, double seconds);

#endif
