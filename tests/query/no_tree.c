/* Trees only save time. Each triangle, hitbox or body is put alone in a world, and the least of
 * those answers by distance, body and primitive must be the whole world's, bit for bit. */
#include "tests/reference/questions.h"
#include "tests/support/variants.h"

enum { RAYS = 1500 };

typedef struct closest_hits {
    rsv_result results[RAYS];
    rsv_hit hits[RAYS];
} closest_hits;

static rsv_ray rays[RAYS];
static closest_hits whole, alone, least;

static void cast_rays(const test_scene *scene, closest_hits *answers)
{
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = RAYS, .rays = rays,
                            .results = answers->results, .hits = answers->hits};
    assert_ok(rsv_cast(scene->world, scene->scratch, &batch, NULL));
}

static void begin_with(const test_scene *scene)
{
    cast_rays(scene, &whole);
    for (uint32_t i = 0; i < RAYS; i++)
        least.results[i].hit_count = 0;
}

static bool is_less(const rsv_hit *a, const rsv_hit *b)
{
    if (a->distance != b->distance)
        return a->distance < b->distance;
    return a->body.index != b->body.index ? a->body.index < b->body.index
                                          : a->primitive < b->primitive;
}

/* Closes a scene of one body, whose first primitive is `primitive` of `body` in the whole. */
static void keep_least(test_scene *scene, rsv_body_id body, uint32_t primitive)
{
    cast_rays(scene, &alone);
    for (uint32_t i = 0; i < RAYS; i++) {
        rsv_hit *hit = &alone.hits[i];
        hit->body = body;
        hit->primitive += primitive;
        if (alone.results[i].hit_count &&
            (!least.results[i].hit_count || is_less(hit, &least.hits[i]))) {
            least.results[i].hit_count = 1;
            least.hits[i] = *hit;
        }
    }
    scene_close(scene);
}

static void assert_whole_is_least(void)
{
    uint32_t hit_count = 0;
    for (uint32_t i = 0; i < RAYS; i++) {
        assert_ok(whole.results[i].status);
        assert_int_equal(whole.results[i].hit_count, least.results[i].hit_count);
        if (!whole.results[i].hit_count)
            continue;
        assert_near(whole.hits[i].distance, least.hits[i].distance, 0);
        assert_memory_equal(&whole.hits[i], &least.hits[i], sizeof(rsv_hit));
        hit_count++;
    }
    assert_between(hit_count, 0.25 * RAYS, RAYS);
}

static test_scene open_small_scene(uint32_t history)
{
    return scene_open_with((rsv_world_desc){.history = history, .max_bodies = 1, .max_movers = 1});
}

/* At corners and edges, where triangles tie and boxes are tight; from near and far; some along an
 * axis or an edge, some swept, and some ending just where they arrive. */
static rsv_ray ray_at_seam(generator *random, const triangle_list *list, const rsv_body_desc *desc)
{
    const rsv_vec3 *corners = triangle_corners(list, random_below(random, list->count));
    uint32_t corner = random_below(random, 3);
    rsv_vec3 edge = rsv_vec3_sub(corners[(corner + 1) % 3], corners[corner]);
    float part = random_one_in(random, 2) ? 0 : random_between(random, 0, 1);
    vector local = widen(rsv_vec3_along(corners[corner], edge, part));
    rsv_vec3 mark = rsv_transform_point(desc->root, narrow(stretched(local, widen(desc->scale))));
    const rsv_vec3 axes[] = {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}, rsv_vec3_unit(edge)};
    uint32_t way = random_below(random, 12);
    rsv_vec3 direction = way < COUNT_OF(axes) ? axes[way] : random_direction(random);
    float distance = random_between(random, 0, random_one_in(random, 4) ? 3000 : 1);
    rsv_ray ray = ray_from(rsv_vec3_along(mark, direction, -distance), direction);
    ray.reach = random_one_in(random, 3) ? distance : INFINITY;
    ray.radius = random_one_in(random, 6) ? random_between(random, 0, 0.2f) : 0;
    return ray;
}

/* Against worlds that each hold the next `piece` triangles. Frees the list. */
static void check_in_pieces(triangle_list *list, uint32_t piece, rsv_body_desc desc)
{
    generator random = {variant_seed(7)};
    for (uint32_t i = 0; i < RAYS; i++)
        rays[i] = ray_at_seam(&random, list, &desc);
    test_scene scene = open_small_scene(1);
    desc.mesh = scene_mesh(&scene, triangles_desc(list));
    rsv_body_id body = scene_add(&scene, desc);
    scene_commit(&scene, 0);
    begin_with(&scene);
    for (uint32_t first = 0; first < list->count; first += piece) {
        test_scene single = open_small_scene(1);
        rsv_mesh_desc some = triangles_desc(list);
        some.indices += (size_t)3 * first;
        some.triangle_count = piece < list->count - first ? piece : list->count - first;
        desc.mesh = scene_mesh(&single, some);
        scene_add(&single, desc);
        scene_commit(&single, 0);
        keep_least(&single, body, first);
    }
    assert_whole_is_least();
    scene_close(&scene);
    triangles_free(list);
}

/* A blob, loose triangles small and long, and boxes that touch, `size` times as wide and as fine.
 */
static triangle_list make_level(rsv_vec3 center, uint32_t size)
{
    generator random = {variant_seed(9)};
    triangle_list list = {0};
    float extent = 6 * (float)size;
    triangles_add_blob(&list, &random, center, 0.7f * extent, 6 * size);
    triangles_add_soup(&list, &random, center, extent, 2, 30 * size * size);
    triangles_add_soup(&list, &random, center, extent, extent, 10 * size);
    for (uint32_t x = 0; x < 2 * size; x++) {
        for (uint32_t z = 0; z < 2 * size; z++) {
            rsv_vec3 lower = rsv_vec3_add(center, xyz((float)x, -extent, (float)z));
            triangles_add_box(&list, lower, rsv_vec3_add(lower, xyz(1, 1, 1)));
        }
    }
    return list;
}

static const rsv_body_desc unmoved = {.root.rotation.w = 1, .scale = {1, 1, 1}};

TEST(a_mesh_gives_the_least_of_its_triangles)
{
    triangle_list list = make_level(xyz(0, 0, 0), 1);
    check_in_pieces(&list, 1, unmoved);
    list = make_level(xyz(8000, -300, -5000), 1);
    check_in_pieces(&list, 1, unmoved);
}

TEST(a_turned_and_mirrored_instance_gives_the_least_of_its_triangles)
{
    triangle_list list = make_level(xyz(3, 0, 0), 1);
    rsv_transform root = {{700, 20, -90}, turn_about(xyz(1, 2, 3), 50)};
    check_in_pieces(&list, 1, (rsv_body_desc){.root = root, .scale = {-2, 0.25f, 1.5f}});
}

/* Some 22,000 triangles, for all that a builder does only to large meshes. */
TEST(a_level_gives_the_least_of_its_small_pieces)
{
    triangle_list list = make_level(xyz(20, 0, 0), 10);
    check_in_pieces(&list, 100, unmoved);
}

/* Gives a body's whole life, with some of its hitboxes, to a world of its own. */
static test_scene replay(const world_model *model, const model_body *body, rsv_body_desc desc)
{
    test_scene scene = open_small_scene(model->history);
    if (body->states[0].tick > 0)
        scene_commit(&scene, model->first_tick);
    rsv_body_id id = scene_add(&scene, desc);
    for (uint32_t i = 0; i < body->state_count; i++) {
        const body_state *state = &body->states[i];
        scene_pose(&scene, id, state->root, state->bones, MODEL_BONES,
                   state->teleported ? RSV_POSE_TELEPORT : 0);
        if (state->removed)
            assert_ok(rsv_body_remove(scene.world, id, NULL));
        scene_commit(&scene, model->first_tick + (uint32_t)state->tick);
    }
    if (body->states[body->state_count - 1].tick < model->now)
        scene_commit(&scene, model->first_tick + (uint32_t)model->now);
    return scene;
}

static void keep_least_of_body(const world_model *model, const model_body *body)
{
    rsv_body_desc desc = body->desc;
    for (uint32_t i = 0; i == 0 || i < body->desc.hitbox_count; i++) {
        if (!body->triangles) {
            desc.hitboxes = &body->desc.hitboxes[i];
            desc.hitbox_count = 1;
        }
        test_scene single = replay(model, body, desc);
        keep_least(&single, body->id, i);
    }
}

static void check_each_body(uint32_t kind)
{
    static questions asked;
    random_world_settings settings = random_world_kind(kind, variant_seed(8));
    settings.characters = 14;
    random_world *game = random_world_open(settings);
    for (uint32_t i = 0; i < 20; i++)
        random_world_step(game);
    for (uint32_t i = 0; i < RAYS; i++) {
        if (i % QUESTION_COUNT == 0)
            make_questions(game, &asked);
        rays[i] = (i % 5 ? asked.rays : asked.sweeps)[i % QUESTION_COUNT];
        rays[i].filter = (rsv_filter){0};
    }
    begin_with(&game->scene);
    for (uint32_t i = 0; i < game->model.body_count; i++)
        keep_least_of_body(&game->model, &game->model.bodies[i]);
    assert_whole_is_least();
    random_world_close(game);
}

TEST(a_crowd_gives_the_least_of_its_hitboxes_and_meshes)
{
    check_each_body(WORLD_WRAPPING);
    check_each_body(WORLD_FAR_OUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_gives_the_least_of_its_triangles),
        cmocka_unit_test(a_turned_and_mirrored_instance_gives_the_least_of_its_triangles),
        cmocka_unit_test(a_level_gives_the_least_of_its_small_pieces),
        cmocka_unit_test(a_crowd_gives_the_least_of_its_hitboxes_and_meshes),
    };
    return run_on_every_isa(tests);
}
