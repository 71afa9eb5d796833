/* PNGs: whatever a C64 can show comes back pixel for pixel, and the rest is refused by position. */
#include <stdlib.h>

#include <png.h>

#include "base/file.h"
#include "base/random.h"
#include "formats/art/import.h"
#include "formats/picture.h"

#define CLEAR 16

static const uint32_t pepto[16] = {0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43,
                                   0x352879, 0xB8C76F, 0x6F4F25, 0x433900, 0x9A6759, 0x444444,
                                   0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595};

static uint8_t pixels[200][320];

/* Each channel is a little off, as after a colour profile. */
static void write_png(const char *path, uint32_t width, uint32_t height, const uint32_t *palette)
{
    static uint8_t rgba[200][320][4];
    for (size_t at = 0; at < sizeof rgba; ++at) {
        const uint8_t colour = pixels[at / 4 / 320][at / 4 % 320];
        const uint32_t value = colour == CLEAR ? 0 : (palette[colour] ^ 0x020103) << 8 | 0xFF;
        rgba[at / 4 / 320][at / 4 % 320][at % 4] = (uint8_t)(value >> (24 - at % 4 * 8));
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    ck_assert(png_image_write_to_file(&image, path, 0, rgba, sizeof rgba[0], NULL));
}

struct sheet {
    const char *path;
    uint32_t columns;
    uint32_t rows;
    uint32_t width; /* of a cell */
    uint32_t height;
    uint32_t shared; /* colours, with the background */
    uint32_t own;
};

static const struct sheet sheets[] = {
    {"hires.png", 40, 25, 8, 8, 0, 2}, {"multicolour.png", 40, 25, 8, 8, 1, 3},
    {"font.png", 16, 4, 8, 8, 1, 1},   {"level.map.png", 20, 8, 8, 8, 3, 1},
    {"ships.png", 3, 2, 24, 21, 1, 1}, {"heroes.png", 5, 2, 24, 21, 3, 1}};

static void paint(const struct sheet *sheet, struct random *random)
{
    const bool is_sprite = sheet->width == 24;
    const uint32_t step = sheet->shared + sheet->own == 4 ? 2 : 1;
    uint8_t colours[4] = {0};
    for (uint32_t at = 0; at < sheet->shared; ++at) {
        colours[at] = is_sprite && at == 0 ? CLEAR : (uint8_t)random_below(random, 16);
    }
    for (uint32_t cell = 0; cell < sheet->columns * sheet->rows; ++cell) {
        for (uint32_t at = 0; at < sheet->own; ++at) {
            colours[sheet->shared + at] =
                (uint8_t)random_below(random, sheet->shared == 3 && !is_sprite ? 8 : 16);
        }
        for (uint32_t at = 0; at < sheet->width * sheet->height; at += step) {
            memset(&pixels[cell / sheet->columns * sheet->height + at / sheet->width]
                          [cell % sheet->columns * sheet->width + at % sheet->width],
                   colours[random_below(random, sheet->shared + sheet->own)], step);
        }
    }
}

/* Sets the colour of each bit or pair, as the VIC-II has them, and returns the cell's bytes. */
static const uint16_t *decode(const struct sheet *sheet, size_t cell, long *colours, bool *is_pairs)
{
    if (sheet->width == 24) {
        const long own = values("sprite_colours")[cell];
        *is_pairs = values("sprite_multicolour")[cell] != 0;
        const long all[] = {CLEAR, *is_pairs ? constant("SHARED_1") : own, own,
                            constant("SHARED_2")};
        memcpy(colours, all, sizeof all);
        return values("sprites") + cell * 64;
    }
    *is_pairs = constant("IS_MULTICOLOUR") != 0;
    if (sheet->own > 1) {
        const long screen = values("screen")[cell];
        const long all[] = {*is_pairs ? constant("BACKGROUND") : screen & 15, screen >> 4,
                            screen & 15, values("colours")[cell]};
        memcpy(colours, all, sizeof all);
        return values("bitmap") + cell * 8;
    }
    const size_t character = values("map")[cell];
    const long own = values("char_colours")[character];
    *is_pairs = *is_pairs && own >= 8;
    const long all[] = {constant("BACKGROUND"), *is_pairs ? constant("SHARED_1") : own,
                        constant("SHARED_2"), own & 7};
    memcpy(colours, all, sizeof all);
    return values("chars") + character * 8;
}

START_TEST(whatever_a_c64_can_show_comes_back)
{
    const struct sheet *const sheet = &sheets[(size_t)_i % COUNT_OF(sheets)];
    struct random random = {(uint64_t)_i};
    paint(sheet, &random);
    write_png(sheet->path, sheet->columns * sheet->width, sheet->rows * sheet->height,
              (size_t)_i / COUNT_OF(sheets) % 2 == 0 ? pepto : c64_palette);
    import(sheet->path);
    size_t wrong = 0;
    for (size_t cell = 0; cell < (size_t)sheet->columns * sheet->rows; ++cell) {
        long colours[4];
        bool is_pairs = false;
        const uint16_t *const bytes = decode(sheet, cell, colours, &is_pairs);
        for (size_t at = 0; at < (size_t)sheet->width * sheet->height; ++at) {
            const int bits =
                is_pairs ? bytes[at / 8] >> (6 - (at & 6)) & 3 : bytes[at / 8] >> (7 - at % 8) & 1;
            wrong += colours[bits] !=
                     pixels[cell / sheet->columns * sheet->height + at / sheet->width]
                           [cell % sheet->columns * sheet->width + at % sheet->width];
        }
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

START_TEST(a_cell_of_too_many_colours_is_named_by_its_position)
{
    memcpy(&pixels[26][40], (uint8_t[]){1, 1, 2, 2, 3, 3, 4, 4}, 8);
    write_png("title.png", 320, 200, c64_palette);
    assert_contains(refusal("title.png"), "title.png: the cell at column 5, row 3 (from pixel 40, "
                                          "24) has 5 colours: black, white, red, cyan, purple.");
    write_png("level.map.png", 320, 200, c64_palette);
    assert_contains(refusal("level.map.png"), "column 5, row 3");
    write_png("hero.png", 48, 42, c64_palette);
    assert_contains(refusal("hero.png"), "the sprite at column 1, row 1 (from pixel 24, 21)");
}
END_TEST

START_TEST(a_multicolour_characters_own_colour_is_one_of_the_first_eight)
{
    memcpy(pixels[0], (uint8_t[]){8, 8, 9, 9, 10, 10}, 6);
    write_png("tiles.png", 8, 8, c64_palette);
    import("tiles.png"); /* black is its own, and another the background */
    memcpy(pixels[1], (uint8_t[]){11, 11}, 2);
    write_png("tiles.multicolour.png", 8, 8, c64_palette);
    assert_contains(refusal("tiles.multicolour.png"), "one of the first eight");
}
END_TEST

START_TEST(the_name_says_what_the_size_cannot)
{
    write_png("both.png", 24, 168, c64_palette);
    assert_contains(refusal("both.png"), "could be sprites or characters");
    shell_expect(0, "for word in sprites chars map bitmap; do cp both.png a.$word.png; done");
    import("a.sprites.png");
    ck_assert_int_eq(constant("SPRITE_COUNT"), 8);
    import("a.chars.png");
    ck_assert_int_eq(constant("CHAR_COUNT"), 63);
    import("a.map.png");
    ck_assert_int_eq(constant("CHAR_COUNT"), 1);
    assert_contains(refusal("a.bitmap.png"), "its name says \"bitmap\" and it is 24 x 168");
    write_png("odd.png", 30, 30, c64_palette);
    assert_contains(refusal("odd.png"), "it is 30 x 30");
    pixels[0][1] = 5;
    write_png("narrow.png", 160, 200, c64_palette);
    import("narrow.png");
    ck_assert(values("bitmap")[0] == 0x10 && values("screen")[0] == 0x50);
}
END_TEST

START_TEST(a_cut_off_png_is_named)
{
    struct buffer file;
    struct error error;
    write_png("font.png", 8, 8, c64_palette);
    ck_assert(file_read("font.png", 1000, &file, &error));
    file.size -= 16; /* its last chunk and checksum hold no pixels */
    assert_every_cut_is_named("font.png", &file, 4, "a PNG");
    free(file.bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, whatever_a_c64_can_show_comes_back, 0, 4 * COUNT_OF(sheets));
    tcase_add_test(tests, a_cell_of_too_many_colours_is_named_by_its_position);
    tcase_add_test(tests, a_multicolour_characters_own_colour_is_one_of_the_first_eight);
    tcase_add_test(tests, the_name_says_what_the_size_cannot);
    tcase_add_test(tests, a_cut_off_png_is_named);
}
