#include "core/sim/level/import.h"

#include <stdlib.h>
#include <string.h>

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "core/sim/common/array.h"
#include "core/sim/level/polygon.h"

enum { MOST_NESTING = 1024 };

/* Three rows of an affine matrix, in doubles so that a chain of nodes rounds only once. */
typedef struct placement {
    double rows[3][4];
} placement;

typedef struct importer {
    const struct aiScene *scene;
    sim_level *level;
    sim_error *error;
    uint32_t corners[SIM_MAX_CORNERS];
} importer;

static placement compose(const placement *parent, const struct aiMatrix4x4 *m)
{
    const double child[4][4] = {{m->a1, m->a2, m->a3, m->a4},
                                {m->b1, m->b2, m->b3, m->b4},
                                {m->c1, m->c2, m->c3, m->c4},
                                {0, 0, 0, 1}};
    placement product = {{{0}}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 4; k++)
                product.rows[row][column] += parent->rows[row][k] * child[k][column];
    return product;
}

static bool is_mirrored(const placement *place)
{
    const double(*m)[4] = place->rows;
    double determinant = 0;
    for (int k = 0; k < 3; k++)
        determinant += m[0][k] * (m[1][(k + 1) % 3] * m[2][(k + 2) % 3] -
                                  m[1][(k + 2) % 3] * m[2][(k + 1) % 3]);
    return determinant < 0;
}

static rsv_vec3 place_point(const placement *place, struct aiVector3D point)
{
    float placed[3];
    for (int axis = 0; axis < 3; axis++) {
        const double *row = place->rows[axis];
        placed[axis] = (float)(row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3]);
    }
    return rsv_vec3_make(placed[0], placed[1], placed[2]);
}

static bool find_material(const importer *self, const struct aiMesh *mesh, uint16_t *material)
{
    struct aiString name = {0};
    if (mesh->mMaterialIndex < self->scene->mNumMaterials)
        (void)aiGetMaterialString(self->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME,
                                  &name);
    bool is_made_up = strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
    return sim_level_find_material(self->level, sim_text_of(is_made_up ? "" : name.data), material,
                                   self->error);
}

/* A mirror turns faces inside out, so their corners are taken backward. */
static bool gather_corners(importer *self, const struct aiMesh *mesh, const struct aiFace *face,
                           bool mirrored)
{
    uint32_t first_vertex = self->level->vertex_count - mesh->mNumVertices;
    uint32_t count = face->mNumIndices;
    for (uint32_t i = 0; i < count && i < SIM_MAX_CORNERS; i++) {
        uint32_t index = face->mIndices[mirrored ? (count - i) % count : i];
        if (index >= mesh->mNumVertices)
            return SIM_FAIL(self->error, "a face names vertex %u, but there are only %u", index,
                            mesh->mNumVertices);
        self->corners[i] = first_vertex + index;
    }
    return true;
}

static bool add_mesh(importer *self, const struct aiMesh *mesh, const placement *place)
{
    uint16_t material = 0;
    bool mirrored = is_mirrored(place);
    bool ok = find_material(self, mesh, &material);
    for (uint32_t i = 0; ok && i < mesh->mNumVertices; i++)
        ok = sim_level_add_vertex(self->level, place_point(place, mesh->mVertices[i]), self->error);
    for (uint32_t i = 0; ok && i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices < 3)
            self->level->ignored_count++;
        else
            ok = gather_corners(self, mesh, face, mirrored) &&
                 sim_level_add_polygon(self->level, self->corners, face->mNumIndices, material,
                                       self->error);
    }
    if (!ok)
        sim_error_prefix(self->error, "mesh \"%.80s\"", mesh->mName.data);
    return ok;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MOST_NESTING */
static bool add_node(importer *self, const struct aiNode *node, const placement *place, int depth)
{
    if (depth > MOST_NESTING)
        return SIM_FAIL(self->error, "nodes are nested deeper than the limit of %d", MOST_NESTING);
    for (uint32_t i = 0; i < node->mNumMeshes; i++)
        if (!add_mesh(self, self->scene->mMeshes[node->mMeshes[i]], place))
            return false;
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        placement child = compose(place, &node->mChildren[i]->mTransformation);
        if (!add_node(self, node->mChildren[i], &child, depth + 1))
            return false;
    }
    return true;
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
 * the root node, which holds nothing else, so this placement stands in for that node's. */
static placement fbx_root(const struct aiMetadata *metadata, bool turn_up)
{
    double unit = metadata_number(metadata, "UnitScaleFactor", 1) / 100;
    double up = turn_up ? metadata_number(metadata, "UpAxis", 1) : 1;
    double rise = turn_up && metadata_number(metadata, "UpAxisSign", 1) < 0 ? -unit : unit;
    if (up == 0)
        return (placement){{{0, -rise, 0, 0}, {rise, 0, 0, 0}, {0, 0, unit, 0}}};
    if (up == 2)
        return (placement){{{unit, 0, 0, 0}, {0, 0, rise, 0}, {0, -rise, 0, 0}}};
    return (placement){{{unit, 0, 0, 0}, {0, rise, 0, 0}, {0, 0, rise, 0}}};
}

static sim_file_axes axes_of(const placement *root)
{
    const double(*m)[4] = root->rows;
    sim_file_axes file = {.unit = fabs(m[0][0] + m[1][0] + m[2][0])};
    for (int axis = 0; axis < 3; axis++)
        file.axes[axis] = rsv_vec3_make((float)round(m[0][axis] / file.unit),
                                        (float)round(m[1][axis] / file.unit),
                                        (float)round(m[2][axis] / file.unit));
    return file;
}

static bool add_scene(const struct aiScene *scene, const sim_import_source *source,
                      sim_level *level, sim_error *error)
{
    importer *self = malloc(sizeof *self);
    if (!self)
        return SIM_FAIL_MEMORY(error);
    self->scene = scene;
    self->level = level;
    self->error = error;
    const placement identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    bool is_fbx = metadata_number(scene->mMetaData, "UpAxis", -1) >= 0;
    placement root = is_fbx ? fbx_root(scene->mMetaData, source->turn_up)
                            : compose(&identity, &scene->mRootNode->mTransformation);
    sim_text extension = sim_text_of(strrchr(source->path, '.'));
    if (is_fbx || sim_text_is(extension, ".dae") || sim_text_is(extension, ".3ds"))
        level->file_axes = axes_of(&root);
    bool ok = add_node(self, scene->mRootNode, &root, 0);
    free(self);
    return ok;
}

bool sim_import_knows(const char *extension)
{
    return aiIsExtensionSupported(extension);
}

/* Assimp leaves out some broken geometry, and says so only in its log. */
static void note_loss(const char *line, char *user)
{
    static const char *const signs[] = {"faces were dropped", "with the TRIANGLES mode",
                                        "Unable to find geometry", "reference to instanced node",
                                        "more than 3 vertices"};
    const char *words = strstr(line, ": ");
    words = words ? words + 2 : line;
    for (size_t i = 0; i < SIM_COUNT_OF(signs); i++)
        if (strstr(line, signs[i]))
            sim_error_set((sim_error *)user, "part of the level is broken; Assimp says: %.*s",
                          (int)strcspn(words, "\n"), words);
}

static const struct aiScene *read_scene(const sim_import_source *source, sim_error *loss)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION,
                               !source->turn_up);
    struct aiFileIO files = sim_import_files(source);
    struct aiLogStream log = {note_loss, (char *)loss};
    aiAttachLogStream(&log);
    const struct aiScene *scene = aiImportFileExWithProperties(
        source->path, aiProcess_ValidateDataStructure, &files, settings);
    aiDetachAllLogStreams();
    aiReleasePropertyStore(settings);
    return scene;
}

bool sim_import(const sim_import_source *source, sim_level *level, sim_error *error)
{
    sim_error loss = {{0}};
    const struct aiScene *scene = read_scene(source, &loss);
    if (!scene && strstr(aiGetErrorString(), "No suitable reader"))
        return SIM_FAIL(error, "the file is damaged, or is not what its extension says");
    if (!scene)
        return SIM_FAIL(error, "Assimp cannot read it: %s", aiGetErrorString());
    bool ok = *loss.message ? SIM_FAIL(error, "%s", loss.message)
                            : !scene->mRootNode || add_scene(scene, source, level, error);
    aiReleaseImport(scene);
    return ok;
}
