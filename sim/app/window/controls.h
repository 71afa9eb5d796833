/* Turns the keyboard's and game pads' events into joysticks, typing and the window's actions. */
#ifndef SIM_APP_WINDOW_CONTROLS_H
#define SIM_APP_WINDOW_CONTROLS_H

#include "app/window/bindings.h"
#include "app/window/player.h"

#define MAX_PADS 8
#define NO_DIGIT (-1)

/* Which keys go to the game. With left Ctrl, any key is the window's. */
enum keyboard_share {
    KEYBOARD_NONE,
    KEYBOARD_TEXT,      /* those that type and, with Shift, the control keys */
    KEYBOARD_FUNCTIONS, /* also F1 to F8 */
    KEYBOARD_WHOLE      /* also the arrows */
};

/* Start it zeroed, but for the bindings. */
struct user_controls {
    const struct binding *bindings;
    enum keyboard_share share;
    bool has_two_players;  /* otherwise both players' keys and all pads work the one joystick */
    bool has_control_keys; /* the game takes the cursor and function keys */
    bool holds_keys;       /* the program repeats a key by itself, so it is told which is down */
    uint8_t held_key;
    SDL_Scancode held_place;
    SDL_Scancode last_key; /* that went down */
    bool is_repeat;        /* of that key */
    bool is_swapped;
    bool is_bound;  /* the last key is an action's */
    bool owns_text; /* the last key was the window's, so its text is not typed */
    struct held keys[SDL_NUM_SCANCODES]; /* what each key that is down holds */
    struct held tapped;                  /* pressed since the last frame, however briefly */
    struct pad {
        SDL_Joystick *stick;
        SDL_GameController *known; /* NULL if SDL has no names for its buttons */
    } pads[MAX_PADS];
};

/* Keeps up with keys that are let go, and with pads that come and go. Give it every event. */
void controls_track(struct user_controls *controls, const SDL_Event *event);

/* For a press of a key or a button. */
enum action controls_take_press(struct user_controls *controls, const SDL_Event *event);

/* The keys for the game that an event types, if the window has not taken it. */
void controls_take_typing(struct user_controls *controls, const SDL_Event *event,
                          struct buffer *keys);

/* Whether the key is not the game's. */
bool controls_own_key(const struct user_controls *controls, SDL_Keysym key);

/* By its place in the top row or on the keypad; or NO_DIGIT. */
int digit_of_key(SDL_Scancode key);

/* Clear `tapped` once a frame has had it. */
struct held controls_held(const struct user_controls *controls);

/* A key for the action as things stand, such as "F5" or "Ctrl+K". Returns `name`. */
#define KEY_NAME_SIZE 48
const char *controls_name_key(const struct user_controls *controls, enum action action,
                              char name[KEY_NAME_SIZE]);

#endif
