/* A divergence that VICE finds is blamed by a replay on the built-in machine. */
#include "support/support.h"

START_TEST(a_divergence_in_vice_gets_its_line)
{
    const char *const report =
        shell_expect(1, "echo '{\"name\": \"add-wraps\"}' > data.json && "
                        "twin64 diff $GAMES/mistakes --data data.json --seed 1 --against vice")
            .out;
    assert_contains(report, "host and vice diverge at frame 3");
    assert_contains(report, "last 6502 write to value: tests/analysis/blame/mistakes/traps.c:");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_divergence_in_vice_gets_its_line);
}
