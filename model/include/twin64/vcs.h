/*
 * What an Atari 2600 game may touch.
 *
 * The 2600 has no frame buffer and no RAM to spare, so its kernel draws straight from `game` and
 * `data`, and the game has no game_draw. GAME_STATE begins with VCS_STATE and GAME_DATA with
 * VCS_DATA; the game then includes <twin64/vcs_state.h> in place of <twin64/state.h>.
 *
 * A frame: the port reads the joystick and calls game_step, which has VCS_GAME_CYCLES at least.
 * Then the kernel draws, and makes the one pass over `order` that vcs_pass.h describes.
 *
 * x is in pixels, below VCS_WIDTH, and what passes the right edge wraps to the left. y is in
 * scanlines, and hides the thing from VCS_HIDDEN up. Colours are the TIA's, on black.
 */
#ifndef TWIN64_VCS_H
#define TWIN64_VCS_H

#include <twin64/game.h>

enum vcs_limits {
    VCS_WIDTH = 160,
    VCS_LINES = 96, /* kernel lines, of two scanlines each */
    VCS_HIDDEN = 2 * VCS_LINES,
    VCS_FRAME_SCANLINES = 262,
    VCS_GAME_CYCLES = 2000,
    VCS_OBJECTS = 12,
    VCS_MISSILES = 2,
    VCS_MISSILE_WIDTH = 8, /* it is two scanlines tall, from y | 1 */
    VCS_LOOKS = 25,
    VCS_ROWS = 160, /* in all the looks together */
    VCS_SCORE_DIGITS = 4,
    VCS_DIGIT_ROWS = 5
};

/* The real kernel's costs, in kernel lines. */
enum vcs_costs {
    VCS_SETUP = 2,
    VCS_SKIP = 1
};

/*
 * The objects are copies of player 0. Missile 0 has the colour of the latest of them to begin, and
 * missile 1 the player's, as does missile 0 above the first. `gauge` is eight playfield bits on
 * each side of the score. The first two fields are the kernel's own: bit n of `drawn` is object n.
 */
#define VCS_STATE                            \
    FIELD(uint16_t, drawn)                   \
    ARRAY(uint8_t, order, VCS_OBJECTS)       \
    ARRAY(uint8_t, object_x, VCS_OBJECTS)    \
    ARRAY(uint8_t, object_y, VCS_OBJECTS)    \
    ARRAY(uint8_t, object_look, VCS_OBJECTS) \
    FIELD(uint8_t, player_x)                 \
    FIELD(uint8_t, player_y)                 \
    FIELD(uint8_t, player_look)              \
    ARRAY(uint8_t, missile_x, VCS_MISSILES)  \
    ARRAY(uint8_t, missile_y, VCS_MISSILES)  \
    FIELD(uint8_t, playfield_colour)         \
    DIGITS(score, VCS_SCORE_DIGITS)          \
    FIELD(uint8_t, gauge)                    \
    FIELD(uint8_t, sound_tone)               \
    FIELD(uint8_t, sound_pitch)              \
    FIELD(uint8_t, sound_volume)

/*
 * A look is a descriptor: a colour, and the rows from look_start up to look_end, one at least, each
 * two scanlines tall. Only the PC reads `setup` and `skip`, and so can try another kernel's costs.
 * The playfield is a register's value for each kernel line, after VCS_SETUP that are empty. Row r
 * of digit d is digits[10 * r + d], with its three pixels in the low bits of both halves.
 */
#define VCS_DATA                                       \
    ARRAY(uint8_t, rows, VCS_ROWS)                     \
    ARRAY(uint8_t, look_colour, VCS_LOOKS)             \
    ARRAY(uint8_t, look_start, VCS_LOOKS)              \
    ARRAY(uint8_t, look_end, VCS_LOOKS)                \
    FIELD(uint8_t, setup)                              \
    FIELD(uint8_t, skip)                               \
    ARRAY(uint8_t, playfield_0, VCS_SETUP + VCS_LINES) \
    ARRAY(uint8_t, playfield_1, VCS_SETUP + VCS_LINES) \
    ARRAY(uint8_t, playfield_2, VCS_SETUP + VCS_LINES) \
    ARRAY(uint8_t, digits, 10 * VCS_DIGIT_ROWS)

#endif
