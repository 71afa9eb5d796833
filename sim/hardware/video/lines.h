/* What the VIC-II does on a raster line because of $D011. */
#ifndef SIM_HARDWARE_VIDEO_LINES_H
#define SIM_HARDWARE_VIDEO_LINES_H

#include <twin64/chips.h>

enum lines {
    FIRST_BAD_LINE = 48,
    LAST_BAD_LINE = 247,
    TOP_OF_25_ROWS = 51,
    TOP_OF_24_ROWS = 55,
    END_OF_24_ROWS = 247,
    END_OF_25_ROWS = 251,
    SPRITE_ROWS = 21
};

enum line_event {
    LINE_ALLOWS_FETCHES = 1, /* without this, no line of the scan is bad */
    LINE_IS_BAD = 2,         /* it fetches a row of cells, and stalls the processor */
    LINE_ENDS_BORDER = 4,
    LINE_BEGINS_BORDER = 8 /* a game that dodges this opens the lower and upper borders */
};

static inline unsigned line_events(int line, unsigned control_y)
{
    const int has_25_rows = (control_y & CONTROL_Y_25_ROWS) != 0;
    unsigned events = 0;
    if (line >= FIRST_BAD_LINE && line <= LAST_BAD_LINE &&
        (((unsigned)line ^ control_y) & CONTROL_SCROLL) == 0) {
        events |= LINE_IS_BAD;
    }
    if (line == (has_25_rows ? END_OF_25_ROWS : END_OF_24_ROWS)) {
        events |= LINE_BEGINS_BORDER;
    }
    if (control_y & CONTROL_Y_DISPLAY) {
        events |= line == FIRST_BAD_LINE ? LINE_ALLOWS_FETCHES : 0;
        events |= line == (has_25_rows ? TOP_OF_25_ROWS : TOP_OF_24_ROWS) ? LINE_ENDS_BORDER : 0;
    }
    return events;
}

#endif
