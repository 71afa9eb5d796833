/* A PRG that twin64 did not build. */
#include <stdlib.h>

#include "app/window/drive.h"
#include "app/window/request.h"

static const struct chips *chips(void)
{
    return &rendered_side(player_rendered(&player, 0), 0)->chips;
}

static void start_program(void)
{
    shell_expect(
        0, "ca65 -o any.o $SOURCE/tests/app/window/foreign.s && ld65 -t none -o any.prg any.o");
    start_with((const char *[]){"any.prg", NULL});
    hold((struct held){.fast_forwards = true}, 8);
}

START_TEST(a_prg_is_played_heard_and_rewound)
{
    start_program();
    push(JOY_RIGHT, 9);
    ck_assert_int_eq(chips()->vic[VIC_BORDER] % 16, 9);
    ck_assert_int_eq(player_take_sound(&player)->sid.registers[SID_VOLUME], 15);
    ck_assert_int_ne(chips()->characters[GLYPH_SIZE + 3], 0); /* of the ROM's A */
    hold((struct held){.rewinds = true}, 4);
    push(0, 1);
    push(JOY_RIGHT, 2);
    ck_assert_int_eq(chips()->vic[VIC_BORDER] % 16, 7);
    ck_assert_str_eq(finish_and_check("any.prg --step scan"),
                     "wait 64\nright 5\nwait 1\nright 2\n");
}
END_TEST

START_TEST(a_prg_gets_the_other_joystick_and_keys_that_are_held)
{
    start_program();
    hold((struct held){.joy2 = JOY_FIRE}, 3);
    push(0, 10);
    ck_assert_int_eq(chips()->vic[VIC_BACKGROUND] % 16, 3);
    const int before = chips()->vic[VIC_SPRITE_X];
    player_type(&player, 'W');
    hold((struct held){.key = 'W'}, 20);
    push(0, 20);
    ck_assert_int_eq(chips()->vic[VIC_SPRITE_Y], 'W');
    ck_assert_int_le(abs(chips()->vic[VIC_SPRITE_X] - before - 20), 2);

    /* In fast typing, a key is held while it still waits behind the last. */
    player_type(&player, 'A');
    hold((struct held){.key = 'A'}, 1);
    player_type(&player, 'W');
    hold((struct held){.key = 'W'}, 3);
    push(0, 40);
    ck_assert_int_le(abs(chips()->vic[VIC_SPRITE_X] - before - 23), 2);
    finish_and_check("any.prg --step scan");
}
END_TEST

/* A runner that is started later, as for a reload, is not given the script. */
START_TEST(every_runner_takes_the_frames_of_the_script)
{
    shell_expect(
        0, "ca65 -o any.o $SOURCE/tests/app/window/foreign.s && ld65 -t none -o any.prg any.o");
    write_text("in.txt", _i == 0 ? "right 5\n" : "# recorded with step scan\nright 5\n");
    struct arguments arguments;
    struct error error;
    ck_assert(arguments_parse(&arguments, &play_command,
                              (char *[]){"any.prg", "--script", "in.txt", NULL}, &error));
    struct request *const request = request_new(&arguments, NULL);
    ck_assert_str_eq(request->options.reload_words[0], _i == 0 ? "--step=input" : "--step=scan");
    ck_assert_str_eq(request->options.copy_words[0], request->options.reload_words[0]);
    request_free(request);
    free(arguments.own);
}
END_TEST

START_TEST(what_a_prg_saves_is_kept)
{
    start_program();
    push(JOY_FIRE, 5);
    finish();
    assert_contains(shell_expect(0, "cat saves/*").out, "HI");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_prg_is_played_heard_and_rewound);
    tcase_add_test(tests, a_prg_gets_the_other_joystick_and_keys_that_are_held);
    tcase_add_loop_test(tests, every_runner_takes_the_frames_of_the_script, 0, 2);
    tcase_add_test(tests, what_a_prg_saves_is_kept);
}
