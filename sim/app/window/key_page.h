/* The help page: every action with its keys and pad buttons, which can be changed there. */
#ifndef SIM_APP_WINDOW_KEY_PAGE_H
#define SIM_APP_WINDOW_KEY_PAGE_H

#include "app/window/canvas.h"
#include "app/window/controls.h"

/* Start it zeroed. */
struct key_page {
    bool is_open;
    bool awaits_press; /* for the chosen place */
    int action;
    int place;     /* one of its keys, or KEYS_PER_ACTION for the pad */
    int first_row; /* that is shown */
};

/* Any event, while it is open. `clicked` is the button that a click fell on, or NULL. */
void key_page_take_event(struct key_page *page, struct binding *bindings, const SDL_Event *event,
                         const struct item *clicked);

void key_page_draw(struct key_page *page, const struct user_controls *controls,
                   struct canvas *canvas);

#endif
