/* Triangles are paired first across the longest edges of both, which makes the most compact quads,
 * and those that are left across any edge. Edges are matched by their corners' bits, so a mesh need
 * not be welded. Most partners follow each other in the mesh, and are found without a table. */
#include "bvh/build/pairing.h"

/* An entry of the table is an edge's hash in the upper half, and one more than its bvh_partner in
 * the lower. An edge that finds no room within a few entries goes without. */
enum { MOST_TRIES = 16 };

/* A quad's box may have this many times the area of its triangles' two. */
#define MOST_GROWTH 1.2f

typedef struct pairing {
    const rsv_mesh_desc *mesh;
    const bvh_box *boxes;
    bvh_partner *partners;
    uint64_t *entries;
    size_t start_count;
    size_t single_count; /* of the triangles that could have a partner, and have none */
} pairing;

/* Counted from the named corner, so that the edge runs from 1 to 2. */
BVH_INLINE rsv_vec3 corner_after(const rsv_mesh_desc *mesh, bvh_partner edge, uint32_t steps)
{
    static const uint8_t corners[] = {0, 1, 2, 0, 1};
    return mesh_corner(mesh, partner_triangle(edge), corners[(edge & 3) + steps]);
}

BVH_INLINE float squared_distance(rsv_vec3 a, rsv_vec3 b)
{
    return rsv_vec3_dot(rsv_vec3_sub(a, b), rsv_vec3_sub(a, b));
}

BVH_INLINE bvh_partner longest_edge(const rsv_mesh_desc *mesh, uint32_t triangle)
{
    const bvh_triangle t = mesh_triangle(mesh, triangle);
    const float squared[3] = {squared_distance(t.corners[1], t.corners[2]),
                              squared_distance(t.corners[2], t.corners[0]),
                              squared_distance(t.corners[0], t.corners[1])};
    return triangle << 2 | (uint32_t)(squared[0] < greatest(squared[1], squared[2]))
                               << (squared[1] < squared[2]);
}

static uint64_t hash_point(rsv_vec3 point)
{
    uint64_t hash = float_bits(point.x);
    hash = (hash * 0x9e3779b97f4a7c15u ^ float_bits(point.y)) * 0xbf58476d1ce4e5b9u;
    hash = (hash ^ hash >> 32 ^ float_bits(point.z)) * 0x94d049bb133111ebu;
    return hash ^ hash >> 29;
}

/* The same for both directions. */
static uint32_t hash_edge(const rsv_mesh_desc *mesh, bvh_partner edge)
{
    const uint64_t sum =
        hash_point(corner_after(mesh, edge, 1)) + hash_point(corner_after(mesh, edge, 2));
    return (uint32_t)(sum >> 32);
}

/* Whether one edge starts where the other ends. */
BVH_INLINE bool starts_at_end(const rsv_mesh_desc *mesh, bvh_partner one, bvh_partner other)
{
    const rsv_vec3 start = corner_after(mesh, one, 1), end = corner_after(mesh, other, 2);
    return ((float_bits(start.x) ^ float_bits(end.x)) | (float_bits(start.y) ^ float_bits(end.y)) |
            (float_bits(start.z) ^ float_bits(end.z))) == 0;
}

/* Makes partners of two edges' triangles, if those make a quad. */
static void try_to_join(pairing *run, bvh_partner one, bvh_partner other)
{
    if (!starts_at_end(run->mesh, one, other) || !starts_at_end(run->mesh, other, one))
        return;
    const uint32_t first = partner_triangle(one), second = partner_triangle(other);
    bvh_box both = run->boxes[first];
    box_merge(&both, &run->boxes[second]);
    if (box_area(&both) <=
        MOST_GROWTH * (box_area(&run->boxes[first]) + box_area(&run->boxes[second]))) {
        run->partners[first] = other;
        run->partners[second] = one;
        run->single_count -= 2;
    }
}

static uint64_t *first_entry(const pairing *run, uint32_t hash)
{
    return &run->entries[(uint64_t)hash * run->start_count >> 32];
}

/* Finds an edge's partner among the earlier ones, or enters it for the later ones. */
static void match(pairing *run, bvh_partner edge, uint32_t hash)
{
    uint64_t *entry = first_entry(run, hash);
    bvh_partner *own = &run->partners[partner_triangle(edge)];
    for (const uint64_t *end = entry + MOST_TRIES; *own == BVH_NO_PARTNER && entry < end; entry++) {
        const bvh_partner other = (uint32_t)*entry - 1;
        if (*entry == 0) {
            *entry = (uint64_t)hash << 32 | (edge + 1);
            return;
        }
        if (*entry >> 32 == hash && run->partners[partner_triangle(other)] == BVH_NO_PARTNER)
            try_to_join(run, edge, other);
    }
}

typedef struct edge_queue {
    uint32_t count;
    bvh_partner edges[64];
    uint32_t hashes[64];
} edge_queue;

static void match_queued(pairing *run, edge_queue *queue)
{
    for (uint32_t i = 0; i < queue->count; i++)
        match(run, queue->edges[i], queue->hashes[i]);
    queue->count = 0;
}

/* The table is far larger than the caches, so an edge waits while its entry is fetched. */
static void queue_edge(pairing *run, edge_queue *queue, bvh_partner edge)
{
    queue->edges[queue->count] = edge;
    queue->hashes[queue->count] = hash_edge(run->mesh, edge);
    prefetch(first_entry(run, queue->hashes[queue->count++]));
    if (queue->count == sizeof queue->edges / sizeof *queue->edges)
        match_queued(run, queue);
}

static bool is_single(const pairing *run, const uint8_t *has_area, uint32_t triangle)
{
    return (has_area[triangle / 8] >> triangle % 8 & 1) &&
           run->partners[triangle] == BVH_NO_PARTNER;
}

static void pair_neighbours(pairing *run, const uint8_t *has_area)
{
    bvh_partner last = BVH_NO_PARTNER;
    for (uint32_t i = 0; i < run->mesh->triangle_count; i++) {
        if (!is_single(run, has_area, i))
            continue;
        const bvh_partner edge = longest_edge(run->mesh, i);
        run->single_count++;
        if (last != BVH_NO_PARTNER)
            try_to_join(run, edge, last);
        last = run->partners[i] == BVH_NO_PARTNER ? edge : BVH_NO_PARTNER;
    }
}

static void pair_singles(pairing *run, const uint8_t *has_area, bool any_edge)
{
    const uint32_t count = run->mesh->triangle_count;
    const size_t edges = run->single_count * (any_edge ? 3 : 1);
    if (edges == 0)
        return;
    run->start_count = edges + edges / 2;
    memset(run->entries, 0, (run->start_count + MOST_TRIES) * sizeof *run->entries);
    edge_queue queue = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!is_single(run, has_area, i))
            continue;
        const bvh_partner longest = longest_edge(run->mesh, i);
        for (uint32_t k = 0; k < (any_edge ? 3u : 1u); k++)
            queue_edge(run, &queue, i << 2 | ((longest & 3) + k) % 3);
    }
    match_queued(run, &queue);
}

void rsv_bvh_pair_triangles(const rsv_mesh_desc *mesh, const uint8_t *has_area,
                            const bvh_box *boxes, uint64_t *work, bvh_partner *partners)
{
    pairing run = {mesh, boxes, partners, work, 0, 0};
    memset(partners, 0xff, mesh->triangle_count * sizeof *partners);
    pair_neighbours(&run, has_area);
    pair_singles(&run, has_area, false);
    pair_singles(&run, has_area, true);
}

static void set_corner(bvh_leaf *leaf, uint32_t corner, rsv_vec3 point)
{
    leaf->corners[0][corner] = point.x;
    leaf->corners[1][corner] = point.y;
    leaf->corners[2][corner] = point.z;
}

void rsv_bvh_write_quad(const rsv_mesh_desc *mesh, const bvh_partner *partners, uint32_t triangle,
                        bvh_leaf *leaf, uint32_t place)
{
    const bvh_partner second = partners[triangle];
    const bvh_partner first =
        second == BVH_NO_PARTNER ? triangle << 2 : partners[partner_triangle(second)];
    for (uint32_t i = 0; i < 3; i++)
        set_corner(leaf, 4 * place + i, corner_after(mesh, first, i));
    leaf->names[2 * place] = triangle | (3 - (first & 3)) % 3 << BVH_NAME_TURN_SHIFT;
    if (second == BVH_NO_PARTNER)
        return;
    /* Stored as b, c, d, and given as d, c, b from its named corner on. */
    set_corner(leaf, 4 * place + 3, corner_after(mesh, second, 0));
    leaf->names[2 * place + 1] = partner_triangle(second) | ((second & 3) + 2) % 3
                                                                << BVH_NAME_TURN_SHIFT;
}
