/* What lasts from one game to the next: the window, the controls and the user's settings. */
#ifndef SIM_APP_WINDOW_FRONTEND_H
#define SIM_APP_WINDOW_FRONTEND_H

#include <signal.h>

#include "app/window/controls.h"
#include "app/window/settings.h"

/* It points into itself, so it stays where it was opened. */
struct frontend {
    const struct window_options *options;
    struct window window;
    struct canvas canvas;
    struct user_controls controls;
    struct settings settings;
    bool fills;           /* as the settings have it, unless --scale says otherwise */
    struct error problem; /* to be shown by whatever comes next; STATUS_OK if there is none */
    char *next;           /* a file or a game that the user has asked for; or NULL */
    bool is_minimised;
    bool has_quit;

    char *settings_path; /* or NULL */
    char *saved_text;
    bool is_damaged;        /* the file is, and so is copied before it is replaced */
    size_t side_count;      /* that the window was given its size for; 0 for the launcher */
    struct size given_size; /* by which a change of the user's own is known */
};

extern volatile sig_atomic_t frontend_must_end; /* set by a signal's handler */

bool frontend_open(struct frontend *frontend, const struct window_options *options,
                   struct error *error);
void frontend_close(struct frontend *frontend);

static inline bool frontend_has_ended(const struct frontend *frontend)
{
    return frontend->has_quit || frontend_must_end;
}

/* Gives the window the size that the user last chose for so many machines, or else `wanted`. */
void frontend_fit(struct frontend *frontend, size_t side_count, struct size wanted);

/* Takes what every page treats alike. Returns the button that a click fell on, or NULL. */
const struct item *frontend_take_event(struct frontend *frontend, const SDL_Event *event);

/* Writes them if they have changed. */
void frontend_save_settings(struct frontend *frontend);

/* Makes it the `problem`, and logs it. */
void frontend_report(struct frontend *frontend, const struct error *problem);

#endif
