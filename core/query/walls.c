#include "core/query/walls.h"

#include "bvh/shape/precise.h"

/* A face's flags hold two counts: its front layers that are still open, and its back layers that
 * have yet to close a wall. */
enum { FRONTS = 16, BACKS = 21, MOST_LAYERS = 31 };

#define FACE_BY_BACKEND 0x08000000u /* so it is the very hit that a ray for the closest gets */
#define FACE_IS_NEW     0x10000000u /* in the crossing; its exit_distance is its nearest triangle's */
#define FACE_IS_SHEET   0x20000000u /* a front that a back in its own crossing has closed */
#define FACE_BITS       0x7fff0000u

static uint32_t layers_of(const rsv_hit *face, int side)
{
    return face->flags >> side & MOST_LAYERS;
}

static bool is_back(const rsv_hit *hit)
{
    return hit->flags & RSV_HIT_BACK_FACE;
}

static float tolerance_at(const tracer *t, size_t ray, const rsv_hit *face, float distance)
{
    return merge_tolerance(ray_origin(t, ray), &t->world->bodies[face->body.index], distance);
}

/* Gathering. */

static double turn_seen_along(d3 direction, d3 a, d3 b, d3 c)
{
    return d3_dot(d3_cross(d3_sub(b, a), d3_sub(c, a)), direction);
}

/* Whether one of a's edges has none of b on its inner side. A shared corner gives exactly zero. */
static bool has_separating_edge(d3 direction, const d3 a[3], const d3 b[3])
{
    const double inward = turn_seen_along(direction, a[0], a[1], a[2]);
    for (size_t edge = 0; edge < 3; edge++) {
        bool separates = true;
        for (size_t i = 0; i < 3 && separates; i++)
            separates =
                !(turn_seen_along(direction, a[edge], a[(edge + 1) % 3], b[i]) * inward > 0);
        if (separates)
            return true;
    }
    return false;
}

static bool share_a_corner(const d3 a[3], const d3 b[3])
{
    for (size_t i = 0; i < 9; i++)
        if (a[i / 3].x == b[i % 3].x && a[i / 3].y == b[i % 3].y && a[i / 3].z == b[i % 3].z)
            return true;
    return false;
}

/* Two triangles that a ray meets at one point are neighbours in one surface if they share a corner,
 * and neither hides any of the other from it. Otherwise they are layers of two surfaces. */
static bool are_layered(const tracer *t, const raw_hit *found, bvh_triangle_place other)
{
    const body_record *body = &t->world->bodies[found->body];
    const rsv_transform root = rsv_place_body(t->world, t->scopes[found->ray], found->body).root;
    const d3 turned = d3_of(rsv_quat_rotate_inverse(root.rotation, ray_direction(t, found->ray)));
    const d3 scale = d3_of(body->scale);
    const d3 direction = {turned.x / scale.x, turned.y / scale.y, turned.z / scale.z};
    const bvh_triangle_place places[2] = {found->place, other};
    d3 corners[2][3];
    for (size_t i = 0; i < 2; i++) {
        const bvh_triangle triangle = geometry_triangle(&body->mesh->geometry, places[i]);
        for (size_t k = 0; k < 3; k++)
            corners[i][k] = d3_of(triangle.corners[k]);
    }
    return !share_a_corner(corners[0], corners[1]) ||
           (!has_separating_edge(direction, corners[0], corners[1]) &&
            !has_separating_edge(direction, corners[1], corners[0]));
}

/* A back end's hit has no place, and the library's kernels find its triangle again. */
static void add_layer(crossing *at, rsv_hit *face, uint32_t index, const raw_hit *found, bool back)
{
    if (found->source == SOURCE_BACKEND)
        return;
    const int side = back ? BACKS : FRONTS;
    face->flags += (uint32_t)(layers_of(face, side) < MOST_LAYERS) << side;
    at->layers[at->layer_count++ % KEPT_LAYERS] = (face_layer){found->place, index, back};
}

static bool lies_at(const tracer *t, const raw_hit *found, const rsv_hit *face)
{
    return face->body.index == found->body &&
           (found->primitive == face->primitive ||
            found->distance <= face->distance + tolerance_at(t, found->ray, face, face->distance));
}

static bool borders_on_a_layer(const tracer *t, const crossing *at, const face_list *faces,
                               const raw_hit *found, bool back)
{
    if (found->source == SOURCE_BACKEND)
        return false;
    for (uint32_t i = 0; i < at->layer_count && i < KEPT_LAYERS; i++) {
        const face_layer *layer = &at->layers[i];
        if (layer->is_back != back || !lies_at(t, found, face_at(faces, layer->face)))
            continue;
        const bool is_same = /* as on two legs of a far ray */
            layer->place.leaf == found->place.leaf && layer->place.slot == found->place.slot;
        if (is_same || !are_layered(t, found, layer->place))
            return true;
    }
    return false;
}

static uint32_t flag_of(const raw_hit *found)
{
    return found->source == SOURCE_BACKEND ? FACE_BY_BACKEND : 0;
}

/* A face is shown by a front if it has one, and by the lowest such triangle that lies within the
 * tolerance of its nearest. */
static bool shows_better(const tracer *t, const raw_hit *found, const rsv_hit *hit,
                         const rsv_hit *face)
{
    const float nearest = face->exit_distance;
    if (is_back(hit) != is_back(face))
        return is_back(face);
    if ((flag_of(found) | face->flags) & FACE_BY_BACKEND)
        return !(face->flags & FACE_BY_BACKEND);
    return hit->primitive < face->primitive &&
           hit->distance <= nearest + tolerance_at(t, found->ray, face, nearest);
}

static void reach_past(const tracer *t, size_t ray, crossing *at, const rsv_hit *face)
{
    at->until = greatest(at->until, face->distance + tolerance_at(t, ray, face, face->distance));
}

bool rsv_crossing_merge(const tracer *t, crossing *at, const face_list *faces, const raw_hit *found,
                        const rsv_hit *hit)
{
    if (at->first == faces->count)
        return false;
    const bool borders = borders_on_a_layer(t, at, faces, found, is_back(hit));
    const float since = hit->distance - 3 * tolerance_at(t, found->ray, hit, hit->distance);
    for (uint32_t i = faces->count; i-- > at->first;) {
        rsv_hit *face = face_at(faces, i);
        if (face->material != hit->material || !lies_at(t, found, face)) {
            if (face->distance < since)
                break;
            continue;
        }
        if (!borders)
            add_layer(at, face, i, found, is_back(hit));
        if (shows_better(t, found, hit, face)) {
            rsv_hit better = *hit;
            better.flags |= (face->flags & FACE_BITS) | flag_of(found);
            better.exit_distance = face->exit_distance;
            face_put(faces, i, &better);
            reach_past(t, found->ray, at, face);
        }
        return true;
    }
    return borders;
}

void rsv_crossing_add(const tracer *t, crossing *at, const face_list *faces, const raw_hit *found)
{
    rsv_hit *face = face_at(faces, faces->count - 1);
    face->flags |= FACE_IS_NEW | flag_of(found);
    add_layer(at, face, faces->count - 1, found, is_back(face));
    reach_past(t, found->ray, at, face);
}

/* Pairing. */

static bool has_no_exit(const rsv_hit *face)
{
    return layers_of(face, FRONTS) > 0 && face->exit_distance == face->distance;
}

static void close_layer(rsv_hit *front, const rsv_hit *back)
{
    front->flags -= (uint32_t)(layers_of(front, FRONTS) > 0) << FRONTS;
    front->flags &= ~FACE_IS_SHEET;
    front->exit_distance = greatest(back->distance, front->distance);
}

/* Walls of one material nest like brackets. What is left closes the face's own fronts. */
static void pair_by_material(const face_list *faces, uint32_t index)
{
    rsv_hit *face = face_at(faces, index);
    uint32_t backs = layers_of(face, BACKS);
    for (uint32_t i = index; backs > 0 && i-- > 0;) {
        rsv_hit *front = face_at(faces, i);
        if (front->body.index != face->body.index || front->material != face->material)
            continue;
        for (; backs > 0 && layers_of(front, FRONTS) > 0; backs--) {
            close_layer(front, face);
            face->flags |= is_back(face) ? FACE_IS_EXIT : 0;
        }
    }
    const uint32_t fronts = layers_of(face, FRONTS), own = backs < fronts ? backs : fronts;
    face->flags -= (layers_of(face, BACKS) << BACKS) + (own << FRONTS);
    face->flags |= own > 0 && own == fronts ? FACE_IS_SHEET : 0;
}

/* Closes the latest wall before `end` that has no exit, as one whose two sides differ in material.
 * Or reopens a later sheet of the back's material: that was two walls that touch, so its back is
 * free again to close the first. */
static bool close_any_before(const face_list *faces, uint32_t end, const rsv_hit *back)
{
    bool has_closed = false;
    for (uint32_t i = end; i-- > 0;) {
        rsv_hit *front = face_at(faces, i);
        const bool reopens =
            !has_closed && (front->flags & FACE_IS_SHEET) && front->material == back->material;
        if (front->body.index != back->body.index || !(reopens || has_no_exit(front)))
            continue;
        close_layer(front, back);
        if (!reopens)
            return true;
        has_closed = true;
        back = front;
    }
    return has_closed;
}

/* A sheet whose two sides differ in material. */
static bool close_sheet(const face_list *faces, uint32_t first, const rsv_hit *back)
{
    for (uint32_t i = first; i < faces->count; i++) {
        rsv_hit *front = face_at(faces, i);
        if (front->body.index == back->body.index && has_no_exit(front)) {
            front->flags = (front->flags - (1u << FRONTS)) | FACE_IS_SHEET;
            return true;
        }
    }
    return false;
}

void rsv_crossing_pair(crossing *at, const face_list *faces)
{
    for (uint32_t i = at->first; i < faces->count; i++) {
        rsv_hit *face = face_at(faces, i);
        if (!(face->flags & FACE_IS_NEW))
            continue;
        if (layers_of(face, FRONTS) + layers_of(face, BACKS) == 0)
            face->flags += 1u << (is_back(face) ? BACKS : FRONTS);
        face->flags &= ~FACE_IS_NEW;
        face->exit_distance = face->distance;
        pair_by_material(faces, i);
    }
    for (uint32_t i = at->first; i < faces->count; i++) {
        rsv_hit *face = face_at(faces, i);
        if (is_back(face) && !(face->flags & FACE_IS_EXIT) &&
            (close_any_before(faces, at->first, face) || close_sheet(faces, at->first, face)))
            face->flags |= FACE_IS_EXIT;
    }
    crossing_begin(at, faces->count);
}

bool rsv_walls_are_open(const crossing *at, const face_list *faces)
{
    for (uint32_t i = 0; i < at->first; i++)
        if (layers_of(face_at(faces, i), FRONTS) > 0)
            return true;
    return false;
}

void rsv_walls_finish(const face_list *faces)
{
    for (uint32_t i = 0; i < faces->count; i++)
        face_at(faces, i)->flags &= ~FACE_BITS;
}
