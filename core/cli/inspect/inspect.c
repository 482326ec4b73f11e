#include "core/cli/inspect/inspect.h"

#include <stdlib.h>

#include "core/cli/common/engine_options.h"
#include "core/cli/common/output.h"
#include "core/cli/inspect/warnings.h"
#include "core/sim/common/array.h"
#include "core/sim/crowd/stage.h"
#include "core/sim/level/load.h"
#include "core/sim/program/level_options.h"

typedef struct inspection {
    const char *name;
    sim_level level;
    sim_stage stage;
    uint32_t *uses; /* each material's triangles */
    cli_warnings warnings;
} inspection;

static void print_materials(const inspection *self)
{
    (void)printf("materials   %u\n", self->level.material_count);
    for (uint32_t i = 0; i < self->level.material_count; i++) {
        const char *name = self->level.material_names[i];
        (void)printf("  %5u  %9u  ", i, self->uses[i]);
        sim_print_safely(stdout, *name ? name : "(no name)");
        (void)putchar('\n');
    }
}

static void print_collision(const sim_collision *collision)
{
    if (collision->mesh_count > 0)
        (void)printf("collision   %u %s of %u triangles, loaded %s the %u that %s for\n",
                     collision->mesh_count, collision->mesh_count == 1 ? "mesh" : "meshes",
                     collision->triangle_count, collision->is_in_place ? "in place of" : "beside",
                     collision->original_count,
                     collision->mesh_count == 1 ? "it stands" : "they stand");
}

static json_t *collision_json(const sim_collision *collision)
{
    return json_pack("{si si si si sb}", "meshes", (int)collision->mesh_count, "unmatched",
                     (int)collision->unmatched_count, "triangles", (int)collision->triangle_count,
                     "stand_for", (int)collision->original_count, "in_place",
                     collision->is_in_place);
}

static void print_text(const inspection *self)
{
    const rsv_mesh_info *info = &self->stage.mesh_info;
    rsv_vec3 size = rsv_vec3_sub(info->upper, info->lower);
    (void)printf("level       ");
    sim_print_safely(stdout, self->name);
    (void)printf("\ntriangles   %u\n", info->triangle_count);
    (void)printf("degenerate  %u\n", info->degenerate_count);
    (void)printf("vertices    %u\n", self->level.vertex_count);
    (void)printf("bounds      (%g, %g, %g) to (%g, %g, %g)\n", info->lower.x, info->lower.y,
                 info->lower.z, info->upper.x, info->upper.y, info->upper.z);
    (void)printf("size        %g by %g m, and %g m high\n", size.x, size.z, size.y);
    (void)printf("%s  %.1f ms, for a tree %u deep\n",
                 self->stage.is_baked ? "open time " : "build time",
                 1e3 * self->stage.build_seconds, info->depth);
    (void)printf("memory      %.2f MiB, %.1f bytes a triangle%s\n", (double)info->bytes / (1 << 20),
                 (double)info->bytes / info->triangle_count,
                 self->stage.engine.backend ? ", beside Embree's" : "");
    print_collision(&self->level.collision);
    print_materials(self);
    for (uint32_t i = 0; i < self->warnings.count; i++)
        (void)printf("warning: %s\n", self->warnings.messages[i]);
}

static bool print_json(const inspection *self, sim_error *error)
{
    const rsv_mesh_info *info = &self->stage.mesh_info;
    json_t *materials = json_array();
    for (uint32_t i = 0; i < self->level.material_count; i++)
        materials = sim_json_append(
            materials, json_pack("{so si}", "name", sim_json_text(self->level.material_names[i]),
                                 "triangles", (int)self->uses[i]));
    json_t *warnings = json_array();
    for (uint32_t i = 0; i < self->warnings.count; i++)
        warnings = sim_json_append(warnings, json_string(self->warnings.messages[i]));
    json_t *report = json_pack(
        "{so si si si s{so so} sf si sI so so so}", "level", sim_json_text(self->name), "triangles",
        (int)info->triangle_count, "degenerate", (int)info->degenerate_count, "vertices",
        (int)self->level.vertex_count, "bounds", "lower", sim_json_vec3(info->lower), "upper",
        sim_json_vec3(info->upper), "build_ms", round(1e5 * self->stage.build_seconds) / 100,
        "depth", (int)info->depth, "bytes", (json_int_t)info->bytes, "collision",
        collision_json(&self->level.collision), "materials", materials, "warnings", warnings);
    return cli_print_json(report, error);
}

static bool report(inspection *self, bool as_json, sim_error *error)
{
    self->uses = sim_array_create(self->level.material_count, sizeof *self->uses);
    if (!self->uses)
        return SIM_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < self->level.triangle_count; i++)
        self->uses[self->level.materials[i]]++;
    self->warnings = cli_warnings_about(&self->level, &self->stage.mesh_info);
    if (as_json)
        return print_json(self, error);
    print_text(self);
    return true;
}

int cli_inspect(int argc, char **argv)
{
    sim_level_options level_options = {0};
    sim_engine_options engine_options = {0};
    bool as_json = false;
    const sim_option options[] = {
        SIM_LEVEL_OPTIONS(&level_options),
        CLI_ENGINE_OPTIONS(&engine_options),
        {"--json", NULL, "print the report as one JSON object", .flag = &as_json},
    };
    sim_usage usage = {"inspect", "LEVEL",
                       "Says what a level holds and costs, and warns of a likely wrong unit or up "
                       "axis.\nLEVEL is as for `raysalvo simulate`.",
                       options, SIM_COUNT_OF(options)};
    inspection self = {0};
    int exit_status = SIM_EXIT_OK;
    if (!sim_arguments_parse(&usage, argc, argv, &self.name, &exit_status))
        return exit_status;
    sim_error error;
    bool ok = sim_level_load(self.name, &level_options, &self.level, &error) &&
              sim_stage_open(&self.stage, &self.level, &engine_options, &error) &&
              report(&self, as_json, &error);
    free(self.uses);
    sim_stage_close(&self.stage);
    sim_level_free(&self.level);
    return ok ? SIM_EXIT_OK : sim_error_report(&error);
}
