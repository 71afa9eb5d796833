/*
 * Seeded random numbers, the same on the PC and on the 6502.
 *
 * The generator's state is a uint16_t of the game's own, so that it is traced, compared and
 * replayed with the rest. Any value is a seed, zero too. The sequence repeats after 65,535 numbers.
 *
 *   FIELD(uint16_t, random)
 *   if (random_byte(game.random) < 64) ...    one time in four
 *   lane = random_byte(game.random) & 3;
 *   column = random_pick(game.random, 40);
 *
 * For games that differ, draw a number on every frame of the title. game_draw may not change
 * `game`, so it keeps a static state for any numbers of its own.
 */
#ifndef TWIN64_RANDOM_H
#define TWIN64_RANDOM_H

#include <stdint.h>

/* The state that follows this one. */
uint16_t random_after(uint16_t state);

/* 0 to 255. */
#define random_byte(state) ((uint8_t)((state) = random_after(state)))

/* 0 to limit - 1, for a limit of 1 to 255. It multiplies, so a mask is faster. */
#define random_pick(state, limit) ((uint8_t)((uint16_t)random_byte(state) * (uint8_t)(limit) >> 8))

#endif
