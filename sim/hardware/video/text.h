/* A screen, read as text. */
#ifndef SIM_HARDWARE_VIDEO_TEXT_H
#define SIM_HARDWARE_VIDEO_TEXT_H

#include <stdbool.h>

#include <twin64/c64_view.h>

/* The screen codes that the VIC-II is set to show. */
const uint8_t *screen_shown(const struct c64_view *c64);

enum font {
    FONT_PLAIN,    /* twin64's 64 characters */
    FONT_EXTENDED, /* with what text_extend_font adds */
    FONT_ROM_UPPER,
    FONT_ROM_LOWER
};

/* Of a game: one of the first two. */
enum font screen_font(const struct c64_view *c64);

/*
 * A row as ASCII, without the blanks at its end. Reverse video reads as plain; a solid cell reads
 * as #, unless it is a space within reversed text; a box as -, | and +; and any other glyph as ~.
 */
void screen_line_to_text(const uint8_t *codes, enum font font, char text[SCREEN_COLUMNS + 1]);

#endif
