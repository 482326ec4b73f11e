/* Heightfields, held against meshes of the same triangles. */
#include <stdlib.h>

#include "tests/support/triangles.h"
#include "tests/support/variants.h"

enum { MOST_SIDE = 44, MOST_SAMPLES = MOST_SIDE * MOST_SIDE, BATCH = 96, ROOM = 8 };

typedef struct terrain {
    rsv_heightfield_desc desc;
    float heights[MOST_SAMPLES];
    uint16_t heights_16[MOST_SAMPLES], materials[MOST_SAMPLES];
    uint8_t holes[MOST_SAMPLES];
} terrain;

/* The bits of `kind` choose the diagonal, the type of sample, and whether there are holes. */
static void draw_terrain(terrain *made, generator *random, uint32_t kind)
{
    rsv_heightfield_desc *desc = &made->desc;
    *desc = (rsv_heightfield_desc){.diagonal = kind % 4, .height_offset = -1.5f};
    desc->columns = 2 + random_below(random, MOST_SIDE - 1);
    desc->rows = 2 + random_below(random, MOST_SIDE - 1);
    desc->first_column = (int32_t)random_below(random, 40) - 30;
    desc->first_row = (int32_t)random_below(random, 40) - 30;
    desc->spacing_x = random_between(random, 0.4f, 1.5f);
    desc->spacing_z = random_between(random, 0.4f, 1.5f);
    desc->height_scale = kind % 5 ? 4e-5f : -3e-5f;
    for (uint32_t i = 0; i < MOST_SAMPLES; i++) {
        made->heights_16[i] = (uint16_t)random_bits(random);
        made->heights[i] = random_between(random, -3e4f, 3e4f);
        made->materials[i] = (uint16_t)random_below(random, kind % 3 == 1 ? 65536 : 4);
        made->holes[i] = random_one_in(random, 6) || (i > 200 && i < 600) ? 7 : 0;
    }
    desc->heights = kind & 4 ? made->heights : NULL;
    desc->heights_16 = kind & 4 ? NULL : made->heights_16;
    desc->holes = kind & 8 ? made->holes : NULL;
    desc->materials = kind % 3 ? made->materials : NULL;
}

static rsv_vec3 sample_point(const rsv_heightfield_desc *desc, uint32_t column, uint32_t row)
{
    const uint32_t i = row * desc->columns + column;
    const float height = desc->heights ? desc->heights[i] : (float)desc->heights_16[i];
    return xyz((float)(desc->first_column + (int32_t)column) * desc->spacing_x,
               height * desc->height_scale + desc->height_offset,
               (float)(desc->first_row + (int32_t)row) * desc->spacing_z);
}

/* A hole's triangles have no area, so that the others keep their numbers. */
static void add_cell(triangle_list *list, const rsv_heightfield_desc *desc, uint32_t column,
                     uint32_t row)
{
    const uint32_t cell = row * (desc->columns - 1) + column;
    const bool is_even = (desc->first_column + desc->first_row + (int32_t)(column + row)) % 2 == 0;
    const bool is_main[] = {true, false, is_even, !is_even};
    const rsv_vec3 a = sample_point(desc, column, row), b = sample_point(desc, column + 1, row),
                   c = sample_point(desc, column, row + 1),
                   d = sample_point(desc, column + 1, row + 1);
    list->material = desc->materials ? desc->materials[cell] : 0;
    if (desc->holes && desc->holes[cell]) {
        triangles_add(list, a, a, a);
        triangles_add(list, a, a, a);
    } else if (is_main[desc->diagonal]) {
        triangles_add(list, a, c, d);
        triangles_add(list, a, d, b);
    } else {
        triangles_add(list, a, c, b);
        triangles_add(list, b, c, d);
    }
}

/* Never on a back end, whose bits are its own. */
static const rsv_mesh *triangulate(test_scene *scene, const rsv_heightfield_desc *desc)
{
    triangle_list list = {0};
    for (uint32_t row = 0; row + 1 < desc->rows; row++)
        for (uint32_t column = 0; column + 1 < desc->columns; column++)
            add_cell(&list, desc, column, row);
    rsv_mesh_desc mesh = triangles_desc(&list);
    mesh.size = sizeof mesh;
    mesh.backend = NULL;
    assert_ok(rsv_mesh_create(&mesh, &scene->meshes[scene->mesh_count], NULL));
    triangles_free(&list);
    return scene->meshes[scene->mesh_count++];
}

static rsv_mesh_info info_of(const rsv_mesh *mesh)
{
    rsv_mesh_info info = {.size = sizeof info};
    assert_ok(rsv_mesh_get_info(mesh, &info, NULL));
    return info;
}

/* As it is, as a mirrored instance and as a mover, with a crate and a character on it. */
static void place_terrain(test_scene *scene, const rsv_mesh *mesh, rsv_vec3 middle)
{
    scene_add(scene, (rsv_body_desc){.mesh = mesh});
    scene_add(scene, (rsv_body_desc){.mesh = mesh,
                                     .root = {{1, -4, 2}, turn_about(xyz(1, 0, 2), 10)},
                                     .scale = {1.25f, -0.5f, 0.75f}});
    const rsv_body_id mover =
        scene_add(scene, (rsv_body_desc){.mesh = mesh, .root.position = {0, 4, 0}});
    scene_add_box(scene, middle, rsv_vec3_add(middle, xyz(2, 2, 2)), 1);
    scene_add_person(scene, rsv_vec3_sub(middle, xyz(1, 0, 1)));
    scene_commit(scene, 0);
    scene_pose(scene, mover, (rsv_transform){{2, 5, 1}, turn_about(xyz(0, 1, 0.25f), 15)}, NULL, 0,
               0);
    scene_commit(scene, 1);
}

typedef struct questions {
    rsv_ray rays[BATCH];
    rsv_sphere spheres[BATCH];
    rsv_query_shape shapes[BATCH];
    rsv_shot shots[BATCH];
} questions;

/* Each is aimed at a sample or near one. Half are rays; the rest spheres, capsules and boxes. */
static void draw_questions(questions *asked, generator *random, const rsv_heightfield_desc *desc)
{
    *asked = (questions){0};
    for (uint32_t i = 0; i < BATCH; i++) {
        const uint32_t column = random_below(random, desc->columns),
                       row = random_below(random, desc->rows);
        const rsv_vec3 target =
            random_point(random, sample_point(desc, column, row), i % 5 ? 1.0f : 0.0f);
        const rsv_vec3 origin =
            i % 7 ? random_point(random, target, 8) : rsv_vec3_add(target, xyz(0, 9, 0));
        const rsv_vec3 aim = rsv_vec3_sub(target, origin);
        const rsv_time time = {0, random_between(random, 0, 1)};
        const float radius = i % 2 ? random_between(random, 0.05f, 0.6f) : 0;
        asked->rays[i] = (rsv_ray){
            .origin = origin, .direction = aim, .reach = 14, .radius = radius, .time = time};
        asked->spheres[i] = (rsv_sphere){.center = target, .radius = radius, .time = time};
        asked->shots[i] = (rsv_shot){.camera = origin, .aim = aim, .view_time = time};
        asked->shots[i].hand = random_point(random, origin, 0.5f);
        asked->shots[i].muzzle = random_point(random, origin, 1);
        if (i % 6 == 1)
            asked->shapes[i].half_axis = random_point(random, xyz(0, 0, 0), 0.6f);
        if (i % 6 == 3)
            asked->shapes[i] =
                (rsv_query_shape){.half = {0.2f, 0.5f, 0.1f}, .rotation = random_rotation(random)};
    }
}

/* As a player's in one tick: each starts near the ground, and covers a cell or a few. */
static void shorten_to_moves(questions *asked, generator *random)
{
    for (uint32_t i = 0; i < BATCH; i++) {
        asked->rays[i].origin = random_point(random, asked->spheres[i].center, 0.6f);
        asked->rays[i].reach = random_between(random, 0, 0.5f);
        asked->rays[i].radius = random_between(random, 0.02f, 0.3f);
        asked->shapes[i].half_axis.y += i % 2 ? 0.0f : 0.4f;
    }
}

enum {
    CLOSEST = RSV_CAST_CLOSEST,
    ANY = RSV_CAST_ANY,
    ALL = RSV_CAST_ALL,
    SKIPPING,
    OVERLAPS,
    CONTACTS,
    SHOTS,
    WAYS
};

typedef struct answers {
    rsv_result results[BATCH];
    rsv_shot_result shots[BATCH];
    rsv_hit hits[BATCH * ROOM];
} answers;

static void ask_batch(const test_scene *scene, const questions *asked, uint32_t way, answers *got)
{
    static const rsv_material_rule materials[] = {{0.9f, 0.01f}, {0.5f, 0.1f}, {1, 0}};
    *got = (answers){0};
    if (way == SHOTS) {
        rsv_shot_rules rules = preset_rules(RSV_PRESET_CROSSHAIR);
        rules.materials = materials;
        rules.material_count = COUNT_OF(materials);
        const rsv_shot_batch batch = {
            RSV_SHOT_BATCH_SIZES, .count = BATCH,   .shots = asked->shots, .results = got->shots,
            .hits = got->hits,    .max_hits = ROOM, .rules = &rules};
        assert_ok(rsv_shoot(scene->world, scene->scratch, &batch, NULL));
    } else if (way >= OVERLAPS) {
        const rsv_overlap_batch batch = {RSV_OVERLAP_BATCH_SIZES,
                                         .count = BATCH,
                                         .spheres = asked->spheres,
                                         .results = got->results,
                                         .hits = got->hits,
                                         .max_hits = ROOM,
                                         .shapes = asked->shapes,
                                         .shape_size = sizeof(rsv_query_shape),
                                         .flags = way == CONTACTS ? RSV_OVERLAP_CONTACTS : 0};
        assert_ok(rsv_overlap(scene->world, scene->scratch, &batch, NULL));
    } else {
        const rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES,
                                      .count = BATCH,
                                      .mode = way == SKIPPING ? RSV_CAST_CLOSEST : way,
                                      .rays = asked->rays,
                                      .results = got->results,
                                      .hits = got->hits,
                                      .max_hits = ROOM,
                                      .shapes = asked->shapes,
                                      .shape_size = sizeof(rsv_query_shape),
                                      .flags = way == SKIPPING ? RSV_CAST_SKIP_TOUCHING : 0};
        assert_ok(rsv_cast(scene->world, scene->scratch, &batch, NULL));
    }
}

static void assert_same_hit(const rsv_hit *hit, const rsv_hit *expected)
{
    assert_body(hit->body, expected->body);
    assert_int_equal(hit->primitive, expected->primitive);
    assert_int_equal(hit->material, expected->material);
    assert_int_equal(hit->flags, expected->flags);
    assert_near(hit->distance, expected->distance, 0);
    assert_near(hit->exit_distance, expected->exit_distance, 0);
    assert_near(hit->share, expected->share, 0);
    assert_vec3_near(hit->point, expected->point, 0);
    assert_vec3_near(hit->normal, expected->normal, 0);
}

/* Returns how many hits there were. */
static uint32_t assert_same_answers(const test_scene *field, const test_scene *mesh,
                                    const questions *asked, uint32_t way)
{
    static answers got, expected;
    uint32_t total = 0;
    ask_batch(field, asked, way, &got);
    ask_batch(mesh, asked, way, &expected);
    for (uint32_t i = 0; i < BATCH; i++) {
        const uint32_t count = got.results[i].hit_count + got.shots[i].hit_count;
        const size_t first = (size_t)i * ROOM;
        assert_ok(got.results[i].status | got.shots[i].status);
        assert_int_equal(count, expected.results[i].hit_count + expected.shots[i].hit_count);
        assert_int_equal(got.results[i].flags, expected.results[i].flags);
        assert_int_equal(got.shots[i].verdict, expected.shots[i].verdict);
        for (uint32_t j = 0; way != ANY && j < count; j++)
            assert_same_hit(&got.hits[first + j], &expected.hits[first + j]);
        if (way == SKIPPING) {
            const query_answer alone = ask_shape_cast(field, RSV_CAST_CLOSEST, asked->rays[i],
                                                      asked->shapes[i], RSV_CAST_SKIP_TOUCHING);
            assert_same_hit(&got.hits[first], &alone.hits[0]);
        }
        total += count;
    }
    return total;
}

TEST(a_heightfield_answers_with_the_bits_of_a_mesh_of_its_triangles)
{
    static terrain land;
    static questions asked;
    generator random = {variant_seed(1)};
    uint32_t hits[WAYS] = {0};
    for (uint32_t kind = 0; kind < 8; kind++) {
        test_scene field = scene_open(), mesh = scene_open();
        draw_terrain(&land, &random, kind + 8 * random_below(&random, 2));
        const rsv_vec3 middle = sample_point(&land.desc, land.desc.columns / 2, land.desc.rows / 2);
        place_terrain(&field, scene_heightfield(&field, land.desc), middle);
        place_terrain(&mesh, triangulate(&mesh, &land.desc), middle);
        const rsv_mesh_info info = info_of(field.meshes[0]), expected = info_of(mesh.meshes[0]);
        assert_int_equal(info.form, RSV_MESH_HEIGHTFIELD);
        assert_int_equal(info.triangle_count, expected.triangle_count);
        assert_int_equal(info.degenerate_count, expected.degenerate_count);
        assert_vec3_near(info.lower, expected.lower, 0);
        assert_vec3_near(info.upper, expected.upper, 0);
        draw_questions(&asked, &random, &land.desc);
        for (uint32_t way = 0; way < WAYS; way++)
            hits[way] += assert_same_answers(&field, &mesh, &asked, way);
        shorten_to_moves(&asked, &random);
        for (uint32_t way = 0; way <= SKIPPING; way++)
            assert_true(assert_same_answers(&field, &mesh, &asked, way) > 0);
        scene_close(&field);
        scene_close(&mesh);
    }
    for (uint32_t way = 0; way < WAYS; way++)
        assert_true(hits[way] > BATCH);
}

TEST(no_ray_passes_at_a_sample_or_an_edge_or_between_tiles)
{
    enum { SIDE = 12, WHOLE = 2 * SIDE - 1 };
    generator random = {variant_seed(2)};
    float heights[WHOLE * WHOLE], part[SIDE * SIDE];
    for (uint32_t i = 0; i < COUNT_OF(heights); i++)
        heights[i] = random_between(&random, 0, 0.2f);
    const rsv_heightfield_desc whole = {.diagonal = RSV_DIAGONAL_ALTERNATE_MAIN,
                                        .columns = WHOLE,
                                        .rows = WHOLE,
                                        .first_column = 5003,
                                        .first_row = -9001,
                                        .spacing_x = 0.7f,
                                        .spacing_z = 1.3f,
                                        .height_scale = 1,
                                        .heights = heights};
    test_scene tiles = scene_open(), one = scene_open();
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t column = i % 2 * (SIDE - 1), row = i / 2 * (SIDE - 1);
        rsv_heightfield_desc tile = whole;
        tile.columns = tile.rows = SIDE;
        tile.first_column += (int32_t)column;
        tile.first_row += (int32_t)row;
        tile.heights = part;
        for (uint32_t j = 0; j < COUNT_OF(part); j++)
            part[j] = heights[(row + j / SIDE) * WHOLE + column + j % SIDE];
        scene_add(&tiles, (rsv_body_desc){.mesh = scene_heightfield(&tiles, tile)});
    }
    scene_add(&one, (rsv_body_desc){.mesh = scene_heightfield(&one, whole)});
    scene_commit(&tiles, 0);
    scene_commit(&one, 0);
    for (uint32_t i = 0; i < 8 * (WHOLE - 3) * (WHOLE - 3); i++) {
        const uint32_t column = 1 + i / 8 % (WHOLE - 3), row = 1 + i / 8 / (WHOLE - 3);
        const uint32_t is_anti = i % 4 == 3 && (column + row) % 2;
        const rsv_vec3 one_end = sample_point(&whole, column + is_anti, row),
                       other_end = sample_point(&whole, column + i % 2 - is_anti, row + i / 2 % 2);
        const rsv_vec3 target = rsv_vec3_scale(rsv_vec3_add(one_end, other_end), 0.5f);
        const rsv_vec3 origin =
            random_point(&random, rsv_vec3_add(target, xyz(0, 20, 0)), i & 4 ? 8.0f : 0.0f);
        const rsv_ray ray = ray_from(origin, rsv_vec3_sub(target, origin));
        const query_answer answer = ask_all(&one, ray);
        assert_int_equal(answer.result.hit_count, 1);
        assert_vec3_near(answer.hits[0].point, target, 4e-3);
        assert_near(ask_closest(&tiles, ray).hits[0].distance, answer.hits[0].distance, 1e-4);
    }
    scene_close(&tiles);
    scene_close(&one);
}

TEST(the_longest_heightfields_are_whole_to_their_last_cell)
{
    uint16_t *heights = allocate_array(2 * (size_t)RSV_MAX_SAMPLES, sizeof *heights);
    for (uint32_t wide = 0; wide < 2; wide++) {
        test_scene scene = scene_open();
        const rsv_heightfield_desc desc = {.columns = wide ? RSV_MAX_SAMPLES : 2,
                                           .rows = wide ? 2 : RSV_MAX_SAMPLES,
                                           .heights_16 = heights};
        const rsv_body_id body =
            scene_add(&scene, (rsv_body_desc){.mesh = scene_heightfield(&scene, desc)});
        scene_commit(&scene, 0);
        for (uint32_t cell = (RSV_MAX_SAMPLES - 2) % 97; cell < RSV_MAX_SAMPLES - 1; cell += 97) {
            const float far = (float)cell + 0.5f;
            const query_answer answer = ask_closest(
                &scene, ray_from(wide ? xyz(far, 3, 0.25f) : xyz(0.25f, 3, far), xyz(0, -1, 0)));
            assert_hits(answer, body, 3);
            assert_int_equal(answer.hits[0].primitive / 2, cell);
        }
        scene_close(&scene);
    }
    free(heights);
}

TEST(a_heightfield_of_16_bits_takes_at_most_four_bytes_a_sample)
{
    const uint32_t side = 513, count = side * side;
    uint16_t *zeros = allocate_array(count, sizeof *zeros);
    test_scene scene = scene_open();
    const rsv_heightfield_desc desc = {.columns = side,
                                       .rows = side,
                                       .heights_16 = zeros,
                                       .holes = (const uint8_t *)zeros,
                                       .materials = zeros};
    assert_between(info_of(scene_heightfield(&scene, desc)).bytes, 2 * count, 4 * count);
    scene_close(&scene);
    free(zeros);
}

TEST(a_heightfield_that_is_all_holes_blocks_nothing)
{
    test_scene scene = scene_open();
    const rsv_heightfield_desc desc = {
        .columns = 2, .rows = 2, .heights = (const float[4]){0}, .holes = (const uint8_t[]){1}};
    scene_add(&scene, (rsv_body_desc){.mesh = scene_heightfield(&scene, desc)});
    scene_commit(&scene, 0);
    assert_misses(ask_closest(&scene, ray_from(xyz(0, 1, 0), xyz(0, -1, 0))));
    assert_misses(ask_overlap(&scene, (rsv_sphere){.radius = 5}));
    scene_close(&scene);
}

TEST(a_bad_heightfield_is_refused_with_the_cause)
{
    const float flat[6] = {0}, broken[6] = {[5] = NAN};
    const uint16_t steps[6] = {[3] = 65535};
    const struct {
        rsv_heightfield_desc desc;
        rsv_status status;
        const char *words;
    } cases[] = {
        {{.columns = 1, .rows = 3, .heights = flat}, RSV_BAD_ARGUMENT, "1 x 3"},
        {{.columns = 2, .rows = RSV_MAX_SAMPLES + 1, .heights = flat}, RSV_OVER_LIMIT, "tiles"},
        {{.columns = 2, .rows = 3}, RSV_BAD_ARGUMENT, "either"},
        {{.columns = 2, .rows = 3, .heights = flat, .heights_16 = steps},
         RSV_BAD_ARGUMENT,
         "either"},
        {{.columns = 2, .rows = 3, .heights = flat, .diagonal = 4}, RSV_BAD_ARGUMENT, "diagonal"},
        {{.columns = 2, .rows = 3, .heights = flat, .first_row = INT32_MIN},
         RSV_OVER_LIMIT,
         "first_row"},
        {{.columns = 2, .rows = 3, .heights = flat, .spacing_x = -1}, RSV_BAD_NUMBER, "spacing"},
        {{.columns = 2, .rows = 3, .heights = flat, .spacing_z = INFINITY},
         RSV_BAD_NUMBER,
         "spacing"},
        {{.columns = 2, .rows = 3, .heights = flat, .height_scale = NAN},
         RSV_BAD_NUMBER,
         "height_scale"},
        {{.columns = 2, .rows = 3, .heights = broken}, RSV_BAD_NUMBER, "sample (1, 2)"},
        {{.columns = 2, .rows = 3, .heights_16 = steps, .height_scale = RSV_MAX_COORDINATE},
         RSV_BAD_NUMBER,
         "sample (1, 1)"}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        rsv_heightfield_desc desc = cases[i].desc;
        rsv_mesh *mesh;
        rsv_error error;
        desc.size = sizeof desc;
        assert_refused(rsv_mesh_create_heightfield(&desc, &mesh, &error), cases[i].status, error,
                       cases[i].words);
        assert_null(mesh);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heightfield_answers_with_the_bits_of_a_mesh_of_its_triangles),
        cmocka_unit_test(no_ray_passes_at_a_sample_or_an_edge_or_between_tiles),
        cmocka_unit_test(the_longest_heightfields_are_whole_to_their_last_cell),
        cmocka_unit_test(a_heightfield_of_16_bits_takes_at_most_four_bytes_a_sample),
        cmocka_unit_test(a_heightfield_that_is_all_holes_blocks_nothing),
        cmocka_unit_test(a_bad_heightfield_is_refused_with_the_cause),
    };
    return run_on_every_variant(tests);
}
