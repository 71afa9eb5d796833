#include "app/window/window.h"

#include <string.h>

#include <twin64/chips.h>

#include "font.h"

enum {
    GLYPH_COUNT = sizeof font_glyphs / GLYPH_SIZE,
    ROW_HEIGHT = GLYPH_SIZE + 2,
    LARGEST_FIRST_SCALE = 3
};

static const struct {
    SDL_Color ink;
    SDL_Color paper;
} styles[STYLE_COUNT] = {[STYLE_PLAIN] = {{235, 235, 235, 255}, {16, 16, 40, 235}},
                         [STYLE_DIM] = {{150, 160, 200, 255}, {16, 16, 40, 235}},
                         [STYLE_BRIGHT] = {{255, 225, 90, 255}, {16, 16, 40, 235}},
                         [STYLE_ALARM] = {{255, 255, 255, 255}, {150, 24, 24, 245}}};

static bool start_video(struct error *error)
{
    const bool is_chosen = SDL_getenv("SDL_VIDEODRIVER") != NULL;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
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

static void make_textures(struct window *window)
{
    uint32_t pixels[GLYPH_SIZE][GLYPH_COUNT * GLYPH_SIZE];
    for (size_t y = 0; y < GLYPH_SIZE; ++y) {
        for (size_t x = 0; x < COUNT_OF(*pixels); ++x) {
            const uint8_t row = font_glyphs[x / GLYPH_SIZE * GLYPH_SIZE + y];
            pixels[y][x] = row << x % GLYPH_SIZE & 0x80 ? 0xFFFFFFFF : 0;
        }
    }
    window->font = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_ARGB8888,
                                     SDL_TEXTUREACCESS_STATIC, COUNT_OF(*pixels), GLYPH_SIZE);
    SDL_UpdateTexture(window->font, NULL, pixels, sizeof *pixels);
    SDL_SetTextureBlendMode(window->font, SDL_BLENDMODE_BLEND);
    window->screen =
        SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                          PICTURE_WIDTH, PICTURE_MAX_HEIGHT);
}

/* The largest that leaves some of the desktop free. */
static int first_scale(int width, int height)
{
    SDL_Rect desktop = {0};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const int fitting = SDL_min(desktop.w / width, desktop.h * 9 / 10 / height);
    return SDL_max(1, SDL_min(fitting, LARGEST_FIRST_SCALE));
}

bool window_open(struct window *window, const struct image *image, int pixel_width,
                 struct error *error)
{
    if (!start_video(error)) {
        SDL_Quit();
        return false;
    }
    const int width = image->width * pixel_width;
    const int scale = first_scale(width, image->height);
    window->pixel_width = pixel_width;
    window->is_stale = true;
    window->window = SDL_CreateWindow(
        "", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width * scale, image->height * scale,
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (window->window != NULL) {
        window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    if (window->renderer == NULL) {
        error_set(error, STATUS_NO_TOOL, "cannot open a window: %s", SDL_GetError());
        window_close(window);
        return false;
    }
    make_textures(window);
    SDL_SetRenderDrawBlendMode(window->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetWindowMinimumSize(window->window, width, image->height);
    SDL_ShowWindow(window->window);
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
    SDL_Quit();
}

/* The window in pixels, and in characters. */
struct geometry {
    int width;
    int height;
    int text_scale;
    int columns;
    int rows;
};

/* Text grows with the window, so long as 56 columns and 30 rows have room. */
static struct geometry measure(const struct window *window)
{
    struct geometry at = {0};
    SDL_GetRendererOutputSize(window->renderer, &at.width, &at.height);
    const int fitting = SDL_min(at.width / (56 * GLYPH_SIZE), at.height / (30 * ROW_HEIGHT));
    at.text_scale = SDL_max(1, fitting);
    at.columns = SDL_min(at.width / (GLYPH_SIZE * at.text_scale), OVERLAY_MAX_COLUMNS);
    at.rows = SDL_min(at.height / (ROW_HEIGHT * at.text_scale), OVERLAY_MAX_ROWS);
    return at;
}

void window_begin_overlay(const struct window *window, struct overlay *overlay)
{
    const struct geometry at = measure(window);
    overlay_clear(overlay, at.columns, at.rows);
}

/* The cells share out the few pixels that are left over, so the grid covers the whole window. */
static SDL_Rect cells_rect(const struct geometry *at, int column, int row, int count)
{
    const int left = column * at->width / at->columns;
    const int top = row * at->height / at->rows;
    return (SDL_Rect){left, top, (column + count) * at->width / at->columns - left,
                      (row + 1) * at->height / at->rows - top};
}

static void draw_image(struct window *window, int room_width, int room_height)
{
    const struct image *const image = &window->image;
    const SDL_Rect whole = {0, 0, image->width, image->height};
    const int width = image->width * window->pixel_width;
    /* A little border may be cropped, so that PAL's 272 lines fit four times into 1080. */
    const int scale =
        SDL_max(1, SDL_min(room_width / width, room_height * 101 / 100 / image->height));
    const SDL_Rect place = {(room_width - width * scale) / 2,
                            (room_height - image->height * scale) / 2, width * scale,
                            image->height * scale};
    SDL_UpdateTexture(window->screen, &whole, image->pixels, sizeof *image->pixels);
    SDL_RenderCopy(window->renderer, window->screen, &whole, &place);
}

static void draw_backgrounds(struct window *window, const struct geometry *at, int row)
{
    const struct overlay_cell *const cells = window->overlay.cells[row];
    for (int first = 0, end = 0; first < at->columns; first = end) {
        while (end < at->columns && cells[end].style == cells[first].style) {
            ++end;
        }
        if (cells[first].style != STYLE_NONE) {
            const SDL_Color paper = styles[cells[first].style].paper;
            const SDL_Rect run = cells_rect(at, first, row, end - first);
            SDL_SetRenderDrawColor(window->renderer, paper.r, paper.g, paper.b, paper.a);
            SDL_RenderFillRect(window->renderer, &run);
        }
    }
}

static void draw_glyphs(struct window *window, const struct geometry *at, int row)
{
    const int size = GLYPH_SIZE * at->text_scale;
    for (int column = 0; column < at->columns; ++column) {
        const struct overlay_cell cell = window->overlay.cells[row][column];
        if (cell.character > ' ') {
            const SDL_Color ink = styles[cell.style].ink;
            const SDL_Rect glyph = {cell.character % GLYPH_COUNT * GLYPH_SIZE, 0, GLYPH_SIZE,
                                    GLYPH_SIZE};
            const SDL_Rect room = cells_rect(at, column, row, 1);
            const SDL_Rect place = {room.x, room.y + at->text_scale * 3 / 2, size, size};
            SDL_SetTextureColorMod(window->font, ink.r, ink.g, ink.b);
            SDL_RenderCopy(window->renderer, window->font, &glyph, &place);
        }
    }
}

void window_show(struct window *window, const struct image *image, const struct overlay *overlay,
                 int side_columns)
{
    const struct geometry at = measure(window);
    if (at.columns == 0 || at.rows == 0 ||
        (!window->is_stale && memcmp(image, &window->image, sizeof *image) == 0 &&
         memcmp(overlay, &window->overlay, sizeof *overlay) == 0)) {
        return;
    }
    window->is_stale = false;
    window->image = *image;
    window->overlay = *overlay;
    SDL_SetRenderDrawColor(window->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(window->renderer);
    draw_image(window, at.width - side_columns * GLYPH_SIZE * at.text_scale, at.height);
    for (int row = 0; row < at.rows; ++row) {
        draw_backgrounds(window, &at, row);
    }
    for (int row = 0; row < at.rows; ++row) {
        draw_glyphs(window, &at, row);
    }
    SDL_RenderPresent(window->renderer);
}

void window_widen(struct window *window, int columns)
{
    if (SDL_GetWindowFlags(window->window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) {
        return;
    }
    SDL_Rect desktop = {0};
    SDL_Rect place;
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window->window), &desktop);
    SDL_GetWindowPosition(window->window, &place.x, &place.y);
    SDL_GetWindowSize(window->window, &place.w, &place.h);
    /* A window is measured in points, of which a high-DPI display has fewer than pixels. */
    const struct geometry at = measure(window);
    const int wanted = columns * GLYPH_SIZE * at.text_scale * place.w / SDL_max(1, at.width);
    place.w -= window->added_width;
    window->added_width = SDL_max(0, SDL_min(wanted, desktop.w - place.w));
    place.w += window->added_width;
    SDL_SetWindowSize(window->window, place.w, place.h);
    if (window->added_width > 0 && place.x + place.w > desktop.x + desktop.w) {
        SDL_SetWindowPosition(window->window, desktop.x + desktop.w - place.w, place.y);
    }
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
    SDL_ShowCursor(is_full ? SDL_DISABLE : SDL_ENABLE);
}
