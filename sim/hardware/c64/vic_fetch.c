/*
 * The VIC-II's fetches, counters and border flip-flops. They move in spans: the cycles of one line
 * in which no register and no memory changes.
 */
#include <string.h>

#include "hardware/c64/vic_parts.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    EXTENDED_MASK = 0x39FF /* extended colour mode holds two address lines low */
};

/* Some cycles of the current line. */
struct span {
    uint32_t first;
    uint32_t end;
};

/* As a constant, it leaves a fraction of the work. */
#define WHOLE_LINE ((struct span){0, ROW_CYCLE + 1})

INLINE bool span_holds(struct span span, uint32_t cycle)
{
    return cycle >= span.first && cycle < span.end;
}

/* The part of a span that lies in the 40 cycles from `cycle`, in columns. It may be empty. */
INLINE struct span columns_of(struct span span, uint32_t cycle)
{
    const uint32_t first = span.first > cycle ? span.first - cycle : 0;
    const uint32_t end = span.end > cycle ? span.end - cycle : 0;
    return (struct span){first, end < SCREEN_COLUMNS ? end : SCREEN_COLUMNS};
}

INLINE uint32_t graphics_address(const struct vic *vic, uint8_t control, uint32_t ahead)
{
    const struct vic_display *const display = &vic->display;
    const uint32_t base = vic->registers[VIC_MEMORY] * 1024U;
    const uint32_t address =
        display->is_idle ? IDLE_ADDRESS
        : control & CONTROL_Y_BITMAP
            ? (base & 0x2000) + (display->counter + ahead) % SCREEN_SIZE * 8 + display->row
            : (base & 0x3800) + display->codes[display->index + ahead] * 8U + display->row;
    return control & CONTROL_Y_EXTENDED ? address & EXTENDED_MASK : address;
}

/* In the cycle after a write, the address lines have not all left the old mode. */
static uint32_t address_after_change(const struct vic *vic, uint32_t ahead)
{
    const uint8_t control = vic->registers[VIC_CONTROL_Y];
    const uint8_t before = vic->display.control_before;
    const uint32_t from = graphics_address(vic, before, ahead);
    const uint32_t to = graphics_address(vic, control, ahead);
    if ((control ^ before) & CONTROL_Y_BITMAP && vic->memory->has_character_rom &&
        from / 0x1000 != 1 && to / 0x1000 == 1) {
        return (to & 0x3F00) | (from & 0xFF);
    }
    return graphics_address(vic, control | (before & CONTROL_Y_BITMAP), ahead);
}

/* With no picture: a bit for each column that a sprite may meet, or that is not yet drawn. */
static uint64_t columns_under_sprites(const struct vic *vic, uint32_t span_end)
{
    const struct vic_display *const display = &vic->display;
    uint64_t columns = (uint64_t)0x1F << (span_end - GRAPHICS_CYCLE) >> 5;
    if (display->sprites_shifting != 0) {
        return UINT64_MAX;
    }
    for (uint32_t rest =
             display->sprites_shown & ~(uint32_t)vic->registers[VIC_SPRITE_HIT_BACKGROUND];
         rest != 0; rest &= rest - 1) {
        const uint8_t sprite = lowest_bit(rest);
        const uint64_t width = vic->registers[VIC_SPRITE_WIDE] >> sprite & 1 ? 0xFF : 0x1F;
        const int32_t column = (vic->sprite_pixels[sprite] - FIRST_CELL_PIXEL + 256) / 8 - 33;
        columns |= column >= SCREEN_COLUMNS ? 0 : column >= 0 ? width << column : width >> -column;
    }
    return columns;
}

static void fetch_cells(struct vic *vic, struct span columns, uint32_t span_end)
{
    struct vic_display *const display = &vic->display;
    struct vic_cells *const cells = &display->cells;
    const uint32_t first = columns.first;
    const size_t count = columns.end - first;
    const uint8_t control = vic->registers[VIC_CONTROL_Y];
    if (display->is_vertical_border) {
        /* The pixels keep what they were last given, but for its bits. */
        memset(cells->bits + first, 0, count);
        memset(cells->codes + first, first > 0 ? cells->codes[first - 1] : cells->code_before,
               count);
        memset(cells->colours + first, first > 0 ? cells->colours[first - 1] : cells->colour_before,
               count);
        return;
    }
    memset(cells->scrolls + first, vic->registers[VIC_CONTROL_X] & CONTROL_SCROLL, count);
    if (display->is_idle) {
        memset(cells->bits + first, vic_fetch(vic, graphics_address(vic, control, 0)), count);
        memset(cells->codes + first, 0, count);
        memset(cells->colours + first, 0, count);
        return;
    }
    memcpy(cells->codes + first, display->codes + display->shown_index, count);
    memcpy(cells->colours + first, display->colours + display->shown_index, count);
    const uint64_t wanted =
        vic->picture != NULL ? UINT64_MAX : columns_under_sprites(vic, span_end);
    for (uint64_t rest = wanted >> first & (((uint64_t)1 << count) - 1); rest != 0;
         rest &= rest - 1) {
        const uint8_t ahead = lowest_bit(rest);
        cells->bits[first + ahead] = vic_fetch(vic, graphics_address(vic, control, ahead));
    }
    if (display->line_start + GRAPHICS_CYCLE + first == display->control_changed_at + 1) {
        cells->bits[first] = vic_fetch(vic, address_after_change(vic, 0));
    }
}

INLINE void fetch_graphics(struct vic *vic, struct span span, bool is_seen)
{
    struct vic_display *const display = &vic->display;
    const struct span columns = columns_of(span, GRAPHICS_CYCLE);
    if (columns.first >= columns.end) {
        return;
    }
    if (is_seen) {
        fetch_cells(vic, columns, span.end);
    }
    if (!display->is_idle) {
        if (!display->is_vertical_border) {
            display->shown_index += (uint8_t)(columns.end - columns.first);
        }
        display->index += (uint8_t)(columns.end - columns.first);
        display->counter = (uint16_t)(display->counter + columns.end - columns.first) % SCREEN_SIZE;
    }
}

/* A whole row is the usual case, and is far faster as a copy of a fixed size. */
INLINE void copy_cells(uint8_t *to, const uint8_t *from, uint32_t count)
{
    if (count == SCREEN_COLUMNS) {
        memcpy(to, from, SCREEN_COLUMNS);
    } else {
        memmove(to, from, count);
    }
}

/* On a bad line. The graphics of the cycles before `graphics_first` are already fetched. */
static void fetch_matrix(struct vic *vic, struct span span, uint32_t graphics_first)
{
    struct vic_display *const display = &vic->display;
    const struct span columns = columns_of(span, MATRIX_CYCLE);
    const uint32_t done = graphics_first > GRAPHICS_CYCLE ? graphics_first - GRAPHICS_CYCLE : 0;
    for (uint32_t column = columns.first; column < columns.end;) {
        const uint32_t index = display->index + column - done;
        const uint32_t cell = (display->counter + column - done) % SCREEN_SIZE;
        uint32_t count = 1;
        if (MATRIX_CYCLE + column < display->bad_since + (uint32_t)BUS_TAKEOVER) {
            /* The processor still has the bus. */
            display->codes[index] = UINT8_MAX;
            display->colours[index] = vic->stray_colour;
        } else if (cell < 2) {
            display->codes[index] = vic_fetch(vic, vic_screen_address(vic) + cell);
            display->colours[index] = vic->memory->colours[0][cell];
        } else {
            count = (uint32_t)clock_min(columns.end - column, 256 - cell % 256);
            copy_cells(display->codes + index,
                       vic->memory->pages[(vic_screen_address(vic) + cell) / 256] + cell % 256,
                       count);
            copy_cells(display->colours + index, vic->memory->colours[cell / 256] + cell % 256,
                       count);
        }
        column += count;
    }
}

INLINE uint32_t left_edge(const struct vic *vic)
{
    return vic->registers[VIC_CONTROL_X] & CONTROL_X_40_COLUMNS ? 16 : 17;
}

/* The comparisons with the left and right edges, which differ with 38 columns. */
INLINE void run_border(struct vic *vic, struct span span, bool was_vertical)
{
    struct vic_display *const display = &vic->display;
    const bool is_wide = vic->registers[VIC_CONTROL_X] & CONTROL_X_40_COLUMNS;
    const uint32_t left = left_edge(vic);
    if (span_holds(span, left)) {
        display->is_vertical_border = display->wants_vertical_border;
        if (!display->is_vertical_border && !(was_vertical && span.first == left) &&
            display->is_border) {
            display->is_border = false;
            display->border_ends = FIRST_CELL_PIXEL + (is_wide ? 0 : 7);
        }
    }
    if (span_holds(span, is_wide ? 56 : 55) && !display->is_border) {
        display->is_border = true;
        display->border_begins = FIRST_CELL_PIXEL + 8 * SCREEN_COLUMNS - (is_wide ? 0 : 9);
    }
}

/* A cycle's graphics are fetched before the chip looks at its registers again. */
INLINE void run_span(struct vic *vic, struct span span, bool is_seen)
{
    struct vic_display *const display = &vic->display;
    const uint8_t control = vic->registers[VIC_CONTROL_Y];
    const uint32_t raster = display->raster;
    const bool is_top = raster == vic_top_line(control) && control & CONTROL_Y_DISPLAY;
    const bool is_bad =
        vic_is_bad_line(control, raster) && vic_has_bad_lines(vic, display->line_start);
    const bool was_vertical = display->is_vertical_border;
    struct span graphics = span;
    if (span.first >= GRAPHICS_CYCLE &&
        ((is_bad && display->is_idle) || (is_top && was_vertical))) {
        fetch_graphics(vic, (struct span){span.first, ++graphics.first}, is_seen);
    }
    display->wants_vertical_border =
        !is_top && (display->wants_vertical_border || raster == vic_bottom_line(control));
    if (is_top || span.first == 0) {
        display->is_vertical_border = display->wants_vertical_border;
    }
    if (span_holds(span, COUNTER_CYCLE)) {
        display->counter = display->counter_base;
        display->index = display->shown_index = 0;
        display->row = is_bad ? 0 : display->row;
    }
    display->bad_since = is_bad ? (uint8_t)clock_min(display->bad_since, span.first) : NOT_BAD;
    display->is_idle &= !is_bad;
    if (span.end <= COUNTER_CYCLE || span.first > ROW_CYCLE) {
        return;
    }
    if (is_bad) {
        fetch_matrix(vic, span, graphics.first);
    }
    if (display->is_vertical_border != display->wants_vertical_border &&
        span_holds(graphics, left_edge(vic))) {
        fetch_graphics(vic, (struct span){graphics.first, left_edge(vic)}, is_seen);
        graphics.first = left_edge(vic);
    }
    run_border(vic, span, was_vertical);
    fetch_graphics(vic, graphics, is_seen);
    if (span_holds(span, ROW_CYCLE)) {
        if (display->row == 7) {
            display->is_idle = !is_bad;
            display->counter_base = display->counter;
        }
        display->row = (uint8_t)(display->row + !display->is_idle) % 8;
    }
}

INLINE void next_line(struct vic *vic)
{
    struct vic_display *const display = &vic->display;
    display->line_start += vic->line_cycles;
    display->bad_since = NOT_BAD;
    if (++display->raster == vic->lines) {
        display->raster = display->counter = display->counter_base = 0;
    }
}

static void end_line(struct vic *vic)
{
    struct vic_display *const display = &vic->display;
    const int32_t width = 8 * vic->line_cycles;
    if (vic->picture != NULL || (vic_line_sprites(display) != 0 && !vic_pass_sprites(vic))) {
        vic_draw_to(vic, width);
    }
    for (uint32_t rest = display->sprites_shifting; rest != 0; rest &= rest - 1) {
        display->sprite_rows[lowest_bit(rest)].start -= width;
    }
    display->sprites_shown_before = display->sprites_shown;
    display->cells.code_before = display->cells.codes[SCREEN_COLUMNS - 1];
    display->cells.colour_before = display->cells.colours[SCREEN_COLUMNS - 1];
    display->drawn = display->pairs_since = 0;
    next_line(vic);
}

/* Lines that are neither bad nor at an edge of the border only move the counters, all alike. */
static uint32_t count_plain_lines(const struct vic *vic)
{
    const struct vic_display *const display = &vic->display;
    const uint8_t control = vic->registers[VIC_CONTROL_Y];
    const uint32_t raster = display->raster;
    const uint32_t bottom = vic_bottom_line(control);
    uint32_t count = (raster <= vic_top_line(control) ? vic_top_line(control)
                      : raster <= bottom              ? bottom
                                                      : vic->lines - 1U) -
                     raster;
    if (raster <= LAST_BAD_LINE) {
        const uint32_t from = raster > FIRST_BAD_LINE ? raster : FIRST_BAD_LINE;
        count = (uint32_t)clock_min(count, from + (control - from) % 8 - raster);
    }
    if (!display->is_border || display->is_vertical_border != display->wants_vertical_border) {
        return 0;
    }
    return display->is_idle ? count : (uint32_t)clock_min(count, 7U - display->row);
}

/* Whole lines that nobody sees. The last of them is run in full, and so sets all that a line does.
 */
static void pass_lines(struct vic *vic, uint64_t end)
{
    struct vic_display *const display = &vic->display;
    for (uint64_t left = vic_lines_at(vic, end - display->line_start); left > 0; --left) {
        const uint32_t count = (uint32_t)clock_min(count_plain_lines(vic), left - 1);
        display->row = (uint8_t)(display->row + (display->is_idle ? 0 : count));
        display->raster = (uint16_t)(display->raster + count);
        display->line_start += (uint64_t)count * vic->line_cycles;
        left -= count;
        run_span(vic, WHOLE_LINE, false);
        next_line(vic);
    }
}

static bool has_sprites(const struct vic *vic)
{
    return (vic->sprites_fetching | vic->display.sprites_shown | vic->display.sprites_shifting) !=
           0;
}

/* Sprites that can set no new bit need only their last rows, so a line is left to fetch those. */
INLINE void pass_unseen_lines(struct vic *vic, uint64_t end)
{
    const struct vic_display *const display = &vic->display;
    const uint32_t kept = has_sprites(vic) ? vic->line_cycles + REFRESH_CYCLE + 1U : 0;
    if (end >= display->line_start + vic->line_cycles + kept && vic->picture == NULL &&
        display->sprites_shown == vic->sprites_fetching &&
        (display->sprites_shifting | vic_may_collide_anew(vic)) == 0) {
        pass_lines(vic, end - kept);
    }
}

/* With no picture only a new collision shows them, and after a read in mid-line any is new. */
INLINE bool are_graphics_seen(const struct vic *vic, struct span span)
{
    const uint8_t known = span.end > ROW_CYCLE + 1 ? vic->registers[VIC_SPRITE_HIT_BACKGROUND] : 0;
    return vic->picture != NULL || (vic_line_sprites(&vic->display) & ~known) != 0;
}

INLINE void run_sprites(struct vic *vic, struct span span)
{
    if (span.first < REFRESH_CYCLE && vic->display.sprites_unfetched != 0) {
        vic_fetch_sprites(vic);
    }
    if (span.end > vic->sprite_cycle) {
        vic_update_sprites(vic, vic->display.clock - 1);
        if (span_holds(span, vic_pointer_cycle(vic, 0)) && has_sprites(vic)) {
            vic_check_sprites(vic);
        }
        if (vic->display.sprites_unfetched != 0) {
            vic_fetch_sprites(vic);
        }
    }
}

void vic_fetch_through(struct vic *vic, uint64_t clock)
{
    struct vic_display *const display = &vic->display;
    const uint32_t cycles = vic->line_cycles;
    while (display->clock <= clock) {
        if (display->clock == display->line_start + cycles) {
            end_line(vic);
            pass_unseen_lines(vic, clock_min(clock, vic->sprites_change_at));
            display->clock = display->line_start;
            display->border_ends = display->is_border ? NO_PIXEL : 0;
            display->border_begins = NO_PIXEL;
        }
        const struct span span = {(uint32_t)(display->clock - display->line_start),
                                  (uint32_t)clock_min(cycles, clock + 1 - display->line_start)};
        const bool is_seen = are_graphics_seen(vic, span);
        if (!is_seen && span.first <= BAD_LINE_CYCLE && span.end > ROW_CYCLE) {
            run_span(vic, WHOLE_LINE, false);
        } else {
            run_span(vic, span, is_seen);
        }
        display->clock = display->line_start + span.end;
        run_sprites(vic, span);
    }
}

uint8_t vic_bus_value(struct vic *vic, uint64_t clock)
{
    vic_run(vic, clock);
    const struct vic_display *const display = &vic->display;
    const uint32_t cycle = (uint32_t)(clock - vic_lines_at(vic, clock) * vic->line_cycles);
    if (cycle - REFRESH_CYCLE < GRAPHICS_CYCLE - REFRESH_CYCLE) {
        return vic_fetch(vic, IDLE_ADDRESS - (5U * display->raster + cycle - REFRESH_CYCLE) % 256);
    }
    if (cycle - GRAPHICS_CYCLE < SCREEN_COLUMNS) {
        const uint8_t control = vic->registers[VIC_CONTROL_Y];
        /* The counters have moved on, unless this very cycle ended the idle state. */
        return vic_fetch(vic, display->index > 0 || display->is_idle
                                  ? graphics_address(vic, control, UINT32_MAX)
                                  : IDLE_ADDRESS);
    }
    const uint32_t slot = vic_sprite_slot(vic, cycle);
    const uint8_t sprite = (uint8_t)(slot / 2);
    if (slot >= 2 * SPRITE_COUNT) {
        return vic_fetch(vic, IDLE_ADDRESS);
    }
    if (slot % 2 == 0) {
        return vic_sprite_pointers(vic)[sprite];
    }
    return vic->sprites_fetching >> sprite & 1 ? (uint8_t)(display->sprite_data[sprite].latest >> 8)
                                               : vic_fetch(vic, IDLE_ADDRESS);
}
