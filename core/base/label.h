/* How an error names a record: bone 3 ("head"). */
#ifndef RSV_BASE_LABEL_H
#define RSV_BASE_LABEL_H

#include <stdio.h>

#include <raysalvo/base.h>

typedef struct label {
    char text[72];
} label;

/* `name` may be NULL. A long one is cut, so that the cause still fits in the message. */
static inline label label_of(const char *kind, uint32_t index, const char *name)
{
    label made;
    if (name)
        (void)snprintf(made.text, sizeof made.text, "%.12s %u (\"%.40s\")", kind, index, name);
    else
        (void)snprintf(made.text, sizeof made.text, "%.12s %u", kind, index);
    return made;
}

#endif
