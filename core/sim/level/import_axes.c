#include "core/sim/level/import_axes.h"

#include <string.h>

#include "core/sim/common/path.h"

/* Formats that have Z up by convention. Assimp always turns these, in the root node. */
#define Z_UP_FORMATS ".3ds .ase .ask .dxf .ifc .ifczip .iqm .md2 .md3 .md5mesh .mdc .mdl .prj"
/* Assimp negates their Z throughout. */
#define LEFT_HANDED_FORMATS ".b3d .lwo .lws .lxo .x"

sim_affine sim_import_affine(const struct aiMatrix4x4 *matrix)
{
    const struct aiMatrix4x4 m = *matrix;
    return (sim_affine){
        {{m.a1, m.a2, m.a3, m.a4}, {m.b1, m.b2, m.b3, m.b4}, {m.c1, m.c2, m.c3, m.c4}}};
}

static double metadata_number(const struct aiMetadata *metadata, const char *key, double otherwise)
{
    for (uint32_t i = 0; metadata && i < metadata->mNumProperties; i++) {
        if (strcmp(metadata->mKeys[i].data, key) != 0)
            continue;
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return otherwise;
}

/* FBX states its unit in centimetres, and its up axis. Only some releases of Assimp put those into
 * the root node, which holds nothing else, so this transform stands in for that node's. */
static sim_affine fbx_root(const struct aiMetadata *metadata, bool turn_up)
{
    double unit = metadata_number(metadata, "UnitScaleFactor", 1) / 100;
    double up = turn_up ? metadata_number(metadata, "UpAxis", 1) : 1;
    double rise = turn_up && metadata_number(metadata, "UpAxisSign", 1) < 0 ? -unit : unit;
    if (up == 0)
        return (sim_affine){{{0, -rise, 0, 0}, {rise, 0, 0, 0}, {0, 0, unit, 0}}};
    if (up == 2)
        return (sim_affine){{{unit, 0, 0, 0}, {0, 0, rise, 0}, {0, -rise, 0, 0}}};
    return (sim_affine){{{unit, 0, 0, 0}, {0, rise, 0, 0}, {0, 0, rise, 0}}};
}

static double scale_of(const sim_affine *root)
{
    const double(*m)[4] = root->rows;
    return sqrt(m[0][0] * m[0][0] + m[1][0] * m[1][0] + m[2][0] * m[2][0]);
}

/* For a root that holds only a unit and quarter turns. */
static sim_file_axes axes_of(const sim_affine *root)
{
    const double(*m)[4] = root->rows;
    sim_file_axes file = {.unit = scale_of(root)};
    for (int axis = 0; axis < 3; axis++)
        file.axes[axis] = rsv_vec3_make((float)round(m[0][axis] / file.unit),
                                        (float)round(m[1][axis] / file.unit),
                                        (float)round(m[2][axis] / file.unit));
    return file;
}

sim_affine sim_import_root(const struct aiScene *scene, const sim_import_source *source,
                           sim_file_axes *file)
{
    bool is_fbx = metadata_number(scene->mMetaData, "UpAxis", -1) >= 0;
    sim_affine root = is_fbx ? fbx_root(scene->mMetaData, source->turn_up)
                             : sim_import_affine(&scene->mRootNode->mTransformation);
    *file = sim_file_axes_make(1, SIM_UP_Y);
    if (is_fbx || sim_path_has_extension(source->path, ".dae .zae")) {
        *file = axes_of(&root);
    } else if (sim_path_has_extension(source->path, LEFT_HANDED_FORMATS)) {
        file->axes[2].z = -1;
    } else if (sim_path_has_extension(source->path, Z_UP_FORMATS)) {
        const sim_affine turn_back = {{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}}};
        *file = sim_file_axes_make(scale_of(&root), source->turn_up ? SIM_UP_Z : SIM_UP_Y);
        root = source->turn_up ? root : sim_affine_compose(&turn_back, &root);
    }
    return root;
}
