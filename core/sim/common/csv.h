/* Rows of cells, as spreadsheets save them (RFC 4180, with any separator and any line end). */
#ifndef SIM_COMMON_CSV_H
#define SIM_COMMON_CSV_H

#include "core/sim/common/text.h"

/* A spreadsheet's own limit. */
#define SIM_MAX_COLUMNS 16384u

typedef struct sim_csv {
    sim_text rest;
    size_t line;    /* of the start of `rest`, from 1 */
    char separator; /* a space stands for any run of spaces and tabs */
} sim_csv;

/* A cell has lost its quotes and the blanks at its ends; a doubled quote in it is still doubled. */
typedef struct sim_csv_row {
    size_t line;
    uint32_t count;
    sim_text cells[SIM_MAX_COLUMNS];
} sim_csv_row;

/* Reads the next row, which may have only empty cells. The message does not name the line. */
bool sim_csv_read_row(sim_csv *csv, sim_csv_row *row, sim_error *error);

/* The row's cells up to the last that is not empty. */
uint32_t sim_csv_filled_count(const sim_csv_row *row);

#endif
