/* A game that crashes or hangs on the PC is a result, with its frame. */
#include "support/support.h"

static const struct {
    int trap;
    const char *sentence;
} traps[] = {{2, "at frame 12, host crashes: it touches memory that is not its own"},
             {4, "at frame 12, host crashes: it touches memory that is not its own"},
             {5, "at frame 12, host hangs"},
#ifdef __x86_64__
             {3, "at frame 12, host crashes: it divides by zero"}
#endif
};

START_TEST(a_crash_or_hang_is_caught)
{
    write_text("corner.txt", "down+right+fire 20\n");
    shell_expect(0, "echo '{\"trap\": %d}' >trap.json", traps[_i].trap);
    assert_contains(
        shell_expect(1, "twin64 expect $GAMES/maze.so --script corner.txt --data trap.json").err,
        traps[_i].sentence);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_crash_or_hang_is_caught, 0, COUNT_OF(traps));
}
