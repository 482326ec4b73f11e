#include "core/visibility/surroundings.h"

#include "core/base/trigonometry.h"
#include "core/query/scratch.h"
#include "core/query/trace.h"
#include "core/visibility/angles.h"

/* In metres. A spoke ends this far short of a wall, and begins this far along its way, lest a start
 * that lies right on a floor be taken to be under it. */
#define WALL_GAP   0.02f
#define HEAD_START 0.001f

/* Turning by it again and again leaves the most even gaps. */
#define GOLDEN_ANGLE 2.39996323f
#define GOLDEN_SHARE 0.618034f

/* The same for a second coordinate: the inverse of the plastic number. */
#define PLASTIC_SHARE 0.7548777f

/* The share of its rise that a scattered camera takes. At the full height, and with both players on
 * the move, it would see over the edge of every platform. */
#define SCATTERED_RISE 0.9f

/* Patterns repeat after this many. */
enum { PATTERNS = 89 };

rsv_status rsv_ground_accept(const rsv_world *world, rsv_vec3 up, float climb, ground *accepted)
{
    if (!vec3_is_finite(up) || !in_range(climb, 0, 1))
        return RSV_BAD_NUMBER;
    const rsv_vec3 y = vec3_is_zero(up) ? (rsv_vec3){0, 1, 0} : rsv_vec3_unit(up);
    const rsv_vec3 aside = fabsf(y.x) < 0.5f ? (rsv_vec3){1, 0, 0} : (rsv_vec3){0, 0, 1};
    const rsv_vec3 x = rsv_vec3_unit(vec3_across(aside, y));
    *accepted = (ground){{x, y, rsv_vec3_cross(x, y)}, climb, world->desc.units_per_metre};
    return RSV_OK;
}

rsv_status rsv_mount_accept(float boom, float shoulder, float fov_x, float fov_y,
                            camera_mount *accepted)
{
    if (!is_length(boom) || !is_length(shoulder) || !in_range(fov_x, 0, 2 * RSV_PI) ||
        !in_range(fov_y, 0, RSV_PI))
        return RSV_BAD_NUMBER;
    *accepted = (camera_mount){boom, shoulder, or_default(fov_x, 90 * RSV_DEGREE) / 2,
                               or_default(fov_y, 52 * RSV_DEGREE) / 2};
    return RSV_OK;
}

bearing rsv_bearing_of(const ground *on, rsv_vec3 offset, float spread)
{
    const rsv_vec3 local = basis_project(&on->axes, offset);
    const float run = sqrtf(local.x * local.x + local.z * local.z);
    const quad angles = quad_atan2(quad_of(local.x, local.y, 0), quad_of(local.z, run, 1));
    const float yaw = quad_first(angles), pitch = quad_first(quad_turn(angles));
    /* At its full length the cameras would crowd where the two hardly ever get to at once. */
    spread /= 4;
    const float sway = spread < run * RSV_PI ? spread / run : RSV_PI;
    const float nod = spread * on->climb / greatest(rsv_vec3_length(local), spread + FLT_MIN);
    return (bearing){yaw - sway, yaw + sway, pitch - nod, pitch + nod};
}

/* The direction is of unit length, in the ground's axes. */
static void set_way(const ground *on, pattern *made, size_t i, rsv_vec3 direction)
{
    made->yaw_sines[i] = direction.x;
    made->yaw_cosines[i] = direction.z;
    made->swings[i] = made->plans[i].swing;
    made->rises[i] = made->plans[i].rise;
    direction.y *= on->climb;
    const rsv_vec3 move = basis_apply(&on->axes, direction);
    made->ways[i] = vec3_is_zero(move) ? on->axes.y : rsv_vec3_unit(move);
    made->lengths[i] = rsv_vec3_length(move) * made->plans[i].reach;
}

void rsv_pattern_make(const ground *on, const spoke_plan *plans, uint32_t number, float yaw,
                      pattern *made)
{
    made->plans = plans;
    made->number = number % PATTERNS;
    for (size_t i = 0; i < PACKET_SIDE; i++) {
        float sine, cosine, rise, run;
        rsv_sin_cos_in_mode(yaw + (float)made->number * GOLDEN_ANGLE + plans[i].yaw * RSV_DEGREE,
                            &sine, &cosine);
        rsv_sin_cos_in_mode(plans[i].pitch * RSV_DEGREE, &rise, &run);
        set_way(on, made, i, (rsv_vec3){sine * run, rise, cosine * run});
    }
}

/* From -1 to 1, evenly for any run of turns. */
static float scattered(uint32_t turn, float step)
{
    const float share = (float)turn * step;
    return 2 * (share - (float)(uint32_t)share) - 1;
}

/* A place within a ball of radius 1, with x to a side and z ahead. Most gaps are upright, so the
 * spokes take equal steps from side to side, and those of the next numbers fall between them.
 * Players mostly walk, so every second one is level. */
static rsv_vec3 scattered_place(uint32_t number, uint32_t spoke, uint32_t turn)
{
    const float aside =
        (2 * (float)spoke - PACKET_SIDE + scattered(number, GOLDEN_SHARE)) / (PACKET_SIDE - 1);
    const float room = 1 - aside * aside, ahead = scattered(turn, PLASTIC_SHARE) * sqrtf(room);
    const float headroom = spoke % 2 == number % 2 ? sqrtf(greatest(room - ahead * ahead, 0)) : 0;
    return (rsv_vec3){aside, scattered(turn, GOLDEN_SHARE) * headroom, ahead};
}

void rsv_pattern_scatter(const ground *on, uint32_t number, float yaw, float share,
                         spoke_plan plans[PACKET_SIDE], pattern *made)
{
    enum { START_COUNT = 5 };
    static const spoke_start starts[START_COUNT] = {HEAD, IN_TURN, EXTREME, FEET, IN_TURN};
    float sine, cosine;
    rsv_sin_cos_in_mode(yaw, &sine, &cosine);
    made->plans = plans;
    made->number = number;
    plans[0] = (spoke_plan){.start = IN_TURN};
    set_way(on, made, 0, (rsv_vec3){sine, 0, cosine});
    for (uint32_t i = 1; i < PACKET_SIDE; i++) {
        const uint32_t turn = number * (PACKET_SIDE - 1) + i;
        const rsv_vec3 place = scattered_place(number, i, turn);
        const float reach = rsv_vec3_length(place) * share;
        plans[i] = (spoke_plan){.reach = reach,
                                .start = starts[(number + i) % START_COUNT],
                                .swing = reach,
                                .rise = SCATTERED_RISE * scattered(turn, GOLDEN_SHARE)};
        set_way(on, made, i,
                rsv_vec3_unit((rsv_vec3){place.x * cosine + place.z * sine, place.y,
                                         place.z * cosine - place.x * sine}));
    }
}

static void set_spoke(spokes *made, size_t i, rsv_vec3 start, rsv_vec3 way, float base, float gain)
{
    points_set(&made->starts, i, start);
    points_set(&made->ways, i, way);
    made->bases[i] = base;
    made->gains[i] = gain;
    made->floors[i] = 0;
}

void rsv_spokes_of_eye(const ground *on, const pattern *moves, rsv_vec3 eye, spokes *made)
{
    for (size_t i = 0; i < PACKET_SIDE; i++) {
        const rsv_vec3 way = moves->ways[i];
        set_spoke(made, i, i == 0 ? eye : rsv_vec3_along(eye, way, HEAD_START * on->metre), way, 0,
                  moves->lengths[i]);
    }
}

static const rounded_box *furthest_part(const body_extent *extent, rsv_vec3 way)
{
    const rounded_box *furthest = extent->parts;
    float most = -INFINITY;
    for (const rounded_box *part = extent->parts; part < extent->parts + extent->count; part++) {
        float reach = rsv_vec3_dot(part->center, way) + part->radius;
        for (uint32_t k = 0; k < part->axis_count; k++)
            reach += fabsf(rsv_vec3_dot(part->axes[k], way));
        furthest = reach > most ? part : furthest;
        most = greatest(reach, most);
    }
    return furthest;
}

/* Of a box's size. A start right on a face would lie in the floor that the box stands on. */
#define INSET (1.0f / 32)

/* The point of a part that lies furthest toward a direction, short of its radius. The first axis is
 * followed for a share of its length only. */
static rsv_vec3 corner_of(const rounded_box *part, rsv_vec3 toward, float first_share)
{
    rsv_vec3 corner = part->center;
    for (uint32_t k = 0; k < part->axis_count; k++) {
        const float side = rsv_vec3_dot(part->axes[k], toward) < 0 ? INSET - 1 : 1 - INSET;
        corner = rsv_vec3_along(corner, part->axes[k], k == 0 ? side * first_share : side);
    }
    return corner;
}

/* From there, or from a share of its radius above there, to its surface. */
static float skin_of(const rounded_box *part, rsv_vec3 way, float lift)
{
    float skin = part->radius * sqrtf(1 - lift * lift);
    for (uint32_t k = 0; k < part->axis_count; k++)
        skin += INSET * fabsf(rsv_vec3_dot(part->axes[k], way));
    return skin;
}

/* A spoke starts inside a hitbox, so that it starts on the same side of every wall. */
void rsv_spokes_of_target(const ground *on, const pattern *moves, const body_extent *extent,
                          spokes *made)
{
    uint32_t turn = moves->number * 4 + 1;
    const float head_start = HEAD_START * on->metre;
    const rounded_box *first = &extent->parts[moves->number % extent->count];
    set_spoke(made, 0, rsv_vec3_along(first->center, on->axes.y, head_start), on->axes.y, 0, 0);
    for (size_t i = 1; i < PACKET_SIDE; i++) {
        const rsv_vec3 way = moves->ways[i];
        const spoke_start kind = moves->plans[i].start;
        const rounded_box *part;
        rsv_vec3 start;
        float lift = 0;
        if (kind == IN_TURN) {
            part = &extent->parts[turn % extent->count];
            start = corner_of(part, way, scattered(turn++, GOLDEN_SHARE));
        } else {
            const rsv_vec3 toward = rsv_vec3_unit(rsv_vec3_along(way, on->axes.y, (float)kind));
            lift = kind == HEAD ? 0.95f : kind == FEET ? -0.6f : 0;
            part = furthest_part(extent, toward);
            start = rsv_vec3_along(corner_of(part, toward, 1), on->axes.y, part->radius * lift);
        }
        set_spoke(made, i, rsv_vec3_along(start, way, head_start), way, skin_of(part, way, lift),
                  moves->lengths[i]);
        made->floors[i] = kind == IN_TURN ? greatest(part->radius - 2 * head_start, 0) : 0;
    }
}

void rsv_spokes_lead(const pattern *moves, rsv_vec3 heading, spokes *made)
{
    for (size_t i = 0; i < PACKET_SIDE; i++) {
        const rsv_vec3 own = rsv_vec3_scale(points_get(&made->ways, i), made->gains[i]);
        const rsv_vec3 move = rsv_vec3_along(own, heading, moves->plans[i].lead);
        made->gains[i] = rsv_vec3_length(move);
        if (made->gains[i] > 0x1p-20f)
            points_set(&made->ways, i, rsv_vec3_scale(move, 1 / made->gains[i]));
    }
}

/* From their parts along some axes, which come to about one. */
static void set_four_ways(point_set *ways, size_t first, const basis *axes, quad x, quad y, quad z)
{
    const quad length =
        quad_sqrt(quad_add(quad_add(quad_mul(x, x), quad_mul(y, y)), quad_mul(z, z)));
    const rsv_vec3 rows[3] = {{axes->x.x, axes->y.x, axes->z.x},
                              {axes->x.y, axes->y.y, axes->z.y},
                              {axes->x.z, axes->y.z, axes->z.z}};
    for (size_t axis = 0; axis < 3; axis++) {
        const quad sum = quad_add(
            quad_add(quad_mul(x, quad_all(rows[axis].x)), quad_mul(y, quad_all(rows[axis].y))),
            quad_mul(z, quad_all(rows[axis].z)));
        quad_store(&ways->coordinates[first / 8][axis][first % 8], quad_div(sum, length));
    }
}

/* Each camera swings out to the side that its eye has moved to, so the two reaches add up. The
 * first stays at the eye, as it does when the player aims down the sights or backs against a wall.
 */
void rsv_spokes_of_booms(const ground *on, const pattern *moves, const point_set *eyes,
                         const camera_mount *mount, const bearing *target, spokes *made)
{
    const float yaw = (target->least_yaw + target->most_yaw) / 2;
    const float pitch = (target->least_pitch + target->most_pitch) / 2;
    const float swing = least(target->most_yaw - yaw + mount->half_fov_x, RSV_PI);
    const float tilt = target->most_pitch - pitch + mount->half_fov_y;
    float ahead_x, ahead_z;
    rsv_sin_cos_in_mode(yaw, &ahead_x, &ahead_z);
    const basis facing = {basis_apply(&on->axes, (rsv_vec3){ahead_z, 0, -ahead_x}), on->axes.y,
                          basis_apply(&on->axes, (rsv_vec3){ahead_x, 0, ahead_z})};
    const rsv_vec3 arm = {mount->shoulder, 0, mount->boom};
    const rsv_vec3 shares = mount_is_at_eye(mount) ? (rsv_vec3){0, 0, 1} : rsv_vec3_unit(arm);
    const quad boom = quad_all(shares.z), shoulder = quad_all(shares.x);
    made->starts = *eyes;
    for (size_t i = 0; i < PACKET_SIDE; i += 4) {
        const quad aside = quad_sub(quad_mul(quad_load(moves->yaw_sines + i), quad_all(ahead_z)),
                                    quad_mul(quad_load(moves->yaw_cosines + i), quad_all(ahead_x)));
        const quad turn = quad_mul(quad_mul(aside, quad_load(moves->swings + i)), quad_all(swing));
        const quad nod =
            quad_sub(quad_mul(quad_load(moves->rises + i), quad_all(tilt)), quad_all(pitch));
        const quad lift = quad_max(quad_min(nod, quad_all(RSV_PI / 2)), quad_all(-RSV_PI / 2));
        const quad sine = quad_sines(turn), cosine = quad_cosines(turn);
        const quad side = quad_times_sign(shoulder, aside);
        const quad back = quad_mul(boom, quad_cosines(lift));
        set_four_ways(&made->ways, i, &facing,
                      quad_add(quad_mul(side, cosine), quad_mul(back, sine)),
                      quad_mul(boom, acute_sines(lift)),
                      quad_sub(quad_mul(side, sine), quad_mul(back, cosine)));
        quad_store(made->bases + i, quad_all(rsv_vec3_length(arm)));
        quad_store(made->gains + i, quad_all(0));
        quad_store(made->floors + i, quad_all(0));
    }
    made->bases[0] = 0;
}

void rsv_spokes_flush(spoke_queue *queue)
{
    tracer *t = queue->t;
    const ray_wave wave = wave_of_all(queue->count);
    const float gap = WALL_GAP * t->world->desc.units_per_metre;
    rsv_trace(t, &wave, TRACE_CLOSEST);
    for (size_t ray = 0; ray < queue->count; ray++) {
        const raw_hit *hit = &t->hits[ray];
        if (hit->body != NO_INDEX)
            *queue->rooms[ray] = greatest(hit->distance - gap, 0);
    }
    queue->count = 0;
}

void rsv_spokes_queue(spoke_queue *queue, const scenery *view, float margin, spokes *queued)
{
    if (queue->count + PACKET_SIDE > SCENERY_WAVE)
        rsv_spokes_flush(queue);
    const float gap = WALL_GAP * queue->t->world->desc.units_per_metre;
    for (size_t i = 0; i < PACKET_SIDE; i++) {
        const float length = queued->bases[i] + margin * queued->gains[i];
        queued->rooms[i] = length;
        if (length == 0)
            continue;
        scenery_ray(queue->t, queue->count, view, &view->solid, points_get(&queued->starts, i),
                    points_get(&queued->ways, i), length + gap);
        queue->rooms[queue->count++] = &queued->rooms[i];
    }
}

void rsv_spokes_ends(const spokes *complete, float margin, point_set *ends)
{
    for (size_t i = 0; i < PACKET_SIDE; i += 4) {
        const quad wanted = quad_add(quad_load(complete->bases + i),
                                     quad_mul(quad_all(margin), quad_load(complete->gains + i)));
        const quad length = quad_max(quad_min(wanted, quad_load(complete->rooms + i)),
                                     quad_load(complete->floors + i));
        for (size_t axis = 0; axis < 3; axis++) {
            const quad start = quad_load(&complete->starts.coordinates[i / 8][axis][i % 8]);
            const quad way = quad_load(&complete->ways.coordinates[i / 8][axis][i % 8]);
            quad_store(&ends->coordinates[i / 8][axis][i % 8],
                       quad_add(start, quad_mul(way, length)));
        }
    }
}

float rsv_spokes_reach(float distance, float metre)
{
    return distance + (HEAD_START + WALL_GAP) * metre;
}
