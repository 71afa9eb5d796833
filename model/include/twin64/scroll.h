/*
 * A map of tiles that scrolls left and right, with its colours, in some rows of the screen. The
 * other rows stand still, and show what the game writes to c64_screen.
 *
 *   static uint8_t code[SCROLL_CODE_SIZE(20)];
 *
 *   scroll_init(5, 20, 2, code);          in game_init: rows 5-24, at up to 2 pixels a frame
 *   scroll_start(&level, game.camera);    in the draw that shows a new map; that frame is a load
 *
 *   raster_begin();                       in every draw, or in GAME_PREPARE
 *   scroll_list(game.camera);
 *   raster_end();
 *   scroll_draw(game.camera);             in every draw, early: it races the beam
 *
 * The camera is the map's x, in pixels, at the left edge: from 0 to the map's width less
 * SCROLL_WIDTH. The scroller uses both screens in those rows, so sprites need their pointers in
 * both, as multiplex.h has them. The list drives VIC_CONTROL_X and VIC_MEMORY.
 */
#ifndef TWIN64_SCROLL_H
#define TWIN64_SCROLL_H

#include <twin64/chips.h>
#include <twin64/shift.h>

enum scroll_limits {
    SCROLL_WIDTH = 304,            /* pixels between the borders */
    SCROLL_LEFT = SPRITE_LEFT + 7, /* the sprite position of the camera's x */
    SCROLL_MAX_SPEED = 4
};

/* In the form that ART gives a CharPad project. It is as high as the rows that scroll, or more. */
struct tile_map {
    const uint8_t *map;   /* row by row */
    uint16_t width;       /* in tiles */
    const uint8_t *tiles; /* each tile's characters, row by row; NULL if the map is of characters */
    uint8_t tile_width;   /* in characters */
    uint8_t tile_height;
    const uint8_t *colours;  /* for colour RAM */
    uint8_t colours_by_tile; /* and otherwise by character */
    uint8_t is_multicolour;
    uint8_t first_glyph;   /* where the game has put the map's characters in the character set */
    uint8_t uses_charset2; /* needs BITMAP; the still rows keep c64_charset */
};

#define SCROLL_CODE_SIZE(rows) SHIFT_SIZE((rows)*SCREEN_COLUMNS)

/* `speed` is the most that the camera moves in a frame. Above 2, its worst frame costs more. */
void scroll_init(uint8_t first_row, uint8_t rows, uint8_t speed, uint8_t *code);

/* Draws the whole view. The map's arrays must stay where they are. */
void scroll_start(const struct tile_map *map, uint16_t camera);

/* Adds its writes to a raster list: at RASTER_TOP, and at each edge of the rows that scroll. */
void scroll_list(uint16_t camera);

/*
 * Says that the game has changed a tile of the map. scroll_draw shows it in the first frame that
 * has no other work: within three, unless the camera keeps turning or other changes are waiting.
 */
void scroll_redraw_tile(uint16_t column, uint8_t row);

/* Returns whether this was one of its costly frames, in which the game may put other work off. */
uint8_t scroll_draw(uint16_t camera);

/* VIC_CONTROL_X for the still rows. scroll_init makes it CONTROL_X_NORMAL. */
extern uint8_t scroll_still_control_x;

#endif
