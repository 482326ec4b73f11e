/* A scratch folder that a test program works in, and files there. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include "tests/support/check.h"

/* For cmocka_run_group_tests: they make the folder the current one, and remove it. */
int scratch_folder_enter(void **state);
int scratch_folder_leave(void **state);

/* Each returns `path`. */
const char *write_text(const char *path, const char *text);
const char *write_bytes(const char *path, const void *bytes, size_t size);

/* For free(). */
char *read_text(const char *path);

#define assert_mentions(text, words) check_mentions(text, words, __FILE__, __LINE__)

void check_mentions(const char *text, const char *words, const char *file, int line);

#endif
