#include "app/window/controls.h"

#include <stdio.h>

#include "formats/trace/spelling.h"

#define DEAD_ZONE 12000 /* of an axis's 32767 */

/* Of the keys that give no text; otherwise 0. */
static uint8_t typed_by_special_key(const struct user_controls *controls, SDL_Keysym key)
{
    static const SDL_Keycode arrows[] = {SDLK_UP, SDLK_DOWN, SDLK_LEFT, SDLK_RIGHT};
    if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) {
        return KEY_RETURN;
    }
    if (key.sym == SDLK_BACKSPACE || key.sym == SDLK_DELETE) {
        return KEY_DELETE;
    }
    const enum keyboard_share share = !controls->has_control_keys ? KEYBOARD_NONE
                                      : key.mod & KMOD_SHIFT      ? KEYBOARD_WHOLE
                                                                  : controls->share;
    for (size_t at = 0; share == KEYBOARD_WHOLE && at < COUNT_OF(arrows); ++at) {
        if (key.sym == arrows[at]) {
            return (uint8_t)(KEY_CURSOR_UP + at);
        }
    }
    return share >= KEYBOARD_FUNCTIONS && key.sym >= SDLK_F1 && key.sym <= SDLK_F8
               ? (uint8_t)(KEY_F1 + key.sym - SDLK_F1)
               : 0;
}

/* Ctrl and Alt together are how Windows reports AltGr. */
static bool has_control(SDL_Keysym key)
{
    return (key.mod & KMOD_LCTRL) && !(key.mod & KMOD_ALT);
}

bool controls_own_key(const struct user_controls *controls, SDL_Keysym key)
{
    return controls->share == KEYBOARD_NONE || has_control(key) ||
           !(key_types(key.scancode) || typed_by_special_key(controls, key) != 0);
}

int digit_of_key(SDL_Scancode key)
{
    const SDL_Scancode one = key >= SDL_SCANCODE_KP_1 ? SDL_SCANCODE_KP_1 : SDL_SCANCODE_1;
    return key >= one && key < one + 10 ? (int)(key - one + 1) % 10 : NO_DIGIT;
}

static void add_held(struct held *to, struct held more)
{
    *to = (struct held){to->joy | more.joy, to->rewinds || more.rewinds,
                        to->fast_forwards || more.fast_forwards, .joy2 = to->joy2 | more.joy2};
}

static struct held held_by(enum action action)
{
    const unsigned sticks = action <= ACTION_FIRE2 ? 1U << action : 0;
    return (struct held){sticks & JOY_ALL, action == ACTION_REWIND, action == ACTION_FAST_FORWARD,
                         .joy2 = (uint8_t)(sticks >> STICK_ACTIONS)};
}

static enum action action_of_key(const struct user_controls *controls, SDL_Scancode key)
{
    for (enum action action = 0; action < ACTION_COUNT && key != SDL_SCANCODE_UNKNOWN; ++action) {
        for (size_t at = 0; at < KEYS_PER_ACTION; ++at) {
            if (controls->bindings[action].keys[at] == key) {
                return action;
            }
        }
    }
    return ACTION_NONE;
}

static enum action action_of_button(const struct user_controls *controls, int button)
{
    enum action action = 0;
    while (action < ACTION_COUNT && !(controls->bindings[action].buttons >> button & 1)) {
        ++action;
    }
    return action;
}

static enum action take_key(struct user_controls *controls, const SDL_KeyboardEvent *press)
{
    const SDL_Keysym key = press->keysym;
    const bool has_alt = key.mod & KMOD_LALT;
    /* A layout with no Latin letters has Q only by its place. */
    const bool is_q = key.sym == SDLK_q || (key.sym > 0x7F && key.scancode == SDL_SCANCODE_Q);
    controls->owns_text = has_control(key);
    if (has_control(key) && is_q) {
        return ACTION_QUIT;
    }
    if (has_alt || (key.mod & KMOD_GUI)) {
        return has_alt && key.sym == SDLK_RETURN && !press->repeat ? ACTION_FULL_SCREEN
                                                                   : ACTION_NONE;
    }
    const enum action action =
        controls_own_key(controls, key) ? action_of_key(controls, key.scancode) : ACTION_NONE;
    controls->is_bound = action != ACTION_NONE;
    controls->owns_text |= controls->is_bound;
    if (press->repeat) {
        return action != ACTION_NONE && action_specs[action].repeats ? action : ACTION_NONE;
    }
    controls->keys[key.scancode] = held_by(action);
    add_held(&controls->tapped, held_by(action));
    return action;
}

enum action controls_take_press(struct user_controls *controls, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        return action_of_button(controls, event->cbutton.button);
    }
    return event->type == SDL_KEYDOWN ? take_key(controls, &event->key) : ACTION_NONE;
}

/* Text comes from the system, so layouts, dead keys and input methods all work as elsewhere. */
void controls_take_typing(struct user_controls *controls, const SDL_Event *event,
                          struct buffer *keys)
{
    if (controls->share == KEYBOARD_NONE || controls->owns_text) {
        return;
    }
    if (event->type == SDL_KEYDOWN) {
        controls->is_repeat = event->key.repeat;
    }
    if (controls->holds_keys && controls->is_repeat) {
        return;
    }
    if (event->type == SDL_TEXTINPUT) {
        for (const char *text = event->text.text; *text != '\0';) {
            const uint8_t key = key_take_character(&text);
            buffer_append(keys, &key, key != 0);
        }
    } else if (event->type == SDL_KEYDOWN && !(event->key.keysym.mod & KMOD_LALT)) {
        const uint8_t key = typed_by_special_key(controls, event->key.keysym);
        buffer_append(keys, &key, key != 0);
    }
    if (controls->holds_keys && keys->size > 0) {
        controls->held_key = keys->bytes[keys->size - 1];
        controls->held_place = controls->last_key;
    }
}

static uint8_t joy_of_axes(int16_t x, int16_t y)
{
    return (x < -DEAD_ZONE ? JOY_LEFT : 0) | (x > DEAD_ZONE ? JOY_RIGHT : 0) |
           (y < -DEAD_ZONE ? JOY_UP : 0) | (y > DEAD_ZONE ? JOY_DOWN : 0);
}

static struct held read_known_pad(const struct user_controls *controls, SDL_GameController *pad)
{
    struct held held = {.joy =
                            joy_of_axes(SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX),
                                        SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY))};
    for (SDL_GameControllerButton button = 0; button < SDL_CONTROLLER_BUTTON_MAX; ++button) {
        if (SDL_GameControllerGetButton(pad, button)) {
            add_held(&held, held_by(action_of_button(controls, button)));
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

static void plug_in(struct user_controls *controls, int device)
{
    for (struct pad *pad = controls->pads; pad < controls->pads + MAX_PADS; ++pad) {
        if (pad->stick == NULL) {
            pad->stick = SDL_JoystickOpen(device);
            pad->known = pad->stick != NULL ? SDL_GameControllerOpen(device) : NULL;
            return;
        }
    }
}

static void unplug(struct user_controls *controls, SDL_JoystickID which)
{
    for (struct pad *pad = controls->pads; pad < controls->pads + MAX_PADS; ++pad) {
        if (pad->stick != NULL && SDL_JoystickInstanceID(pad->stick) == which) {
            SDL_GameControllerClose(pad->known);
            SDL_JoystickClose(pad->stick);
            *pad = (struct pad){0};
        }
    }
}

void controls_track(struct user_controls *controls, const SDL_Event *event)
{
    if (event->type == SDL_KEYUP) {
        controls->keys[event->key.keysym.scancode] = (struct held){0};
        controls->owns_text = controls->is_repeat = false;
        controls->held_key =
            event->key.keysym.scancode != controls->held_place ? controls->held_key : 0;
    } else if (event->type == SDL_KEYDOWN) {
        controls->last_key = event->key.keysym.scancode;
    } else if (event->type == SDL_JOYDEVICEADDED) {
        plug_in(controls, event->jdevice.which);
    } else if (event->type == SDL_JOYDEVICEREMOVED) {
        unplug(controls, event->jdevice.which);
    }
}

struct held controls_held(const struct user_controls *controls)
{
    struct held held = controls->tapped;
    for (size_t key = 0; key < COUNT_OF(controls->keys); ++key) {
        add_held(&held, controls->keys[key]);
    }
    /* Pads take turns: the first is the first player's, and the second is the other's. */
    for (size_t at = 0; at < MAX_PADS; ++at) {
        const struct pad *const pad = &controls->pads[at];
        if (pad->stick != NULL) {
            const struct held read = pad->known != NULL ? read_known_pad(controls, pad->known)
                                                        : read_plain_stick(pad->stick);
            add_held(&held, (struct held){at % 2 == 0 ? read.joy : 0, read.rewinds,
                                          read.fast_forwards, .joy2 = at % 2 == 1 ? read.joy : 0});
        }
    }
    held.key = controls->held_key;
    const uint8_t sticks[] = {held.joy, held.joy2};
    held.joy = controls->has_two_players ? sticks[controls->is_swapped] : sticks[0] | sticks[1];
    held.joy2 = controls->has_two_players ? sticks[!controls->is_swapped] : 0;
    return held;
}

const char *controls_name_key(const struct user_controls *controls, enum action action,
                              char name[KEY_NAME_SIZE])
{
    snprintf(name, KEY_NAME_SIZE, "(no key)");
    for (size_t at = KEYS_PER_ACTION; at-- > 0;) {
        const SDL_Scancode key = controls->bindings[action].keys[at];
        const SDL_Keysym plain = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)};
        if (key != SDL_SCANCODE_UNKNOWN) {
            snprintf(name, KEY_NAME_SIZE, "%s%s", controls_own_key(controls, plain) ? "" : "Ctrl+",
                     key_label(key));
        }
    }
    return name;
}
