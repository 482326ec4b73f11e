/* The header of a shot file: where it is, what separates its cells, and which column is which. */
#ifndef SIM_CROWD_SHOT_HEADER_H
#define SIM_CROWD_SHOT_HEADER_H

#include "core/sim/common/csv.h"

/* In the order of a sim_file_shot's floats. */
enum { SIM_SHOT_FIELDS = 12 };

typedef struct sim_shot_header {
    uint32_t columns[SIM_SHOT_FIELDS];
    uint32_t cell_count; /* up to its last one with a name */
} sim_shot_header;

/* "hand_x" and so on. */
const char *sim_shot_field_name(int field);

/* The field that a cell names, whatever its case and punctuation, or -1. */
int sim_shot_field_of(sim_text cell);

/* Finds the header below any titles, and leaves *csv at the row after it. `row` is scratch. */
bool sim_shot_header_find(sim_text text, sim_csv *csv, sim_csv_row *row, sim_shot_header *header,
                          sim_error *error);

#endif
