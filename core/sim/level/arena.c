#include <stdlib.h>

#include "core/sim/level/built_in.h"
#include "core/sim/level/shapes.h"

/* The arena is a square of rooms, whose walls are made of square panels. */
enum { ROOMS = 5, PANELS = 12 };
static const float ROOM_SIDE = 24;
static const float PANEL_SIDE = 2;

static float flat(float x, float z)
{
    (void)x;
    (void)z;
    return 0;
}

static rsv_vec3 room_middle(int column, int row)
{
    const float middle = (ROOMS - 1) / 2.0f;
    return rsv_vec3_make(((float)column - middle) * ROOM_SIDE, 0,
                         ((float)row - middle) * ROOM_SIDE);
}

/* Along the frame's x, half a room from its origin. The pattern has a string for each row, from the
 * ground up: "#" is a panel, "_" a sill and " " an opening. */
static void add_wall(sim_shapes *shapes, const char *const *pattern, int rows)
{
    sim_shapes_use_material(shapes, "concrete");
    for (int row = 0; row < rows; row++) {
        for (int panel = 0; panel < PANELS; panel++) {
            char kind = pattern[row][panel];
            float thickness = sim_random_between(&shapes->random, 0.4f, 0.6f);
            rsv_vec3 lower = {(float)panel * PANEL_SIDE - ROOM_SIDE / 2, (float)row * PANEL_SIDE,
                              (ROOM_SIDE - thickness) / 2};
            rsv_vec3 size = {PANEL_SIDE, kind == '_' ? 1.25f : PANEL_SIDE, thickness};
            if (kind != ' ')
                sim_shapes_box(shapes, lower, rsv_vec3_add(lower, size));
        }
    }
}

static bool is_yard(int column, int row)
{
    return abs(column - ROOMS / 2) + abs(row - ROOMS / 2) <= 1;
}

/* A wall between two rooms belongs to the one with the lower column or row. */
static void add_walls(sim_shapes *shapes, int column, int row)
{
    static const char *const outer[] = {"############", "############", "############",
                                        "############"};
    static const char *const inner[] = {"#  #_##_#  #", "############"};
    static const int steps[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    for (int side = 0; side < 4; side++) {
        int next_column = column + steps[side][0];
        int next_row = row + steps[side][1];
        sim_shapes_place(shapes, room_middle(column, row), (float)side * RSV_PI / 2);
        if (next_column < 0 || next_column == ROOMS || next_row < 0 || next_row == ROOMS)
            add_wall(shapes, outer, 4);
        else if (side < 2 && !(is_yard(column, row) && is_yard(next_column, next_row)))
            add_wall(shapes, inner, 2);
    }
}

/* A deck on pillars, with a ramp up to one side and stairs up to the other. */
static void add_deck(sim_shapes *shapes)
{
    enum { STEPS = 15 };
    sim_shapes_use_material(shapes, "metal");
    sim_shapes_box(shapes, (rsv_vec3){-4, 2.7f, -4}, (rsv_vec3){4, 3, 4});
    sim_shapes_box(shapes, (rsv_vec3){-4, 3, 3.9f}, (rsv_vec3){4, 4, 4});
    sim_shapes_ramp(shapes, (rsv_vec3){-10, 0, -2}, (rsv_vec3){-4, 3, 2});
    for (int step = 0; step < STEPS; step++) {
        float x = 4 + 0.4f * (float)step;
        sim_shapes_box(shapes, (rsv_vec3){x, 0, -2},
                       (rsv_vec3){x + 0.4f, 3 - 0.2f * (float)step, 2});
    }
}

static void add_pillars(sim_shapes *shapes, float offset, float height)
{
    sim_shapes_use_material(shapes, "concrete");
    for (uint32_t corner = 0; corner < 4; corner++) {
        rsv_vec3 foot = {corner & 1 ? offset : -offset, 0, corner & 2 ? offset : -offset};
        sim_shapes_column(shapes, (sim_column){foot, height, 0.45f, 0.35f, 24});
    }
}

static void add_cover(sim_shapes *shapes, rsv_vec3 middle)
{
    for (int piece = 0; piece < 10; piece++) {
        rsv_vec3 spot = middle;
        spot.x += sim_random_between(&shapes->random, -10, 10);
        spot.z += sim_random_between(&shapes->random, -10, 10);
        float size = sim_random_between(&shapes->random, 0.8f, 1.6f);
        sim_shapes_place(shapes, spot, sim_random_between(&shapes->random, 0, RSV_PI));
        sim_shapes_use_material(shapes, piece % 2 ? "metal" : "wood");
        if (piece % 2)
            sim_shapes_column(shapes, (sim_column){{0, 0, 0}, 1.1f, 0.4f, 0.4f, 12});
        else
            sim_shapes_box(shapes, (rsv_vec3){-size, 0, -0.5f}, (rsv_vec3){size, size, 0.5f});
    }
}

static void add_room(sim_shapes *shapes, int column, int row)
{
    rsv_vec3 middle = room_middle(column, row);
    bool has_deck = (column + row) % 2 == 0;
    add_walls(shapes, column, row);
    sim_shapes_place(shapes, middle, (float)sim_random_below(&shapes->random, 4) * RSV_PI / 2);
    add_pillars(shapes, has_deck ? 3.5f : 6, has_deck ? 2.7f : 4);
    if (has_deck)
        add_deck(shapes);
    else if (!is_yard(column, row))
        sim_shapes_box(shapes, (rsv_vec3){-7, 4, -7}, (rsv_vec3){7, 4.3f, 7});
    add_cover(shapes, middle);
}

bool sim_generate_arena(sim_level *level, sim_error *error)
{
    sim_shapes shapes = sim_shapes_begin(level, 1, error);
    sim_shapes_use_material(&shapes, "paving");
    sim_shapes_ground(&shapes, ROOMS * ROOM_SIDE, ROOMS * PANELS, flat);
    for (int row = 0; row < ROOMS; row++)
        for (int column = 0; column < ROOMS; column++)
            add_room(&shapes, column, row);
    return sim_shapes_end(&shapes);
}
