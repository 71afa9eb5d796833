/* What the user can do, and which keys and pad buttons do it. Keys go by their place. */
#ifndef SIM_APP_WINDOW_BINDINGS_H
#define SIM_APP_WINDOW_BINDINGS_H

#include <stdbool.h>

#include <SDL.h>

/* Each joystick's five are in the order of its bits. */
enum action {
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_FIRE,
    ACTION_UP2,
    ACTION_DOWN2,
    ACTION_LEFT2,
    ACTION_RIGHT2,
    ACTION_FIRE2,
    ACTION_SWAP,
    ACTION_KEYBOARD,
    ACTION_PAUSE,
    ACTION_STEP_BACK,
    ACTION_STEP,
    ACTION_STEP_IDLE,
    ACTION_REWIND,
    ACTION_FAST_FORWARD,
    ACTION_SLOW,
    ACTION_GO_TO,
    ACTION_RESET,
    ACTION_SAVE_SCRIPT,
    ACTION_SCREENSHOT,
    ACTION_CLIP,
    ACTION_INSPECTOR,
    ACTION_LAST_PAGE,
    ACTION_NEXT_PAGE,
    ACTION_HEX,
    ACTION_BLEND,
    ACTION_FILL,
    ACTION_FULL_SCREEN,
    ACTION_MUTE,
    ACTION_QUIETER,
    ACTION_LOUDER,
    ACTION_LAUNCHER,
    ACTION_HELP,
    ACTION_QUIT,
    ACTION_COUNT,
    ACTION_NONE = ACTION_COUNT
};

#define STICK_ACTIONS ACTION_UP2
#define KEYS_PER_ACTION 3

struct binding {
    SDL_Scancode keys[KEYS_PER_ACTION]; /* or SDL_SCANCODE_UNKNOWN */
    uint32_t buttons;                   /* a bit for each of SDL's; every pad has the same */
};

extern const struct action_spec {
    const char *name; /* in the settings file */
    const char *help;
    struct binding binding; /* the default */
    bool repeats;           /* while its key is held */
} action_specs[ACTION_COUNT];

/* Each takes the key or the button from any other action that has it. */
void bindings_set_key(struct binding *bindings, enum action action, size_t place, SDL_Scancode key);
void bindings_set_buttons(struct binding *bindings, enum action action, uint32_t buttons);

/* A pad's buttons work a joystick as the first player's do, whoever holds it. */
static inline enum action action_on_pad(enum action action)
{
    return action >= ACTION_UP2 && action <= ACTION_FIRE2 ? action - STICK_ACTIONS : action;
}

/* Whether a game with a keyboard takes it. */
bool key_types(SDL_Scancode key);

/* What is printed on it in the user's layout, if the window's font has that. */
const char *key_label(SDL_Scancode key);

#endif
