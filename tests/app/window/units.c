/* The clock, the inspector, blending, and game pads, which SDL can make up. */
#include <stdlib.h>

#include "app/window/blend.h"
#include "app/window/controls.h"
#include "app/window/drive.h"
#include "app/window/inspector.h"
#include "app/window/pace.h"
#include "app/window/settings.h"
#include "base/random.h"

static struct canvas canvas;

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

static const char *inspect(struct inspector *inspector)
{
    canvas_begin(&canvas, 400, 300);
    inspector_draw(inspector,
                   &(struct inspected){player.game->description, player_rendered(&player, 0),
                                       player_rendered(&player, 1)},
                   &canvas, canvas.whole);
    return text_of(&canvas);
}

START_TEST(the_inspector_reaches_every_field)
{
    struct buffer text = {0};
    struct inspector inspector = {0};
    start(TRAP, NULL, NULL, NO_FRAME);
    push(JOY_LEFT, 7);
    for (int wanted = 0; inspector.scroll == wanted;) {
        buffer_print(&text, "%s", inspect(&inspector));
        inspector.scroll = inspector.scroll == wanted ? wanted += inspector.shown_rows : -1;
    }
    const char *const shown = (const char *)text.bytes;
    assert_contains(shown, "frames 7 x -7 a_name_that_is_wider_than_the_pan el -2000000000 "
                           "twice -14 map 0: 0 0 0 0 4: 0 0 0 0");
    assert_contains(shown, "996: 0 0 0 231");
    for (int index = 0; index < 1000; index += 4) {
        char label[16];
        snprintf(label, sizeof label, " %d: 0", index);
        assert_contains(shown, label);
    }
    free(text.bytes);
    finish();
}
END_TEST

START_TEST(a_pin_stays_on_every_page_and_the_chips_go_by_name)
{
    static const char *const pages[PAGE_COUNT] = {"x $FFF9", "Sprite 7, off", "$D020 border colour",
                                                  "Voice 1, gate on A4, 436 Hz triangle", "$F0"};
    struct inspector inspector = {.shows_hex = true};
    start(TRAP, NULL, NULL, NO_FRAME);
    push(JOY_LEFT, 7);
    const struct field *const map = &player.game->description->fields[3];
    inspector_toggle_pin(&inspector, map, 5);
    inspector_toggle_pin(&inspector, map, 999);
    inspector_toggle_pin(&inspector, map, 5);
    for (enum page page = 0; page < PAGE_COUNT; ++page) {
        inspector.page = page;
        inspector.scroll = page == PAGE_SPRITES ? INSPECTOR_MAX_ROWS : 0;
        assert_contains(inspect(&inspector), "Chars map_999 $E7 ");
        assert_contains(inspect(&inspector), pages[page]);
    }
    finish();
}
END_TEST

START_TEST(a_long_error_is_wrapped_within_its_area)
{
    canvas_begin(&canvas, 400, 300);
    struct box area = {0, 0, 12 * canvas.letter, 100};
    canvas_band(&canvas, &area, INK_ALARM, INK_PLAIN, "no such /very/long/path\nhere");
    ck_assert_str_eq(text_of(&canvas), " no such /very/long /path here");
    ck_assert_int_eq(area.height, 100 - 4 * canvas.line - 2);
}
END_TEST

static const char *const damaged_settings[][2] = {
    {"{\"volume\": 50, ", "settings.json:1"},
    {"[]", "must be an object"},
    {"{\"volume\": 50, \"size\": [0, 7]}", "size[0]"},
    {"{\"volume\": 50, \"keys\": {\"up\": [\"Upp\"]}}", "keys.up[0]: this is no key's name"},
    {"{\"keys\": {\"jump\": []}}", "keys.jump: there is no such action"},
    {"{\"pad\": {\"fire\": [3]}}", "no pad button"}};

START_TEST(damaged_settings_are_named_and_give_the_defaults)
{
    struct settings settings;
    struct error error;
    write_text("settings.json", damaged_settings[_i][0]);
    ck_assert(!settings_read(&settings, "settings.json", &error));
    assert_contains(error.message, "settings.json");
    assert_contains(error.message, damaged_settings[_i][1]);
    ck_assert_int_eq(settings.volume, FULL_VOLUME);
    ck_assert_int_eq(settings.bindings[ACTION_UP].keys[0], SDL_SCANCODE_UP);
}
END_TEST

START_TEST(any_bindings_come_back_from_the_file)
{
    struct random random = {(uint64_t)_i};
    struct settings settings;
    struct settings read;
    struct error error;
    settings_reset(&settings);
    for (int count = 0; count < 40; ++count) {
        bindings_set_key(settings.bindings, (enum action)random_below(&random, ACTION_COUNT),
                         random_below(&random, KEYS_PER_ACTION),
                         (SDL_Scancode)(SDL_SCANCODE_A + random_below(&random, 96)));
        bindings_set_buttons(settings.bindings, (enum action)random_below(&random, ACTION_COUNT),
                             1U << random_below(&random, 15));
    }
    char *const text = settings_text(&settings);
    write_text("settings.json", text);
    ck_assert_msg(settings_read(&read, "settings.json", &error), "%s", error.message);
    ck_assert_mem_eq(read.bindings, settings.bindings, sizeof read.bindings);
    free(text);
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

static struct settings defaults;
static struct user_controls controls = {.bindings = defaults.bindings};

static enum action take_events(void)
{
    enum action last = ACTION_NONE;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        controls_track(&controls, &event);
        const enum action action = controls_take_press(&controls, &event);
        last = action > ACTION_FIRE2 && action != ACTION_NONE && action != ACTION_REWIND ? action
                                                                                         : last;
    }
    return last;
}

START_TEST(a_pad_can_be_plugged_in_and_pulled_out)
{
    const bool is_known = _i == 0;
    settings_reset(&defaults);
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

START_TEST(the_second_pad_and_the_letter_keys_are_the_second_players)
{
    settings_reset(&defaults);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ck_assert_int_eq(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    for (int pad = 0; pad < 2; ++pad) {
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 1);
        take_events();
    }
    bindings_set_buttons(defaults.bindings, ACTION_UP2, 1U << SDL_CONTROLLER_BUTTON_Y);
    SDL_JoystickSetVirtualButton(controls.pads[0].stick, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualButton(controls.pads[1].stick, SDL_CONTROLLER_BUTTON_Y, 1);
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_A}});
    take_events();
    ck_assert_int_eq(controls_held(&controls).joy, JOY_FIRE | JOY_UP | JOY_LEFT);
    controls.has_two_players = true;
    ck_assert_int_eq(controls_held(&controls).joy, JOY_FIRE);
    ck_assert_int_eq(controls_held(&controls).joy2, JOY_UP | JOY_LEFT);
    controls.is_swapped = true;
    ck_assert_int_eq(controls_held(&controls).joy2, JOY_FIRE);
    SDL_Quit();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_hour_of_late_wakings_loses_no_frame);
    tcase_add_test(tests, the_inspector_reaches_every_field);
    tcase_add_test(tests, a_pin_stays_on_every_page_and_the_chips_go_by_name);
    tcase_add_loop_test(tests, damaged_settings_are_named_and_give_the_defaults, 0,
                        COUNT_OF(damaged_settings));
    tcase_add_loop_test(tests, any_bindings_come_back_from_the_file, 0, 5);
    tcase_add_test(tests, the_second_pad_and_the_letter_keys_are_the_second_players);
    tcase_add_test(tests, a_long_error_is_wrapped_within_its_area);
    tcase_add_test(tests, flicker_blends_to_a_steady_half_of_the_light);
    tcase_add_loop_test(tests, a_pad_can_be_plugged_in_and_pulled_out, 0, 2);
}
