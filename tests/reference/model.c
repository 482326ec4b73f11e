#include "tests/reference/model.h"

double model_moment(const world_model *model, rsv_time time)
{
    return (double)(int32_t)(time.tick - model->first_tick) + (double)time.fraction;
}

int64_t model_oldest(const world_model *model)
{
    return model->now < model->history ? 0 : model->now - model->history + 1;
}

double model_clamp(const world_model *model, double moment)
{
    return lesser(greater(moment, (double)model_oldest(model)), (double)model->now);
}

static frame blend(rsv_transform from, rsv_transform to, double fraction)
{
    rotation a = widen_rotation(from.rotation), b = widen_rotation(to.rotation);
    double rest = 1 - fraction;
    double shorter = dot(a.axis, b.axis) + a.w * b.w < 0 ? -fraction : fraction;
    return (frame){
        along(scaled(widen(from.position), rest), widen(to.position), fraction),
        unit_rotation(along(scaled(a.axis, rest), b.axis, shorter), a.w * rest + b.w * shorter)};
}

bool model_find(const model_body *body, double moment, placement *where)
{
    uint32_t next = body->state_count;
    while (next > 0 && (double)body->states[next - 1].tick > moment)
        next--;
    if (next == 0 || body->states[next - 1].removed)
        return false;
    const body_state *from = &body->states[next - 1], *to = from;
    double fraction = 0;
    if (next < body->state_count && !from[1].removed && !from[1].teleported) {
        to = &from[1];
        fraction = greater(0, moment - (double)(to->tick - 1));
    }
    vector start = widen(from->root.position), way = minus(widen(to->root.position), start);
    *where = (placement){body, from->layers, {.position = along(start, way, fraction)},
                         from, to,           fraction};
    return true;
}

bool model_place(const model_body *body, double moment, placement *where)
{
    if (!model_find(body, moment, where))
        return false;
    where->root = blend(where->from->root, where->to->root, where->fraction);
    return true;
}

uint32_t primitive_count(const model_body *body)
{
    return body->triangles ? body->triangles->count : body->desc.hitbox_count;
}

/* A mirror reverses the corners, but the outside of a wall stays its outside. */
static solid placed_triangle(const placement *where, uint32_t primitive)
{
    const triangle_list *list = where->body->triangles;
    vector scale = widen(where->body->desc.scale), corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] =
            placed(where->root, stretched(widen(triangle_corners(list, primitive)[i]), scale));
    int mirrored = scale.x * scale.y * scale.z < 0;
    solid triangle = solid_triangle(corners[0], corners[1 + mirrored], corners[2 - mirrored]);
    triangle.material = list->materials[primitive];
    return triangle;
}

static frame placed_bone(const placement *where, uint32_t bone)
{
    if (bone == RSV_BONE_ROOT)
        return where->root;
    frame local = blend(where->from->bones[bone], where->to->bones[bone], where->fraction);
    return (frame){placed(where->root, local.position),
                   product(where->root.rotation, local.rotation)};
}

static solid placed_hitbox(const rsv_hitbox *hitbox, frame bone)
{
    vector center = placed(bone, widen(hitbox->center));
    if (hitbox->shape == RSV_SHAPE_SPHERE)
        return solid_segment(center, center, (double)hitbox->radius);
    if (hitbox->shape == RSV_SHAPE_CAPSULE)
        return solid_segment(placed(bone, widen(hitbox->a)), placed(bone, widen(hitbox->b)),
                             (double)hitbox->radius);
    return solid_box((frame){center, product(bone.rotation, widen_rotation(hitbox->rotation))},
                     widen(hitbox->half));
}

solid placed_primitive(const placement *where, uint32_t primitive)
{
    if (where->body->triangles)
        return placed_triangle(where, primitive);
    const rsv_hitbox *hitbox = &where->body->desc.hitboxes[primitive];
    solid shape = placed_hitbox(hitbox, placed_bone(where, hitbox->bone));
    shape.part = hitbox->part;
    shape.material = hitbox->material;
    return shape;
}

void model_measure(model_body *body, double bone_reach)
{
    const placement at_rest = {body, .root.rotation.w = 1, .from = body->states,
                               .to = body->states};
    body->balls = allocate_array(primitive_count(body), sizeof(ball));
    for (uint32_t i = 0; i < primitive_count(body); i++) {
        solid shape = placed_primitive(&at_rest, i);
        body->balls[i] = (ball){shape.center, shape.extent + shape.radius};
        body->extent = greater(body->extent, length(shape.center) + body->balls[i].radius);
    }
    body->extent += body->triangles ? 0 : bone_reach;
}
