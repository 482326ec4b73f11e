/* A world with its scratch and its meshes, built in a few lines. A call that the library refuses
 * fails the test. Lengths are in metres, and Y is up. */
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include <raysalvo/query.h>
#include <raysalvo/toolkit.h>

enum { SCENE_MAX_MESHES = 64 };

typedef struct test_scene {
    rsv_world *world;
    rsv_scratch *scratch;
    rsv_mesh *meshes[SCENE_MAX_MESHES];
    uint32_t mesh_count;
} test_scene;

/* The parts of scene_add_person, which are also the numbers of its hitboxes, less one. */
enum { PERSON_HEAD = 1, PERSON_TRUNK = 2 };

/* Scenes opened from now on run on these. At first: the best kernels, and no back end. */
void scene_choose(rsv_isa isa, const rsv_backend *backend);
rsv_isa scene_isa(void);
const rsv_backend *scene_backend(void);

test_scene scene_open(void);
/* Here and below, a descriptor's sizes are filled in. */
test_scene scene_open_with(rsv_world_desc desc);
void scene_close(test_scene *scene);

/* Meshes, which the scene owns. */
const rsv_mesh *scene_mesh(test_scene *scene, rsv_mesh_desc desc);
const rsv_mesh *scene_heightfield(test_scene *scene, rsv_heightfield_desc desc);
const rsv_mesh *scene_solids(test_scene *scene, const rsv_solid *solids, uint32_t count);
/* Closed, with its fronts outward. */
const rsv_mesh *scene_box_mesh(test_scene *scene, rsv_vec3 lower, rsv_vec3 upper,
                               uint16_t material);

rsv_body_id scene_add(test_scene *scene, rsv_body_desc desc);
rsv_body_id scene_add_box(test_scene *scene, rsv_vec3 lower, rsv_vec3 upper, uint16_t material);
/* Two triangles over center +- u +- v, whose front faces along u x v. */
rsv_body_id scene_add_sheet(test_scene *scene, rsv_vec3 center, rsv_vec3 u, rsv_vec3 v,
                            uint16_t material);
/* A sheet 200 m square across the z axis, whose front faces -z. */
rsv_body_id scene_add_backdrop(test_scene *scene, float z, uint16_t material);
/* A character of one hitbox, with its root at `position`. */
rsv_body_id scene_add_hitbox(test_scene *scene, rsv_vec3 position, rsv_hitbox hitbox);
rsv_body_id scene_add_ball(test_scene *scene, rsv_vec3 center, float radius);
/* A head of radius 0.125 at a height of 1.875, over a trunk of radius 0.25 whose axis runs from a
 * height of 0.25 to 1.5. */
rsv_body_id scene_add_person(test_scene *scene, rsv_vec3 feet);

/* `bones` may be NULL; `flags` are RSV_POSE_ bits. */
void scene_pose(test_scene *scene, rsv_body_id body, rsv_transform root, const rsv_transform *bones,
                uint32_t bone_count, uint32_t flags);
/* Poses the root alone, unturned. */
void scene_move(test_scene *scene, rsv_body_id body, rsv_vec3 position);
void scene_commit(test_scene *scene, uint32_t tick);

/* Counter-clockwise, seen from the tip of the axis. */
rsv_quat turn_about(rsv_vec3 axis, float degrees);

/* The corners and the twelve triangles of a closed box, fronts outward. */
void box_corners(rsv_vec3 lower, rsv_vec3 upper, rsv_vec3 corners[8]);
extern const uint32_t box_indices[36];

#endif
