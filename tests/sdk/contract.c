/* A game that breaks a rule gets a C64's values, or a stop that names the rule and its line. */
#include <stdio.h>
#include <stdlib.h>

#include "sdk/broken/bugs.h"
#include "support/support.h"

#define BROKEN "$GAMES/broken --data bug.json"

static void choose(enum bug bug)
{
    shell_expect(0, "sed 's/: 0/: %d/' $SOURCE/tests/sdk/broken/none.json >bug.json", bug);
}

/* "game.c:12)", for the line with this mark. The last four answers stay valid. */
static const char *line_of(const char *mark)
{
    static char lines[4][32];
    static size_t next;
    char *const line = lines[next++ % COUNT_OF(lines)];
    const char *const found =
        shell_expect(0, "grep -n 'AT_%s ' $SOURCE/tests/sdk/broken/game.c", mark).out;
    snprintf(line, sizeof *lines, "game.c:%ld)", strtol(found, NULL, 10));
    return line;
}

START_TEST(every_command_gives_a_c64s_value)
{
    choose((enum bug)_i);
    assert_contains(shell_expect(0, "twin64 expect " BROKEN).out, "EXPECT_X 9\n");
    assert_contains(shell_expect(0, "twin64 run " BROKEN " --trace - | tail -1").out, "120,0,9,");
    shell_expect(0, "twin64 diff " BROKEN " && twin64 verdict " BROKEN " --on 6502");
    shell_expect(1, "twin64 solve " BROKEN " --goal x==10");
}
END_TEST

static const struct {
    enum bug bug;
    const char *reader;
    const char *drawer;
} conflicts[] = {{BUG_READS_SCREEN, "READS_SCREEN", "DRAWS_SCREEN"},
                 {BUG_READS_COLOUR_BY_LIBRARY, "READS_COLOUR", "DRAWS_COLOUR"},
                 {BUG_READS_DRAWN_STATIC, "READS_STATIC", "DRAWS_STATIC"},
                 {BUG_READS_DRAWN_DATA, "READS_DATA", "DRAWS_DATA"},
                 {BUG_DRAW_OPENS_DOOR_LATE, "READS_DOOR", "OPENS_DOOR"}};

START_TEST(solve_names_a_step_that_reads_what_draw_wrote)
{
    choose(conflicts[_i].bug);
    const char *const reader = line_of(conflicts[_i].reader);
    const char *const drawer = line_of(conflicts[_i].drawer);
    const char *const report = shell_expect(1, "twin64 solve " BROKEN " --goal x==15").err;
    assert_contains(report, "what game_draw wrote");
    assert_contains(report, reader);
    assert_contains(strstr(report, "what game_draw wrote"), drawer);
}
END_TEST

START_TEST(a_script_that_works_is_given_but_not_called_the_shortest)
{
    choose(BUG_READS_DRAWN_STATIC);
    assert_contains(shell_expect(0, "twin64 solve " BROKEN " --goal x==5").out,
                    "not proved the shortest, since game_step reads (");
}
END_TEST

static const char *const commands[] = {"run",
                                       "expect",
                                       "diff",
                                       "verdict --on 6502",
                                       "solve --goal x==25",
                                       "solve --goal x==99",
                                       "fuzz --no-vice --findings 1 --jobs 1"};

START_TEST(a_draw_that_changes_the_state_is_named)
{
    choose(BUG_DRAW_CHANGES_GAME);
    const char *const line = line_of("CHANGES_GAME");
    const char *const report = shell_expect(1, "twin64 %s " BROKEN " 2>&1", commands[_i]).out;
    assert_contains(report, "game_draw changes wide, and only game_step may");
    assert_contains(report, line);
}
END_TEST

START_TEST(every_command_names_a_pointer_that_writes_past_an_array)
{
    choose(BUG_POINTER_WRITES);
    const char *const line = line_of("CLEARS");
    assert_contains(shell_expect(1, "twin64 %s " BROKEN " 2>&1", commands[_i]).out, line);
}
END_TEST

START_TEST(the_line_is_the_games_and_not_the_librarys)
{
    choose(BUG_DRAW_CHANGES_GAME_BY_LIBRARY);
    const char *const line = line_of("PRINTS_INTO_GAME");
    assert_contains(shell_expect(1, "twin64 expect " BROKEN).err, line);
}
END_TEST

START_TEST(a_proof_draws_every_position)
{
    choose(BUG_DRAW_WRITES_FAR_AWAY);
    shell_expect(0, "twin64 expect " BROKEN " --seed 1 --frames 70000");
    const char *const line = line_of("FAR_AWAY");
    assert_contains(shell_expect(1, "twin64 solve " BROKEN " --goal x==99").err, line);
}
END_TEST

static const struct {
    enum bug bug;
    int status;
    const char *goal;
    const char *summary;
} searches[] = {{BUG_NONE, 1, "x==31", "proved out of reach: it holds in none of the 31 positions"},
                {BUG_KEEPS_STATIC, 1, "x==10", "proved out of reach"},
                {BUG_KEEPS_BY_SPRINTF, 0, "x==9", "shortest in frames (9)"},
                {BUG_KEEPS_BY_QSORT, 0, "x==9", "shortest in frames (9)"},
                {BUG_CALLS_STRTOK, 1, "x==31", "still be possible, since the game calls strtok ("},
                {BUG_KEEPS_DATA, 0, "x==9", "shortest in frames (9)"},
                {BUG_SLOW_STATIC, 0, "x==2", "shortest in frames (100)"},
                {BUG_UNLISTED_FRACTION, 0, "x==2", "shortest in frames (8)"},
                {BUG_DERIVED_STATIC, 0, "was_far==1 && x==0", "shortest in frames (40)"},
                {BUG_SAVES, 1, "x==31", "may still be possible, since the game saves"}};

START_TEST(solve_tells_the_whole_state_apart)
{
    choose(searches[_i].bug);
    assert_contains(
        shell_expect(searches[_i].status, "twin64 solve " BROKEN " --goal '%s'", searches[_i].goal)
            .out,
        searches[_i].summary);
}
END_TEST

static const struct {
    enum bug bug;
    const char *mark;
    const char *message;
} overruns[] = {
    {BUG_INDEX_FIELD, "FIELD", "index 4 is out of bounds for an array of 4"},
    {BUG_INDEX_NEGATIVE, "NEGATIVE", "index -1 "},
    {BUG_INDEX_LAST_FIELD, "LAST", "index 4 "},
    {BUG_INDEX_SPLIT, "SPLIT", "index 4 "},
    {BUG_INDEX_STRUCTS, "STRUCTS", "index 4 "},
    {BUG_INDEX_DATA, "DATA", "index 4 "},
    {BUG_INDEX_STATIC, "OWN_TABLE", "index 4 "},
    {BUG_INDEX_SCREEN, "SCREEN", "index 1040 is out of bounds for an array of 1024"},
    {BUG_INDEX_COLOUR, "COLOUR", "index 1040 "},
    {BUG_INDEX_CHARSET, "CHARSET", "index 2048 "},
    {BUG_INDEX_SHAPES, "SHAPES", "index 4032 "},
    {BUG_INDEX_POINTERS, "POINTERS", "index 8 "},
    {BUG_POINTER_WRITES, "CLEARS", "a pointer runs past the end of game.items"},
    {BUG_POINTER_WRITES_BEFORE, "BEFORE", "a pointer runs off the start of game.last"},
    {BUG_POINTER_WRITES_STRUCTS, "NEXT_FOE", "past the end of game.foe"},
    {BUG_POINTER_READS, "POINTER_READS", "past the end of game.items"},
    {BUG_MEMSET, "MEMSET", "memset runs past the end of game.wide_lo"},
    {BUG_MEMSET_NUMBER, "NUMBER", "memset runs past the end of game.x"},
    {BUG_MEMCPY, "MEMCPY", "memcpy runs past the end of data.table"},
    {BUG_MEMSET_STATIC, "WIPES_TABLE", "memset of 5 bytes runs past the end of an array"},
    {BUG_SPRINTF, "SPRINTF", "sprintf of 10 bytes runs past the end of an array with room for 9"},
    {BUG_ROW_25, "ROW_25", "draws below the screen's last row"},
    {BUG_TEXT_OFF_SCREEN, "LONG_TEXT", "draws below the screen's last row"},
    {BUG_STRCPY, "STRCPY", "past the end of game.items"},
    {BUG_LIBRARY_READS, "LIBRARY_READS", "past the end of game.items"},
    {BUG_SAVES_TOO_MUCH, "SAVES_TOO_MUCH", "past the end of game.items"}};

START_TEST(an_overrun_is_named)
{
    choose(overruns[_i].bug);
    const char *const line = line_of(overruns[_i].mark);
    const char *const report =
        shell_expect(0, "! twin64 diff " BROKEN " && ! twin64 expect " BROKEN " 2>&1").out;
    const char *const of_expect = strstr(report, "twin64: ");
    ck_assert_ptr_nonnull(of_expect);
    assert_contains(of_expect, "at frame 20");
    assert_contains(of_expect, line);
    ck_assert(strstr(report, "at frame 20") < of_expect && strstr(report, line) < of_expect);
    assert_contains(report, overruns[_i].message);
}
END_TEST

START_TEST(a_game_may_clear_or_sum_all_of_its_state)
{
    shell_expect(0, "twin64 diff $GAMES/checksum && twin64 expect $GAMES/checksum");
    choose(BUG_CLEARS_ALL);
    shell_expect(0, "twin64 diff " BROKEN " && twin64 expect " BROKEN);
}
END_TEST

static const struct {
    enum bug bug;
    const char *message;
} misuses[] = {{BUG_BAD_DIGIT, "each digit of score is 0 to 9"},
               {BUG_WILD_SPRITE, "shows memory that is not the game's"},
               {BUG_ROM_CHARSET, "shows memory that is not the game's"},
               {BUG_FILL_OFF_SCREEN, "c64_fill of 80 bytes from cell 960 runs off"},
               {BUG_FIGURE_OFF_SCREEN, "a figure runs off"},
               {BUG_UNROLLED_TOO_LONG, "than the UNROLLED_SIZE"},
               {BUG_SAVES_LOCAL, "storage is given a local variable"},
               {BUG_CALLS_RAND, "calls rand"},
               {BUG_SAVE_NAME, "1 to 12 capitals and digits"},
               {BUG_TWO_REQUESTS, "twice in one frame"}};

START_TEST(a_misuse_that_both_machines_share_is_a_fault)
{
    choose(misuses[_i].bug);
    const char *const report = shell_expect(1, "twin64 diff " BROKEN).out;
    assert_contains(report, "at frame 20");
    assert_contains(report, misuses[_i].message);
    assert_contains(shell_expect(1, "twin64 verdict " BROKEN " --on 6502").err,
                    misuses[_i].message);
}
END_TEST

static const struct {
    enum bug bug;
    const char *mark;
    const char *address;
} raw_accesses[] = {{BUG_RAW_WRITE, "RAW_WRITE", "$D020"},
                    {BUG_RAW_READ, "RAW_READ", "$DC00"},
                    {BUG_RAW_FILL_AT_POWER_ON, "RAW_FILL", "$D800"}};

START_TEST(a_raw_c64_address_is_named)
{
    choose(raw_accesses[_i].bug);
    const char *const line = line_of(raw_accesses[_i].mark);
    const char *const report = shell_expect(1, "twin64 run " BROKEN).err;
    assert_contains(report, "a raw C64 address");
    assert_contains(report, raw_accesses[_i].address);
    assert_contains(report, line);
}
END_TEST

START_TEST(a_frame_that_asks_for_storage_is_a_load)
{
    choose(BUG_SAVES);
    assert_contains(shell_expect(0, "twin64 verdict " BROKEN " --on 6502 --json").out,
                    "\"loads\":\t1");
}
END_TEST

static const struct {
    enum bug bug;
    int status;
    const char *summary;
} dead_ends[] = {{BUG_NONE, 0, "there is no dead end"},
                 {BUG_STATIC_TRAP, 1, "is out of reach after this script"},
                 {BUG_UNLISTED_FRACTION, 0, "there is no dead end"},
                 {BUG_CALLS_STRTOK, 0, "probably no dead end, since the game calls strtok"}};

START_TEST(the_search_for_dead_ends_tells_the_whole_state_apart)
{
    choose(dead_ends[_i].bug);
    assert_contains(
        shell_expect(dead_ends[_i].status, "twin64 solve " BROKEN " --goal x==25 --dead-ends").out,
        dead_ends[_i].summary);
}
END_TEST

START_TEST(a_games_printing_goes_to_stderr)
{
    choose(BUG_PRINTS);
    const struct shell_result result = shell_expect(0, "twin64 expect " BROKEN);
    ck_assert_str_eq(result.out, "#define EXPECT_X 30\n");
    ck_assert_str_eq(result.err, "x is 1\nputs\n!fputs\n");
    shell_expect(0, "twin64 solve " BROKEN " --goal x==3 | twin64 run " BROKEN " --script -");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_command_gives_a_c64s_value, BUG_READS_SCREEN,
                        BUG_KEEPS_DATA + 1);
    tcase_add_loop_test(tests, solve_names_a_step_that_reads_what_draw_wrote, 0,
                        COUNT_OF(conflicts));
    tcase_add_test(tests, a_script_that_works_is_given_but_not_called_the_shortest);
    tcase_add_loop_test(tests, a_draw_that_changes_the_state_is_named, 0, COUNT_OF(commands));
    tcase_add_loop_test(tests, every_command_names_a_pointer_that_writes_past_an_array, 0,
                        COUNT_OF(commands));
    tcase_add_test(tests, the_line_is_the_games_and_not_the_librarys);
    tcase_add_test(tests, a_proof_draws_every_position);
    tcase_add_loop_test(tests, solve_tells_the_whole_state_apart, 0, COUNT_OF(searches));
    tcase_add_loop_test(tests, an_overrun_is_named, 0, COUNT_OF(overruns));
    tcase_add_test(tests, a_game_may_clear_or_sum_all_of_its_state);
    tcase_add_loop_test(tests, a_misuse_that_both_machines_share_is_a_fault, 0, COUNT_OF(misuses));
    tcase_add_loop_test(tests, a_raw_c64_address_is_named, 0, COUNT_OF(raw_accesses));
    tcase_add_test(tests, a_frame_that_asks_for_storage_is_a_load);
    tcase_add_loop_test(tests, the_search_for_dead_ends_tells_the_whole_state_apart, 0,
                        COUNT_OF(dead_ends));
    tcase_add_test(tests, a_games_printing_goes_to_stderr);
}
