/* run --gif, read back with giflib; the page of a profile; and the names of registers. */
#include <stdlib.h>

#include <gif_lib.h>
#include <png.h>

#include "app/report/registers.h"
#include "support/support.h"

/* Plays it to its end. Returns its length in hundredths of a second, and its last picture. */
static int play_clip(const char *path, uint8_t *rgb, int *width)
{
    GifFileType *const gif = DGifOpenFileName(path, NULL);
    ck_assert(gif != NULL && DGifSlurp(gif) == GIF_OK);
    int length = 0;
    *width = gif->SWidth;
    for (int at = 0; at < gif->ImageCount; ++at) {
        const GifImageDesc box = gif->SavedImages[at].ImageDesc;
        GraphicsControlBlock control;
        ck_assert(DGifSavedExtensionToGCB(gif, at, &control) && control.DelayTime >= 2);
        length += control.DelayTime;
        for (int pixel = 0; pixel < box.Width * box.Height; ++pixel) {
            const int colour = gif->SavedImages[at].RasterBits[pixel];
            const int place = (box.Top + pixel / box.Width) * *width + box.Left + pixel % box.Width;
            if (colour != control.TransparentColor) {
                memcpy(rgb + 3 * (size_t)place, &gif->SColorMap->Colors[colour], 3);
            }
        }
    }
    DGifCloseFile(gif, NULL);
    return length;
}

static const struct {
    const char *game;
    int length; /* of 300 frames */
} runs[] = {{"shmup", 599}, {"lanes --model ntsc --on 6502", 501}, {"swarm", 501}};

START_TEST(a_clip_lasts_as_long_as_the_run_and_ends_on_its_picture)
{
    static uint8_t shown[384 * 272 * 3];
    static uint8_t wanted[sizeof shown];
    int width = 0;
    shell_expect(0, "twin64 run %s --frames 300 --gif clip.gif --png last.png", runs[_i].game);
    ck_assert_int_le(abs(play_clip("clip.gif", shown, &width) - runs[_i].length), 1);
    png_image png = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&png, "last.png"));
    png.format = PNG_FORMAT_RGB;
    ck_assert(png_image_finish_read(&png, NULL, wanted, 0, NULL));
    const size_t stretch = (size_t)width / png.width;
    ck_assert_uint_eq(stretch, _i == 2 ? 2 : 1);
    for (size_t at = 0; at < (size_t)width * png.height; ++at) {
        if (memcmp(shown + 3 * at, wanted + 3 * (at / stretch), 3) != 0) {
            ck_abort_msg("pixel %zu differs", at);
        }
    }
}
END_TEST

START_TEST(a_clip_that_cannot_be_written_is_an_error_and_replaces_nothing)
{
    write_text("old.gif", "mine");
    write_text("empty.txt", "wait 0\n");
    assert_contains(shell_expect(2, "twin64 run rooms --gif no/such.gif").err, "no/such.gif");
    assert_contains(shell_expect(2, "twin64 run rooms --gif /dev/full").err, "cannot write");
    shell_expect(2, "twin64 run rooms --script empty.txt --gif old.gif");
    ck_assert_str_eq(shell("cat old.gif*").out, "mine");
}
END_TEST

START_TEST(a_profiles_page_has_its_frames_and_functions)
{
    const char *const page =
        shell_expect(1, "twin64 profile rooms --frames 700 --budget 300 --html -").out;
    ck_assert(strncmp(page, "<!DOCTYPE html>", 15) == 0);
    assert_contains(page, "<title>frames 697 to 700: worst ");
    assert_contains(page, "<rect class=\"over\"");
    assert_contains(page, "<tr><th>game_step ");
    assert_lacks(page, "<script");
}
END_TEST

START_TEST(registers_have_names)
{
    char name[REGISTER_NAME_SIZE];
    for (uint16_t at = 0; at < 0x30; ++at) {
        ck_assert(register_name(0xD000 + at, name) == (at <= 0x2E));
        ck_assert(register_name(0xD400 + at, name) == (at <= 0x18));
        assert_lacks(name, "null");
    }
    ck_assert(register_name_in("SID $D40B", name));
    ck_assert_str_eq(name, "voice 2 control");
    ck_assert(register_name_in("VIC $D00F", name));
    ck_assert_str_eq(name, "sprite 7 y");
    ck_assert(!register_name_in("x", name));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_clip_lasts_as_long_as_the_run_and_ends_on_its_picture, 0,
                        COUNT_OF(runs));
    tcase_add_test(tests, a_clip_that_cannot_be_written_is_an_error_and_replaces_nothing);
    tcase_add_test(tests, a_profiles_page_has_its_frames_and_functions);
    tcase_add_test(tests, registers_have_names);
}
