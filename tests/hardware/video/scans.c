/* diff --pixels on a freely running machine. It is built once for each target. */
#include <stdlib.h>

#include "racer.h"
#include "support/support.h"

static const char *race(int status, enum way way, const char *options)
{
    shell_expect(0, "echo '{\"way\": %d}' > way.json", (int)way);
    return shell_expect(status,
                        "twin64 diff $GAMES/racer --data way.json --frames 20 --against " AGAINST
                        " %s",
                        options)
        .out;
}

START_TEST(a_list_shows_with_the_memory_of_its_own_draw)
{
    const char *const out = race(0, _i / 2 ? MEMORY_FIRST : LIST_FIRST,
                                 _i % 2 ? "--pixels --json --model ntsc" : "--pixels --json");
    ck_assert_int_ge(json_number(out, "scans"), 20);
    ck_assert_int_eq(json_number(out, "late_pixels"), 0);
}
END_TEST

START_TEST(what_a_skipped_list_wrote_still_holds)
{
    race(0, LIST_IS_SKIPPED, "--pixels --model both");
}
END_TEST

START_TEST(late_pixels_are_counted_and_loads_left_out)
{
    const char *out = race(0, CELL_COMES_LATE, "--pixels --json");
    ck_assert_int_eq(json_number(out, "late_scans"), 19); /* frame 1's colour is the first one */
    ck_assert_int_eq(json_number(out, "late_pixels"), 19 * 64LL);
    assert_contains(race(0, ERASES_IN_A_LOAD, "--pixels"), "left out for loads and storage: 2");
}
END_TEST

static const struct {
    enum way way;
    const char *mark;
    const char *place;
    const char *cause;
} faults[] = {{LIST_COMES_LATE, "LIST_COMES_LATE", "raster line 131", "too late for this scan"},
              {HALF_A_CELL_COMES_LATE, "HALF_A_CELL_COMES_LATE", "raster line 67",
               "screen row 2 col 20 was still 160, and was written too late"},
              {ERASES_AND_REDRAWS, "ERASES_AND_REDRAWS", "raster line 67",
               "screen row 2 col 20 was 32 and not 160"}};

START_TEST(any_other_pixel_diverges_with_its_line_and_its_source)
{
    char *const line = memory_printf(
        "racer.c:%d ",
        (int)strtol(shell_expect(0, "grep -n '/. %s ./' $SOURCE/tests/hardware/video/racer.c",
                                 faults[_i].mark)
                        .out,
                    NULL, 10));
    race(0, faults[_i].way, "");
    const char *const out = race(1, faults[_i].way, "--pixels | tee out; grep -q agree out");
    assert_contains(out, faults[_i].place);
    assert_contains(out, faults[_i].cause);
    assert_contains(out, line);
    assert_contains(shell_expect(1, "sed -n 's/^replay: *//p' out | sh").out, line);
    free(line);
}
END_TEST

START_TEST(only_every_nth_frame_is_compared_if_asked)
{
    assert_contains(race(1, ERASES_AND_REDRAWS, "--pixels-every 7"), "at frame 7 ");
    race(0, MEMORY_FIRST, "--pixels-every 8");
}
END_TEST

/* VICE takes long to start, and so gets only what shows that its scans are the beam's. */
void add_tests(TCase *tests)
{
    const bool is_builtin = strcmp(AGAINST, "6502") == 0;
    tcase_add_loop_test(tests, a_list_shows_with_the_memory_of_its_own_draw, is_builtin ? 0 : 2, 4);
    tcase_add_test(tests, late_pixels_are_counted_and_loads_left_out);
    tcase_add_loop_test(tests, any_other_pixel_diverges_with_its_line_and_its_source, 0,
                        is_builtin ? (int)COUNT_OF(faults) : 1);
    if (is_builtin) {
        tcase_add_test(tests, what_a_skipped_list_wrote_still_holds);
        tcase_add_test(tests, only_every_nth_frame_is_compared_if_asked);
    }
}
