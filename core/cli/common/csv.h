/* Rows of cells, as spreadsheets save them (RFC 4180, with any separator and any line end). */
#ifndef CLI_COMMON_CSV_H
#define CLI_COMMON_CSV_H

#include "core/cli/common/text.h"

/* A spreadsheet's own limit. */
#define CLI_MAX_COLUMNS 16384u

typedef struct cli_csv {
    cli_text rest;
    size_t line;    /* of the start of `rest`, from 1 */
    char separator; /* a space stands for any run of spaces and tabs */
} cli_csv;

/* A cell has lost its quotes and the blanks at its ends; a doubled quote in it is still doubled. */
typedef struct cli_csv_row {
    size_t line;
    uint32_t count;
    cli_text cells[CLI_MAX_COLUMNS];
} cli_csv_row;

/* Reads the next row, which may have only empty cells. The message does not name the line. */
bool cli_csv_read_row(cli_csv *csv, cli_csv_row *row, cli_error *error);

/* The row's cells up to the last that is not empty. */
uint32_t cli_csv_filled_count(const cli_csv_row *row);

#endif
