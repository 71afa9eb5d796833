/*
 * Fine scroll moves the view seven pixels. For the eighth the two screens change places, and colour
 * RAM, which has no second copy, is shifted just ahead of the beam. In the frames between, the
 * hidden screen is made ready for whichever cell boundary is nearer.
 *
 * The borders always hide column 39. The cells that will come in wait there, so that the rows move
 * as one run of bytes: those for the right edge in their own row, and those for the left edge in
 * the row above. A shift leaves the cells that went out just where a shift back will want them.
 *
 * This is a hot path, so its variables are statics in the zero page.
 */
#include <twin64/scroll.h>

#include <stddef.h>
#include <stdlib.h>

#include <twin64/game.h>
#include <twin64/port.h>
#include <twin64/raster.h>
#include <twin64/static_locals.h>

#ifdef __CC65__
// clang-format off
#pragma code-name("RODATA") /* which BITMAP puts above the bank, where there is more room */
// clang-format on
#endif

enum {
    SPARE_COLUMN = SCREEN_COLUMNS - 1,
    FIRST_LINE = 51,
    MAX_CHANGES = 8,
    MEMORY_SCREEN_BITS = 0xF0
};

enum side {
    LEFT,
    RIGHT
};

/* How far the hidden screen has come. The first half includes fetching the new column. */
enum progress {
    NOT_BEGUN,
    HALF_READY,
    READY
};

uint8_t scroll_still_control_x;

static struct tile_map map;
static uint16_t map_columns;

/* In map.tiles, since cc65 takes 450 cycles to multiply. */
static const uint8_t *tile_starts[256];

static uint8_t *shift_code;
static uint8_t *colours; /* these three are at the first row that scrolls */
static uint8_t *shown;
static uint8_t *hidden;
static uint8_t *last_colours; /* the last two */
static uint8_t shown_memory;  /* for VIC_MEMORY */
static uint8_t top_line;      /* where those rows begin, or RASTER_TOP */
static uint8_t end_line;      /* and end, or RASTER_END */
static uint8_t row_count;
static uint16_t first_cells; /* that the first half copies; fewer, for the column's sake */
static uint16_t other_cells;
static uint8_t top_speed;

static uint16_t shown_column; /* of the map, at the left edge */
static uint16_t shown_camera;
static uint8_t control_x; /* but for the fine scroll */
static uint8_t side;      /* that the hidden screen is for */
static uint8_t progress;
static uint8_t corner_code; /* the first row has no row above, so its left cell waits here */
static uint8_t corner_colour;

/* Tiles that have changed, and are still to be redrawn. */
static uint16_t changed_columns[MAX_CHANGES];
static uint8_t changed_rows[MAX_CHANGES];
static uint8_t change_count;

/* A column of the map, as read_column leaves it. */
static uint8_t column_codes[SCREEN_ROWS];
static uint8_t column_colours[SCREEN_ROWS];

ZERO_PAGE(static uint8_t row; static uint8_t value; static uint8_t tile; static uint8_t at;)
ZERO_PAGE(static uint8_t left; static uint8_t within; static uint8_t end_row;)

/* Reads column `within` of the tiles from `place` down: from `row` to at least `end_row`. */
static void read_column(register const uint8_t *place)
{
    register const uint8_t *character;

    do {
        tile = *place;
        character = place;
        if (map.tiles != NULL) {
            character = tile_starts[tile];
            character += within;
        }
        place += map.width;
        left = map.tile_height;
        for (;;) {
            value = *character;
            at = (uint8_t)(value + map.first_glyph);
            column_codes[row] = at;
            if (map.colours_by_tile) {
                value = tile;
            }
            value = map.colours[value];
            column_colours[row] = value;
            if (++row == row_count || --left == 0) {
                break;
            }
            character += map.tile_width;
        }
    } while (row < end_row);
}

/* False if the map has no such column. */
static uint8_t fetch_column(uint16_t column)
{
    uint16_t tile_column;
    div_t parts;

    if (column >= map_columns) {
        return 0;
    }
    tile_column = column;
    within = 0;
    if (map.tile_width == 2) {
        tile_column >>= 1;
        within = column & 1;
    } else if (map.tile_width != 1) {
        parts = div(column, map.tile_width);
        tile_column = (uint16_t)parts.quot;
        within = (uint8_t)parts.rem;
    }
    row = 0;
    end_row = row_count;
    read_column(map.map + tile_column);
    return 1;
}

/* Of the shown screen and of colour RAM. */
static void draw_column(uint8_t cell)
{
    if (fetch_column((uint16_t)(shown_column + cell))) {
        c64_copy_down(shown + cell, column_codes, row_count);
        c64_copy_down(colours + cell, column_colours, row_count);
    }
}

static void draw_left_column(void)
{
    if (fetch_column((uint16_t)(shown_column - 1))) {
        corner_code = column_codes[0];
        corner_colour = column_colours[0];
        c64_copy_down(shown + SPARE_COLUMN, column_codes + 1, (uint8_t)(row_count - 1));
        c64_copy_down(colours + SPARE_COLUMN, column_colours + 1, (uint8_t)(row_count - 1));
    }
}

static uint8_t *copy_to; /* kept from the first half for the second */
static const uint8_t *copy_from;

static void prepare_half(void)
{
    if (progress != NOT_BEGUN) {
        c64_copy(copy_to + first_cells, copy_from + first_cells, other_cells);
        progress = READY;
        return;
    }
    copy_to = hidden;
    copy_from = shown;
    if (side == RIGHT) {
        draw_column(SPARE_COLUMN);
        ++copy_from;
    } else {
        draw_left_column();
        *copy_to = corner_code;
        ++copy_to;
    }
    c64_copy(copy_to, copy_from, first_cells);
    progress = HALF_READY;
}

/* Bit 3 of the camera changes at each boundary, and it never crosses two in a frame. */
#define CROSSES_BOUNDARY(low_byte) ((uint8_t)((low_byte) ^ (uint8_t)shown_camera) & 8)

static void change_screens(void)
{
    uint8_t *was_shown;

    if (side == RIGHT) {
        corner_code = *shown;
        corner_colour = *colours; /* of which only four bits count */
        value = colours[1];
        shift_run(shift_code, SHIFT_FROM_AFTER, value);
        ++shown_column;
        side = LEFT;
    } else {
        value = *last_colours;
        shift_run(shift_code, SHIFT_FROM_BEFORE, corner_colour);
        last_colours[1] = value;
        --shown_column;
        side = RIGHT;
    }
    was_shown = shown;
    shown = hidden;
    hidden = was_shown;
    shown_memory ^= MEMORY_SCREEN ^ MEMORY_SCREEN2;
}

/* False if it was ready already. */
static uint8_t prepare_hidden(void)
{
    /* The least that the camera must move to cross the nearer boundary. */
    uint8_t distance = (uint8_t)((uint8_t)shown_camera & 7) + 1;

    value = LEFT;
    if (distance > 4) {
        distance = (uint8_t)(9 - distance);
        value = RIGHT;
    }
    if (side != value) {
        side = value;
        progress = NOT_BEGUN;
    }
    if (progress == READY) {
        return 0;
    }
    prepare_half();
    if (progress != READY && distance <= top_speed) {
        prepare_half();
    }
    return 1;
}

void scroll_init(uint8_t first_row, uint8_t rows, uint8_t speed, uint8_t *code)
{
    const uint16_t cell_count = (uint16_t)SCREEN_CELL(rows, 0);

    port_check(rows != 0 && first_row + rows <= SCREEN_ROWS,
               "scroll_init is given rows that are not on the screen");
    port_check(speed >= 1 && speed <= SCROLL_MAX_SPEED, "scroll_init's speed must be 1 to 4");
    top_line = first_row != 0 ? (uint8_t)(FIRST_LINE + 8 * first_row) : RASTER_TOP;
    end_line = (uint8_t)(FIRST_LINE + 8 * (first_row + rows));
    row_count = rows;
    first_cells = cell_count / 8;
    other_cells = (uint16_t)(cell_count - 1 - first_cells);
    top_speed = speed;
    colours = c64_colour + SCREEN_CELL(first_row, 0);
    shown = c64_screen + SCREEN_CELL(first_row, 0);
    hidden = c64_screen2 + SCREEN_CELL(first_row, 0);
    last_colours = colours + cell_count - 2;
    shown_memory = MEMORY_SCREEN;
    scroll_still_control_x = CONTROL_X_NORMAL;
    shift_code = code;
    shift_prepare(code, colours, (uint16_t)(cell_count - 1));
}

static void find_tiles(void)
{
    const uint8_t size = (uint8_t)(map.tile_width * map.tile_height);
    uintptr_t start = (uintptr_t)map.tiles; /* no pointer, since it runs on past the last tile */

    tile = 0;
    do {
        tile_starts[tile] = (const uint8_t *)start; // NOLINT(performance-no-int-to-ptr)
        start += size;
    } while (++tile != 0);
}

void scroll_start(const struct tile_map *new_map, uint16_t camera)
{
    uint8_t cell;

    port_check(shift_code != NULL, "scroll_start comes before scroll_init");
    port_check(new_map->tile_width != 0 && new_map->tile_height != 0,
               "a tile_map's tiles must be at least 1 x 1 characters");
    frame_mark_load();
    map = *new_map;
    find_tiles();
    map_columns = (uint16_t)(map.width * map.tile_width);
    shown_column = camera >> 3;
    shown_camera = camera;
    shown_memory &= MEMORY_SCREEN_BITS;
    shown_memory |= (map.uses_charset2 ? MEMORY_CHARSET2 : MEMORY_SCREEN) & ~MEMORY_SCREEN_BITS;
    control_x = map.is_multicolour ? CONTROL_X_MULTICOLOUR : 0;
    for (cell = 0; cell != SPARE_COLUMN; ++cell) {
        draw_column(cell);
    }
    change_count = 0;
    progress = NOT_BEGUN;
    prepare_hidden();
}

void scroll_list(uint16_t camera)
{
    at = (uint8_t)camera;
    value = shown_memory;
    if (CROSSES_BOUNDARY(at)) {
        value ^= MEMORY_SCREEN ^ MEMORY_SCREEN2;
    }
    at = (uint8_t)((at & CONTROL_SCROLL) ^ CONTROL_SCROLL) | control_x;
    if (top_line != RASTER_TOP) {
        raster_write(RASTER_TOP, VIC_MEMORY, MEMORY_SCREEN);
        raster_write(RASTER_TOP, VIC_CONTROL_X, scroll_still_control_x);
    }
    raster_write(top_line, VIC_MEMORY, value);
    raster_write(top_line, VIC_CONTROL_X, at);
    if (end_line != RASTER_END) {
        raster_write(end_line, VIC_MEMORY, MEMORY_SCREEN);
        raster_write(end_line, VIC_CONTROL_X, scroll_still_control_x);
    }
}

/* Writes the rows that have been read, wherever either screen has them or will. */
static void redraw_cells(uint8_t first_row, int16_t first_cell)
{
    int16_t cell = first_cell;

    end_row = row;
    for (row = first_row; row != end_row; ++row, cell += SCREEN_COLUMNS) {
        value = column_codes[row];
        at = column_colours[row];
        if (cell < 0) {
            corner_code = value;
            corner_colour = at;
        } else {
            shown[cell] = value;
            colours[cell] = at;
        }
        if (side == LEFT) {
            hidden[cell + 1] = value;
        } else if (cell > 0) {
            hidden[cell - 1] = value;
        }
    }
}

static void redraw_last_change(void)
{
    const uint8_t *place;
    uint16_t column;
    uint16_t across;
    uint16_t cell;
    uint8_t first_row;

    --change_count;
    column = changed_columns[change_count];
    place = map.map + column;
    across = (uint16_t)(column * map.tile_width - shown_column);
    first_row = 0;
    for (left = changed_rows[change_count]; left != 0 && first_row < row_count; --left) {
        place += map.width;
        first_row += map.tile_height;
    }
    cell = (uint16_t)SCREEN_CELL(first_row, 0);
    for (within = 0; first_row < row_count && within != map.tile_width; ++within, ++across) {
        if ((uint16_t)(across + (side == LEFT)) < SCREEN_COLUMNS) {
            row = end_row = first_row;
            read_column(place);
            redraw_cells(first_row, (int16_t)(cell + across));
        }
    }
}

/* A fast camera leaves no frame free, so then it cannot wait. */
void scroll_redraw_tile(uint16_t column, uint8_t tile_row)
{
    changed_columns[change_count] = column;
    changed_rows[change_count] = tile_row;
    if (++change_count == MAX_CHANGES || top_speed > 2) {
        redraw_last_change();
    }
}

uint8_t scroll_draw(uint16_t camera)
{
    port_check(map.map != NULL, "scroll_draw comes before scroll_start");
    port_check(camera + SCROLL_WIDTH <= 8 * map_columns, "the camera looks past the map's end");
    port_check(camera + top_speed >= shown_camera && camera <= shown_camera + top_speed,
               "the camera moves faster than scroll_init was told: for a jump, call scroll_start");
    at = (uint8_t)camera;
    at = CROSSES_BOUNDARY(at);
    shown_camera = camera;
    if (at) {
        change_screens();
        return 1;
    }
    if (prepare_hidden()) {
        return 1;
    }
    if (change_count != 0) {
        redraw_last_change();
    }
    return 0;
}
