#include "animation.h"

#include <string.h>

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

int32_t skeleton_find(const skeleton *self, const char *name)
{
    for (uint32_t i = 0; i < self->count; i++)
        if (strcmp(self->joints[i]->mName.data, name) == 0)
            return (int32_t)i;
    return -1;
}

const char *skeleton_open(skeleton *self, const char *path)
{
    const struct aiScene *scene = self->scene = aiImportFile(path, aiProcess_PopulateArmatureData);
    if (!scene)
        return aiGetErrorString();
    if (scene->mNumAnimations == 0 || scene->mNumMeshes == 0 || scene->mMeshes[0]->mNumBones == 0)
        return "the file has no clip, or its first mesh no skin";
    self->count = scene->mMeshes[0]->mNumBones;
    if (self->count > MAX_JOINTS)
        return "the skin has too many joints";
    for (uint32_t i = 0; i < self->count; i++) {
        self->joints[i] = scene->mMeshes[0]->mBones[i]->mNode;
        if (!self->joints[i])
            return "a joint has no node";
    }
    for (uint32_t i = 0; i < self->count; i++) {
        const struct aiNode *parent = self->joints[i]->mParent;
        self->parents[i] = parent ? skeleton_find(self, parent->mName.data) : -1;
        self->locals[i] = self->joints[i]->mTransformation;
    }
    return NULL;
}

void skeleton_close(skeleton *self)
{
    aiReleaseImport(self->scene);
}

static float share_between(double from, double to, double time)
{
    return time <= from ? 0 : time >= to ? 1 : (float)((time - from) / (to - from));
}

static struct aiVector3D vector_at(const struct aiVectorKey *keys, unsigned count, double time)
{
    for (; count > 2 && keys[1].mTime <= time; count--)
        keys++;
    const struct aiVector3D a = keys[0].mValue, b = keys[count > 1].mValue;
    const float t = share_between(keys[0].mTime, keys[count > 1].mTime, time);
    return (struct aiVector3D){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
}

static struct aiQuaternion rotation_at(const struct aiQuatKey *keys, unsigned count, double time)
{
    for (; count > 2 && keys[1].mTime <= time; count--)
        keys++;
    struct aiQuaternion blend;
    aiQuaternionInterpolate(&blend, &keys[0].mValue, &keys[count > 1].mValue,
                            share_between(keys[0].mTime, keys[count > 1].mTime, time));
    return blend;
}

/* Assimp gives every channel of a glTF clip at least one key of each kind. */
void skeleton_animate(skeleton *self, double seconds)
{
    const struct aiAnimation *clip = self->scene->mAnimations[0];
    const double time = seconds * clip->mTicksPerSecond;
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        const struct aiNodeAnim *keys = clip->mChannels[i];
        const int32_t joint = skeleton_find(self, keys->mNodeName.data);
        if (joint < 0)
            continue;
        const struct aiVector3D at = vector_at(keys->mPositionKeys, keys->mNumPositionKeys, time);
        const struct aiVector3D scale = vector_at(keys->mScalingKeys, keys->mNumScalingKeys, time);
        const struct aiQuaternion turn =
            rotation_at(keys->mRotationKeys, keys->mNumRotationKeys, time);
        aiMatrix4FromScalingQuaternionPosition(&self->locals[joint], &scale, &turn, &at);
    }
}
