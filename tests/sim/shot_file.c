#include "core/sim/crowd/shot_file.h"
#include "tests/support/files.h"

/* clang-format off */
#define HEADER_WITH(s) \
    "hand_x" s "hand_y" s "hand_z" s "muzzle_x" s "muzzle_y" s "muzzle_z" s \
    "camera_x" s "camera_y" s "camera_z" s "aim_x" s "aim_y" s "aim_z"
#define REST_WITH(s) s "2" s "3" s "4" s "5" s "6" s "7" s "8" s "9" s "0" s "0" s "-1"
#define FORM(name, text) {"csv_with_" #name, reads_as_the_shot, NULL, NULL, text}
/* clang-format on */

#define HEADER HEADER_WITH(",")
#define REST   REST_WITH(",")
#define ROW    "1.25" REST

static void reads_as_the_shot(void **text)
{
    sim_shot_file file;
    sim_error error;
    if (!sim_shot_file_read(write_text("shots.csv", *text), &file, &error))
        fail_msg("%s", error.message);
    const sim_file_shot expected = {{1.25f, 2, 3}, {4, 5, 6}, {7, 8, 9}, {0, 0, -1}};
    assert_int_equal(file.count, 1);
    assert_memory_equal(file.shots, &expected, sizeof expected);
    sim_shot_file_free(&file);
}

static const struct CMUnitTest FORMS[] = {
    FORM(nothing_special, HEADER "\n" ROW "\n"),
    FORM(a_byte_order_mark_and_crlf, "\xEF\xBB\xBF" HEADER "\r\n" ROW "\r\n"),
    FORM(cr_alone_and_no_last_line_end, HEADER "\r" ROW),
    FORM(columns_in_another_order,
         "aim_z,aim_y,aim_x,camera_z,camera_y,camera_x,muzzle_z,muzzle_y,muzzle_x,hand_z,hand_y,"
         "hand_x\n-1,0,-0.0,9,8,7,6,5,4,3,2,1.25\n"),
    FORM(names_in_any_case_and_punctuation,
         "HAND_X,Hand Y,handZ,muzzle.x,Muzzle-Y, muzzle_z ,Camera X (m),camera_y [m],CameraZ,"
         "AIM X,aim_y,aim_z\n" ROW "\n"),
    FORM(other_columns, "id," HEADER ",note\n7," ROW ",\"a \"\"long\"\",\nnote\"\n"),
    FORM(a_side_note, HEADER "\n" ROW ",lag spike\n"),
    FORM(empty_columns, "," HEADER ",,\n," ROW ",,,\n"),
    FORM(semicolons_and_decimal_commas, HEADER_WITH(";") "\n1,25" REST_WITH(";") "\n"),
    FORM(semicolons_and_decimal_points, HEADER_WITH(";") "\n1.25" REST_WITH(";") "\n"),
    FORM(quoted_decimal_commas, HEADER "\n\"1,25\"" REST "\n"),
    FORM(a_separator_hint, "sep=;\n" HEADER_WITH(";") "\n1,25E+00" REST_WITH(";") "\n"),
    FORM(tabs, HEADER_WITH("\t") "\n1.25" REST_WITH("\t") "\n"),
    FORM(aligned_columns, HEADER_WITH("  ") "\n  1.25" REST_WITH("     ") " \n"),
    FORM(spaces_after_commas, HEADER_WITH(", ") "\n1.25" REST_WITH(" , ") "\n"),
    FORM(every_cell_quoted, "\"" HEADER_WITH("\",\"") "\"\n\"1.25" REST_WITH("\",\"") "\"\n"),
    FORM(blank_rows, "\n" HEADER "\n\n,,,,,,,,,,,\n" ROW "\n  \n,,\n"),
    FORM(a_title_above_the_header, "Shots; 5\" guns, aim_x first\nby \"QA,,,\n\n" HEADER "\n" ROW),
    FORM(comments, "# " HEADER "\n# one, \"two\n" ROW "\n"),
    FORM(the_header_repeated, HEADER "\n" ROW "\n" HEADER "\n"),
};

static void assert_csv_refused(const char *text, const char *words)
{
    sim_shot_file file;
    sim_error error;
    assert_false(sim_shot_file_read(write_text("broken.csv", text), &file, &error));
    assert_mentions(error.message, "broken.csv: ");
    assert_mentions(error.message, words);
    assert_null(file.shots);
}

TEST(a_broken_header_is_refused)
{
    assert_csv_refused("", "no header");
    assert_csv_refused(ROW "\n", "no header");
    assert_csv_refused("title\nhand_x,hand_y\n1,2\n", "line 2: the header has no column hand_z");
    assert_csv_refused(HEADER ",Hand X\n" ROW ",1\n", "line 1: columns 1 and 13 are both hand_x");
    assert_csv_refused(HEADER " (cm)\n" ROW "\n", "no column aim_z");
    assert_csv_refused(HEADER "\n\n", "no shots follow the header");
}

TEST(a_broken_row_is_refused_with_its_line_and_column)
{
    assert_csv_refused(HEADER "\n" ROW "\n" REST "\n", "line 3: hand_x: the cell is empty");
    assert_csv_refused(HEADER "\n#REF!" REST "\n", "line 2: hand_x: \"#REF!\" is not a plain");
    assert_csv_refused(HEADER "\nNaN" REST "\n", "\"NaN\" is not a plain number");
    assert_csv_refused(HEADER "\n1e12" REST "\n", "1e12 is beyond the limit");
    assert_csv_refused(HEADER "\r\n1,2,3\r\n",
                       "line 2: the row ends after 3 cells, before muzzle_x");
    assert_csv_refused(HEADER "\n\"1" REST "\n" ROW, "line 2: a quote is never closed");
    assert_csv_refused(HEADER ",note\n" ROW ",\"a\nb\"\n1,2,3,4,5,6,7,8,9,0,0,0\n",
                       "line 4: the aim is 0, 0, 0");
}

TEST(an_ambiguous_number_is_never_guessed)
{
    assert_csv_refused(HEADER "\n1,25" REST "\n", "line 2: the row has 13 cells");
    assert_csv_refused(HEADER ",,\n1,25" REST ",,\n", "line 2: the row has 13 cells");
    assert_csv_refused(HEADER "\n\"1,250\"" REST "\n", "line 2: \"1,250\" may have decimals or");
    assert_csv_refused(HEADER_WITH(";") "\n1.250" REST_WITH(";"), "\"1.250\" may have decimals or");
    assert_csv_refused(HEADER "\n" ROW "\n\"1,250\"" REST "\n",
                       "line 3: hand_x: \"1,250\" and \"1.25\" on line 2 have different decimal");
    assert_csv_refused(HEADER_WITH(";") "\n1.250,5" REST_WITH(";"), "\"1.250,5\" is not a plain");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_header_is_refused),
        cmocka_unit_test(a_broken_row_is_refused_with_its_line_and_column),
        cmocka_unit_test(an_ambiguous_number_is_never_guessed),
    };
    int failures = cmocka_run_group_tests(FORMS, scratch_folder_enter, scratch_folder_leave);
    return failures + cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
