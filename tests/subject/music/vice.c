/* A tune in a game, in VICE. */
#include "support/support.h"

/* The metronome shares addresses with the KERNAL, which the save needs. */
START_TEST(vice_plays_what_the_host_plays)
{
    write_text("play.txt", "wait 20\nfire 8\ndown 20\nfire+up 5\nleft 20\nfire+down 2\nright 9\n");
    const char *const name = _i == 0 ? "metronome --model ntsc" : "jukebox --model pal";
    shell_expect(0, "twin64 diff $GAMES/%s --against vice --script play.txt", name);
    shell_expect(0, "twin64 verdict $GAMES/%s --on vice --script play.txt", name);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, vice_plays_what_the_host_plays, 0, 2);
}
