#include "core/cli/crowd/shot_header.h"

#include <string.h>

enum { MOST_TITLE_LINES = 1000 };

const char *cli_shot_field_name(int field)
{
    static const char *const names[CLI_SHOT_FIELDS] = {
        "hand_x",   "hand_y",   "hand_z",   "muzzle_x", "muzzle_y", "muzzle_z",
        "camera_x", "camera_y", "camera_z", "aim_x",    "aim_y",    "aim_z"};
    return names[field];
}

static bool spells(cli_text cell, const char *name)
{
    for (; cell.start < cell.end; cell.start++) {
        if (strchr(" \t\r\n_-.#\xC2\xA0", *cell.start))
            continue;
        name += *name == '_';
        if (cli_lower(*cell.start) != *name)
            return false;
        name++;
    }
    return *name == '\0';
}

/* Metres are what the columns hold anyway. Any other unit must not pass as if it were metres. */
static cli_text without_metres(cli_text cell)
{
    if (cli_text_length(cell) > 3) {
        cli_text tail = {cell.end - 3, cell.end};
        if (cli_text_is(tail, "(m)") || cli_text_is(tail, "[m]"))
            cell.end = tail.start;
    }
    return cell;
}

int cli_shot_field_of(cli_text cell)
{
    for (int field = 0; field < CLI_SHOT_FIELDS; field++)
        if (spells(without_metres(cell), cli_shot_field_name(field)))
            return field;
    return -1;
}

static uint32_t count_fields(const cli_csv_row *row)
{
    uint32_t count = 0;
    for (uint32_t column = 0; column < row->count; column++)
        count += cli_shot_field_of(row->cells[column]) >= 0;
    return count;
}

/* The line and the separator under which a row names the most fields. Each line is tried afresh,
 * since a title may have a stray quote. */
static uint32_t find_best_row(cli_text text, cli_csv_row *row, cli_csv *best)
{
    enum { LONGEST_HEADER = 1 << 16 };
    uint32_t most = 0;
    for (size_t line = 1; line <= MOST_TITLE_LINES && most < CLI_SHOT_FIELDS; line++) {
        for (const char *separator = ",;\t| "; *separator; separator++) {
            cli_csv candidate = {text, line, *separator};
            cli_csv csv = candidate;
            if (cli_text_length(text) > LONGEST_HEADER)
                csv.rest.end = text.start + LONGEST_HEADER;
            cli_error ignored;
            uint32_t count = cli_csv_read_row(&csv, row, &ignored) ? count_fields(row) : 0;
            if (count > most) {
                most = count;
                *best = candidate;
            }
        }
        while (text.start < text.end && !cli_is_line_end(*text.start))
            text.start++;
        if (!cli_text_take_line_end(&text))
            break;
    }
    return most;
}

static bool assign_columns(const cli_csv_row *row, cli_shot_header *header, cli_error *error)
{
    bool seen[CLI_SHOT_FIELDS] = {false};
    *header = (cli_shot_header){.cell_count = cli_csv_filled_count(row)};
    for (uint32_t column = 0; column < row->count; column++) {
        int field = cli_shot_field_of(row->cells[column]);
        if (field < 0)
            continue;
        if (seen[field])
            return CLI_FAIL(error, "columns %u and %u are both %s", header->columns[field] + 1,
                            column + 1, cli_shot_field_name(field));
        seen[field] = true;
        header->columns[field] = column;
    }
    for (int field = 0; field < CLI_SHOT_FIELDS; field++)
        if (!seen[field])
            return CLI_FAIL(error, "the header has no column %s", cli_shot_field_name(field));
    return true;
}

bool cli_shot_header_find(cli_text text, cli_csv *csv, cli_csv_row *row, cli_shot_header *header,
                          cli_error *error)
{
    if (find_best_row(text, row, csv) == 0)
        return CLI_FAIL(error, "line 1: no header here or below; one row must name the columns "
                               "hand_x, hand_y, hand_z, and the same for muzzle, camera and aim");
    if (cli_csv_read_row(csv, row, error) && assign_columns(row, header, error))
        return true;
    cli_error_prefix(error, "line %zu", row->line);
    return false;
}
