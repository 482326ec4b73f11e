/* Draws the ready humanoid's hitboxes, as the rig poses them for a side view:
 *
 *   aim_sweep > aim-sweep.svg */
#include <stdio.h>
#include <stdlib.h>

#include <raysalvo/raysalvo.h>

enum { BONES = RSV_HUMANOID_BONE_COUNT, COLUMNS = 6, ROWS = 3, CELL = 244, CELL_HEIGHT = 280 };

static const float PIXELS_PER_METRE = 100;

typedef struct character {
    rsv_rig *rig;
    void *state;
    rsv_hitbox hitboxes[BONES];
    rsv_transform root, bones[BONES];
    rsv_rig_result result;
} character;

typedef struct stroke {
    rsv_vec3 a, b;
    float radius;
    const char *colour;
} stroke;

static bool step(character *person, float degrees, float facing, float seconds)
{
    rsv_rig_input input = {.facing = {facing, 0, 0}, .screen_right = {1, 0, 0}, .screen_up.y = 1};
    rsv_sin_cos(degrees * RSV_DEGREE, &input.aim_stick[1], &input.aim_stick[0]);
    rsv_rig_batch batch = {RSV_RIG_BATCH_SIZES,     .count = 1,
                           .seconds = seconds,      .inputs = &input,
                           .states = person->state, .results = &person->result,
                           .roots = &person->root,  .bones = person->bones};
    return rsv_rig_step(person->rig, &batch, NULL) == RSV_OK && person->result.status == RSV_OK;
}

static stroke hitbox_stroke(const character *person, uint32_t bone)
{
    static const char *const colours[RSV_HUMANOID_PART_COUNT] = {"#7f9cc0", "#e8c39e", "#a9bfdb",
                                                                 "#5f7a9e"};
    const rsv_hitbox *hitbox = &person->hitboxes[bone];
    bool gun_arm = bone >= RSV_HUMANOID_RIGHT_UPPER_ARM && bone <= RSV_HUMANOID_RIGHT_HAND;
    return (stroke){
        rsv_transform_point(person->root, rsv_transform_point(person->bones[bone], hitbox->a)),
        rsv_transform_point(person->root, rsv_transform_point(person->bones[bone], hitbox->b)),
        hitbox->radius, gun_arm ? "#f0923b" : colours[hitbox->part]};
}

static stroke fixed_stroke(rsv_transform on, rsv_vec3 a, rsv_vec3 b, float radius)
{
    return (stroke){rsv_transform_point(on, a), rsv_transform_point(on, b), radius, "#2b2f36"};
}

static stroke visor_stroke(const character *person, float side)
{
    stroke visor = fixed_stroke(person->bones[RSV_HUMANOID_HEAD], (rsv_vec3){0, 0.04f, 0.095f},
                                (rsv_vec3){0.07f * side, 0.04f, 0.05f}, 0.014f);
    return fixed_stroke(person->root, visor.a, visor.b, visor.radius);
}

static int furthest_first(const void *first, const void *second)
{
    const stroke *p = first, *q = second;
    return (p->a.z + p->b.z > q->a.z + q->b.z) - (p->a.z + p->b.z < q->a.z + q->b.z);
}

static void draw_line(rsv_vec3 a, rsv_vec3 b, float width, const char *colour)
{
    a = rsv_vec3_scale(a, PIXELS_PER_METRE);
    b = rsv_vec3_scale(b, PIXELS_PER_METRE);
    printf("<path d='M%.1f %.1fL%.1f %.1f' stroke-width='%.1f' stroke='%s'/>\n", (double)a.x,
           (double)-a.y, (double)b.x, (double)-b.y, (double)width, colour);
}

static void draw(const character *person, int cell, const char *caption)
{
    rsv_transform gun = person->result.gun;
    rsv_vec3 breech = {0, 0.06f, -0.03f};
    stroke strokes[BONES + 4] = {fixed_stroke(gun, breech, (rsv_vec3){0, 0.06f, 0.23f}, 0.02f),
                                 fixed_stroke(gun, breech, (rsv_vec3){0, -0.07f, -0.04f}, 0.016f),
                                 visor_stroke(person, 1), visor_stroke(person, -1)};
    for (uint32_t i = 0; i < BONES; i++)
        strokes[4 + i] = hitbox_stroke(person, i);
    qsort(strokes, BONES + 4, sizeof *strokes, furthest_first);

    printf("<g transform='translate(%d %d)'>\n", cell % COLUMNS * CELL + CELL / 2,
           (cell / COLUMNS + 1) * CELL_HEIGHT - 28);
    draw_line((rsv_vec3){-0.6f, 0, 0}, (rsv_vec3){0.6f, 0, 0}, 1, "#b9bec6");
    for (const stroke *s = strokes; s < strokes + BONES + 4; s++) {
        draw_line(s->a, s->b, 2 * s->radius * PIXELS_PER_METRE + 1, "#2b2f36");
        draw_line(s->a, s->b, 2 * s->radius * PIXELS_PER_METRE - 1, s->colour);
    }
    rsv_vec3 muzzle = person->result.muzzle;
    draw_line(muzzle, rsv_vec3_along(muzzle, person->result.aim, 0.12f), 1.5f, "#d6332f");
    printf("<text y='19'>%s</text></g>\n", caption);
}

static bool draw_all(character *person)
{
    char caption[64];
    bool ok = true;
    int cell = 0;
    for (; ok && cell < 2 * COLUMNS; cell++) {
        ok = step(person, 30 * (float)cell, 1, 1);
        (void)snprintf(caption, sizeof caption, "%d\xc2\xb0%s", 30 * cell,
                       person->result.flags & RSV_RIG_RESULT_FLIPPED ? ", gun flipped" : "");
        draw(person, cell, caption);
    }
    for (int frame = 0; ok && frame < COLUMNS; frame++) {
        ok = frame == 0 ? step(person, 15, 1, 1) : step(person, 15, -1, 0.04f);
        (void)snprintf(caption, sizeof caption, "turning left: %d ms", 40 * frame);
        draw(person, cell++, caption);
    }
    return ok;
}

int main(void)
{
    character person = {0};
    rsv_error error;
    if (rsv_humanoid_hitboxes(NULL, person.hitboxes, sizeof(rsv_hitbox), &error) ||
        rsv_rig_create(NULL, &person.rig, &error)) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    person.state = calloc(1, rsv_rig_state_size(person.rig));
    printf("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' stroke-linecap='round' "
           "font-family='sans-serif' font-size='14' text-anchor='middle'>\n"
           "<rect width='100%%' height='100%%' fill='white'/>\n",
           COLUMNS * CELL, ROWS * CELL_HEIGHT);
    bool ok = draw_all(&person);
    printf("</svg>\n");
    free(person.state);
    rsv_rig_destroy(person.rig);
    return ok ? 0 : 1;
}
