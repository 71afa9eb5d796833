/* The multiplexer's promises, on seeded random sprites. A sprite's x is its number. */
#include <twin64/c64.h>
#include <twin64/multiplex.h>
#include <twin64/port.h>

#include "base/random.h"
#include "hardware/video/listed.h"
#include "module/machine.h"
#include "support/support.h"

enum {
    LAST_Y = 249
};

static struct random random_numbers = {64};
static uint8_t ys[RASTER_SPRITES];
static size_t count;

static uint32_t below(uint32_t limit)
{
    return random_below(&random_numbers, limit);
}

/* Returns a bit for each sprite that is shown. The PC's check of the list's timing must pass. */
static unsigned show_frame(uint8_t split_line)
{
    raster_begin();
    for (size_t at = 0; at < count; ++at) {
        multiplex_add(at, ys[at], SHAPE_POINTER(0), WHITE);
    }
    if (split_line != 0) {
        /* A change of scroll, which may be a line late and no more. */
        raster_write(RASTER_TOP, VIC_CONTROL_Y, (uint8_t)(0x18 + (split_line + 3) % 8));
        raster_write(split_line, VIC_CONTROL_Y, (uint8_t)(0x18 + (split_line + 2) % 8));
    }
    multiplex_end();
    machine_end_frame(true);
    if (machine_fault != NULL) {
        ck_abort_msg("%s", machine_fault);
    }
    unsigned shown = 0;
    for (size_t nth = 0; nth < listed_sprite_count(&raster); ++nth) {
        const size_t at = listed_sprite(&raster, nth);
        if (raster.y[at] != ys[raster.x_low[at]] || (shown >> raster.x_low[at] & 1) != 0) {
            ck_abort_msg("sprite %d is shown twice, or out of place", raster.x_low[at]);
        }
        shown |= 1U << raster.x_low[at];
    }
    return shown;
}

/* Returns a bit for each sprite that is on the screen. */
static unsigned scatter(void)
{
    const uint32_t spread = 1 + below(256);
    const uint32_t top = below(257 - spread);
    unsigned visible = 0;
    count = below(4) != 0 ? RASTER_SPRITES - below(8) : below(RASTER_SPRITES);
    for (size_t at = 0; at < count; ++at) {
        ys[at] = (uint8_t)(at > 0 && below(3) == 0 ? ys[at - 1] : top + below(spread));
        visible |= (unsigned)(ys[at] >= RASTER_FIRST_Y && ys[at] <= LAST_Y) << at;
    }
    return visible;
}

START_TEST(every_plan_is_playable_and_shows_each_sprite_within_three_frames)
{
    port_reset();
    for (int round = 0; round < 30000; ++round) {
        const unsigned visible = scatter();
        const uint8_t split = (uint8_t)(below(2) != 0 ? RASTER_FIRST_LINE + below(215) : 0);
        const int fewest = __builtin_popcount(visible) < 8 ? __builtin_popcount(visible) : 8;
        unsigned ever = 0;
        for (int frame = 0; frame < 3; ++frame) {
            const unsigned shown = show_frame(split);
            if (__builtin_popcount(shown & visible) < fewest) {
                ck_abort_msg("round %d leaves a hardware sprite idle", round);
            }
            ever |= shown;
        }
        if ((ever & visible) != visible) {
            ck_abort_msg("round %d never shows the sprites $%04X", round, visible & ~ever);
        }
    }
}
END_TEST

/* A move takes two lines, so a row of eight needs 14 more than one sprite does. */
START_TEST(sprites_with_room_are_all_shown)
{
    port_reset();
    count = RASTER_SPRITES;
    for (int round = 0; round < 2000; ++round) {
        const uint32_t top = RASTER_FIRST_Y + below(150);
        for (size_t at = 0; at < count; ++at) {
            const size_t nth = at * 7 % count;
            ys[at] = (uint8_t)(top + (round % 2 ? nth / 8 * 40 : nth / 8 * 26 + nth % 8 * 2));
        }
        if (show_frame(0) != 0xFFFF) {
            ck_abort_msg("round %d", round);
        }
    }
}
END_TEST

START_TEST(a_sprite_that_shakes_in_step_with_the_turns_is_seen)
{
    port_reset();
    count = RASTER_SPRITES;
    memset(ys, 100, sizeof ys);
    for (int parity = 0; parity < 2; ++parity) {
        int seen = 0;
        for (int frame = 0; frame < 124; ++frame) {
            ys[4] = frame % 2 == parity ? 99 : 101;
            seen += (int)(show_frame(0) >> 4 & 1);
        }
        ck_assert_int_ge(seen, 40);
    }
}
END_TEST

START_TEST(with_eight_the_first_added_is_in_front)
{
    port_reset();
    for (int round = 0; round < 200; ++round) {
        scatter();
        show_frame(0);
        for (size_t nth = 0; count <= SPRITE_COUNT && nth < count; ++nth) {
            ck_assert_uint_eq(machine_view.vic[VIC_SPRITE_X + 2 * nth], nth);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_plan_is_playable_and_shows_each_sprite_within_three_frames);
    tcase_add_test(tests, sprites_with_room_are_all_shown);
    tcase_add_test(tests, a_sprite_that_shakes_in_step_with_the_turns_is_seen);
    tcase_add_test(tests, with_eight_the_first_added_is_in_front);
}
