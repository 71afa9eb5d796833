#include "app/window/overlay.h"

#include <stdio.h>
#include <string.h>

#include "formats/trace/spelling.h"

void overlay_clear(struct overlay *overlay, int columns, int rows)
{
    memset(overlay, 0, sizeof *overlay);
    overlay->columns = columns < OVERLAY_MAX_COLUMNS ? columns : OVERLAY_MAX_COLUMNS;
    overlay->rows = rows < OVERLAY_MAX_ROWS ? rows : OVERLAY_MAX_ROWS;
}

static void put(struct overlay *overlay, int column, int row, enum style style, char character)
{
    if (column >= 0 && column < overlay->columns && row >= 0 && row < overlay->rows) {
        const uint8_t key = key_from_character(character == '|' ? '!' : (uint8_t)character);
        overlay->cells[row][column] =
            (struct overlay_cell){(char)(key != 0 ? key : '?'), (uint8_t)style};
    }
}

void overlay_fill(struct overlay *overlay, struct area area, enum style style)
{
    for (int row = area.row; row < area.row + area.rows; ++row) {
        for (int column = area.column; column < area.column + area.columns; ++column) {
            put(overlay, column, row, style, ' ');
        }
    }
}

void overlay_print(struct overlay *overlay, int column, int row, enum style style,
                   const char *format, ...)
{
    char text[OVERLAY_MAX_COLUMNS + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const char *character = text; *character != '\0'; ++character) {
        put(overlay, column++, row, style, *character);
    }
}

/* Takes a line's worth off the text, up to a blank if it can, and returns its length. */
static int take_line(const char **text, int width)
{
    const char *const line = *text;
    int length = (int)strcspn(line, "\n");
    if (length > width) {
        for (length = width; length > 0 && line[length] != ' '; --length) {
        }
        length = length > 0 ? length : width;
    }
    *text += length + (line[length] == ' ' || line[length] == '\n');
    return length;
}

void overlay_band(struct overlay *overlay, struct area *area, enum style style, const char *text)
{
    const int width = area->columns > 3 ? area->columns - 2 : 1;
    int rows = 0;
    for (const char *rest = text; *rest != '\0' && rows < area->rows; ++rows) {
        take_line(&rest, width);
    }
    area->rows -= rows;
    const struct area band = {area->column, area->row + area->rows, area->columns, rows};
    overlay_fill(overlay, band, style);
    for (int row = band.row; row < band.row + rows; ++row) {
        const char *const line = text;
        overlay_print(overlay, band.column + 1, row, style, "%.*s", take_line(&text, width), line);
    }
}
