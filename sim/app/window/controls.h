/*
 * The keyboard and game pads: SDL's events, turned into a joystick and the window's own actions.
 *
 * Every action has a key that types nothing. In a game with no keyboard it has a second, ordinary
 * key too.
 */
#ifndef SIM_APP_WINDOW_CONTROLS_H
#define SIM_APP_WINDOW_CONTROLS_H

#include <SDL.h>

#include "app/window/overlay.h"
#include "app/window/player.h"

#define MAX_PADS 8

enum action {
    ACTION_NONE,
    ACTION_HELP,
    ACTION_PAUSE,
    ACTION_STEP_BACK,
    ACTION_STEP,
    ACTION_REWIND,
    ACTION_HURRY,
    ACTION_PANEL,
    ACTION_BLEND,
    ACTION_MUTE,
    ACTION_QUIT,
    ACTION_FULL_SCREEN,
    ACTION_SCREENSHOT,
    ACTION_DISMISS,
    ACTION_PAGE_UP,
    ACTION_PAGE_DOWN,
    ACTION_FIRST_PAGE,
    ACTION_LAST_PAGE
};

/* Start it zeroed. */
struct controls {
    uint8_t inputs;                      /* the game's enum inputs */
    struct held keys[SDL_NUM_SCANCODES]; /* what each key that is down holds */
    struct held tapped;                  /* pressed since the last frame, however briefly */
    struct pad {
        SDL_Joystick *stick;
        SDL_GameController *known; /* NULL if SDL has no names for its buttons */
    } pads[MAX_PADS];
};

/* The cursor or function key that an event gives the game, or 0. Ask this first. */
uint8_t controls_control_key(const struct controls *controls, const SDL_Event *event);

enum action controls_take_event(struct controls *controls, const SDL_Event *event);

/* Clear `tapped` once a frame has had it. */
struct held controls_held(const struct controls *controls);

/* Lists the keys in the middle of the area. */
void controls_draw_help(const struct controls *controls, struct overlay *overlay, struct area area);

#endif
