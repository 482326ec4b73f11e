/* Queries by brute force. Each primitive is met three times: as it is, grown by the model's margin
 * and shrunk by it. That brackets the distance that a right answer in floats can have, and shows
 * which contacts rounding may add, drop or reorder. */
#ifndef TESTS_REFERENCE_CONTACTS_H
#define TESTS_REFERENCE_CONTACTS_H

#include "tests/reference/model.h"

enum { MAX_CONTACTS = 256 };

/* A ray, a sweep or, with no direction, an overlap as far as its reach. */
typedef struct model_query {
    vector origin, direction;
    double reach, radius;
    double moment;
    rsv_filter filter;
    bool meets_occluders;
    rsv_body_id carrier; /* is met at carrier_moment */
    double carrier_moment;
    double wobble; /* of a direction that is itself a result: more margins for each unit gone */
} model_query;

typedef struct contact {
    const model_body *body;
    uint32_t primitive;
    double early, distance, late; /* the last two are NEVER where it is missed */
    double margin;
    uint16_t part, material;
    bool back_face;
    bool is_paired;      /* it is one face of a wall */
    uint32_t other_face; /* that wall's other face, as a place in the list */
} contact;

typedef struct contact_list {
    contact contacts[MAX_CONTACTS]; /* nearest first */
    uint32_t count;
    uint32_t settled; /* this many of the first are certain, and so is their order */
} contact_list;

/* Each crossing of a mesh by a ray, and else each body once. */
void find_contacts(const world_model *model, const model_query *query, contact_list *list);

/* Pairs each body's faces, among the first `most` contacts, into walls. A back closes the latest
 * open front of its material, or else of any. */
void pair_faces(contact_list *list, uint32_t most);

/* With one primitive of a body that the query meets. */
contact contact_with(const world_model *model, const model_query *query, const model_body *body,
                     uint32_t primitive, solid *shape);

#endif
