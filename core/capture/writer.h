/* JSON through the caller's callback, a buffer at a time. After a write has failed, the rest is
 * dropped, so that callers check once, at the end. */
#ifndef RSV_CAPTURE_WRITER_H
#define RSV_CAPTURE_WRITER_H

#include <raysalvo/capture.h>
#include <raysalvo/toolkit.h>

typedef struct capture_writer {
    const rsv_capture_desc *desc;
    bool failed;
    bool needs_comma; /* before the next key or item */
    uint32_t depth;
    uint32_t broken; /* a bit for each depth whose items have lines of their own */
    size_t used;
    char buffer[4096];
} capture_writer;

/* Each value comes with its key, which is NULL in a list and after rsv_write_label_key. */

/* `bracket` is '{' or '['. With `one_a_line`, each item gets a line. */
void rsv_write_open(capture_writer *writer, const char *key, char bracket, bool one_a_line);
void rsv_write_close(capture_writer *writer, char bracket);

/* One of the library's own words, which need no escaping. NULL is null. */
void rsv_write_word(capture_writer *writer, const char *key, const char *word);
void rsv_write_bool(capture_writer *writer, const char *key, bool value);
void rsv_write_whole(capture_writer *writer, const char *key, uint32_t value);
/* In quotes, since readers keep only 53 bits of a number. */
void rsv_write_wide(capture_writer *writer, const char *key, uint64_t value);
/* Reads back as the same float, whatever the locale was. */
void rsv_write_float(capture_writer *writer, const char *key, float value);
void rsv_write_vec3(capture_writer *writer, const char *key, rsv_vec3 v);
void rsv_write_quat(capture_writer *writer, const char *key, rsv_quat q);
void rsv_write_layers(capture_writer *writer, const char *key, uint64_t layers);

/* The game's name for a body, a part or a material, or else its number. */
void rsv_write_label(capture_writer *writer, const char *key, rsv_named what, uint32_t number);
/* The same as the key of the next value, in an object that is all on one line. */
void rsv_write_label_key(capture_writer *writer, rsv_named what, uint32_t number);

/* Ends the file, and returns whether all of it was written. */
bool rsv_write_finish(capture_writer *writer);

#endif
