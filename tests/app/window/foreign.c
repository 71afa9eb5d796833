/* A PRG that twin64 did not build. */
#include "app/window/drive.h"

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
    ck_assert_str_eq(finish_and_check("any.prg"), "wait 64\nright 5\nwait 1\nright 2\n");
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
    tcase_add_test(tests, what_a_prg_saves_is_kept);
}
