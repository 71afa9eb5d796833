/*
 * Tile collision, for any map of square tiles. The game says how big they are and what each does:
 *
 *   const uint8_t tile_shift = 4;    16 pixels a side
 *   uint8_t tile_flags_at(uint8_t column, uint8_t row) { return flags[map[row][column]]; }
 *
 *   if (!(tiles_under(game.x + WIDTH, game.y, 1, HEIGHT) & TILE_SOLID)) ++game.x;
 *
 * Each tile costs a call, so test only the edge that moves.
 */
#ifndef TWIN64_TILES_H
#define TWIN64_TILES_H

#include <stdint.h>

#define TILE_SOLID 1 /* the other bits are the game's */

/* The flags of all the tiles that a box covers, ORed. It is in pixels, and must lie on the map. */
uint8_t tiles_under(uint16_t x, uint8_t y, uint8_t width, uint8_t height);

/* The game defines these. */
extern const uint8_t tile_shift;
uint8_t tile_flags_at(uint8_t column, uint8_t row);

#endif
