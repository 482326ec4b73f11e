#include "tests/cli/run.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

const char raysalvo_path[] = RAYSALVO_COMMAND;

static struct {
    char *output, *errors;
    json_t *json;
} last;

static int spawn_and_wait(const char *const *arguments)
{
    const int flags = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t actions;
    assert_int_equal(posix_spawn_file_actions_init(&actions), 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, ".output", flags, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, ".errors", flags, 0600);
    pid_t child = 0;
    int failure =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        fail_msg("cannot run %s: %s", arguments[0], strerror(failure));
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

run_outcome run_program(const char *const *arguments)
{
    int status = spawn_and_wait(arguments);
    free(last.output);
    free(last.errors);
    json_decref(last.json);
    last.output = read_text(".output");
    last.errors = read_text(".errors");
    last.json = json_loads(last.output, JSON_DISABLE_EOF_CHECK, NULL);
    return (run_outcome){status, last.output, last.errors, last.json};
}

/* A sanitizer's finding also ends a program with status 1. */
run_outcome check_exit(run_outcome outcome, int status, const char *words, const char *file,
                       int line)
{
    if (outcome.status != status || strstr(outcome.errors, "Sanitizer")) {
        print_error("the exit status is %d, and should be %d: %.2000s\n", outcome.status, status,
                    outcome.errors);
        _fail(file, line);
    }
    check_mentions(outcome.errors, words, file, line);
    return outcome;
}

json_t *json_at(json_t *root, const char *path)
{
    json_t *value = root;
    for (const char *step = path; *step;) {
        size_t length = strcspn(step, ".");
        char key[64];
        (void)snprintf(key, sizeof key, "%.*s", (int)length, step);
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10))
                                     : json_object_get(value, key);
        step += length + (step[length] == '.');
    }
    if (!value)
        fail_msg("the JSON has no %s", path);
    return value;
}

double number_at(json_t *root, const char *path)
{
    assert_true(json_is_number(json_at(root, path)));
    return json_number_value(json_at(root, path));
}

const char *text_at(json_t *root, const char *path)
{
    assert_true(json_is_string(json_at(root, path)));
    return json_string_value(json_at(root, path));
}
