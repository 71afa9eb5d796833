/* What video_render does that no comparison with VICE can show. */
#include "base/random.h"
#include "hardware/video/video.h"
#include "support/support.h"

static uint8_t bank[BANK_SIZE];
static uint8_t colour[SCREEN_SIZE];
static uint8_t vic[VIC_REGISTER_COUNT] = {[VIC_CONTROL_Y] = CONTROL_Y_NORMAL,
                                          [VIC_CONTROL_X] = CONTROL_X_NORMAL,
                                          [VIC_MEMORY] = MEMORY_SCREEN};
static struct raster_lists lists = {.line = {RASTER_END}};
static struct port_owned owned;
static struct c64_view c64 = {.bank = bank, .colour = colour, .vic = vic, .raster = &lists};
static struct picture picture;
static struct error error;

static bool render(void)
{
    return video_render(&c64, MODEL_PAL, &picture, &error);
}

static void assert_refused(const char *words)
{
    ck_assert(!render());
    ck_assert_int_eq(error.status, STATUS_FAILED);
    assert_contains(error.message, words);
}

START_TEST(memory_that_is_not_the_games_is_refused)
{
    ck_assert(render());
    vic[VIC_MEMORY] = 0x1A;
    assert_refused("on line 51 the VIC-II takes a screen from $0400");
    vic[VIC_MEMORY] = 0x84;
    assert_refused("characters from $1000");
    vic[VIC_MEMORY] = MEMORY_BITMAP;
    vic[VIC_CONTROL_Y] |= CONTROL_Y_BITMAP;
    assert_refused("a bitmap from $0000");
    c64.has_bitmap = true;
    ck_assert(render());
}
END_TEST

START_TEST(it_is_refused_only_where_it_shows)
{
    vic[VIC_SPRITE_ENABLE] = 1;
    vic[VIC_SPRITE_Y] = 100;
    ck_assert(render());
    vic[VIC_SPRITE_X] = 1;
    assert_refused("on line 101 the VIC-II takes a sprite's shape from $0000");
    vic[VIC_MEMORY] = 0;
    vic[VIC_CONTROL_Y] &= (uint8_t)~CONTROL_Y_DISPLAY;
    ck_assert(render());
}
END_TEST

START_TEST(a_figures_cell_is_flagged_wherever_it_has_scrolled)
{
    c64.owned = &owned;
    owned.cells[SCREEN_CELL(2, 5)] = 0xFF;
    vic[VIC_CONTROL_X] += 6;
    vic[VIC_CONTROL_Y] += 2;
    ck_assert(render());
    for (size_t y = 0; y < picture.height; ++y) {
        for (size_t x = 0; x < picture.width; ++x) {
            const bool is_in_cell = y - (35 + 16 + 2) < 8 && x - (32 + 40 + 6) < 8;
            if (((picture.pixels[y][x] & PIXEL_PORT_OWNED) != 0) != is_in_cell) {
                ck_abort_msg("pixel %zu, %zu", x, y);
            }
        }
    }
}
END_TEST

static void fill(void *bytes, size_t size, struct random *random)
{
    for (size_t at = 0; at < size; ++at) {
        ((uint8_t *)bytes)[at] = (uint8_t)random_next(random);
    }
}

/* As a crashed target's might be. The sanitizers watch the rest. */
START_TEST(any_registers_and_list_give_a_picture_of_colours)
{
    struct random random = {1};
    c64.has_bitmap = true;
    fill(bank, sizeof bank, &random);
    fill(colour, sizeof colour, &random);
    for (int round = 0; round < 300; ++round) {
        fill(vic, sizeof vic, &random);
        fill(&lists, sizeof lists, &random);
        lists.sprite_count[0] %= 2 * RASTER_SPRITES;
        for (size_t at = 0; at < RASTER_LIST_SIZE; ++at) {
            lists.line[at] = (uint8_t)(at * 4);
            lists.target[at] = at % 2 ? VIC_CONTROL_Y : lists.target[at];
        }
        memset(picture.pixels, 0xFF, sizeof picture.pixels);
        ck_assert(video_render(&c64, (enum model)(round % 2), &picture, &error));
        uint8_t all = 0;
        for (size_t at = 0; at < (size_t)picture.height * picture.width; ++at) {
            all |= picture.pixels[at / PICTURE_WIDTH][at % PICTURE_WIDTH];
        }
        ck_assert_uint_le(all, 15);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, memory_that_is_not_the_games_is_refused);
    tcase_add_test(tests, it_is_refused_only_where_it_shows);
    tcase_add_test(tests, a_figures_cell_is_flagged_wherever_it_has_scrolled);
    tcase_add_test(tests, any_registers_and_list_give_a_picture_of_colours);
}
