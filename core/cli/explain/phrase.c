#include "core/cli/explain/phrase.h"

#include <stdarg.h>
#include <string.h>

enum { LONGEST_NAME = 120 }; /* bytes */

phrase phrase_of(const char *format, ...)
{
    phrase words;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

phrase phrase_length(const sim_scenario *scenario, float length)
{
    double metres = (double)length / (double)scenario->units_per_metre;
    if (isinf(metres))
        return phrase_of("any distance");
    if (metres == 0.0 || metres >= 100.0)
        return phrase_of("%.0f m", metres);
    if (metres < 0.01)
        return phrase_of("%.2g mm", metres * 1000.0);
    return metres < 0.9995 ? phrase_of("%.3g cm", metres * 100.0) : phrase_of("%.3g m", metres);
}

/* Adding zero drops the sign of -0. */
static double rounded(float value)
{
    return round((double)value * 1000.0) / 1000.0 + 0.0;
}

phrase phrase_point(rsv_vec3 point)
{
    return phrase_of("(%.10g, %.10g, %.10g)", rounded(point.x), rounded(point.y), rounded(point.z));
}

phrase phrase_time(rsv_time time)
{
    return phrase_of("tick %.13g", time.tick + rounded(time.fraction));
}

phrase phrase_ticks(float ticks)
{
    double count = round(fabs((double)ticks) * 100.0) / 100.0;
    return phrase_of("%.12g tick%s", count, count == 1.0 ? "" : "s");
}

static phrase phrase_name(const char *name, size_t whole_length)
{
    if (whole_length <= LONGEST_NAME)
        return phrase_of("%.*s", (int)whole_length, name);
    int length = LONGEST_NAME;
    while ((name[length] & 0xC0) == 0x80) /* not within a character of UTF-8 */
        length--;
    return phrase_of("%.*s...", length, name);
}

/* Up to the number that a capture adds to a name, as in "bob#17". */
static size_t stem_length(const sim_scenario *scenario, const char *name)
{
    const char *mark = scenario->library ? strrchr(name, '#') : NULL;
    return mark && mark > name ? (size_t)(mark - name) : strlen(name);
}

phrase phrase_body(const sim_scenario *scenario, rsv_body_id body)
{
    const char *name = scenario->bodies[body.index].name;
    size_t stem = stem_length(scenario, name);
    bool needs_number = !name[stem] || strncmp(name, "body#", stem + 1) == 0;
    for (uint32_t i = 0; i < scenario->body_count && !needs_number; i++)
        needs_number = i != body.index && strncmp(name, scenario->bodies[i].name, stem + 1) == 0;
    return phrase_name(name, needs_number ? strlen(name) : stem);
}

static phrase phrase_hitbox(const sim_scenario *scenario, rsv_body_id body, uint32_t hitbox,
                            rsv_time time)
{
    placed_body placed;
    bool is_there =
        explain_place(scenario, body, time, &placed) && hitbox < placed.location.hitbox_count;
    uint16_t part = is_there ? placed.hitboxes[hitbox].part : 0;
    const json_t *label = sim_labels_get(&scenario->parts, part);
    phrase owner = phrase_body(scenario, body);
    const char *name = json_string_value(label);
    if (name)
        return phrase_of("%s's %s", owner.text, phrase_name(name, strlen(name)).text);
    if (part == 0)
        return phrase_of("%s's hitbox %u", owner.text, hitbox);
    return phrase_of("%s's hitbox %u (part %d)", owner.text, hitbox,
                     (int)json_integer_value(label));
}

static phrase phrase_material(const sim_scenario *scenario, uint16_t material)
{
    const json_t *label = sim_labels_get(&scenario->materials, material);
    const char *name = json_string_value(label);
    if (name)
        return phrase_of(", %s", phrase_name(name, stem_length(scenario, name)).text);
    return material ? phrase_of(", material %d", (int)json_integer_value(label)) : (phrase){""};
}

phrase phrase_surface_at(const sim_scenario *scenario, rsv_body_id body, uint32_t primitive,
                         rsv_time time)
{
    const sim_scenario_body *owner = &scenario->bodies[body.index];
    if (!owner->mesh)
        return phrase_hitbox(scenario, body, primitive, time);
    return phrase_of("%s (%s %u%s)", phrase_body(scenario, body).text,
                     owner->mesh->form == RSV_MESH_SOLIDS ? "solid" : "triangle",
                     sim_scenario_primitive(scenario, body, primitive),
                     phrase_material(scenario, sim_scenario_material(owner->mesh, primitive)).text);
}

phrase phrase_surface(const explain_findings *findings, rsv_body_id body, uint32_t primitive)
{
    return phrase_surface_at(findings->scenario, body, primitive, explain_time_of(findings, body));
}

phrase phrase_blocker(const explain_findings *findings, const explain_blocker *blocker)
{
    return blocker->is_occluder ? phrase_of("a sight occluder")
                                : phrase_surface(findings, blocker->body, blocker->primitive);
}
