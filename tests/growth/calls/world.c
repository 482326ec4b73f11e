#include "tests/growth/calls/calls.h"

enum { FACES = 2 * ROWS };

/* Each face is one triangle. A wall's two look away from each other. */
static rsv_mesh *build_walls(const rsv_allocator *allocator, const rsv_backend *backend)
{
    rsv_vec3 corners[FACES][3];
    uint32_t indices[3 * FACES];
    uint16_t materials[FACES];
    for (uint32_t face = 0; face < FACES; face++) {
        const uint32_t wall = face / 2, far_side = face % 2;
        const float z = (float)(wall * ROW_SPACING) + (far_side ? 1.6f : 1.5f);
        corners[face][0] = rsv_vec3_make(-20, -20, z);
        corners[face][1 + far_side] = rsv_vec3_make(-20, 200, z);
        corners[face][2 - far_side] = rsv_vec3_make(200, -20, z);
        materials[face] = (uint16_t)(wall % MATERIALS);
    }
    for (uint32_t i = 0; i < 3 * FACES; i++)
        indices[i] = i;
    const rsv_mesh_desc *desc =
        NEW(rsv_mesh_desc, .size = sizeof *desc, .vertex_count = 3 * FACES, .triangle_count = FACES,
            .vertices = corners, .indices = indices, .materials = materials, .backend = backend,
            .allocator = allocator);
    rsv_mesh *mesh;
    SUCCEEDS(rsv_mesh_create(desc, &mesh, &last_error));
    return mesh;
}

/* The same bones by the later fields, which must give the same bits. */
static void give_as_engine_bones(rsv_pose_batch *poses)
{
#if RELEASED_HEADERS
    (void)poses;
#else
    poses->engine_bones = poses->bones;
    poses->bones = NULL;
    poses->bone_format = RSV_BONES_POSITION_ROTATION;
#endif
}

static void add_people(crowd *scene)
{
    rsv_rig_bone *skeleton = NEW_ARRAY(rsv_rig_bone, BONES);
    rsv_hitbox *hitboxes = NEW_ARRAY(rsv_hitbox, BONES);
    SUCCEEDS(rsv_humanoid_bones(NULL, skeleton, sizeof *skeleton, &last_error));
    SUCCEEDS(rsv_humanoid_hitboxes(NULL, hitboxes, sizeof *hitboxes, &last_error));
    PRINT_RECORDS(hitboxes, BONES);
    rsv_body_desc *desc =
        NEW(rsv_body_desc, RSV_BODY_DESC_SIZES, .hitboxes = hitboxes, .hitbox_count = BONES);
    rsv_transform *roots = NEW_ARRAY(rsv_transform, COUNT);
    rsv_transform *bones = NEW_ARRAY(rsv_transform, COUNT * BONES);
    for (uint32_t i = 0; i < COUNT; i++) {
        desc->user = 1000 + i;
        SUCCEEDS(rsv_body_add(scene->world, desc, &scene->bodies[i], &last_error));
        for (uint32_t bone = 0; bone < BONES; bone++)
            bones[i * BONES + bone] = skeleton[bone].rest;
    }
    rsv_pose_batch *poses = NEW(rsv_pose_batch, .size = sizeof *poses, .count = COUNT,
                                .bodies = scene->bodies, .roots = roots, .bones = bones,
                                .bone_count = BONES, .statuses = NEW_ARRAY(rsv_status, COUNT));
    for (uint32_t tick = 0; tick <= NOW; tick++) {
        for (uint32_t i = 0; i < COUNT; i++)
            roots[i] = rsv_transform_at(feet_of(i).x, 0.01f * (float)tick, feet_of(i).z);
        if (tick == NOW)
            give_as_engine_bones(poses);
        SUCCEEDS(rsv_world_pose(scene->world, poses, &last_error));
        SUCCEEDS(rsv_world_commit(scene->world, tick, &last_error));
    }
    PRINT_VALUES(poses->statuses, COUNT);
}

crowd crowd_open(const rsv_allocator *allocator, const rsv_backend *backend)
{
    crowd scene = {.allocator = allocator, .walls = build_walls(allocator, backend)};
    /* The padded library has no other kernels, and the counters depend on them. */
    const rsv_world_desc *desc =
        NEW(rsv_world_desc, .size = sizeof *desc, .history = 4, .max_characters = 2 * COUNT,
            .isa = RSV_ISA_SCALAR, .allocator = allocator);
    SUCCEEDS(rsv_world_create(desc, &scene.world, &last_error));
    SUCCEEDS(rsv_scratch_create(allocator, &scene.scratch, &last_error));
    const rsv_body_desc *walls =
        NEW(rsv_body_desc, RSV_BODY_DESC_SIZES, .mesh = scene.walls, .layers = WALL_LAYER);
    SUCCEEDS(rsv_body_add(scene.world, walls, NULL, &last_error));
    add_people(&scene);
    return scene;
}

void crowd_close(crowd *scene)
{
    rsv_scratch_destroy(scene->scratch);
    rsv_world_destroy(scene->world);
    rsv_mesh_destroy(scene->walls);
}

/* The bytes that an object takes may differ between releases. */
void call_infos(const crowd *scene)
{
    rsv_mesh_info *mesh = NEW(rsv_mesh_info, .size = sizeof *mesh);
    SUCCEEDS(rsv_mesh_get_info(scene->walls, mesh, &last_error));
    REQUIRE(mesh->bytes > 0);
    mesh->bytes = 0;
    PRINT_DESCRIPTOR(mesh);

    rsv_world_info *world = NEW(rsv_world_info, .size = sizeof *world);
    SUCCEEDS(rsv_world_get_info(scene->world, world, &last_error));
    REQUIRE(world->bytes > 0);
    world->bytes = 0;
    PRINT_DESCRIPTOR(world);

    rsv_body_info *body = NEW(rsv_body_info, .size = sizeof *body);
    SUCCEEDS(rsv_body_get_info(scene->world, scene->bodies[7], body, &last_error));
    REQUIRE(body->user == 1007);
    PRINT_DESCRIPTOR(body);
}
