/* twin64 solve, and above all that it claims no more than it has shown. */
#include "support/support.h"

#define MAZE "$GAMES/maze.so"

START_TEST(all_keys_the_shortest_way)
{
    assert_contains(shell_expect(0, "twin64 solve rooms --goal 'keys==5' --out keys.txt").out,
                    "reached in 712 frames. This script is the shortest in frames");
    assert_contains(shell_expect(0, "twin64 expect rooms --script keys.txt").out, "KEYS 5");
    assert_contains(shell_expect(0, "twin64 expect rooms --script keys.txt --frames 711").out,
                    "KEYS 4");
}
END_TEST

/* From (40, 80) at 2 pixels a frame, one way at a time. */
START_TEST(standard_output_is_a_script)
{
    const char *const json =
        shell_expect(0, "twin64 solve rooms --json --goal ' COL >= 9 &&y=$5A && taken[0]!=1'").out;
    assert_contains(json, "\"frames\":\t21,");
    assert_contains(json, "\"shortest\":\ttrue");
    assert_contains(
        shell_expect(0, "twin64 solve rooms --goal 'keys>0' | twin64 expect rooms --script -").out,
        "KEYS 1");
    assert_contains(shell_expect(0, "twin64 solve rooms --goal 'x<y'").out, "in 0 frames");
}
END_TEST

START_TEST(a_walled_in_key_is_out_of_reach)
{
    /* The first room's key is at column 5 of row 3, and its rows begin on line 13. */
    shell_expect(0, "sed -e '15s/#\\.\\{6\\}/#...###/;17s/#\\.\\{6\\}/#...###/' "
                    "-e '16s/#\\.\\{6\\}/#...#.#/' $SOURCE/data/rooms/world.json >walled.json");
    write_text("old.txt", "wait 1\n");
    assert_contains(
        shell_expect(1, "twin64 solve rooms --data walled.json --goal keys==5 --out old.txt").out,
        "keys==5 is proved out of reach");
    ck_assert_str_eq(shell_expect(0, "cat old.txt").out, "wait 1\n");
}
END_TEST

START_TEST(a_limit_proves_nothing)
{
    const char *const json =
        shell_expect(1, "twin64 solve rooms --goal keys==6 --memory 16 --json").out;
    assert_contains(json, "\"out_of_reach\":\tfalse");
    assert_contains(json, "all that --memory holds");
}
END_TEST

START_TEST(best_first_finds_what_memory_cannot_prove)
{
    assert_contains(
        shell_expect(0, "twin64 solve rooms --goal keys==5 --memory 24 --out keys.txt").out,
        "not proved the shortest");
    assert_contains(shell_expect(0, "twin64 expect rooms --script keys.txt").out, "KEYS 5");
    shell_expect(1, "twin64 solve rooms --goal keys==5 --memory 24 --shortest");
}
END_TEST

START_TEST(a_game_need_list_no_moves)
{
    assert_contains(shell_expect(0, "twin64 solve " MAZE " --goal score==1").out,
                    "shortest in frames (12)");
}
END_TEST

/* The clock is no part of a position, and with it there are too many states. */
START_TEST(no_proof_reaches_past_the_position)
{
    assert_contains(shell_expect(1, "twin64 solve " MAZE " --goal 'x>12'").out,
                    "may still be possible, since GAME_POSITION does not list clock");
    assert_contains(shell_expect(0, "twin64 solve " MAZE " --goal clock==40").out, "in 40 frames");
}
END_TEST

START_TEST(a_game_that_fails_is_reported)
{
    write_text("trap.json", "{\"trap\": 1}");
    const char *const report =
        shell_expect(1, "twin64 solve " MAZE " --goal score==2 --data trap.json").err;
    assert_contains(report, "an invariant does not hold: game.score < 200");
    assert_contains(report, "down+right+fire 1\n");
    write_text("trap.json", "{\"trap\": 6}");
    assert_contains(shell_expect(0, "twin64 solve " MAZE " --goal score==1 --data trap.json").out,
                    "shortest in frames (501)");
}
END_TEST

static const char *const bad_goals[][2] = {
    {"==5", "expected a field or a number before '==5'"},
    {"keys", "expected ==, !=, <, <=, > or >= at the end"},
    {"keys==5 &&", "expected a field or a number at the end"},
    {"keys==5 || room==1", "expected && or the end before '|| room==1'"},
    {"key==5", "rooms has no 'key'; it has room, x, y, keys, taken_0 to _31, col, row"},
    {"taken[32]==1", "no 'taken_32'"},
    {"keys==5x", "'5x' is no number"},
    {"keys==99999999999999999999", "is no number"},
    {"1==1", "two numbers"}};

START_TEST(a_bad_goal_is_explained)
{
    assert_contains(shell_expect(2, "twin64 solve rooms --goal '%s'", bad_goals[_i][0]).err,
                    bad_goals[_i][1]);
}
END_TEST

START_TEST(the_platformers_last_flag_is_within_reach)
{
    shell_expect(0, "twin64 solve $GAMES/platformer.so --goal 'level==2 && mode==3' --memory 400 "
                    "--out won.txt");
    const char *const values =
        shell_expect(0, "twin64 expect $GAMES/platformer.so --script won.txt").out;
    assert_contains(values, "LEVEL 2");
    assert_contains(values, "MODE 3");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_platformers_last_flag_is_within_reach);
    tcase_add_test(tests, all_keys_the_shortest_way);
    tcase_add_test(tests, standard_output_is_a_script);
    tcase_add_test(tests, a_walled_in_key_is_out_of_reach);
    tcase_add_test(tests, a_limit_proves_nothing);
    tcase_add_test(tests, best_first_finds_what_memory_cannot_prove);
    tcase_add_test(tests, a_game_need_list_no_moves);
    tcase_add_test(tests, no_proof_reaches_past_the_position);
    tcase_add_test(tests, a_game_that_fails_is_reported);
    tcase_add_loop_test(tests, a_bad_goal_is_explained, 0, COUNT_OF(bad_goals));
}
