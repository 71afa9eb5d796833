/* The window itself, which shows a canvas. */
#ifndef SIM_APP_WINDOW_WINDOW_H
#define SIM_APP_WINDOW_WINDOW_H

#include <SDL.h>

#include "app/window/canvas.h"

struct size {
    int width;
    int height;
};

struct window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *font;
    struct texture {
        SDL_Texture *plain;
        SDL_Texture *enlarged; /* for a scale that is not whole; or NULL */
    } textures[CANVAS_MAX_IMAGES];
    int added_width;     /* by window_widen */
    bool is_stale;       /* set it when SDL reports any window event */
    struct canvas shown; /* its items and images alone */
};

/* Starts SDL. The window stays hidden until it is given a size. */
bool window_open(struct window *window, struct error *error);
void window_close(struct window *window);

/* What the desktop leaves free. */
struct size window_room(const struct window *window);

/* Both are in the desktop's points, and leave out what window_widen added. */
void window_resize(struct window *window, struct size size);
struct size window_size(const struct window *window);

/* Makes room for so many pixels more, as far as the desktop allows. 0 gives the room back. */
void window_widen(struct window *window, int pixels);

/* Whether the desktop, and not the user, has chosen its size. */
bool window_is_stretched(const struct window *window);

void window_begin_canvas(const struct window *window, struct canvas *canvas);

/* Does nothing if nothing is new. */
void window_show(struct window *window, const struct canvas *canvas);

/* From points, as the mouse has them, to pixels. */
SDL_Point window_pixel_at(const struct window *window, int x, int y);

void window_set_title(struct window *window, const char *title);
bool window_is_full_screen(const struct window *window);
void window_set_full_screen(struct window *window, bool is_full);

#endif
