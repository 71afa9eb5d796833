#include "app/window/controls.h"

#define DEAD_ZONE 12000 /* of an axis's 32767 */

static const struct binding {
    enum action action;
    SDL_Keycode key;
    SDL_Keycode handy_key;
    bool repeats;
    const char *help;
} bindings[] = {{ACTION_HELP, SDLK_F1, SDLK_h, false, "this help"},
                {ACTION_PAUSE, SDLK_F2, SDLK_p, false, "pause"},
                {ACTION_STEP_BACK, SDLK_F3, SDLK_COMMA, true, "one frame back"},
                {ACTION_STEP, SDLK_F4, SDLK_PERIOD, true, "one frame on"},
                {ACTION_REWIND, SDLK_F5, SDLK_BACKSPACE, false, "hold to rewind"},
                {ACTION_HURRY, SDLK_F6, SDLK_TAB, false, "hold to fast forward"},
                {ACTION_PANEL, SDLK_F7, SDLK_i, false, "state panel"},
                {ACTION_BLEND, SDLK_F8, SDLK_b, false, "blend frames, as a TV"},
                {ACTION_MUTE, SDLK_F9, SDLK_m, false, "mute"},
                {ACTION_QUIT, SDLK_F10, SDLK_UNKNOWN, false, "quit"},
                {ACTION_FULL_SCREEN, SDLK_F11, SDLK_f, false, "full screen"},
                {ACTION_SCREENSHOT, SDLK_F12, SDLK_UNKNOWN, false, "screenshot"},
                {ACTION_DISMISS, SDLK_ESCAPE, SDLK_UNKNOWN, false, "close help or an error"},
                {.action = ACTION_PAUSE, .key = SDLK_PAUSE},
                {.action = ACTION_PAGE_UP, .key = SDLK_PAGEUP, .repeats = true},
                {.action = ACTION_PAGE_DOWN, .key = SDLK_PAGEDOWN, .repeats = true},
                {.action = ACTION_FIRST_PAGE, .key = SDLK_HOME},
                {.action = ACTION_LAST_PAGE, .key = SDLK_END}};

/* By their places, so that W, A, S and D make a cross on any layout. */
static const struct {
    SDL_Scancode key;
    uint8_t joy;
    bool types;
    bool is_second; /* it is the second player's, if there is one */
} stick_keys[] = {
    {SDL_SCANCODE_UP, JOY_UP, false, false},      {SDL_SCANCODE_DOWN, JOY_DOWN, false, false},
    {SDL_SCANCODE_LEFT, JOY_LEFT, false, false},  {SDL_SCANCODE_RIGHT, JOY_RIGHT, false, false},
    {SDL_SCANCODE_RCTRL, JOY_FIRE, false, false}, {SDL_SCANCODE_SPACE, JOY_FIRE, true, false},
    {SDL_SCANCODE_RETURN, JOY_FIRE, true, false}, {SDL_SCANCODE_W, JOY_UP, true, true},
    {SDL_SCANCODE_S, JOY_DOWN, true, true},       {SDL_SCANCODE_A, JOY_LEFT, true, true},
    {SDL_SCANCODE_D, JOY_RIGHT, true, true},      {SDL_SCANCODE_Z, JOY_FIRE, true, true},
    {SDL_SCANCODE_X, JOY_FIRE, true, true},       {SDL_SCANCODE_KP_8, JOY_UP, false, true},
    {SDL_SCANCODE_KP_2, JOY_DOWN, false, true},   {SDL_SCANCODE_KP_4, JOY_LEFT, false, true},
    {SDL_SCANCODE_KP_6, JOY_RIGHT, false, true},  {SDL_SCANCODE_KP_0, JOY_FIRE, false, true}};

static bool has_keyboard(const struct controls *controls)
{
    return (controls->inputs & INPUTS_KEYBOARD) != 0;
}

static bool has_joy2(const struct controls *controls)
{
    return (controls->inputs & INPUTS_JOY2) != 0;
}

static void add_held(struct held *to, struct held more)
{
    *to = (struct held){to->joy | more.joy, to->rewinds || more.rewinds,
                        to->fast_forwards || more.fast_forwards, to->joy2 | more.joy2};
}

static struct held held_by_key(const struct controls *controls, SDL_Scancode key)
{
    for (size_t at = 0; at < COUNT_OF(stick_keys); ++at) {
        if (stick_keys[at].key != key || (stick_keys[at].types && has_keyboard(controls))) {
            continue;
        }
        if (stick_keys[at].is_second && has_joy2(controls)) {
            return (struct held){.joy2 = stick_keys[at].joy};
        }
        /* The keypad is only for a second player. */
        return (struct held){
            .joy = stick_keys[at].is_second && !stick_keys[at].types ? 0 : stick_keys[at].joy};
    }
    return (struct held){0};
}

static bool has_letter_key(const struct controls *controls, const struct binding *binding)
{
    return !has_keyboard(controls) && binding->handy_key != SDLK_UNKNOWN;
}

static enum action action_of_key(const struct controls *controls, const SDL_KeyboardEvent *press)
{
    const SDL_Keycode key = press->keysym.sym;
    for (const struct binding *binding = bindings; binding < bindings + COUNT_OF(bindings);
         ++binding) {
        if (binding->key == key ||
            (has_letter_key(controls, binding) && binding->handy_key == key)) {
            return press->repeat && !binding->repeats ? ACTION_NONE : binding->action;
        }
    }
    return ACTION_NONE;
}

static enum action take_key(struct controls *controls, const SDL_KeyboardEvent *press)
{
    const SDL_Keysym key = press->keysym;
    /* Not with Ctrl and Alt together, which is how Windows reports AltGr. */
    const bool has_alt = key.mod & KMOD_LALT;
    if ((key.mod & KMOD_LCTRL) && !(key.mod & KMOD_ALT) && key.sym == SDLK_q) {
        return ACTION_QUIT;
    }
    if (has_alt || (key.mod & KMOD_GUI)) {
        return has_alt && key.sym == SDLK_RETURN && !press->repeat ? ACTION_FULL_SCREEN
                                                                   : ACTION_NONE;
    }
    if (press->repeat && (controls->inputs & INPUTS_CONTROL_KEYS) && !(key.mod & KMOD_LCTRL)) {
        return ACTION_NONE; /* the game's function keys do not repeat */
    }
    const struct held stick = held_by_key(controls, key.scancode);
    const enum action action =
        (stick.joy | stick.joy2) == 0 ? action_of_key(controls, press) : ACTION_NONE;
    if (!press->repeat) {
        controls->keys[key.scancode] =
            (struct held){stick.joy, action == ACTION_REWIND, action == ACTION_HURRY, stick.joy2};
        add_held(&controls->tapped, controls->keys[key.scancode]);
    }
    return action;
}

static uint8_t joy_of_axes(int16_t x, int16_t y)
{
    return (x < -DEAD_ZONE ? JOY_LEFT : 0) | (x > DEAD_ZONE ? JOY_RIGHT : 0) |
           (y < -DEAD_ZONE ? JOY_UP : 0) | (y > DEAD_ZONE ? JOY_DOWN : 0);
}

static struct held read_known_pad(SDL_GameController *pad)
{
    static const uint8_t joy_of_button[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = JOY_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = JOY_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = JOY_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = JOY_RIGHT,
        [SDL_CONTROLLER_BUTTON_A] = JOY_FIRE,
        [SDL_CONTROLLER_BUTTON_B] = JOY_FIRE,
        [SDL_CONTROLLER_BUTTON_X] = JOY_FIRE,
        [SDL_CONTROLLER_BUTTON_Y] = JOY_FIRE};
    struct held held = {joy_of_axes(SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX),
                                    SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY)),
                        SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER),
                        SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER), 0};
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; ++button) {
        if (SDL_GameControllerGetButton(pad, (SDL_GameControllerButton)button)) {
            held.joy |= joy_of_button[button];
        }
    }
    return held;
}

/* Such as an old joystick on an adapter: its first two axes or its hat, and any button. */
static struct held read_plain_stick(SDL_Joystick *stick)
{
    const uint8_t hat = SDL_JoystickNumHats(stick) > 0 ? SDL_JoystickGetHat(stick, 0) : 0;
    struct held held = {
        .joy = joy_of_axes(SDL_JoystickGetAxis(stick, 0), SDL_JoystickGetAxis(stick, 1))};
    held.joy |= (hat & SDL_HAT_UP ? JOY_UP : 0) | (hat & SDL_HAT_DOWN ? JOY_DOWN : 0) |
                (hat & SDL_HAT_LEFT ? JOY_LEFT : 0) | (hat & SDL_HAT_RIGHT ? JOY_RIGHT : 0);
    for (int button = 0; button < SDL_JoystickNumButtons(stick); ++button) {
        held.joy |= SDL_JoystickGetButton(stick, button) ? JOY_FIRE : 0;
    }
    return held;
}

static void plug_in(struct controls *controls, int device)
{
    for (struct pad *pad = controls->pads; pad < controls->pads + MAX_PADS; ++pad) {
        if (pad->stick == NULL) {
            pad->stick = SDL_JoystickOpen(device);
            pad->known = pad->stick != NULL ? SDL_GameControllerOpen(device) : NULL;
            return;
        }
    }
}

static void unplug(struct controls *controls, SDL_JoystickID which)
{
    for (struct pad *pad = controls->pads; pad < controls->pads + MAX_PADS; ++pad) {
        if (pad->stick != NULL && SDL_JoystickInstanceID(pad->stick) == which) {
            SDL_GameControllerClose(pad->known);
            SDL_JoystickClose(pad->stick);
            *pad = (struct pad){0};
        }
    }
}

/* Left Ctrl leaves a function key to the window. Shift gives the arrows their other meaning. */
uint8_t controls_control_key(const struct controls *controls, const SDL_Event *event)
{
    static const SDL_Keycode arrows[] = {SDLK_UP, SDLK_DOWN, SDLK_LEFT, SDLK_RIGHT};
    const SDL_Keysym key = event->key.keysym;
    if (event->type != SDL_KEYDOWN || (controls->inputs & INPUTS_CONTROL_KEYS) == 0 ||
        (key.mod & (KMOD_LCTRL | KMOD_LALT | KMOD_GUI)) != 0) {
        return 0;
    }
    const bool are_cursor_keys =
        ((key.mod & KMOD_SHIFT) != 0) != ((controls->inputs & INPUTS_TEXT) != 0);
    for (size_t at = 0; are_cursor_keys && at < COUNT_OF(arrows); ++at) {
        if (key.sym == arrows[at]) {
            return (uint8_t)(KEY_CURSOR_UP + at);
        }
    }
    return key.sym >= SDLK_F1 && key.sym <= SDLK_F8 && !event->key.repeat
               ? (uint8_t)(KEY_F1 + key.sym - SDLK_F1)
               : 0;
}

enum action controls_take_event(struct controls *controls, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        return ACTION_QUIT;
    case SDL_KEYDOWN:
        return take_key(controls, &event->key);
    case SDL_CONTROLLERBUTTONDOWN:
        return event->cbutton.button == SDL_CONTROLLER_BUTTON_START ? ACTION_PAUSE : ACTION_NONE;
    case SDL_KEYUP:
        controls->keys[event->key.keysym.scancode] = (struct held){0};
        break;
    case SDL_JOYDEVICEADDED:
        plug_in(controls, event->jdevice.which);
        break;
    case SDL_JOYDEVICEREMOVED:
        unplug(controls, event->jdevice.which);
        break;
    default:
        break;
    }
    return ACTION_NONE;
}

struct held controls_held(const struct controls *controls)
{
    struct held held = controls->tapped;
    for (size_t key = 0; key < COUNT_OF(controls->keys); ++key) {
        add_held(&held, controls->keys[key]);
    }
    size_t count = 0;
    for (const struct pad *pad = controls->pads; pad < controls->pads + MAX_PADS; ++pad) {
        if (pad->stick != NULL) {
            struct held more =
                pad->known != NULL ? read_known_pad(pad->known) : read_plain_stick(pad->stick);
            if (++count == 2 && has_joy2(controls)) {
                more.joy2 = more.joy;
                more.joy = 0;
            }
            add_held(&held, more);
        }
    }
    return held;
}

static void print_help_row(struct overlay *overlay, int column, int row, const char *keys,
                           const char *help)
{
    overlay_print(overlay, column + 1, row, STYLE_BRIGHT, "%s", keys);
    overlay_print(overlay, column + 18, row, STYLE_PLAIN, "%s", help);
}

void controls_draw_help(const struct controls *controls, struct overlay *overlay, struct area area)
{
    const bool has_letters = !has_keyboard(controls) && !has_joy2(controls);
    const char *const second_keys = has_keyboard(controls) ? "keypad" : "W A S D, Z, X";
    const char *const game_rows[][2] = {
        {has_letters ? "arrows, W A S D" : "arrows", "joystick"},
        {has_keyboard(controls) ? "right ctrl"
         : has_letters          ? "space, Z, X"
                                : "space",
         "fire"},
        {"pad: start", "pause"},
        {"pad: L, R", "rewind, fast forward"},
        {has_joy2(controls) ? second_keys : "", has_joy2(controls) ? "player 2" : ""}};
    size_t count = 0;
    while (bindings[count].help != NULL) {
        ++count;
    }
    struct area box = {.columns = 42, .rows = (int)(COUNT_OF(game_rows) + count) + 2};
    box.column = area.column + SDL_max(0, (area.columns - box.columns) / 2);
    box.row = area.row + SDL_max(0, (area.rows - box.rows) / 2);
    overlay_fill(overlay, box, STYLE_PLAIN);
    for (size_t at = 0; at < COUNT_OF(game_rows); ++at) {
        print_help_row(overlay, box.column, ++box.row, game_rows[at][0], game_rows[at][1]);
    }
    for (const struct binding *binding = bindings; binding->help != NULL; ++binding) {
        print_help_row(overlay, box.column, ++box.row, SDL_GetKeyName(binding->key), binding->help);
        if (has_letter_key(controls, binding)) {
            overlay_print(overlay, box.column + 6, box.row, STYLE_BRIGHT, "%s",
                          SDL_GetKeyName(binding->handy_key));
        }
    }
}
