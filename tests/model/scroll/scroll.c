/* scroll.h on both machines, and animation.h and tiles.h. */
#include <twin64/animation.h>
#include <twin64/tiles.h>

#include "support/support.h"

static const struct layout {
    int first_row;
    int rows;
    int speed;
    int tile_size;
    int by_tile;
} layouts[] = {{5, 20, 2, 2, 0}, {0, 20, 2, 1, 0}, {2, 20, 1, 4, 1}, {0, 20, 2, 3, 0},
               {0, 25, 2, 5, 1}, {3, 20, 4, 2, 1}, {24, 1, 3, 2, 0}};

static void write_layout(const struct layout *layout, int changes_tiles)
{
    shell_expect(0,
                 "echo '{\"first_row\": %d, \"rows\": %d, \"speed\": %d, \"tile_size\": %d, "
                 "\"by_tile\": %d, \"changes_tiles\": %d}' > field.json",
                 layout->first_row, layout->rows, layout->speed, layout->tile_size, layout->by_tile,
                 changes_tiles);
}

#define FIELD "$GAMES/field --data field.json "

START_TEST(every_scan_shows_the_map_on_time)
{
    write_layout(&layouts[_i], 0);
    const char *const out =
        shell_expect(0,
                     "twin64 diff " FIELD "--seed %d --frames 1000 --pixels --on-time "
                     "--model %s",
                     _i + 1, _i % 3 == 2 ? "pal" : "ntsc")
            .out;
    assert_contains(out, "late pixels: 0;");
    assert_lacks(out, "loads: ");
}
END_TEST

START_TEST(a_changed_tile_shows_wherever_it_is)
{
    write_layout(&layouts[_i], 1);
    shell_expect(0, "twin64 diff " FIELD "--seed %d --frames 6000", _i + 1);
}
END_TEST

START_TEST(twenty_rows_keep_to_their_budget)
{
    write_layout(&layouts[_i], 0);
    write_text("sweep.txt", "right 330\nleft 9\nright 3\nleft 330\n");
    shell_expect(0, "twin64 profile " FIELD "--script sweep.txt --budget 11000 --model ntsc");
}
END_TEST

START_TEST(a_speed_that_is_too_high_is_named)
{
    write_layout(&(struct layout){0, 20, 5, 2, 0}, 0);
    assert_contains(shell_expect(1, "twin64 run " FIELD "--frames 1").err, "speed must be 1 to 4");
}
END_TEST

START_TEST(an_animation_loops_or_returns_and_starts_afresh)
{
    static const uint8_t a_animation_first[] = {4, 10, 7};
    static const uint8_t a_animation_last[] = {6, 12, 7};
    static const uint8_t a_animation_delay[] = {2, 0, 1};
    static const uint8_t a_animation_ping_pong[] = {0, 1, 1};
    static const struct animations all = ANIMATIONS_OF(a);
    static const uint8_t frames[][2] = {
        {0, 4},  {0, 4}, {0, 5}, {0, 5},  {0, 6},  {0, 6},  {0, 4},  {1, 10}, {1, 11}, {1, 12},
        {1, 11}, {2, 7}, {2, 7}, {1, 10}, {1, 11}, {1, 12}, {1, 11}, {1, 10}, {1, 11}, {0, 4}};
    animations_use(&all);
    for (size_t at = 0; at < COUNT_OF(frames); ++at) {
        ck_assert_int_eq(animation_step(3, frames[at][0]), frames[at][1]);
    }
}
END_TEST

const uint8_t tile_shift = 4;

/* A bit for each of the tiles in columns 255 and 20-22, by row 1 or 2. */
uint8_t tile_flags_at(uint8_t column, uint8_t row)
{
    return (uint8_t)(1 << ((column == 255 ? 3 : column - 20) + 4 * (row - 1)));
}

START_TEST(a_box_touches_each_tile_that_it_covers)
{
    ck_assert_uint_eq(tiles_under(320, 16, 16, 16), 0x01);
    ck_assert_uint_eq(tiles_under(321, 16, 16, 16), 0x03);
    ck_assert_uint_eq(tiles_under(335, 31, 18, 2), 0x77);
    ck_assert_uint_eq(tiles_under(4095, 32, 1, 1), 0x80);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_box_touches_each_tile_that_it_covers);
    tcase_add_loop_test(tests, every_scan_shows_the_map_on_time, 0, COUNT_OF(layouts));
    tcase_add_loop_test(tests, a_changed_tile_shows_wherever_it_is, 0, COUNT_OF(layouts));
    tcase_add_loop_test(tests, twenty_rows_keep_to_their_budget, 0, 4);
    tcase_add_test(tests, a_speed_that_is_too_high_is_named);
    tcase_add_test(tests, an_animation_loops_or_returns_and_starts_afresh);
}
