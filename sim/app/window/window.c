#include "app/window/window.h"

#include <string.h>

#include "app/window/lettering.h"

static const struct size least_size = {PICTURE_WIDTH, 240};

static const SDL_Color inks[INK_COUNT] = {
    [INK_BLACK] = {0, 0, 0, 255},       [INK_PANEL] = {22, 23, 33, 255},
    [INK_OVERLAY] = {22, 23, 33, 235},  [INK_RAISED] = {44, 47, 66, 255},
    [INK_PLAIN] = {232, 234, 242, 255}, [INK_DIM] = {152, 160, 190, 255},
    [INK_FAINT] = {98, 104, 132, 255},  [INK_BRIGHT] = {255, 216, 96, 255},
    [INK_ALARM] = {150, 24, 24, 255},   [INK_BAD] = {255, 116, 120, 255},
    [INK_GOOD] = {112, 214, 138, 255},  [INK_MARK] = {255, 43, 214, 255},
    [INK_CYAN] = {104, 212, 224, 255},  [INK_BLUE] = {136, 148, 255, 255},
    [INK_ORANGE] = {255, 160, 84, 255}};

static bool start_video(struct error *error)
{
    const bool is_chosen = SDL_getenv("SDL_VIDEODRIVER") != NULL;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return FAIL(error, STATUS_NO_TOOL, "cannot open a window: %s", SDL_GetError());
    }
    /* With no display, SDL falls back on drivers whose windows nobody can see or close. */
    const char *const driver = SDL_GetCurrentVideoDriver();
    return is_chosen || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0) ||
           FAIL(error, STATUS_NO_TOOL,
                "cannot open a window: there is no display (twin64 run needs none)");
}

static void make_font(struct window *window)
{
    uint32_t pixels[LETTER_HEIGHT][LETTER_COUNT * LETTER_WIDTH];
    for (int y = 0; y < LETTER_HEIGHT; ++y) {
        for (int x = 0; x < (int)COUNT_OF(*pixels); ++x) {
            pixels[y][x] = letter_has_dot(x / LETTER_WIDTH, x % LETTER_WIDTH, y) ? 0xFFFFFFFF : 0;
        }
    }
    window->font = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_ARGB8888,
                                     SDL_TEXTUREACCESS_STATIC, COUNT_OF(*pixels), LETTER_HEIGHT);
    SDL_UpdateTexture(window->font, NULL, pixels, sizeof *pixels);
    SDL_SetTextureBlendMode(window->font, SDL_BLENDMODE_BLEND);
}

bool window_open(struct window *window, struct error *error)
{
    *window = (struct window){.is_stale = true};
    if (!start_video(error)) {
        SDL_Quit();
        return false;
    }
    window->window = SDL_CreateWindow(
        "", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, least_size.width, least_size.height,
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (window->window != NULL) {
        window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    if (window->renderer == NULL) {
        error_set(error, STATUS_NO_TOOL, "cannot open a window: %s", SDL_GetError());
        window_close(window);
        return false;
    }
    make_font(window);
    SDL_SetRenderDrawBlendMode(window->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetWindowMinimumSize(window->window, least_size.width, least_size.height);
    return true;
}

void window_close(struct window *window)
{
    if (window->renderer != NULL) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->window != NULL) {
        SDL_DestroyWindow(window->window);
    }
    canvas_free(&window->shown);
    SDL_Quit();
}

static SDL_Rect desktop_of(const struct window *window)
{
    SDL_Rect desktop = {0};
    SDL_GetDisplayUsableBounds(larger(0, SDL_GetWindowDisplayIndex(window->window)), &desktop);
    return desktop;
}

struct size window_room(const struct window *window)
{
    const SDL_Rect desktop = desktop_of(window);
    return (struct size){desktop.w, desktop.h};
}

bool window_is_stretched(const struct window *window)
{
    return SDL_GetWindowFlags(window->window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED);
}

struct size window_size(const struct window *window)
{
    struct size size;
    SDL_GetWindowSize(window->window, &size.width, &size.height);
    size.width -= window->added_width;
    return size;
}

void window_resize(struct window *window, struct size size)
{
    const SDL_Rect desktop = desktop_of(window);
    size = (struct size){smaller(size.width, desktop.w), smaller(size.height, desktop.h)};
    window->added_width = 0;
    if (!window_is_stretched(window)) {
        SDL_SetWindowSize(window->window, size.width, size.height);
        SDL_SetWindowPosition(window->window, desktop.x + (desktop.w - size.width) / 2,
                              desktop.y + (desktop.h - size.height) / 2);
    }
    SDL_ShowWindow(window->window);
}

SDL_Point window_pixel_at(const struct window *window, int x, int y)
{
    struct size points;
    struct size pixels;
    SDL_GetWindowSize(window->window, &points.width, &points.height);
    SDL_GetRendererOutputSize(window->renderer, &pixels.width, &pixels.height);
    return (SDL_Point){x * pixels.width / larger(1, points.width),
                       y * pixels.height / larger(1, points.height)};
}

void window_widen(struct window *window, int pixels)
{
    if (window_is_stretched(window)) {
        return;
    }
    const SDL_Rect desktop = desktop_of(window);
    const struct size size = window_size(window);
    const int wanted = pixels * size.width / larger(1, window_pixel_at(window, size.width, 0).x);
    SDL_Point place;
    SDL_GetWindowPosition(window->window, &place.x, &place.y);
    window->added_width = larger(0, smaller(wanted, desktop.w - size.width));
    const int width = size.width + window->added_width;
    SDL_SetWindowSize(window->window, width, size.height);
    if (window->added_width > 0 && place.x + width > desktop.x + desktop.w) {
        SDL_SetWindowPosition(window->window, desktop.x + desktop.w - width, place.y);
    }
}

void window_begin_canvas(const struct window *window, struct canvas *canvas)
{
    struct size size = {0};
    SDL_GetRendererOutputSize(window->renderer, &size.width, &size.height);
    canvas_begin(canvas, size.width, size.height);
}

/* Makes it anew if it is of another size. */
static void fit_texture(struct window *window, SDL_Texture **texture, int access, struct size size)
{
    struct size old = {0};
    if (*texture != NULL) {
        SDL_QueryTexture(*texture, NULL, NULL, &old.width, &old.height);
    }
    if (old.width != size.width || old.height != size.height) {
        if (*texture != NULL) {
            SDL_DestroyTexture(*texture);
        }
        *texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, access, size.width,
                                     size.height);
    }
}

/* At a scale that is not whole, pixels stay square and even, and only their edges are smoothed. */
static SDL_Texture *make_texture(struct window *window, size_t which, const SDL_Rect *place)
{
    const struct image *const image = window->shown.images[which];
    struct texture *const texture = &window->textures[which];
    const struct size whole = {(place->w + image->width - 1) / image->width * image->width,
                               (place->h + image->height - 1) / image->height * image->height};
    fit_texture(window, &texture->plain, SDL_TEXTUREACCESS_STREAMING,
                (struct size){image->width, image->height});
    SDL_UpdateTexture(texture->plain, NULL, image->pixels, sizeof *image->pixels);
    if (whole.width == place->w && whole.height == place->h) {
        return texture->plain;
    }
    fit_texture(window, &texture->enlarged, SDL_TEXTUREACCESS_TARGET, whole);
    SDL_SetTextureScaleMode(texture->enlarged, SDL_ScaleModeLinear);
    SDL_SetRenderTarget(window->renderer, texture->enlarged);
    SDL_RenderCopy(window->renderer, texture->plain, NULL, NULL);
    SDL_SetRenderTarget(window->renderer, NULL);
    return texture->enlarged;
}

static SDL_Rect rect_of(struct box box)
{
    return (SDL_Rect){box.x, box.y, box.width, box.height};
}

static void draw_item(struct window *window, const struct item *item)
{
    const SDL_Rect place = rect_of(item->box);
    const SDL_Color ink = inks[item->ink];
    if (item->kind == ITEM_FILL) {
        SDL_SetRenderDrawColor(window->renderer, ink.r, ink.g, ink.b, ink.a);
        SDL_RenderFillRect(window->renderer, &place);
    } else if (item->kind == ITEM_LETTER) {
        const SDL_Rect letter = {(int)item->which * LETTER_WIDTH, 0, LETTER_WIDTH, LETTER_HEIGHT};
        SDL_SetTextureColorMod(window->font, ink.r, ink.g, ink.b);
        SDL_RenderCopy(window->renderer, window->font, &letter, &place);
    } else if (item->kind == ITEM_IMAGE) {
        SDL_Texture *const texture = make_texture(window, item->which, &place);
        const SDL_Rect shown = rect_of(item->shown);
        SDL_RenderSetClipRect(window->renderer, &shown);
        SDL_RenderCopy(window->renderer, texture, NULL, &place);
        SDL_RenderSetClipRect(window->renderer, NULL);
    }
}

/* Returns whether anything has changed. */
static bool take_canvas(struct canvas *shown, const struct canvas *canvas)
{
    const size_t size = canvas->count * sizeof *canvas->items;
    bool has_changed = canvas->count != shown->count;
    shown->items =
        memory_grow(shown->items, &shown->capacity, canvas->count + 1, sizeof(struct item));
    shown->count = canvas->count;
    if (size > 0 && (has_changed || memcmp(shown->items, canvas->items, size) != 0)) {
        memcpy(shown->items, canvas->items, size);
        has_changed = true;
    }
    for (size_t at = 0; at < canvas->count; ++at) {
        const size_t which = canvas->items[at].which;
        if (canvas->items[at].kind == ITEM_IMAGE &&
            memcmp(canvas_image(shown, which), canvas->images[which], sizeof(struct image)) != 0) {
            *shown->images[which] = *canvas->images[which];
            has_changed = true;
        }
    }
    return has_changed;
}

void window_show(struct window *window, const struct canvas *canvas)
{
    if (!take_canvas(&window->shown, canvas) && !window->is_stale) {
        return;
    }
    window->is_stale = false;
    SDL_SetRenderDrawColor(window->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(window->renderer);
    for (size_t at = 0; at < canvas->count; ++at) {
        draw_item(window, &canvas->items[at]);
    }
    SDL_RenderPresent(window->renderer);
}

void window_set_title(struct window *window, const char *title)
{
    if (strcmp(title, SDL_GetWindowTitle(window->window)) != 0) {
        SDL_SetWindowTitle(window->window, title);
    }
}

bool window_is_full_screen(const struct window *window)
{
    return SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
}

void window_set_full_screen(struct window *window, bool is_full)
{
    SDL_SetWindowFullscreen(window->window, is_full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
