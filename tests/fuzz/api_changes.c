#include "tests/fuzz/script.h"

enum {
    MOST_VERTICES = 24,
    MOST_TRIANGLES = 96,
    MOST_HITBOXES = 12,
    MOST_BONES = 3,
    MOST_POSES = 3
};

bool script_open(fuzz_script *script, rsv_isa isa)
{
    fuzz_input *input = &script->input;
    rsv_world_desc desc = {.size = sizeof desc, .isa = isa};
    desc.history = draw_below(input, 8);
    desc.max_bodies = 48 - draw_below(input, 48);
    desc.max_characters = draw_below(input, desc.max_bodies + 1);
    desc.max_hitboxes = draw_below(input, 20);
    desc.max_movers = draw_below(input, desc.max_bodies + 1);
    desc.units_per_metre = draw_amount(input, 2);
    return script_succeeded(script, rsv_world_create(&desc, &script->world, &script->error));
}

void script_close(fuzz_script *script)
{
    rsv_tracker_destroy(script->tracker);
    rsv_world_destroy(script->world);
    for (uint32_t i = 0; i < script->mesh_count; i++)
        rsv_mesh_destroy(script->meshes[i]);
}

void step_build_mesh(fuzz_script *script)
{
    if (script->mesh_count == SCRIPT_MESHES)
        return;
    fuzz_input *input = &script->input;
    rsv_vec3 vertices[MOST_VERTICES];
    uint32_t indices[3 * MOST_TRIANGLES];
    uint16_t materials[MOST_TRIANGLES];
    rsv_mesh_desc desc = {sizeof desc, .vertices = vertices, .indices = indices,
                          .materials = materials};
    desc.vertex_count = 1 + draw_below(input, MOST_VERTICES);
    desc.triangle_count = draw_below(input, MOST_TRIANGLES + 1);
    for (uint32_t i = 0; i < desc.vertex_count; i++)
        vertices[i] = draw_vec3(input);
    for (uint32_t i = 0; i < 3 * desc.triangle_count; i++) {
        indices[i] = draw_below(input, desc.vertex_count);
        materials[i / 3] = (uint16_t)(indices[i] % 3);
    }
    if (draw_rarely(input))
        indices[0] = draw_count(input, MOST_VERTICES);

    rsv_mesh **mesh = &script->meshes[script->mesh_count];
    if (script_succeeded(script, rsv_mesh_create(&desc, mesh, &script->error)))
        script->mesh_count++;
    else
        REQUIRE(*mesh == NULL);
}

static void add_body(fuzz_script *script, rsv_body_desc *desc)
{
    fuzz_input *input = &script->input;
    desc->root = draw_transform(input);
    desc->kind = draw_rarely(input) ? draw_count(input, 8) : 0;
    desc->team = draw_below(input, 3);
    desc->layers = draw_below(input, 4);
    desc->user = script->added;

    rsv_body_id body;
    if (script_succeeded(script, rsv_body_add(script->world, desc, &body, &script->error)))
        script->bodies[script->added++ % SCRIPT_BODIES] = body;
    script_note(script, &body, sizeof body);
}

void step_add_scenery(fuzz_script *script)
{
    rsv_body_desc desc = {RSV_BODY_DESC_SIZES};
    if (script->mesh_count > 0)
        desc.mesh = script->meshes[draw_below(&script->input, script->mesh_count)];
    if (draw_below(&script->input, 2))
        desc.scale = draw_vec3(&script->input);
    add_body(script, &desc);
}

static rsv_hitbox draw_hitbox(fuzz_input *input)
{
    rsv_hitbox hitbox = {0};
    hitbox.shape = draw_count(input, 3);
    hitbox.bone = draw_count(input, MOST_BONES + 1) - 1;
    hitbox.radius = draw_amount(input, 2);
    hitbox.center = hitbox.a = draw_vec3(input);
    if (hitbox.shape == RSV_SHAPE_CAPSULE)
        hitbox.b = draw_vec3(input);
    if (hitbox.shape == RSV_SHAPE_BOX) {
        hitbox.half = (rsv_vec3){hitbox.radius, 0.5f, draw_amount(input, 2)};
        hitbox.rotation = draw_quat(input);
    }
    return hitbox;
}

void step_add_character(fuzz_script *script)
{
    rsv_hitbox hitboxes[MOST_HITBOXES];
    rsv_body_desc desc = {RSV_BODY_DESC_SIZES, .hitboxes = hitboxes};
    desc.hitbox_count = draw_below(&script->input, MOST_HITBOXES + 1);
    for (uint32_t i = 0; i < desc.hitbox_count; i++)
        hitboxes[i] = draw_hitbox(&script->input);
    add_body(script, &desc);
}

typedef struct engine_bones {
    union {
        double doubles[MOST_POSES * MOST_BONES * 16];
        float floats[MOST_POSES * MOST_BONES * 16];
    };
    int32_t parents[MOST_BONES];
} engine_bones;

/* Most numbers are those of a sound bone, or few poses would get past the checks. */
static void draw_engine_bones(fuzz_input *input, rsv_pose_batch *batch, engine_bones *room)
{
    const uint32_t layout = draw_below(input, RSV_BONES_ROTATION_POSITION_SCALE + 2);
    const bool doubles = draw_below(input, 2);
    const size_t step =
        layout == RSV_BONES_3X4_COLUMNS || layout == RSV_BONES_3X3_ROWS_POSITION ? 4 : 5;
    batch->bone_frame = draw_count(input, RSV_FRAME_PARENT + 1);
    batch->parents = batch->bone_frame == RSV_FRAME_PARENT ? room->parents : NULL;
    for (uint32_t i = 0; i < MOST_BONES; i++)
        room->parents[i] = draw_rarely(input) ? (int32_t)draw_below(input, 8) - 3
                                              : (int32_t)draw_below(input, i + 1) - 1;
    if (layout == 0)
        return;
    batch->bones = NULL;
    batch->engine_bones = room->doubles;
    batch->bone_format = layout | (doubles ? RSV_BONES_DOUBLE : 0);
    batch->bone_stride = doubles ? sizeof(double[16]) : sizeof(float[16]);
    for (uint32_t i = 0; i < batch->count * batch->bone_count * 16; i++) {
        const bool is_one =
            layout > RSV_BONES_3X3_ROWS_POSITION ? i % 16 == 3 || i % 16 > 7 : i % 16 % step == 0;
        const float number = draw_below(input, 8) == 7 ? draw_float(input) : (float)is_one;
        if (doubles)
            room->doubles[i] = (double)number;
        else
            room->floats[i] = number;
    }
}

void step_pose(fuzz_script *script)
{
    fuzz_input *input = &script->input;
    rsv_body_id bodies[MOST_POSES];
    rsv_transform roots[MOST_POSES];
    rsv_transform bones[MOST_POSES * MOST_BONES];
    uint32_t flags[MOST_POSES];
    rsv_status statuses[MOST_POSES] = {0};
    rsv_pose_batch batch = {sizeof batch, .bodies = bodies, .roots = roots, .flags = flags,
                            .statuses = statuses};
    batch.count = draw_below(input, MOST_POSES + 1);
    batch.bone_count = draw_below(input, MOST_BONES + 1);
    batch.bones = batch.bone_count ? bones : NULL;
    for (uint32_t i = 0; i < batch.count; i++) {
        bodies[i] = script_draw_body(script);
        roots[i] = draw_transform(input);
        flags[i] = draw_count(input, 2);
    }
    for (uint32_t i = 0; i < batch.count * batch.bone_count; i++)
        bones[i] = draw_transform(input);
    engine_bones room;
    if (draw_below(input, 2))
        draw_engine_bones(input, &batch, &room);
    script_succeeded(script, rsv_world_pose(script->world, &batch, &script->error));
    script_note(script, statuses, sizeof statuses);
}

void step_alter(fuzz_script *script)
{
    rsv_world *world = script->world;
    const rsv_body_id body = script_draw_body(script);
    const uint32_t value = draw_below(&script->input, 4);
    if (draw_below(&script->input, 2))
        script_succeeded(script, rsv_body_set_layers(world, body, value, &script->error));
    else
        script_succeeded(script, rsv_body_set_team(world, body, value, &script->error));
}

void step_remove(fuzz_script *script)
{
    const rsv_body_id body = script_draw_body(script);
    script_succeeded(script, rsv_body_remove(script->world, body, &script->error));
}

void step_commit(fuzz_script *script)
{
    const uint32_t gap = draw_below(&script->input, 4) ? 0 : draw_count(&script->input, 4);
    const uint32_t tick = rsv_world_now(script->world).tick + 1 + gap;
    if (!script_succeeded(script, rsv_world_commit(script->world, tick, &script->error)))
        return;

    rsv_world_info info = {.size = sizeof info};
    REQUIRE(rsv_world_get_info(script->world, &info, NULL) == RSV_OK);
    REQUIRE(info.newest_tick == tick && info.newest_tick - info.oldest_tick < info.history);
    REQUIRE(info.character_count <= info.body_count && info.body_count <= info.max_bodies);
}
