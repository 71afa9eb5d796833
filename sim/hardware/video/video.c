/* Plays a raster list into a VIC-II, with each write on time, and takes the picture. */
#include "hardware/video/video.h"

#include <string.h>

#include "hardware/c64/vic.h"
#include "hardware/video/listed.h"

enum {
    NTSC_TOP_LINE = 12, /* RASTER_TOP there: an NTSC picture ends with a scan's first lines */
    WRITE_CYCLE = 1,
    MIDDLE_CYCLE = 30,
    PICTURE_LEFT = 8, /* the picture's x of sprite position 0 */
    CELLS_WIDTH = 8 * SCREEN_COLUMNS,
    SPRITE_WIDTH = 24,
    PAGE_BYTES = 256
};

static const uint16_t screens[] = {BANK_SCREEN, BANK_SCREEN2};

struct scan {
    const struct c64_view *c64;
    struct vic vic;
    struct vic_memory memory;
    uint8_t pointer_pages[COUNT_OF(screens)][PAGE_BYTES]; /* the last of each screen */
    bool has_figures;

    uint16_t line;
    uint64_t line_start;
    size_t write; /* the next of each in the list */
    size_t sprite;
};

static void put_sprite(struct scan *scan, uint64_t clock)
{
    uint8_t registers[VIC_REGISTER_COUNT];
    const size_t sprite = scan->sprite % SPRITE_COUNT;
    memcpy(registers, scan->vic.registers, sizeof registers);
    if (scan->sprite == 0) {
        listed_enable_sprites(scan->c64->raster, registers);
    }
    if (scan->sprite < listed_sprite_count(scan->c64->raster)) {
        const uint8_t pointer = listed_put_sprite(scan->c64->raster, scan->sprite, registers);
        vic_run(&scan->vic, clock);
        for (size_t screen = 0; screen < COUNT_OF(screens); ++screen) {
            scan->pointer_pages[screen][SCREEN_SPRITE_POINTERS % PAGE_BYTES + sprite] = pointer;
        }
    }
    for (uint8_t reg = 0; reg < VIC_REGISTER_COUNT; ++reg) {
        if (registers[reg] != scan->vic.registers[reg]) {
            vic_store(&scan->vic, clock, reg, registers[reg]);
        }
    }
    ++scan->sprite;
}

static void play_line(struct scan *scan)
{
    const struct raster_lists *const list = scan->c64->raster;
    const uint64_t clock = scan->line_start + WRITE_CYCLE;
    const size_t end = listed_first_write(list) + RASTER_LIST_SIZE;
    for (; scan->write < end && list->line[scan->write] < RASTER_END &&
           list->line[scan->write] <= scan->line;
         ++scan->write) {
        if (list->target[scan->write] < VIC_REGISTER_COUNT) {
            vic_store(&scan->vic, clock, list->target[scan->write], list->value[scan->write]);
        }
    }
    while (listed_has_sprites(list) &&
           (scan->sprite == 0 || (scan->sprite < listed_sprite_count(list) &&
                                  listed_move_line(list, scan->sprite) <= scan->line))) {
        put_sprite(scan, clock);
    }
}

static size_t screen_of(const struct vic *vic)
{
    return (size_t)(vic->registers[VIC_MEMORY] >> 4) * SCREEN_SIZE;
}

static size_t images_of(const struct vic *vic)
{
    const size_t size =
        vic->registers[VIC_CONTROL_Y] & CONTROL_Y_BITMAP ? BITMAP_SIZE : CHARSET_SIZE;
    return (size_t)(vic->registers[VIC_MEMORY] & 15) * SCREEN_SIZE & ~(size - 1);
}

static size_t shape_of(const struct scan *scan, size_t sprite)
{
    const size_t place = screen_of(&scan->vic) + SCREEN_SPRITE_POINTERS + sprite;
    return (size_t)scan->memory.pages[place / PAGE_BYTES][place % PAGE_BYTES] * SHAPE_SIZE;
}

static bool is_between_borders(const struct vic *vic, size_t sprite)
{
    const int line_pixels = vic->model == MODEL_PAL ? 504 : 512;
    const int x = vic->registers[VIC_SPRITE_X + 2 * sprite] +
                  256 * (vic->registers[VIC_SPRITE_X_HIGH] >> sprite & 1);
    const int end = x + (SPRITE_WIDTH << (vic->registers[VIC_SPRITE_WIDE] >> sprite & 1));
    return x < SPRITE_LEFT + CELLS_WIDTH ? end > SPRITE_LEFT
                                         : x < line_pixels && end - line_pixels > SPRITE_LEFT;
}

static bool may_show(const struct scan *scan, size_t place, const char *what, struct error *error)
{
    return place >= BANK_FIRST_OF(scan->c64->has_bitmap) ||
           FAIL(error, STATUS_FAILED,
                "shows memory that is not the game's: on line %d the VIC-II takes %s from $%04zX "
                "of its bank, and the game's memory begins at $%04X unless it is built with BITMAP",
                scan->line, what, place, BANK_FIRST);
}

/* In the middle of a line. */
static bool check_memory(const struct scan *scan, struct error *error)
{
    const struct vic *const vic = &scan->vic;
    const bool is_bitmap = vic->registers[VIC_CONTROL_Y] & CONTROL_Y_BITMAP;
    bool ok = vic->display.is_idle ||
              (may_show(scan, screen_of(vic), "a screen", error) &&
               may_show(scan, images_of(vic), is_bitmap ? "a bitmap" : "characters", error));
    for (size_t sprite = 0; ok && vic->display.sprites_shown >> sprite != 0; ++sprite) {
        if (vic->display.sprites_shown >> sprite & 1 && is_between_borders(vic, sprite)) {
            ok = may_show(scan, screen_of(vic), "sprite pointers", error) &&
                 may_show(scan, shape_of(scan, sprite), "a sprite's shape", error);
        }
    }
    return ok;
}

/* Likewise. Returns the row's flags in port_owned, or NULL if it shows no figure. */
static const uint8_t *figures_shown(const struct scan *scan)
{
    const struct vic *const vic = &scan->vic;
    const size_t first = vic->display.counter_base;
    const bool is_shown = scan->has_figures && !vic->display.is_idle &&
                          first + SCREEN_COLUMNS <= SCREEN_CELLS &&
                          (screen_of(vic) == BANK_SCREEN || screen_of(vic) == BANK_SCREEN2);
    const uint8_t *const row = is_shown ? scan->c64->owned->cells + first : NULL;
    return row != NULL && memchr(row, 0xFF, SCREEN_COLUMNS) != NULL ? row : NULL;
}

static bool draw_line(struct scan *scan, uint8_t *pixels, struct error *error)
{
    struct vic *const vic = &scan->vic;
    vic_run(vic, scan->line_start + MIDDLE_CYCLE);
    if (vic->display.is_vertical_border) {
        return true;
    }
    if (!check_memory(scan, error)) {
        return false;
    }
    const uint8_t *const figures = figures_shown(scan);
    if (figures != NULL) {
        pixels += PICTURE_LEFT + SPRITE_LEFT + (vic->registers[VIC_CONTROL_X] & CONTROL_SCROLL);
        vic_run(vic, scan->line_start + vic->line_cycles);
        for (size_t x = 0; x < CELLS_WIDTH; ++x) {
            pixels[x] |= figures[x / 8] & PIXEL_PORT_OWNED;
        }
    }
    return true;
}

static void power_on(struct scan *scan, const struct c64_view *c64, enum model model)
{
    scan->c64 = c64;
    scan->has_figures = c64->owned != NULL && memchr(c64->owned->cells, 0xFF, SCREEN_CELLS) != NULL;
    vic_map(&scan->memory, c64->bank, c64->colour);
    for (size_t screen = 0; screen < COUNT_OF(screens); ++screen) {
        const size_t page = (screens[screen] + (size_t)SCREEN_SPRITE_POINTERS) / PAGE_BYTES;
        memcpy(scan->pointer_pages[screen], scan->memory.pages[page], PAGE_BYTES);
        scan->memory.pages[page] = scan->pointer_pages[screen];
    }
    vic_power_on(&scan->vic, model);
    for (uint8_t reg = 0; reg < VIC_REGISTER_COUNT; ++reg) {
        if (reg != VIC_INTERRUPT_ENABLE) {
            vic_store(&scan->vic, 0, reg, c64->vic[reg]);
        }
    }
    vic_attach(&scan->vic, 0, &scan->memory, NULL);
}

/* A scan begins with what the one before it left: registers, the border, sprites under way. */
bool video_render(const struct c64_view *c64, enum model model, struct picture *picture,
                  struct error *error)
{
    struct scan scan;
    power_on(&scan, c64, model);
    const uint32_t lines = scan.vic.lines;
    const uint32_t top = model == MODEL_PAL ? 0 : NTSC_TOP_LINE;
    const uint32_t first_drawn = lines + picture_line(model, 0);
    picture_begin_c64(picture, model);
    for (uint32_t line = top; line < first_drawn + picture->height; ++line) {
        scan.line = (uint16_t)(line % lines);
        scan.line_start = (uint64_t)line * scan.vic.line_cycles;
        if (scan.line == top) {
            scan.write = listed_first_write(c64->raster);
            scan.sprite = 0;
        }
        /* The last cell that a scan shows colours the next one's first gap, but only if drawn. */
        if (line == vic_bottom_line(0) - 1) {
            vic_attach(&scan.vic, scan.line_start, &scan.memory, picture);
        }
        play_line(&scan);
        if (line >= first_drawn && !draw_line(&scan, picture->pixels[line - first_drawn], error)) {
            return false;
        }
    }
    vic_run(&scan.vic, scan.line_start + scan.vic.line_cycles);
    return true;
}
