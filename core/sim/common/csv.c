#include "core/sim/common/csv.h"

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool at_row_end(const sim_csv *csv)
{
    return csv->rest.start == csv->rest.end || sim_is_line_end(*csv->rest.start);
}

static bool at_cell_end(const sim_csv *csv)
{
    return at_row_end(csv) || *csv->rest.start == csv->separator ||
           (csv->separator == ' ' && is_blank(*csv->rest.start));
}

static void skip_padding(sim_csv *csv)
{
    while (!at_row_end(csv) && is_blank(*csv->rest.start) &&
           (csv->separator == ' ' || *csv->rest.start != csv->separator))
        csv->rest.start++;
}

static bool read_quoted(sim_csv *csv, sim_text *cell, sim_error *error)
{
    sim_text *rest = &csv->rest;
    cell->start = ++rest->start;
    for (;;) {
        if (rest->start == rest->end)
            return SIM_FAIL(error, "a quote is never closed");
        if (sim_text_take_line_end(rest)) {
            csv->line++;
        } else if (*rest->start++ == '"') {
            if (rest->start == rest->end || *rest->start != '"')
                break;
            rest->start++;
        }
    }
    cell->end = rest->start - 1;
    if (csv->separator != ' ')
        skip_padding(csv);
    return at_cell_end(csv) || SIM_FAIL(error, "text follows the closing quote of a cell");
}

static bool read_cell(sim_csv *csv, sim_text *cell, sim_error *error)
{
    skip_padding(csv);
    if (!at_row_end(csv) && *csv->rest.start == '"')
        return read_quoted(csv, cell, error);
    cell->start = csv->rest.start;
    while (!at_cell_end(csv))
        csv->rest.start++;
    cell->end = csv->rest.start;
    return true;
}

bool sim_csv_read_row(sim_csv *csv, sim_csv_row *row, sim_error *error)
{
    row->line = csv->line;
    for (row->count = 0;; csv->rest.start++) {
        if (row->count == SIM_MAX_COLUMNS)
            return SIM_FAIL(error, "more columns than the limit of %u", SIM_MAX_COLUMNS);
        sim_text cell;
        if (!read_cell(csv, &cell, error))
            return false;
        row->cells[row->count++] = sim_text_trim(cell);
        if (at_row_end(csv))
            break;
    }
    csv->line += sim_text_take_line_end(&csv->rest);
    return true;
}

uint32_t sim_csv_filled_count(const sim_csv_row *row)
{
    uint32_t count = row->count;
    while (count > 0 && sim_text_length(row->cells[count - 1]) == 0)
        count--;
    return count;
}
