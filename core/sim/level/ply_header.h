/* The header of a PLY file: what its records hold. */
#ifndef SIM_LEVEL_PLY_HEADER_H
#define SIM_LEVEL_PLY_HEADER_H

#include "core/sim/level/words.h"

enum { PLY_MAX_ELEMENTS = 64, PLY_MAX_PROPERTIES = 256 };

typedef struct ply_type {
    uint8_t size; /* in bytes */
    bool is_signed, is_real;
} ply_type;

typedef struct ply_property {
    sim_text name;
    ply_type length, value; /* the length's size is 0 unless it is a list */
} ply_property;

typedef struct ply_element {
    sim_text name;
    uint64_t count;
    uint32_t property_count;
    ply_property properties[PLY_MAX_PROPERTIES];
} ply_element;

typedef struct ply_header {
    bool is_text, is_big_endian;
    sim_words body;
    uint32_t element_count;
    ply_element elements[PLY_MAX_ELEMENTS];
} ply_header;

/* Fills a header that is all zero. It borrows the file. */
bool ply_header_parse(sim_text file, ply_header *header, sim_error *error);

#endif
