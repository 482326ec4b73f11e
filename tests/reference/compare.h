/* Holds the library's answers against the model's, and fails the test where they differ. */
#ifndef TESTS_REFERENCE_COMPARE_H
#define TESTS_REFERENCE_COMPARE_H

#include "tests/reference/contacts.h"

/* An answer that hangs on less than the model's margin is ambiguous, and is compared only up to
 * the first ambiguous hit. */
typedef struct tally {
    uint32_t asked, ambiguous;
    uint32_t scenery_hits, character_hits;
} tally;

void compare_cast(const world_model *model, const rsv_cast_batch *batch, tally *seen);
void compare_overlap(const world_model *model, const rsv_overlap_batch *batch, tally *seen);
void compare_sight(const world_model *model, const rsv_sight_batch *batch, tally *seen);
void compare_location(const world_model *model, const model_body *body, rsv_time time,
                      const rsv_location *location, const rsv_hitbox *hitboxes);

/* Fails unless `flags` and `used` tell truly what became of a time. Returns the moment used. */
double compare_time(const world_model *model, double moment, rsv_time used, uint32_t flags);

/* What is wrong with a hit's body, primitive, point and normal, or NULL. The hit lies `distance`
 * along the query. */
const char *fault_in_hit(const world_model *model, const model_query *query,
                         const contact *expected, const rsv_hit *hit, double distance);

void print_contacts(const model_query *query, const contact_list *list);
void print_hits(const rsv_hit *hits, uint32_t count);

#endif
