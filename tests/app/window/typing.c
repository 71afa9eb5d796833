/* Games with a keyboard: how typing is recorded, and when a save is written. */
#include "app/window/drive.h"
#include "base/random.h"

#define MEMO BUILD_FOLDER "/tests/games/memo" MODULE_EXTENSION

/* A key every third frame. */
static void type(const char *text)
{
    for (; *text != '\0'; ++text) {
        player_type(&player, *text == '\n' ? KEY_RETURN : (uint8_t)*text);
        push(0, 3);
    }
}

START_TEST(typing_is_recorded_as_lines_with_return_on_its_frame)
{
    start(MEMO, NULL, NULL, NO_FRAME);
    type("GET THE LAMP\n");
    push(JOY_FIRE, 2);
    type("\nGO");
    ck_assert_str_eq(finish_and_check(MEMO),
                     "wait 35\ntype GET THE LAMP\nwait 2\nfire 2\ntype\nwait 2\n"
                     "keys G\nwait 2\nkeys O\nwait 2\n");
}
END_TEST

START_TEST(a_slip_stays_in_the_line_if_the_state_depends_on_it)
{
    start(MEMO, NULL, NULL, NO_FRAME);
    type("AX\bB\n");
    ck_assert_str_eq(finish_and_check(MEMO), "wait 12\ntype AX\\bB\nwait 2\n");
}
END_TEST

/* With slips, lines that are too long, and lines typed before the last one is answered. */
START_TEST(an_adventure_is_recorded_as_lines_however_it_was_typed)
{
    static const char *const lines[] = {
        "N\n",     "S\n",    "E\n",
        "HELP\n",  "LOOK\n", "GET ALL\n",
        "\b\bI\n", "\n",     "OPEM\bN GATE\n",
        "SAVE\n",  "LOAD\n", "THIS LINE IS A GOOD DEAL LONGER THAN THE SCREEN IS WIDE\n"};
    struct random random = {(uint64_t)_i};
    start("starwatch", NULL, NULL, NO_FRAME);
    for (int count = 0; count < 25; ++count) {
        type(lines[random_below(&random, COUNT_OF(lines))]);
        push(0, random_below(&random, 20));
    }
    while (player.typed.size > 0) {
        push(0, 1);
    }
    push(0, 50);
    finish_and_check("starwatch");
    ck_assert_str_eq(shell("grep ^keys recording.txt | grep -v 'SAVE\\|LOAD'").out, "");
}
END_TEST

START_TEST(only_a_frame_played_anew_writes_a_save)
{
    write_text("script.txt", "type OLD!\nwait 5\n");
    start(MEMO, NULL, "script.txt", NO_FRAME);
    push(0, 10);
    ck_assert_int_eq(value_of("status"), STORAGE_DONE);
    shell_expect(1, "test -e saves");
    type("NEW!\n?\n");
    ck_assert_int_eq(value_of("reply"), 'N');

    /* The replay's LOAD must have what it had, though the save is gone. */
    shell_expect(0, "rm -r saves");
    hold((struct held){.rewinds = true}, 1);
    push(0, 2);
    ck_assert_int_eq(value_of("reply"), 'N');
    const char *const recording = finish_and_check(MEMO " --disk no-drive");
    assert_contains(recording, "keys NEW!\\n\nreply 02\n");
    assert_contains(recording, "keys ?\\n\nreply 024E4557\n");
    shell_expect(1, "test -e saves");
}
END_TEST

START_TEST(a_save_outlasts_the_session)
{
    start(MEMO, NULL, NULL, NO_FRAME);
    type("KEPT!\n");
    finish();
    start(MEMO, NULL, NULL, NO_FRAME);
    type("?\n");
    ck_assert_int_eq(value_of("reply"), 'K');
    finish_and_check(MEMO);
}
END_TEST

START_TEST(a_save_that_fails_is_told_each_time)
{
    if (_i == 0) {
        write_text("saves", "");
    }
    start(MEMO, NULL, NULL, NO_FRAME);
    write_text("saves", "");
    for (int count = 0; count < 2; ++count) {
        player.problem.status = STATUS_OK;
        type("LOST!\n");
        ck_assert_int_eq(value_of("status"), STORAGE_DRIVE_ERROR);
        ck_assert_int_eq(player.problem.status, STATUS_BAD_INPUT);
        assert_contains(player.problem.message, "saves");
    }
    finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, typing_is_recorded_as_lines_with_return_on_its_frame);
    tcase_add_test(tests, a_slip_stays_in_the_line_if_the_state_depends_on_it);
    tcase_add_loop_test(tests, an_adventure_is_recorded_as_lines_however_it_was_typed, 0, 3);
    tcase_add_test(tests, only_a_frame_played_anew_writes_a_save);
    tcase_add_test(tests, a_save_outlasts_the_session);
    tcase_add_loop_test(tests, a_save_that_fails_is_told_each_time, 0, 2);
}
