#include "tests/support/scene.h"

#include "tests/support/check.h"

static rsv_isa chosen_isa;
static const rsv_backend *chosen_backend;

void scene_choose(rsv_isa isa, const rsv_backend *backend)
{
    chosen_isa = isa;
    chosen_backend = backend;
}

rsv_isa scene_isa(void)
{
    return chosen_isa;
}

const rsv_backend *scene_backend(void)
{
    return chosen_backend;
}

static void require(rsv_status status, const rsv_error *error)
{
    if (status != RSV_OK)
        fail_msg("%s", error->message);
}

test_scene scene_open(void)
{
    return scene_open_with((rsv_world_desc){0});
}

test_scene scene_open_with(rsv_world_desc desc)
{
    test_scene scene = {0};
    rsv_error error;
    desc.size = sizeof desc;
    if (desc.isa == RSV_ISA_BEST)
        desc.isa = chosen_isa;
    require(rsv_world_create(&desc, &scene.world, &error), &error);
    require(rsv_scratch_create(desc.allocator, &scene.scratch, &error), &error);
    return scene;
}

void scene_close(test_scene *scene)
{
    rsv_scratch_destroy(scene->scratch);
    rsv_world_destroy(scene->world);
    for (uint32_t i = 0; i < scene->mesh_count; i++)
        rsv_mesh_destroy(scene->meshes[i]);
    *scene = (test_scene){0};
}

const rsv_mesh *scene_mesh(test_scene *scene, rsv_mesh_desc desc)
{
    rsv_error error;
    assert_true(scene->mesh_count < SCENE_MAX_MESHES);
    desc.size = sizeof desc;
    desc.backend = chosen_backend;
    require(rsv_mesh_create(&desc, &scene->meshes[scene->mesh_count], &error), &error);
    return scene->meshes[scene->mesh_count++];
}

const rsv_mesh *scene_heightfield(test_scene *scene, rsv_heightfield_desc desc)
{
    rsv_error error;
    assert_true(scene->mesh_count < SCENE_MAX_MESHES);
    desc.size = sizeof desc;
    require(rsv_mesh_create_heightfield(&desc, &scene->meshes[scene->mesh_count], &error), &error);
    return scene->meshes[scene->mesh_count++];
}

const rsv_mesh *scene_solids(test_scene *scene, const rsv_solid *solids, uint32_t count)
{
    rsv_error error;
    assert_true(scene->mesh_count < SCENE_MAX_MESHES);
    const rsv_solids_desc desc = {RSV_SOLIDS_DESC_SIZES, .count = count, .solids = solids};
    require(rsv_mesh_create_solids(&desc, &scene->meshes[scene->mesh_count], &error), &error);
    return scene->meshes[scene->mesh_count++];
}

/* Bits 0, 1 and 2 of a corner's number choose its side in x, y and z. */
void box_corners(rsv_vec3 lower, rsv_vec3 upper, rsv_vec3 corners[8])
{
    for (uint32_t i = 0; i < 8; i++)
        corners[i] =
            xyz(i & 1 ? upper.x : lower.x, i & 2 ? upper.y : lower.y, i & 4 ? upper.z : lower.z);
}

const uint32_t box_indices[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                  2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

const rsv_mesh *scene_box_mesh(test_scene *scene, rsv_vec3 lower, rsv_vec3 upper, uint16_t material)
{
    rsv_vec3 corners[8];
    uint16_t materials[12];
    box_corners(lower, upper, corners);
    for (uint32_t i = 0; i < COUNT_OF(materials); i++)
        materials[i] = material;
    return scene_mesh(scene, (rsv_mesh_desc){.vertices = corners,
                                             .vertex_count = 8,
                                             .indices = box_indices,
                                             .triangle_count = 12,
                                             .materials = materials});
}

rsv_body_id scene_add(test_scene *scene, rsv_body_desc desc)
{
    rsv_body_id body;
    rsv_error error;
    desc.size = sizeof desc;
    desc.hitbox_size = sizeof(rsv_hitbox);
    require(rsv_body_add(scene->world, &desc, &body, &error), &error);
    return body;
}

rsv_body_id scene_add_box(test_scene *scene, rsv_vec3 lower, rsv_vec3 upper, uint16_t material)
{
    return scene_add(scene, (rsv_body_desc){.mesh = scene_box_mesh(scene, lower, upper, material)});
}

rsv_body_id scene_add_sheet(test_scene *scene, rsv_vec3 center, rsv_vec3 u, rsv_vec3 v,
                            uint16_t material)
{
    rsv_vec3 low = rsv_vec3_sub(center, v), high = rsv_vec3_add(center, v);
    const rsv_vec3 corners[] = {rsv_vec3_sub(low, u), rsv_vec3_add(low, u), rsv_vec3_add(high, u),
                                rsv_vec3_sub(high, u)};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const uint16_t materials[] = {material, material};
    const rsv_mesh *mesh = scene_mesh(scene, (rsv_mesh_desc){.vertices = corners,
                                                             .vertex_count = 4,
                                                             .indices = indices,
                                                             .triangle_count = 2,
                                                             .materials = materials});
    return scene_add(scene, (rsv_body_desc){.mesh = mesh});
}

rsv_body_id scene_add_backdrop(test_scene *scene, float z, uint16_t material)
{
    return scene_add_sheet(scene, xyz(0, 0, z), xyz(0, 100, 0), xyz(100, 0, 0), material);
}

rsv_body_id scene_add_hitbox(test_scene *scene, rsv_vec3 position, rsv_hitbox hitbox)
{
    return scene_add(
        scene, (rsv_body_desc){.hitboxes = &hitbox, .hitbox_count = 1, .root.position = position});
}

rsv_body_id scene_add_ball(test_scene *scene, rsv_vec3 center, float radius)
{
    return scene_add_hitbox(scene, center, (rsv_hitbox){.bone = RSV_BONE_ROOT, .radius = radius});
}

rsv_body_id scene_add_person(test_scene *scene, rsv_vec3 feet)
{
    static const rsv_hitbox hitboxes[] = {
        {.bone = RSV_BONE_ROOT, .part = PERSON_HEAD, .radius = 0.125f, .center = {0, 1.875f, 0}},
        {.shape = RSV_SHAPE_CAPSULE,
         .bone = RSV_BONE_ROOT,
         .part = PERSON_TRUNK,
         .radius = 0.25f,
         .a = {0, 0.25f, 0},
         .b = {0, 1.5f, 0}}};
    return scene_add(
        scene, (rsv_body_desc){.hitboxes = hitboxes, .hitbox_count = 2, .root.position = feet});
}

void scene_pose(test_scene *scene, rsv_body_id body, rsv_transform root, const rsv_transform *bones,
                uint32_t bone_count, uint32_t flags)
{
    rsv_error error;
    rsv_pose_batch batch = {.size = sizeof batch,
                            .count = 1,
                            .bodies = &body,
                            .roots = &root,
                            .bones = bones,
                            .bone_count = bone_count,
                            .flags = &flags};
    require(rsv_world_pose(scene->world, &batch, &error), &error);
}

void scene_move(test_scene *scene, rsv_body_id body, rsv_vec3 position)
{
    scene_pose(scene, body, rsv_transform_at(position.x, position.y, position.z), NULL, 0, 0);
}

void scene_commit(test_scene *scene, uint32_t tick)
{
    rsv_error error;
    require(rsv_world_commit(scene->world, tick, &error), &error);
}

rsv_quat turn_about(rsv_vec3 axis, float degrees)
{
    double half_angle = (double)degrees * acos(-1.0) / 360.0;
    rsv_vec3 v = rsv_vec3_scale(rsv_vec3_unit(axis), (float)sin(half_angle));
    return (rsv_quat){v.x, v.y, v.z, (float)cos(half_angle)};
}
