/* One question to a scene, and its whole answer as a value. A refused batch fails the test; an
 * invalid record is an answer. */
#ifndef TESTS_SUPPORT_ASK_H
#define TESTS_SUPPORT_ASK_H

#include <raysalvo/shot.h>

#include "tests/support/scene.h"

enum { ANSWER_MAX_HITS = 32 };

typedef struct query_answer {
    rsv_result result;
    rsv_hit hits[ANSWER_MAX_HITS];
} query_answer;

typedef struct shot_answer {
    rsv_shot_result result;
    rsv_hit hits[ANSWER_MAX_HITS];
    rsv_shot_trace traces[RSV_TRACE_COUNT];
} shot_answer;

#define NO_BODY ((rsv_body_id){0, 0})

/* The query is valid, and its first hit is on that body, that far away to within some ulps. */
#define assert_hits(answer, body, distance) check_hit(answer, body, distance, __FILE__, __LINE__)
#define assert_misses(answer)               check_miss(answer, __FILE__, __LINE__)

/* The shot is valid, that rule decided it, and its only hit is on that body, if one is named. */
#define assert_shot(answer, verdict, blocked, body)                                                \
    check_shot(answer, verdict, blocked, body, __FILE__, __LINE__)

void check_hit(query_answer answer, rsv_body_id body, double distance, const char *file, int line);
void check_miss(query_answer answer, const char *file, int line);
void check_shot(shot_answer answer, rsv_verdict verdict, rsv_blocked blocked, rsv_body_id body,
                const char *file, int line);

/* Without end, at tick 0. */
rsv_ray ray_from(rsv_vec3 origin, rsv_vec3 direction);
/* Without end, at that time. */
rsv_ray ray_at(rsv_vec3 origin, rsv_vec3 direction, uint32_t tick, float fraction);

query_answer ask_cast(const test_scene *scene, rsv_cast_mode mode, rsv_ray ray);
query_answer ask_closest(const test_scene *scene, rsv_ray ray);
query_answer ask_all(const test_scene *scene, rsv_ray ray);
query_answer ask_overlap(const test_scene *scene, rsv_sphere sphere);
/* `flags` are the batch's. */
query_answer ask_shape_cast(const test_scene *scene, rsv_cast_mode mode, rsv_ray ray,
                            rsv_query_shape shape, uint32_t flags);
query_answer ask_shape_overlap(const test_scene *scene, rsv_sphere sphere, rsv_query_shape shape,
                               uint32_t flags);
rsv_result ask_sight(const test_scene *scene, rsv_line line);
rsv_location ask_location(const test_scene *scene, rsv_body_id body, rsv_time time);

/* From the origin along z, with the camera over a shoulder: the hand at (0, 1.5, 0.25), the muzzle
 * at (0, 1.5, 1) and the camera at (1, 1.5, -2). */
rsv_shot shoulder_shot(void);

/* In metres. */
rsv_shot_rules preset_rules(rsv_preset preset);
/* `rules` may be NULL. */
shot_answer ask_shot(const test_scene *scene, const rsv_shot_rules *rules, rsv_shot shot);

#endif
