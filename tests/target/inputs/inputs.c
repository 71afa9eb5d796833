/* The second joystick, the control keys and the extended font, on the host and the 6502. */
#include "target/inputs/scripts.h"

#define DUEL " $GAMES/duel "
#define KEYS " $GAMES/duel_keys "

START_TEST(the_second_joystick_reaches_both_machines_and_a_verdict)
{
    write_text("s", DUEL_SCRIPT);
    const char *const out = shell_expect(0, "twin64 expect" DUEL "--script s --format json").out;
    ck_assert_int_eq(json_number(out, "EXPECT_FIRST"), 4);
    ck_assert_int_eq(json_number(out, "EXPECT_SECOND"), 16);
    shell_expect(0, "twin64 diff" DUEL "--script s && twin64 diff" DUEL "--seed 3 --frames 500");
    shell_expect(0, "twin64 verdict" DUEL "--script s --on host");
    shell_expect(0, "twin64 verdict" DUEL "--script s --on 6502");
}
END_TEST

START_TEST(a_trace_has_joy2_and_is_a_script_again)
{
    write_text("s", KEYS_SCRIPT);
    ck_assert_str_eq(
        shell_expect(0, "twin64 run" KEYS "--script s --trace t >out && head -4 t").out,
        "frame,joy,joy2,typed,x_0,x_1,game_joy2,key,duels\n1,0,8,,0,1,8,0,0\n"
        "2,0,8,,0,2,8,0,0\n3,8,4,{f1}A{up},1,1,4,16,0\n");
    shell_expect(0, "twin64 run" KEYS "--script t --on 6502 --trace - | cmp - t");
    shell_expect(0, "twin64 diff" KEYS "--against t && twin64 verdict" KEYS "--script s --on 6502");
    const char *const out =
        shell_expect(1, "sed 's/^2,0,8/2,0,9/' t >u; twin64 diff" KEYS "--script s --against u")
            .out;
    assert_contains(out, "frame 2 (joy right2)");
    assert_contains(out, "joy2");
}
END_TEST

static const char *const refusals[][3] = {
    {"rooms", "fire2 1", "s:1: a second joystick is for a game with GAME_PLAYERS 2"},
    {"starwatch", "keys {f1}",
     "s:1: cursor and function keys are for a game with GAME_CONTROL_KEYS"},
    {DUEL, "keys {f1}", "no keyboard"},
    {KEYS, "keys {f9}A", "'{f9}' is no key"},
    {KEYS, "type LOOK", "this game has none: use 'keys'"}};

START_TEST(input_that_a_game_does_not_take_is_refused)
{
    write_text("s", refusals[_i][1]);
    assert_contains(shell_expect(2, "twin64 run %s --script s", refusals[_i][0]).err,
                    refusals[_i][2]);
}
END_TEST

START_TEST(generated_players_move_by_themselves_and_press_every_control_key)
{
    shell_expect(0, "twin64 run" KEYS "--seed 1 --frames 20000 --trace t");
    shell_expect(0, "test $(cut -d, -f2,3 t | sort -u | wc -l) -gt 200");
    ck_assert_str_eq(shell_expect(0, "grep -o '{[a-z0-9]*}' t | sort -u | wc -l | tr -d ' '").out,
                     "12\n");
}
END_TEST

START_TEST(fuzz_finds_a_bug_that_needs_both_players_and_shrinks_it)
{
    const char *const out = shell_expect(1, "twin64 fuzz" KEYS "--seed 1 --jobs 1 --json").out;
    assert_contains(out, "duels");
    ck_assert_str_eq(shell_expect(0, "cat duel_keys-20.txt").out, "fire+right2+fire2 20\n");
}
END_TEST

START_TEST(solve_moves_both_players_and_presses_keys)
{
    shell_expect(0, "twin64 solve" DUEL "--goal 'x_0 == 3 && duels == 1' --out s");
    const char *const out = shell_expect(0, "twin64 run" DUEL "--script s --json").out;
    ck_assert(json_number(out, "duels") == 1 && json_number(out, "frames") == 20);
    assert_contains(shell_expect(0, "twin64 solve" KEYS "--goal 'key == 22'").out, "keys {f3}");
}
END_TEST

START_TEST(lower_case_and_boxes_are_shown_and_read)
{
    assert_contains(shell_expect(0, "twin64 run" DUEL "--frames 1 --screen --on 6502").out,
                    "+----------+\n|Two {jog}!|\n+----------+\n\nThe quick brown fox");
    assert_contains(shell_expect(0, "twin64 run" KEYS "--frames 1 --screen").out,
                    "THE QUICK BROWN");
    shell_expect(0, "twin64 diff" DUEL "--frames 2 --pixels");
    write_text("c", "{\"mid_run\": true, \"checks\": [{\"type\": \"text\", \"row\": 4, \"col\": 0, "
                    "\"text\": \"The quick\"}]}");
    shell_expect(0, "twin64 check" DUEL "c --frames 2");
    shell_expect(1, "sed s/quick/quack/ c >d; twin64 check" DUEL "d --frames 2");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_second_joystick_reaches_both_machines_and_a_verdict);
    tcase_add_test(tests, a_trace_has_joy2_and_is_a_script_again);
    tcase_add_loop_test(tests, input_that_a_game_does_not_take_is_refused, 0, COUNT_OF(refusals));
    tcase_add_test(tests, generated_players_move_by_themselves_and_press_every_control_key);
    tcase_add_test(tests, fuzz_finds_a_bug_that_needs_both_players_and_shrinks_it);
    tcase_add_test(tests, solve_moves_both_players_and_presses_keys);
    tcase_add_test(tests, lower_case_and_boxes_are_shown_and_read);
}
