/* The window itself: an image at a whole multiple of its size, and the overlay on top. */
#ifndef SIM_APP_WINDOW_WINDOW_H
#define SIM_APP_WINDOW_WINDOW_H

#include <SDL.h>

#include "app/window/blend.h"
#include "app/window/overlay.h"

struct window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *font;
    SDL_Texture *screen;
    int pixel_width; /* of the game's, where its height is 1 */
    int added_width; /* by window_widen */
    bool is_stale;   /* set it when SDL reports any window event */

    /* What it shows. */
    struct image image;
    struct overlay overlay;
};

/* Starts SDL. `image` is the first to be shown. */
bool window_open(struct window *window, const struct image *image, int pixel_width,
                 struct error *error);
void window_close(struct window *window);

/* Clears an overlay to the size that the window now has room for. */
void window_begin_overlay(const struct window *window, struct overlay *overlay);

/* The image keeps clear of the overlay's last `side_columns`. Does nothing if nothing is new. */
void window_show(struct window *window, const struct image *image, const struct overlay *overlay,
                 int side_columns);

/* Makes room for so many columns more, as far as the desktop allows. 0 gives the room back. */
void window_widen(struct window *window, int columns);

void window_set_title(struct window *window, const char *title);
bool window_is_full_screen(const struct window *window);
void window_set_full_screen(struct window *window, bool is_full);

#endif
