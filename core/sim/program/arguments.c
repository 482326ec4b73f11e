#include "core/sim/program/arguments.h"

#include <string.h>

#include "core/sim/common/number.h"

static const char *space_before(const char *command)
{
    return *command == '\0' || *command == '-' ? "" : " ";
}

static void print_help(const sim_usage *usage)
{
    enum { HELP_COLUMN = 28 };
    (void)printf("usage: raysalvo%s%s %s [options]\n\n%s\n\noptions:\n",
                 space_before(usage->command), usage->command, usage->operand, usage->summary);
    for (size_t i = 0; i < usage->option_count; i++) {
        const sim_option *option = &usage->options[i];
        int width = printf("  %s %s", option->name, option->flag ? "" : option->value);
        if (width >= HELP_COLUMN) {
            (void)putchar('\n');
            width = 0;
        }
        (void)printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
    (void)printf("%-*sprint this\n", HELP_COLUMN, "  --help");
}

static bool take_choice(const sim_option *option, const char *value, sim_error *error)
{
    const char *word = option->value;
    for (uint32_t place = 0; *word; place++) {
        size_t length = strcspn(word, "|");
        bool same = strlen(value) == length;
        for (size_t i = 0; same && i < length; i++)
            same = sim_lower(value[i]) == word[i];
        if (same) {
            *option->choice = place;
            return true;
        }
        word += length + (word[length] == '|');
    }
    return SIM_FAIL(error, "%s takes one of %s, not \"%s\"", option->name, option->value, value);
}

static bool take_number(const sim_option *option, const char *value, sim_error *error)
{
    double number = 0;
    bool ok = sim_number_parse(sim_text_of(value), '.', &number) && number >= option->least &&
              number <= option->most && (option->number || number == floor(number));
    if (!ok)
        return SIM_FAIL(error, "%s takes a %snumber from %.10g to %.10g, not \"%s\"", option->name,
                        option->number ? "" : "whole ", option->least, option->most, value);
    if (option->number)
        *option->number = number;
    else
        *option->count = (uint32_t)number;
    return true;
}

static const sim_option *find_option(const sim_usage *usage, const char *name, size_t length)
{
    for (size_t i = 0; i < usage->option_count; i++) {
        const sim_option *option = &usage->options[i];
        if (strlen(option->name) == length && memcmp(option->name, name, length) == 0)
            return option;
    }
    return NULL;
}

/* Takes argv[*at], and the next argument too if that is its value. */
static bool take_option(const sim_usage *usage, int argc, char **argv, int *at, sim_error *error)
{
    const char *argument = argv[*at];
    size_t length = strcspn(argument, "=");
    const sim_option *option = find_option(usage, argument, length);
    if (!option)
        return SIM_FAIL(error, "unknown option \"%.*s\"", (int)length, argument);
    const char *value = argument[length] ? argument + length + 1 : NULL;
    if (option->flag) {
        *option->flag = true;
        return !value || SIM_FAIL(error, "%s takes no value", option->name);
    }
    if (!value && *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0)
        value = argv[++*at];
    if (!value || !*value)
        return SIM_FAIL(error, "%s needs a value: %s", option->name, option->value);
    if (option->text) {
        *option->text = value;
        return true;
    }
    return option->choice ? take_choice(option, value, error) : take_number(option, value, error);
}

static bool take_arguments(const sim_usage *usage, int argc, char **argv, const char **operand,
                           sim_error *error)
{
    bool has_operand = false;
    bool options_ended = false;
    for (int at = 1; at < argc; at++) {
        if (options_ended || argv[at][0] != '-') {
            if (has_operand)
                return SIM_FAIL(error, "unexpected \"%s\" after \"%s\"", argv[at], *operand);
            *operand = argv[at];
            has_operand = true;
        } else if (strcmp(argv[at], "--") == 0) {
            options_ended = true;
        } else if (!take_option(usage, argc, argv, &at, error)) {
            return false;
        }
    }
    return has_operand || usage->operand[0] == '[' ||
           SIM_FAIL(error, "%s is missing", usage->operand);
}

bool sim_arguments_parse(const sim_usage *usage, int argc, char **argv, const char **operand,
                         int *exit_status)
{
    *exit_status = SIM_EXIT_OK;
    for (int at = 1; at < argc && strcmp(argv[at], "--") != 0; at++) {
        if (strcmp(argv[at], "--help") == 0 || strcmp(argv[at], "-h") == 0) {
            print_help(usage);
            return false;
        }
    }
    sim_error error;
    if (take_arguments(usage, argc, argv, operand, &error))
        return true;
    *exit_status = sim_usage_report(usage->command, &error);
    return false;
}

int sim_usage_report(const char *command, const sim_error *error)
{
    (void)sim_error_report(error);
    (void)fprintf(stderr, "Try \"raysalvo%s%s --help\".\n", space_before(command), command);
    return SIM_EXIT_BAD_USAGE;
}
