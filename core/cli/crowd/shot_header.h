/* The header of a shot file: where it is, what separates its cells, and which column is which. */
#ifndef CLI_CROWD_SHOT_HEADER_H
#define CLI_CROWD_SHOT_HEADER_H

#include "core/cli/common/csv.h"

/* In the order of a cli_file_shot's floats. */
enum { CLI_SHOT_FIELDS = 12 };

typedef struct cli_shot_header {
    uint32_t columns[CLI_SHOT_FIELDS];
    uint32_t cell_count; /* up to its last one with a name */
} cli_shot_header;

/* "hand_x" and so on. */
const char *cli_shot_field_name(int field);

/* The field that a cell names, whatever its case and punctuation, or -1. */
int cli_shot_field_of(cli_text cell);

/* Finds the header below any titles, and leaves *csv at the row after it. `row` is scratch. */
bool cli_shot_header_find(cli_text text, cli_csv *csv, cli_csv_row *row, cli_shot_header *header,
                          cli_error *error);

#endif
