#include "core/sim/level/import.h"

#include <stdlib.h>
#include <string.h>

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/scene.h>

#include "core/sim/common/array.h"
#include "core/sim/level/collision.h"
#include "core/sim/level/import_axes.h"
#include "core/sim/level/polygon.h"

enum { MOST_NESTING = 1024 };

typedef struct importer {
    const struct aiScene *scene;
    sim_level *level;
    sim_error *error;
    uint32_t corners[SIM_MAX_CORNERS];
} importer;

static bool find_material(const importer *self, const struct aiMesh *mesh, uint16_t *material)
{
    struct aiString name = {0};
    if (mesh->mMaterialIndex < self->scene->mNumMaterials)
        (void)aiGetMaterialString(self->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME,
                                  &name);
    return sim_level_find_material(self->level, sim_material_name(name.data), material,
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

static bool add_mesh(importer *self, const struct aiMesh *mesh, const sim_affine *place)
{
    uint16_t material = 0;
    bool mirrored = sim_affine_determinant(place) < 0;
    bool is_whole =
        (mesh->mVertices || mesh->mNumVertices == 0) && (mesh->mFaces || mesh->mNumFaces == 0);
    bool ok = is_whole ? find_material(self, mesh, &material)
                       : SIM_FAIL(self->error, "its vertices or its faces are missing");
    for (uint32_t i = 0; ok && i < mesh->mNumVertices; i++) {
        rsv_vec3 vertex = {mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z};
        ok = sim_level_add_vertex(self->level, sim_affine_point(place, vertex), self->error);
    }
    for (uint32_t i = 0; ok && i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices == 1 || face->mNumIndices == 2)
            sim_level_ignore(self->level, 1);
        else
            ok = gather_corners(self, mesh, face, mirrored) &&
                 sim_level_add_polygon(self->level, self->corners, face->mNumIndices, material,
                                       self->error);
    }
    if (!ok)
        sim_error_prefix(self->error, "mesh \"%.80s\"", mesh->mName.data);
    return ok;
}

static bool add_meshes(importer *self, const struct aiNode *node, const sim_affine *place)
{
    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= self->scene->mNumMeshes)
            return SIM_FAIL(self->error, "node \"%.80s\" names a mesh that the file does not have",
                            node->mName.data);
        if (!add_mesh(self, self->scene->mMeshes[node->mMeshes[i]], place))
            return false;
    }
    return true;
}

static bool name_object(const importer *self, const struct aiNode *node, uint32_t first_triangle)
{
    const char *mesh_name =
        node->mNumMeshes ? self->scene->mMeshes[node->mMeshes[0]]->mName.data : "";
    return sim_level_add_object(self->level, sim_object_name(node->mName.data, mesh_name),
                                first_triangle, self->level->triangle_count, self->error);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MOST_NESTING */
static bool add_node(importer *self, const struct aiNode *node, const sim_affine *place, int depth)
{
    if (depth > MOST_NESTING)
        return SIM_FAIL(self->error, "nodes are nested deeper than the limit of %d", MOST_NESTING);
    uint32_t first_triangle = self->level->triangle_count;
    if (!add_meshes(self, node, place) || !name_object(self, node, first_triangle))
        return false;
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        sim_affine local = sim_import_affine(&node->mChildren[i]->mTransformation);
        sim_affine child = sim_affine_compose(place, &local);
        if (!add_node(self, node->mChildren[i], &child, depth + 1))
            return false;
    }
    return true;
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
    sim_affine root = sim_import_root(scene, source, &level->file_axes);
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

/* Assimp's validation is left off, since it refuses a file for faults in lights, cameras and bones.
 * What a level takes from the scene is checked as it is taken. */
static const struct aiScene *read_scene(const sim_import_source *source, sim_error *loss)
{
    static const char *const unused[] = {
        AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
        AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    for (size_t i = 0; i < SIM_COUNT_OF(unused); i++)
        aiSetImportPropertyInteger(settings, unused[i], 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION,
                               !source->turn_up);
    struct aiFileIO files = sim_import_files(source);
    struct aiLogStream log = {note_loss, (char *)loss};
    aiAttachLogStream(&log);
    const struct aiScene *scene = aiImportFileExWithProperties(source->path, 0, &files, settings);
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
