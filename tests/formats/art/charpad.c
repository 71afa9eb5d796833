/* One small project, in every version of CharPad's format and every colouring. */
#include <stdlib.h>

#include "formats/art/import.h"

enum colouring {
    GLOBAL,
    BY_TILE,
    BY_CHARACTER
};

#define BETA 80 /* here, a version 8 with four bytes for each colour */
#define ROWS 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16

static const uint8_t versions[] = {4, 5, 6, 7, 8, BETA, 82, 9};

static void put_header(struct buffer *file, uint8_t version, uint8_t colouring)
{
    PUT(file, 'C', 'T', 'M', version == BETA ? 8 : version);
    if (version == 4) {
        PUT(file, 6, 11, 12, 9, colouring, 1, 1, 0, 1, 2, 1, 3, 0, 1, 0, 0, 0, 0, 0, 0);
    } else if (version == 5) {
        PUT(file, 6, 11, 12, 9, colouring, 5, 1, 0, 1, 0, 2, 1, 3, 0, 1, 0);
    } else if (version == 6) {
        PUT(file, 6, 11, 12, 9, colouring, 3);
    } else if (version == 7) {
        PUT(file, 6, 11, 12, 0, 9, colouring, 1, 1);
    } else if (version == 9) {
        PUT(file, 1, colouring, 1, 40, 0, 25, 0, 0, 6, 11, 12, 0, 9, 0, 0);
    } else if (version == BETA) {
        PUT(file, 1, colouring, 1, 6, 11, 12, 0, 0, 0, 0, 9);
    } else {
        PUT(file, 1, colouring, 1, 6, 11, 12, 0, 9, 0, 0);
    }
}

static void put_colours(struct buffer *file, uint8_t version, uint8_t one, uint8_t other)
{
    if (version == BETA) {
        PUT(file, 0, 0, 0, one, 0, 0, 0, other);
    } else {
        PUT(file, one, other);
    }
}

static void put_blocks(struct buffer *file, uint8_t version, uint8_t colouring)
{
    uint8_t block = 0xB0;
    PUT(file, 0xDA, block, 1, 0, ROWS);
    ++block;
    PUT(file, 0xDA, block, version < 8 ? 0x3A : 3, version < 8 ? 0x4D : 4);
    if (version >= 8 && colouring == BY_CHARACTER) {
        ++block;
        PUT(file, 0xDA, block);
        put_colours(file, version, 10, 13);
    }
    ++block;
    PUT(file, 0xDA, block, 1, 0, 2, 1, 0, 0, 1, 0, 1, 0, 1, 0);
    if (colouring == BY_TILE) {
        ++block;
        PUT(file, 0xDA, block);
        put_colours(file, version, 14, 15);
    }
    PUT(file, 0xDA, (uint8_t)(block + 1), 7, 8, 0xDA, (uint8_t)(block + 2));
    buffer_append(file, "count\0Red */ brick", sizeof "count\0Red */ brick");
    PUT(file, 0xDA, (uint8_t)(block + 3), 3, 0, 1, 0, 1, 0, 0, 0, 1, 0);
}

/* Two characters, two tiles of 2 x 1, and a map of 3 x 1. */
static struct buffer project(uint8_t version, uint8_t colouring)
{
    struct buffer file = {0};
    put_header(&file, version, colouring);
    if (version > 5) {
        put_blocks(&file, version, colouring);
        return file;
    }
    PUT(&file, ROWS, 0x3A, 0x4D, 0, 0, 1, 0, 1, 0, 1, 0);
    if (version == 4) {
        PUT(&file, 0x3A, 0x4D, 0x4D, 0x4D);
    }
    if (colouring == BY_TILE) {
        PUT(&file, 14, 15);
    }
    buffer_append(&file, version == 4 ? "\1\0\1" : "\1\0\0\0\1\0", version == 4 ? 3 : 6);
    return file;
}

START_TEST(every_version_and_colouring_gives_the_same_project)
{
    static const char *const char_colours[] = {"9, 9", "none", "10, 13"};
    const uint8_t colouring = (uint8_t)(_i % 3);
    const struct buffer file = project(versions[_i / 3], colouring);
    save("level.ctm", &file);
    import("level.ctm");
    ck_assert_str_eq(listed("chars"), "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16");
    ck_assert_str_eq(listed("char_materials"), "3, 4");
    ck_assert_str_eq(listed("char_colours"), char_colours[colouring]);
    ck_assert_str_eq(listed("tile_colours"), colouring == BY_TILE ? "14, 15" : "none");
    ck_assert_str_eq(listed("tiles"), "0, 1, 1, 1");
    ck_assert_str_eq(listed("map"), "1, 0, 1");
    ck_assert(constant("TILE_WIDTH") == 2 && constant("TILE_HEIGHT") == 1);
    ck_assert(constant("MAP_WIDTH") == 3 && constant("MAP_HEIGHT") == 1);
    ck_assert(constant("BACKGROUND") == 6 && constant("SHARED_1") == 11);
    ck_assert(constant("SHARED_2") == 12 && constant("IS_MULTICOLOUR") == 1);
    assert_every_cut_is_named("level.ctm", &file, 3, "a CharPad file");
    free(file.bytes);
}
END_TEST

START_TEST(a_tiles_name_is_a_constant_that_replaces_no_other_and_is_no_code)
{
    const struct buffer file = project(8, GLOBAL);
    save("level.ctm", &file);
    shell_expect(0, "twin64-build art level.ctm level && cc -Werror -c level.c level.h");
    const char *const header = shell_expect(0, "cat level.h").out;
    assert_contains(header, "#define LEVEL_TILE_COUNT 2\n");
    assert_contains(header, "#define LEVEL_TILE_COUNT_0 0\n");
    assert_contains(header, "#define LEVEL_TILE_RED____BRICK 1\n");
    assert_contains(header, "extern const uint8_t level_tile_tags[2];\n");
    free(file.bytes);
}
END_TEST

START_TEST(in_version_4_a_character_of_two_colours_becomes_two)
{
    const struct buffer file = project(4, BY_CHARACTER);
    file.bytes[file.size - 4] = 0x4F;
    save("level.ctm", &file);
    import("level.ctm");
    ck_assert_str_eq(listed("char_colours"), "10, 13, 15");
    ck_assert_str_eq(listed("tiles"), "0, 1, 1, 2");
    ck_assert_int_eq(values("chars")[16], 9);
    free(file.bytes);
}
END_TEST

START_TEST(an_expanded_set_that_is_too_big_is_compressed)
{
    struct buffer file = {0};
    PUT(&file, 'C', 'T', 'M', 5, 0, 0, 0, 1, GLOBAL, 3, 0x2B, 1, 74, 0, 2, 2, 1, 0, 1, 0);
    for (size_t at = 0; at < 300 * 9 + 2; ++at) {
        PUT(&file, at == 299 * 8 ? 0xFF : 0);
    }
    save("level.ctm", &file);
    import("level.ctm");
    ck_assert_int_eq(constant("CHAR_COUNT"), 2);
    ck_assert(values("tiles")[298] == 0 && values("tiles")[299] == 1);
    free(file.bytes);
}
END_TEST

START_TEST(a_bitmap_project_of_one_screen_is_also_a_bitmap)
{
    struct buffer file = {0};
    PUT(&file, 'C', 'T', 'M', 8, 4, BY_CHARACTER, 0, 6, 0, 0, 0, 0, 0, 0, 0xDA, 0xB0, 1, 0, ROWS);
    PUT(&file, 0xDA, 0xB1, 0, 0, 0xDA, 0xB2, 1, 2, 3, 4, 5, 6, 0xDA, 0xB3, 40, 0, 25, 0);
    for (size_t cell = 0; cell < 1000; ++cell) {
        PUT(&file, cell == 41, 0);
    }
    save("title.ctm", &file);
    import("title.ctm");
    ck_assert(values("bitmap")[40 * 8] == 1 && values("bitmap")[41 * 8] == 9);
    ck_assert(values("screen")[40] == 0x32 && values("screen")[41] == 0x65);
    ck_assert(values("colours")[40] == 1 && values("colours")[41] == 4);
    free(file.bytes);
}
END_TEST

static const struct {
    size_t at;
    uint8_t value;
    const char *message;
} damages[] = {{3, 3, "of version 3, but twin64 reads only versions 4 to 9: open it"},
               {3, 10, "of version 10, but twin64 reads only"},
               {4, 9, "display mode (9)"},
               {17, 0xFF, "65282 characters, and the limit is 8191"},
               {34, 0, "the block of the materials is not at byte 34"},
               {42, 0, "2 tiles of 0 x 1"},
               {44, 2, "cell 0 of the tiles is 2, and the last is 1"}};

START_TEST(damage_is_named)
{
    const struct buffer file = project(8, GLOBAL);
    file.bytes[damages[_i].at] = damages[_i].value;
    save("level.ctm", &file);
    assert_contains(refusal("level.ctm"), damages[_i].message);
    free(file.bytes);
}
END_TEST

static const char *const strangers[][2] = {
    {"", "empty"},
    {"GIF89a", "a GIF"},
    {"PSID", "a SID tune, which belongs under MUSIC"},
    {"version https://git-lfs.github.com/spec/v1", "a Git LFS pointer"},
    {"<!DOCTYPE html>", "a web page"},
    {"some notes", "text"},
    {"\1\2\3", "raw data"}};

START_TEST(an_unknown_file_is_said_to_be_what_it_seems)
{
    write_text("level.ctm", strangers[_i][0]);
    const char *const message = refusal("level.ctm");
    assert_contains(message, "level.ctm seems to be ");
    assert_contains(message, strangers[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_version_and_colouring_gives_the_same_project, 0,
                        3 * COUNT_OF(versions));
    tcase_add_test(tests, a_tiles_name_is_a_constant_that_replaces_no_other_and_is_no_code);
    tcase_add_test(tests, in_version_4_a_character_of_two_colours_becomes_two);
    tcase_add_test(tests, an_expanded_set_that_is_too_big_is_compressed);
    tcase_add_test(tests, a_bitmap_project_of_one_screen_is_also_a_bitmap);
    tcase_add_loop_test(tests, damage_is_named, 0, COUNT_OF(damages));
    tcase_add_loop_test(tests, an_unknown_file_is_said_to_be_what_it_seems, 0, COUNT_OF(strangers));
}
