/* The clock, the panel, blending, and game pads, which SDL can make up. */
#include <stdlib.h>

#include "app/window/blend.h"
#include "app/window/controls.h"
#include "app/window/drive.h"
#include "app/window/pace.h"
#include "app/window/panel.h"
#include "base/random.h"

static struct overlay overlay;

/* With each run of blanks as one. */
static void append_overlay(struct buffer *text)
{
    for (int row = 0; row < overlay.rows; ++row) {
        for (int column = 0; column < overlay.columns; ++column) {
            const char *const character = &overlay.cells[row][column].character;
            if (*character > ' ' || (text->size > 0 && text->bytes[text->size - 1] != ' ')) {
                buffer_print(text, "%c", *character > ' ' ? *character : ' ');
            }
        }
    }
}

START_TEST(an_hour_of_late_wakings_loses_no_frame)
{
    struct random random = {1};
    start(TRAP, NULL, NULL, NO_FRAME);
    struct pace pace = {1000, player_frame_rate(&player), 0};
    finish();
    for (double now = 1000; now < 4600;) {
        now += (double)(pace_wait_milliseconds(&pace, now) + random_below(&random, 60)) / 1000;
        pace.taken += pace_due(&pace, now < 4600 ? now : 4600);
    }
    ck_assert_uint_eq(pace.taken, 3600ULL * 985248 / (312 * 63));
    ck_assert_uint_eq(pace_due(&pace, 5000), 1);
}
END_TEST

START_TEST(the_panel_reaches_every_field)
{
    struct buffer text = {0};
    start(TRAP, NULL, NULL, NO_FRAME);
    push(JOY_LEFT, 7);
    for (int wanted = 0, scroll = 0; scroll == wanted;) {
        overlay_clear(&overlay, 48, 27);
        panel_draw(&overlay, player.game->description, player_rendered(&player, 0),
                   player_rendered(&player, 1), &scroll);
        append_overlay(&text);
        scroll = scroll == wanted ? wanted += panel_page(&overlay) : -1;
    }
    const char *const shown = (const char *)text.bytes;
    assert_contains(shown, "FRAME 7 FRAMES 7 X -7 A_NAME_THAT_IS_WIDER_T HAN_THE_PANEL -2000000000 "
                           "TWICE -14 MAP 0: 0 0 0 0 4: 0 0 0 0");
    assert_contains(shown, "996: 0 0 0 231 PAGE UP, DOWN 100%");
    for (int index = 0; index < 1000; index += 4) {
        char label[16];
        snprintf(label, sizeof label, " %d: 0", index);
        assert_contains(shown, label);
    }
    free(text.bytes);
    finish();
}
END_TEST

START_TEST(a_long_error_is_wrapped_within_its_area)
{
    struct buffer text = {0};
    struct area area = {0, 0, 12, 6};
    overlay_clear(&overlay, 20, 6);
    overlay_band(&overlay, &area, STYLE_ALARM, "no such /very/long/path\nhere");
    append_overlay(&text);
    ck_assert_str_eq((const char *)text.bytes, "NO SUCH /VERY/LONG /PATH HERE ");
    ck_assert_int_eq(area.rows, 2);
    ck_assert_int_eq(overlay.cells[5][12].style, STYLE_NONE);
    free(text.bytes);
}
END_TEST

START_TEST(flicker_blends_to_a_steady_half_of_the_light)
{
    static const uint32_t palette[] = {0x000000, 0xFE8040};
    static struct picture dark = {1, 1, palette, 2, {{0}}};
    static struct picture lit = {1, 1, palette, 2, {{1 | PIXEL_PORT_OWNED}}};
    static struct image image;
    const struct picture *const frames[] = {&dark, &lit, &dark, &lit, &dark};
    for (size_t first = 0; first < 2; ++first) {
        image_from_blend(&image, frames + first);
        ck_assert_uint_eq(image.pixels[0][0], 0xB35A2D);
    }
}
END_TEST

static struct controls controls;

static enum action take_events(void)
{
    enum action last = ACTION_NONE;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const enum action action = controls_take_event(&controls, &event);
        last = action != ACTION_NONE ? action : last;
    }
    return last;
}

START_TEST(a_pad_can_be_plugged_in_and_pulled_out)
{
    const bool is_known = _i == 0;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ck_assert_int_eq(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    for (int count = 0; count <= MAX_PADS; ++count) {
        const int device = SDL_JoystickAttachVirtual(
            is_known ? SDL_JOYSTICK_TYPE_GAMECONTROLLER : SDL_JOYSTICK_TYPE_UNKNOWN, 6, 15, 1);
        take_events();
        SDL_Joystick *const stick =
            SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
        ck_assert_ptr_nonnull(stick);
        SDL_JoystickSetVirtualAxis(stick, 0, -30000);
        SDL_JoystickSetVirtualAxis(stick, 1, 3000);
        SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_START, 1);
        SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, 1);
        SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 1);
        SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_DPAD_UP, is_known);
        SDL_JoystickSetVirtualHat(stick, 0, is_known ? 0 : SDL_HAT_UP);
        ck_assert_int_eq(take_events(), is_known ? ACTION_PAUSE : ACTION_NONE);
        ck_assert_int_eq(controls_held(&controls).joy, JOY_LEFT | JOY_UP | JOY_FIRE);
        ck_assert_int_eq(controls_held(&controls).rewinds, is_known);
        SDL_JoystickDetachVirtual(device);
        take_events();
        ck_assert_int_eq(controls_held(&controls).joy, 0);
    }
    SDL_Quit();
}
END_TEST

START_TEST(the_second_pad_is_the_second_players_if_there_is_one)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ck_assert_int_eq(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    for (int axis = 0; axis < 2; ++axis) {
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 2, 1, 0);
        take_events();
        SDL_JoystickSetVirtualAxis(
            SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)), axis, -30000);
    }
    take_events();
    ck_assert(controls_held(&controls).joy == (JOY_LEFT | JOY_UP) &&
              controls_held(&controls).joy2 == 0);
    controls.inputs = INPUTS_JOY2;
    ck_assert(controls_held(&controls).joy == JOY_LEFT && controls_held(&controls).joy2 == JOY_UP);
    SDL_Quit();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_second_pad_is_the_second_players_if_there_is_one);
    tcase_add_test(tests, an_hour_of_late_wakings_loses_no_frame);
    tcase_add_test(tests, the_panel_reaches_every_field);
    tcase_add_test(tests, a_long_error_is_wrapped_within_its_area);
    tcase_add_test(tests, flicker_blends_to_a_steady_half_of_the_light);
    tcase_add_loop_test(tests, a_pad_can_be_plugged_in_and_pulled_out, 0, 2);
}
