/* manor in real VICE: the title, and the first rooms of the bundled script. */
#include "support/support.h"

static const char *const models[] = {"pal", "ntsc"};

START_TEST(both_sides_agree_to_the_pixel)
{
    const char *const report =
        shell_expect(0, "twin64 diff manor --against vice --pixels --frames 300 --json --model %s",
                     models[_i])
            .out;
    ck_assert_int_gt(json_number(report, "pictures"), 0);
    ck_assert_int_eq(json_number(report, "missed_frames"), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, both_sides_agree_to_the_pixel, 0, COUNT_OF(models));
}
