/* cmocka, and assertions on the library's values. A NaN is near nothing. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <raysalvo/toolkit.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

/* Begins a test that has no use for cmocka's state. */
#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        name##_body();                                                                             \
    }                                                                                              \
    static void name##_body(void)

#define assert_near(actual, expected, tolerance)                                                   \
    check_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__,       \
               __LINE__)

/* The tolerance is on the distance between the two. */
#define assert_vec3_near(actual, expected, tolerance)                                              \
    check_vec3_near(actual, expected, (double)(tolerance), #actual, __FILE__, __LINE__)

#define assert_between(actual, least, most)                                                        \
    check_between((double)(actual), (double)(least), (double)(most), #actual, __FILE__, __LINE__)

#define assert_body(actual, expected) check_body(actual, expected, #actual, __FILE__, __LINE__)

#define assert_status(actual, expected) check_status(actual, expected, #actual, __FILE__, __LINE__)

#define assert_ok(call) assert_status(call, RSV_OK)

/* The call returns `status` and fills the rsv_error `error` with a message that holds `words`. */
#define assert_refused(call, status, error, words)                                                 \
    check_refused(call, status, &(error), words, __FILE__, __LINE__)

static inline rsv_vec3 xyz(float x, float y, float z)
{
    return rsv_vec3_make(x, y, z);
}

void check_near(double actual, double expected, double tolerance, const char *text,
                const char *file, int line);
void check_vec3_near(rsv_vec3 actual, rsv_vec3 expected, double tolerance, const char *text,
                     const char *file, int line);
void check_between(double actual, double least, double most, const char *text, const char *file,
                   int line);
void check_body(rsv_body_id actual, rsv_body_id expected, const char *text, const char *file,
                int line);
void check_status(rsv_status actual, rsv_status expected, const char *text, const char *file,
                  int line);
/* Clears the error, so that the next refusal cannot pass on this one's message. */
void check_refused(rsv_status actual, rsv_status expected, rsv_error *error, const char *words,
                   const char *file, int line);

#endif
