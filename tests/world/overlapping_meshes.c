/* Static meshes that fill the same space, as those of a level that was exported by material do. The
 * world opens them into parts, of which it has 64 for each of max_bodies. */
#include "tests/reference/scripted_world.h"
#include "tests/support/variants.h"

enum { MAX_BODIES = 40, HISTORY = 3, CLUMPS = 100, RAYS = 24, SAMPLE = 300 };

typedef struct heap {
    scripted_world world;
    generator random;
    triangle_list triangles;
    const rsv_mesh *mesh;
    bool is_unturned;
} heap;

static void heap_open(heap *h, uint64_t seed)
{
    const rsv_world_desc desc = {.history = HISTORY, .max_bodies = MAX_BODIES};
    *h = (heap){.world = scripted_open(desc, 400), .random = {variant_seed(seed)}};
    for (uint32_t i = 0; i < CLUMPS; i++) {
        const rsv_vec3 center = random_point(&h->random, xyz(0, 0, 0), 20);
        triangles_add_soup(&h->triangles, &h->random, center, 0.5f, 0.5f, 6);
    }
    h->mesh = scene_mesh(&h->world.scene, triangles_desc(&h->triangles));
}

static void heap_close(heap *h)
{
    scripted_close(&h->world);
    triangles_free(&h->triangles);
}

static rsv_transform near_the_middle(generator *random)
{
    const rsv_vec3 position = random_point(random, xyz(0, 0, 0), 2);
    return (rsv_transform){.position = position, .rotation = random_rotation(random)};
}

/* The same seed gives the same places. Returns the first of the bodies, which lie side by side. */
static model_body *add_layers(heap *h, uint32_t count, uint64_t seed)
{
    generator random = {variant_seed(seed)};
    model_body *first = h->world.model.bodies + h->world.model.body_count;
    for (uint32_t i = 0; i < count; i++) {
        rsv_body_desc desc = {.mesh = h->mesh, .root = near_the_middle(&random)};
        if (h->is_unturned)
            desc.root.rotation = (rsv_quat){.w = 1};
        scripted_add(&h->world, desc, &h->triangles);
    }
    scripted_commit(&h->world);
    return first;
}

/* Aims at each of the bodies in turn, whether it is still there or not. */
static void check(heap *h, const model_body *bodies, uint32_t count)
{
    rsv_ray rays[MAX_BODIES];
    const uint32_t ray_count = count > RAYS ? count : RAYS;
    tally seen = {0};
    for (uint32_t i = 0; i < ray_count; i++)
        rays[i] = scripted_ray_at(&h->world, &bodies[i % count],
                                  scripted_time(&h->world, &h->random), &h->random);
    scripted_check(&h->world, rays, ray_count, &seen);
    assert_between(seen.ambiguous, 0, seen.asked / 4.0);
}

static void let_the_history_pass(heap *h)
{
    for (uint32_t tick = 0; tick <= HISTORY; tick++)
        scripted_commit(&h->world);
}

static double nodes_per_ray(const heap *h)
{
    static rsv_ray rays[SAMPLE];
    generator random = {variant_seed(9)};
    for (uint32_t i = 0; i < SAMPLE; i++) {
        const rsv_vec3 origin = random_point(&random, xyz(0, 0, 0), 10);
        rays[i] = ray_at(origin, random_direction(&random), (uint32_t)h->world.model.now, 0);
        rays[i].reach = 2;
    }
    return (double)scripted_work(&h->world, rays, SAMPLE).nodes / SAMPLE;
}

TEST(each_crossing_is_found_once_and_a_sweep_lists_each_body_once)
{
    heap h;
    heap_open(&h, 1);
    const model_body *bodies = add_layers(&h, 12, 2);
    for (uint32_t round = 0; round < 4; round++)
        check(&h, bodies, 12);
    const query_answer all = ask_overlap(&h.world.scene, (rsv_sphere){.radius = 50});
    assert_int_equal(all.result.hit_count, 12);
    heap_close(&h);
}

TEST(an_opened_mesh_is_rewound_when_it_moves_comes_to_rest_or_is_removed)
{
    heap h;
    heap_open(&h, 3);
    model_body *bodies = add_layers(&h, 10, 4);
    for (uint32_t tick = 0; tick < 10 + HISTORY; tick++) {
        if (tick < 10 && tick % 2)
            scripted_remove(&h.world, &bodies[tick]);
        else if (tick < 10)
            scripted_move(&h.world, &bodies[tick], near_the_middle(&h.random));
        scripted_commit(&h.world);
        check(&h, bodies, 10);
    }
    heap_close(&h);
}

/* The first twenty want more parts than there are. */
TEST(meshes_that_come_when_the_parts_are_used_up_are_met_whole)
{
    heap h;
    heap_open(&h, 5);
    model_body *bodies = add_layers(&h, 20, 6);
    for (uint32_t count = 25; count <= MAX_BODIES; count += 5) {
        add_layers(&h, 5, count);
        check(&h, bodies, count);
    }
    for (uint32_t i = 0; i < MAX_BODIES; i += 2)
        scripted_remove(&h.world, &bodies[i]);
    let_the_history_pass(&h);
    const model_body *late = add_layers(&h, MAX_BODIES / 2, 7);
    check(&h, bodies, MAX_BODIES);
    check(&h, late, MAX_BODIES / 2);
    heap_close(&h);
}

/* Met whole, each would cost every ray its root at least. */
TEST(a_short_ray_visits_fewer_nodes_than_there_are_meshes_however_often_they_are_replaced)
{
    if (scene_backend())
        return;
    heap h;
    heap_open(&h, 8);
    h.is_unturned = true;
    for (uint32_t round = 0; round < 8; round++) {
        model_body *bodies = add_layers(&h, 32, 10);
        assert_between(nodes_per_ray(&h), 1, 32);
        for (uint32_t i = 0; i < 32; i++)
            scripted_remove(&h.world, &bodies[i]);
        let_the_history_pass(&h);
        assert_near(nodes_per_ray(&h), 0, 0);
    }
    heap_close(&h);
}

TEST(meshes_without_any_area_are_not_opened_and_never_met)
{
    heap h;
    heap_open(&h, 5);
    const rsv_vec3 line[] = {{-9, -9, -9}, {0, 0, 0}, {9, 9, 9}};
    uint32_t indices[60];
    for (uint32_t i = 0; i < 60; i++)
        indices[i] = i % 3;
    h.mesh = scene_mesh(&h.world.scene, (rsv_mesh_desc){.vertices = line,
                                                        .vertex_count = 3,
                                                        .indices = indices,
                                                        .triangle_count = 20});
    h.is_unturned = true;
    add_layers(&h, 8, 5);
    const query_answer all = ask_overlap(&h.world.scene, (rsv_sphere){.radius = 50});
    assert_int_equal(all.result.status, RSV_OK);
    assert_int_equal(all.result.hit_count, 0);
    heap_close(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_crossing_is_found_once_and_a_sweep_lists_each_body_once),
        cmocka_unit_test(an_opened_mesh_is_rewound_when_it_moves_comes_to_rest_or_is_removed),
        cmocka_unit_test(meshes_that_come_when_the_parts_are_used_up_are_met_whole),
        cmocka_unit_test(
            a_short_ray_visits_fewer_nodes_than_there_are_meshes_however_often_they_are_replaced),
        cmocka_unit_test(meshes_without_any_area_are_not_opened_and_never_met),
    };
    return run_on_every_variant(tests);
}
