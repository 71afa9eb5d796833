/* Whole campaigns: over the true games, and over faults that need a rare situation. */
#include <stdlib.h>

#include "support/support.h"

/* With no script to begin from. */
#define COLD "--script /dev/null --findings 1 --out found --frames 6000000"

START_TEST(a_short_campaign_over_every_game)
{
    shell_expect(0, "for prg in $BUILD/games/*.prg; do case $prg in *-packed.prg) continue; esac; "
                    "twin64 fuzz $prg --seed 5 --frames 60000 --out found >>all.txt || exit; done");
    const char *const told = shell_expect(0, "cat all.txt").out;
    assert_contains(told, "rooms: 0 findings in 60000 frames");
    assert_contains(told, "lanes: 0 findings in 60000 frames");
    assert_contains(told, "manor: 0 findings in 60000 frames");
    assert_contains(told, "shmup: 0 findings in 60000 frames");
    assert_contains(told, "starwatch: 0 findings in 60000 frames");
}
END_TEST

START_TEST(a_campaign_is_its_seed_whatever_the_jobs)
{
    static const char campaign[] = "twin64 fuzz rooms --frames 150000 --json";
    shell_expect(0, "%s --jobs 1 >one && %s --jobs 3 >three && cmp one three", campaign, campaign);
    shell_expect(0, "%s --seed 2 | grep digest >other", campaign);
    shell_expect(1, "grep -f other one");
}
END_TEST

static void assert_short_and_alike(const char *game, const char *options, const char *field)
{
    ck_assert_int_le(strtol(shell_expect(0, "cat found/* | wc -l").out, NULL, 10), 20);
    assert_contains(shell_expect(1, "twin64 diff %s %s --script found/*", game, options).out,
                    field);
    shell_expect(0, "twin64 diff %s --script found/*", game);
}

START_TEST(the_fifth_key)
{
    const char *const told =
        shell_expect(1, "twin64 fuzz rooms --prg $GAMES/fifth_key.prg " COLD).out;
    assert_contains(told, "in take_key");
    assert_contains(told, "VICE:    confirmed");
    assert_short_and_alike("rooms", "--prg $GAMES/fifth_key.prg", "last 6502 write to keys");
}
END_TEST

START_TEST(a_command_in_the_dark)
{
    shell_expect(1, "twin64 fuzz starwatch --prg $GAMES/dark_command.prg --no-vice " COLD);
    assert_short_and_alike("starwatch", "--prg $GAMES/dark_command.prg", "queue");
}
END_TEST

START_TEST(a_death_on_the_frame_of_a_respawn)
{
    shell_expect(1, "twin64 fuzz shmup --prg $GAMES/deadly_respawn.prg --no-vice " COLD);
    assert_short_and_alike("shmup", "--prg $GAMES/deadly_respawn.prg", "in ship_destroy");
}
END_TEST

/* The VICE that should have a window has none, and logs what its monitor is asked at the stop. */
START_TEST(vice_opens_at_the_frame)
{
    write_text(
        "vice",
        "#!/bin/sh\n"
        "[ \"$2\" = -console ] && exec x64sc \"$@\"\n"
        "for commands; do :; done; shift\n"
        "printf 'x\\nm ._input ._input\\nm ._game\\nquit\\n' >>\"$commands\"\n"
        "timeout 20 x64sc -default -console \"$@\" -sounddev dummy -monlogname seen -monlog\n");
    write_text("walk.txt", "up 5\nright 3\n");
    shell_expect(0, "chmod +x vice && twin64 diff rooms --script walk.txt --vice ./vice --open");
    /* Right is pressed, and two of its three frames have been played: room 0, x 44, y 70. */
    const char *const seen = shell_expect(0, "cat seen").out;
    assert_contains(seen, "  08  ");
    assert_contains(seen, "  00 2c 00 46");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_short_campaign_over_every_game);
    tcase_add_test(tests, a_campaign_is_its_seed_whatever_the_jobs);
    tcase_add_test(tests, the_fifth_key);
    tcase_add_test(tests, a_command_in_the_dark);
    tcase_add_test(tests, a_death_on_the_frame_of_a_respawn);
    tcase_add_test(tests, vice_opens_at_the_frame);
}
