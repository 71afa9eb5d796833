/* The window's own text, as a grid of characters that lies over the picture. */
#ifndef SIM_APP_WINDOW_OVERLAY_H
#define SIM_APP_WINDOW_OVERLAY_H

#include "base/memory.h"

enum overlay_limits {
    OVERLAY_MAX_COLUMNS = 256,
    OVERLAY_MAX_ROWS = 96
};

enum style {
    STYLE_NONE, /* the picture shows through */
    STYLE_PLAIN,
    STYLE_DIM,
    STYLE_BRIGHT,
    STYLE_ALARM,
    STYLE_COUNT
};

struct overlay {
    int columns;
    int rows;
    struct overlay_cell {
        char character; /* ASCII 32-95, which is what twin64's font has */
        uint8_t style;
    } cells[OVERLAY_MAX_ROWS][OVERLAY_MAX_COLUMNS];
};

struct area {
    int column;
    int row;
    int columns;
    int rows;
};

void overlay_clear(struct overlay *overlay, int columns, int rows);

/* These leave out whatever falls outside the grid. */
void overlay_fill(struct overlay *overlay, struct area area, enum style style);
void overlay_print(struct overlay *overlay, int column, int row, enum style style,
                   const char *format, ...) PRINTF_LIKE(5, 6);

/* Wraps text into a band across the bottom of the area, and takes that off the area. */
void overlay_band(struct overlay *overlay, struct area *area, enum style style, const char *text);

#endif
