/* A screen, read as text. */
#ifndef SIM_HARDWARE_VIDEO_TEXT_H
#define SIM_HARDWARE_VIDEO_TEXT_H

#include <stdbool.h>

#include <twin64/c64_view.h>

/* The screen codes that the VIC-II is set to show. */
const uint8_t *screen_shown(const struct c64_view *c64);

/* Whether the character set holds what text_extend_font adds. */
bool screen_has_extended_font(const struct c64_view *c64);

/*
 * A row of twin64's font as ASCII, without the blanks at its end. Reverse video reads as plain; a
 * solid cell reads as #, unless it is a space within reversed text; and a game's own glyph as ~.
 * In the extended font, a box reads as -, | and +.
 */
void screen_line_to_text(const uint8_t *codes, bool is_extended, char text[SCREEN_COLUMNS + 1]);

#endif
