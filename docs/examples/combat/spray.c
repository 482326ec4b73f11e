/* Prints an SVG of where a rifle's magazine goes. It needs no world, as a client's prediction needs
 * none: rsv_combat_fire gives the kicks and the seeds, and rsv_spread each bullet's direction. */
#include <stdio.h>
#include <stdlib.h>

#include <raysalvo/raysalvo.h>

enum { ROUNDS = 30, MAGAZINES = 12, PIXELS_A_DEGREE = 20, PANEL = 340, AIM_Y = 350 };

typedef struct spray {
    rsv_turn looks[ROUNDS], bullets[ROUNDS];
} spray;

static rsv_turn bullet_of(const rsv_shot *shot)
{
    rsv_vec3 way = rsv_spread(shot->aim, shot->spread, shot->seed, shot->pellet);
    return (rsv_turn){rsv_atan2(way.x, way.z),
                      rsv_atan2(way.y, sqrtf(way.x * way.x + way.z * way.z))};
}

static rsv_vec3 aim_of(rsv_turn look)
{
    float across, ahead, rise, horizontal;
    rsv_sin_cos(look.yaw, &across, &ahead);
    rsv_sin_cos(look.pitch, &rise, &horizontal);
    return rsv_vec3_make(across * horizontal, rise, ahead * horizontal);
}

static bool empty_magazine(const rsv_combat *combat, rsv_combat_state *state, uint64_t seed,
                           bool opposed, spray *out)
{
    rsv_spawn_desc spawn = {
        .size = sizeof spawn, .weapons = (const uint32_t[]){0}, .weapon_count = 1, .seed = seed};
    rsv_weapon_input input = {.buttons = RSV_INPUT_FIRE | RSV_INPUT_AIMING};
    rsv_weapon_output output;
    rsv_shot aim = {0}, shot;
    rsv_shot_source source;
    rsv_combat_report report = {.size = sizeof report};
    rsv_fire_batch batch = {RSV_FIRE_BATCH_SIZES, .count = 1,         .inputs = &input,
                            .aims = &aim,         .outputs = &output, .shots = &shot,
                            .sources = &source,   .max_shots = 1,     .report = &report};
    if (rsv_combat_spawn(combat, state, &spawn, NULL))
        return false;
    rsv_turn look = {0, 0};
    for (int round = 0; round < ROUNDS;) {
        aim.aim = aim_of(look);
        if (rsv_combat_fire(combat, state, &batch, NULL))
            return false;
        if (report.shot_count) {
            out->looks[round] = look;
            out->bullets[round++] = bullet_of(&shot);
        }
        if (opposed)
            input.turn = (rsv_turn){-output.kick.yaw, -output.kick.pitch};
        look.yaw += output.kick.yaw + input.turn.yaw;
        look.pitch += output.kick.pitch + input.turn.pitch;
    }
    return true;
}

/* In a right-handed frame, positive yaw is to the left. */
static double x_of(rsv_turn turn)
{
    return (double)(PANEL / 2.0f - turn.yaw / RSV_DEGREE * PIXELS_A_DEGREE);
}

static double y_of(rsv_turn turn)
{
    return (double)(AIM_Y - turn.pitch / RSV_DEGREE * PIXELS_A_DEGREE);
}

static void open_panel(int index, const char *title)
{
    (void)printf("<g transform='translate(%d)'><text x='%d' y='26' font-size='14'>%s</text>\n",
                 index * PANEL, PANEL / 2, title);
    for (int pitch = -4; pitch <= 14; pitch += 2) {
        int y = AIM_Y - pitch * PIXELS_A_DEGREE;
        (void)printf("<path d='M50 %dh240' stroke='%s'/><text x='32' y='%d'>%d&#176;</text>\n", y,
                     pitch ? "#e4e4e4" : "#888", y + 4, pitch);
    }
    for (int yaw = -6; yaw <= 6; yaw += 2) {
        int x = PANEL / 2 + yaw * PIXELS_A_DEGREE;
        (void)printf("<path d='M%d 70v360' stroke='%s'/><text x='%d' y='448'>%d&#176;</text>\n", x,
                     yaw ? "#e4e4e4" : "#888", x, yaw);
    }
}

static void draw_dots(const rsv_turn *turns, double radius)
{
    for (int round = 0; round < ROUNDS; round++)
        (void)printf("<circle cx='%.1f' cy='%.1f' r='%.1f' fill='%s'/>\n", x_of(turns[round]),
                     y_of(turns[round]), radius, round < 10 ? "#1f6fb4" : "#d9730d");
}

static void draw_pattern(const spray *one)
{
    (void)printf("<polyline fill='none' stroke='#555' points='");
    for (int round = 0; round < ROUNDS; round++)
        (void)printf("%.1f,%.1f ", x_of(one->looks[round]), y_of(one->looks[round]));
    (void)printf("'/>\n");
    draw_dots(one->looks, 3);
}

static bool draw(const rsv_combat *combat, rsv_combat_state *state)
{
    static const char *const titles[] = {"Recoil alone", "With dispersion, 12 magazines",
                                         "With the recoil opposed"};
    (void)printf("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d 490' "
                 "font-family='sans-serif' font-size='11' text-anchor='middle' fill='#222'>\n"
                 "<rect width='100%%' height='100%%' fill='white'/>\n",
                 3 * PANEL);
    for (int panel = 0; panel < 3; panel++) {
        open_panel(panel, titles[panel]);
        for (uint64_t seed = 0; seed < (panel ? MAGAZINES : 1); seed++) {
            spray one;
            if (!empty_magazine(combat, state, seed, panel == 2, &one))
                return false;
            if (panel)
                draw_dots(one.bullets, 1.8);
            else
                draw_pattern(&one);
        }
        (void)printf("</g>\n");
    }
    (void)printf(
        "<g font-size='13'><text x='400' y='478' fill='#1f6fb4'>&#9679; rounds 1 to 10: the "
        "start sequence</text>\n<text x='640' y='478' fill='#d9730d'>&#9679; rounds 11 to "
        "30: the loop</text></g>\n</svg>\n");
    return true;
}

int main(void)
{
    rsv_weapon rifle = {.size = sizeof rifle};
    rsv_combat_desc desc = {.size = sizeof desc,
                            .weapons = &rifle,
                            .weapon_count = 1,
                            .up = {0, 1, 0},
                            .max_players = 1};
    rsv_combat *combat = NULL;
    if (rsv_weapon_preset(&rifle, NULL, RSV_RIFLE, 1, NULL) ||
        rsv_combat_create(&desc, &combat, NULL))
        return EXIT_FAILURE;
    rsv_combat_state *state = calloc(1, rsv_combat_state_size(combat));
    bool drawn = draw(combat, state);
    free(state);
    rsv_combat_destroy(combat);
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
