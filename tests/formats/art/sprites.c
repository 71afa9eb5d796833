/* The same two sprites from SpritePad and Spritemate; and Koala. */
#include <stdlib.h>

#include "formats/art/import.h"

static void put_sprites(struct buffer *file)
{
    const uint8_t sprites[128] = {0x6C, [63] = 0x95, [64] = 0xC0, [127] = 0x07};
    buffer_append(file, sprites, sizeof sprites);
}

static void assert_the_sprites(void)
{
    ck_assert_int_eq(constant("SPRITE_COUNT"), 2);
    for (size_t at = 0; at < 128; ++at) {
        ck_assert_int_eq(values("sprites")[at], at == 0 ? 0x6C : at == 64 ? 0xC0 : 0);
    }
    ck_assert_str_eq(listed("sprite_colours"), "5, 7");
    ck_assert_str_eq(listed("sprite_multicolour"), "1, 0");
    ck_assert_str_eq(listed("sprite_overlay"), "1, 0");
    ck_assert(constant("BACKGROUND") == 6 && constant("SHARED_1") == 9 &&
              constant("SHARED_2") == 1);
}

static void assert_the_animation(void)
{
    ck_assert_int_eq(constant("ANIMATION_COUNT"), 1);
    ck_assert(values("animation_first")[0] == 0 && values("animation_last")[0] == 1);
    ck_assert(values("animation_delay")[0] == 5 && values("animation_ping_pong")[0] == 1);
}

START_TEST(spritepad_without_a_header)
{
    struct buffer file = {0};
    PUT(&file, 6, 9, 1);
    put_sprites(&file);
    save("hero.spd", &file);
    import("hero.spd");
    assert_the_sprites();
    ck_assert_int_eq(constant("ANIMATION_COUNT"), 0);
    assert_every_cut_is_named("hero.spd", &file, 3 + 65, "a SpritePad 1.8 file");
    file.bytes[0] = 0xFF;
    save("hero.spd", &file);
    assert_contains(refusal("hero.spd"), "does not begin with three colours");
    free(file.bytes);
}
END_TEST

/* The second animation is an unused slot, and the first names a sprite that has been deleted. */
START_TEST(spritepad_2)
{
    struct buffer file = {0};
    PUT(&file, 'S', 'P', 'D', 1, 1, 1, 6, 9, 1);
    put_sprites(&file);
    PUT(&file, 0, 0, 2, 0, 5, 1, 0x90, 0);
    save("hero.spd", &file);
    import("hero.spd");
    assert_the_sprites();
    assert_the_animation();
    assert_every_cut_is_named("hero.spd", &file, 3, "a SpritePad file");
    free(file.bytes);
}
END_TEST

START_TEST(spritepad_pro)
{
    struct buffer file = {0};
    PUT(&file, 'S', 'P', 'D', (uint8_t)_i, 3, 2, 0, 1, 0, 0, 0, 2, 1, 6, 9, 1);
    buffer_append(&file, "\1\0\1\0", _i > 3 ? 4 : 0);
    put_sprites(&file);
    PUT(&file, 1, 0, 0, 0, 3, 0, 'T', 0, 0, 0, 1, 0, 5, 0x10);
    save("hero.spd", &file);
    import("hero.spd");
    assert_the_sprites();
    assert_the_animation();
    ck_assert_str_eq(listed("tiles"), "1, 0");
    assert_every_cut_is_named("hero.spd", &file, 3, "a SpritePad file");
    free(file.bytes);
}
END_TEST

static void print_pixels(struct buffer *file, const char *const *pens, const char *first_row)
{
    buffer_print(file, "\"pixels\": [");
    for (size_t at = 0; at < (size_t)24 * 21; ++at) {
        buffer_print(file, "%s%s",
                     at == 0        ? "["
                     : at % 24 == 0 ? "], ["
                                    : ",",
                     pens[at < strlen(first_row) ? first_row[at] - '0' : 0]);
    }
    buffer_print(file, "]]}");
}

START_TEST(spritemate_with_either_kind_of_pen)
{
    static const char *const pens[][4] = {{"0", "1", "2", "3"},
                                          {"\"t\"", "\"i\"", "\"m1\"", "\"m2\""}};
    struct buffer file = {0};
    buffer_print(&file, "{\"colors\": %s, \"sprites\": [",
                 _i == 0 ? "{\"0\": 6, \"2\": 9, \"3\": 1}" : "{\"t\": 6, \"m1\": 9, \"m2\": 1}");
    buffer_print(&file, "{\"name\": \"walk left\", \"color\": 5, \"multicolor\": true, "
                        "\"overlay\": true, \"animation\": {\"startSprite\": 0, \"endSprite\": 1, "
                        "\"fps\": 10, \"mode\": \"pingpong\"}, ");
    print_pixels(&file, pens[_i], "201033");
    buffer_print(&file, ", {\"name\": \"walk left\", \"color\": 7, ");
    print_pixels(&file, pens[_i], "13");
    buffer_print(&file, "]}");
    save("hero.spm", &file);
    import("hero.spm");
    assert_the_sprites();
    assert_the_animation();
    ck_assert(constant("SPRITE_WALK_LEFT") == 0 && constant("SPRITE_WALK_LEFT_1") == 1);
    ck_assert_int_eq(constant("ANIMATION_WALK_LEFT"), 0);
    assert_every_cut_is_named("hero.spm", &file, file.size - 9, "Spritemate");
    write_text("hero.spm", "{\"colors\": {}, \"sprites\": [{\"pixels\": []}]}");
    assert_contains(refusal("hero.spm"), "sprites[0]: expected \"pixels\", with 21 rows");
    free(file.bytes);
}
END_TEST

START_TEST(koala_with_or_without_its_address_and_last_byte)
{
    static uint8_t bytes[10006] = {0, 0x60, 0x1B, [8002] = 0x23, [9002] = 0xF4, [10002] = 0xF6};
    static const size_t spans[][2] = {{0, 10003}, {2, 10001}, {0, 10006}, {0, 10002}};
    save("title.kla", &(struct buffer){.bytes = bytes + spans[_i][0], .size = spans[_i][1]});
    import("title.kla");
    ck_assert(values("bitmap")[0] == 0x1B && values("screen")[0] == 0x23);
    ck_assert_int_eq(values("colours")[0], 4);
    ck_assert_int_eq(constant("BACKGROUND"), spans[_i][1] == 10002 ? 0 : 6);
    assert_every_cut_is_named("title.kla", &(struct buffer){.bytes = bytes, .size = 10002}, 9990,
                              "a Koala picture");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, spritepad_without_a_header);
    tcase_add_test(tests, spritepad_2);
    tcase_add_loop_test(tests, spritepad_pro, 3, 6);
    tcase_add_loop_test(tests, spritemate_with_either_kind_of_pen, 0, 2);
    tcase_add_loop_test(tests, koala_with_or_without_its_address_and_last_byte, 0, 4);
}
