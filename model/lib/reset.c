#include <string.h>

#include <twin64/port.h>
#include <twin64/raster.h>
#include <twin64/static_locals.h>
#include <twin64/text.h>

#include "font.h"

void font_install(uint8_t code, const uint8_t *glyphs)
{
    register uint8_t *to = c64_charset + code * GLYPH_SIZE;
    register const uint8_t *from = glyphs;
    uint16_t at;

    memcpy(to, from, sizeof font_glyphs);
    to += REVERSE * GLYPH_SIZE;
    for (at = 0; at < sizeof font_glyphs; ++at) {
        to[at] = from[at] ^ 0xFF;
    }
}

/* Each port has already cleared the bank and the registers. */
void port_reset(void)
{
    font_install(0, font_glyphs);
    c64_fill(c64_screen, ' ', SCREEN_CELLS);
    c64_fill(c64_screen2, ' ', SCREEN_CELLS);
    c64_fill(c64_colour, WHITE, SCREEN_CELLS);
    /* An empty list, which the port plays until the game's first is due. */
    raster.line[0] = RASTER_END;
    raster.sprite_count[0] = RASTER_NO_SPRITES;
    raster.move_line[SPRITE_COUNT] = RASTER_END;
    vic_write(VIC_MEMORY, MEMORY_SCREEN);
    vic_write(VIC_CONTROL_X, CONTROL_X_NORMAL);
    vic_write(VIC_CONTROL_Y, CONTROL_Y_NORMAL);
}
