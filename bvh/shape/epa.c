/* The expanding polytope of van den Bergen, "Proximity Queries and Penetration Depth Computation
 * on 3D Game Objects". Faces keep signed distances, so it can start from any tetrahedron. */
#include <string.h>

#include "bvh/shape/difference.h"

enum { MAX_VERTICES = 64, MAX_FACES = 2 * MAX_VERTICES - 4, MAX_DESCENTS = 48 };

typedef struct polytope {
    d3 vertices[MAX_VERTICES];
    bvh_way_out planes[MAX_FACES];
    uint8_t corners[MAX_FACES][3];
    int vertex_count, face_count;
} polytope;

static bool add_face(polytope *p, int a, int b, int c)
{
    d3 at = p->vertices[a];
    d3 normal = d3_unit(d3_cross(d3_sub(p->vertices[b], at), d3_sub(p->vertices[c], at)));
    if (p->face_count == MAX_FACES || !(d3_dot(normal, normal) > 0))
        return false;
    uint8_t *corners = p->corners[p->face_count];
    corners[0] = (uint8_t)a;
    corners[1] = (uint8_t)b;
    corners[2] = (uint8_t)c;
    p->planes[p->face_count++] = (bvh_way_out){d3_dot(normal, at), normal};
    return true;
}

static d3 farthest_either_way(const bvh_difference *pair, d3 from, d3 axis)
{
    d3 ahead = difference_support(pair, axis);
    d3 behind = difference_support(pair, d3_scale(axis, -1));
    return d3_dot(d3_sub(ahead, from), axis) > d3_dot(d3_sub(from, behind), axis) ? ahead : behind;
}

static bool start(polytope *p, const bvh_difference *pair)
{
    d3 *v = p->vertices;
    v[0] = difference_support(pair, (d3){1, 0, 0});
    v[1] = difference_support(pair, (d3){-1, 0, 0});
    v[2] = farthest_either_way(pair, v[0], perpendicular(d3_sub(v[1], v[0])));
    d3 normal = d3_cross(d3_sub(v[1], v[0]), d3_sub(v[2], v[0]));
    v[3] = farthest_either_way(pair, v[0], normal);
    int a = d3_dot(d3_sub(v[3], v[0]), normal) > 0, b = 1 - a;
    p->vertex_count = 4;
    p->face_count = 0;
    return add_face(p, a, b, 2) && add_face(p, b, a, 3) && add_face(p, 2, b, 3) &&
           add_face(p, a, 2, 3);
}

/* Replaces the faces that a point sees with a fan from it. False if there is no room. */
static bool expand(polytope *p, d3 point, double tolerance)
{
    if (p->vertex_count == MAX_VERTICES)
        return false;
    uint64_t edges_from[MAX_VERTICES] = {0};
    for (int face = p->face_count; face-- > 0;) {
        if (d3_dot(p->planes[face].normal, point) - p->planes[face].depth <= tolerance)
            continue;
        for (int i = 0; i < 3; i++)
            edges_from[p->corners[face][i]] |= (uint64_t)1 << p->corners[face][(i + 1) % 3];
        p->planes[face] = p->planes[--p->face_count];
        memmove(p->corners[face], p->corners[p->face_count], sizeof p->corners[face]);
    }
    int apex = p->vertex_count++;
    p->vertices[apex] = point;
    for (int a = 0; a < apex; a++) {
        for (int b = 0; b < apex && edges_from[a] >> b != 0; b++) {
            bool on_horizon = edges_from[a] >> b & ~(edges_from[b] >> a) & 1;
            if (on_horizon && !add_face(p, a, b, apex))
                return false;
        }
    }
    return p->face_count > 0;
}

static void keep_shorter(bvh_way_out *best, bvh_way_out other)
{
    if (other.depth < best->depth)
        *best = other;
}

/* Whether `best` is proved to be the least. */
static bool search(const bvh_difference *pair, bvh_way_out *best, double *size)
{
    polytope p;
    bool sound = start(&p, pair);
    *size = d3_length(p.vertices[0]) + d3_length(p.vertices[1]) + d3_length(p.vertices[2]) +
            d3_length(p.vertices[3]);
    while (sound) {
        bvh_way_out nearest = p.planes[0];
        for (int face = 1; face < p.face_count; face++)
            keep_shorter(&nearest, p.planes[face]);
        d3 point = difference_support(pair, nearest.normal);
        bvh_way_out tried = {d3_dot(point, nearest.normal), nearest.normal};
        keep_shorter(best, tried);
        if (tried.depth - nearest.depth <= *size * 0x1p-40)
            return true;
        sound = expand(&p, point, *size * 0x1p-44);
    }
    return false;
}

/* The plane of a fixed hull that is the quickest to leave by. */
static d3 best_plane(const bvh_difference *pair)
{
    const bvh_solid *hull = pair->fixed->hull;
    bvh_way_out best = {(double)INFINITY, {0, 1, 0}};
    for (uint32_t i = 0; i < hull->hull.plane_count; i++) {
        d3 normal = scaled_plane_normal(pair->fixed, i);
        d3 rear = rsv_bvh_core_support(pair->moving, d3_scale(normal, -1));
        double depth =
            (double)hull_planes(hull)[i].offset + d3_dot(d3_sub(pair->offset, rear), normal);
        keep_shorter(&best, (bvh_way_out){depth / d3_length(normal), d3_unit(normal)});
    }
    return best.normal;
}

bvh_way_out rsv_bvh_epa_way_out(const bvh_difference *pair)
{
    bvh_way_out best = way_out_along(pair, (d3){0, 1, 0});
    double size;
    if (search(pair, &best, &size))
        return best;

    /* A round shape outlasts the polytope's room. From just outside by the best way so far, the
     * normal to the nearest point is a way out that is no longer, so repeating that descends. */
    if (pair->fixed->core == BVH_CORE_HULL && pair->moving->core != BVH_CORE_HULL)
        keep_shorter(&best, way_out_along(pair, best_plane(pair)));
    for (int i = 0; i < MAX_DESCENTS; i++) {
        bvh_difference outside = difference_after(pair, best.normal, best.depth + size * 0x1p-12);
        bvh_core_gap gap = rsv_bvh_core_gap(&outside, best.normal);
        bvh_way_out next = way_out_along(pair, gap.normal);
        if (!(gap.distance > 0 && next.depth < best.depth - size * 0x1p-44))
            break;
        best = next;
    }
    return best;
}
