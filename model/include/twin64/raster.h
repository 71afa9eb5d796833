/*
 * The raster list: VIC-II register writes by raster line, for splits.
 *
 *   raster_begin();
 *   raster_write(RASTER_TOP, VIC_BACKGROUND, LIGHT_BLUE);    the sky
 *   raster_write(200, VIC_BACKGROUND, GREEN);                the ground, from line 200 down
 *   raster_end();
 *
 * game_init or a draw builds a list, in rising order of line. The port plays it in every scan, from
 * the one that shows that draw, until a draw builds another. For that the list must end before the
 * beam reaches the picture: build it early in the draw, or in GAME_PREPARE (timing.h).
 *
 * A register that a list writes is the list's: the game may not also read or write it. On the PC, a
 * list that a C64 could not play in time stops the run and says why. multiplex.h adds sprites.
 */
#ifndef TWIN64_RASTER_H
#define TWIN64_RASTER_H

#include <stdint.h>

enum raster_limits {
    RASTER_TOP = 0,         /* above the picture: where a scan's first values go */
    RASTER_FIRST_LINE = 36, /* every other write lies from here... */
    RASTER_END = 251,       /* ...to the line before this, which marks a list's end */
    RASTER_TOP_WRITES = 12,
    RASTER_LINE_WRITES = 3,
    RASTER_LIST_SIZE = 64, /* writes, the end mark included */
    RASTER_SPRITES = 16
};

void raster_begin(void);
void raster_end(void);

#define raster_write(from_line, reg, byte)      \
    do {                                        \
        raster_note(RASTER_WRITES);             \
        raster.line[raster_next] = (from_line); \
        raster.target[raster_next] = (reg);     \
        raster.value[raster_next] = (byte);     \
        ++raster_next;                          \
    } while (0)

/* The rest is for the library, the port and the PC. interrupt.s repeats the layout. */

enum raster_marks {
    RASTER_LEAD = 2,         /* a write's interrupt comes so many lines before it */
    RASTER_FIRST_Y = 30,     /* a sprite above this is hidden by the border */
    RASTER_NOWHERE = 0x13,   /* a target that ignores writes: the light pen's */
    RASTER_NO_SPRITES = 0xFF /* a sprite_count: the list leaves the sprites to the game */
};

/* Two lists: the port plays one while the game builds the other. */
struct raster_lists {
    /* A list's writes start at 0 or at RASTER_LIST_SIZE. */
    uint8_t line[2 * RASTER_LIST_SIZE];
    uint8_t target[2 * RASTER_LIST_SIZE];
    uint8_t value[2 * RASTER_LIST_SIZE];

    /* Its sprites start at RASTER_SPRITES_OF that, in the order in which they were added. */
    uint8_t x_low[2 * RASTER_SPRITES];
    uint8_t x_high[2 * RASTER_SPRITES];
    uint8_t y[2 * RASTER_SPRITES];
    uint8_t pointer[2 * RASTER_SPRITES];
    uint8_t colour[2 * RASTER_SPRITES];

    /*
     * So does the plan for them. The nth shown takes hardware sprite n % 8: the first eight at the
     * top, and each of the others at its move_line or soon after. RASTER_END follows the last move.
     */
    uint8_t shown[2 * RASTER_SPRITES]; /* places in the five arrays above */
    uint8_t move_line[2 * RASTER_SPRITES];
    uint8_t sprite_count[2 * RASTER_SPRITES]; /* shown; only a list's first byte is used */

    uint8_t ready; /* where the newest finished list starts */
    uint8_t is_on; /* a list has been finished */
};

#define RASTER_SPRITES_OF(list) ((uint8_t)((list) >> 2))

extern struct raster_lists raster;

/* In the list being built: its next write, its first sprite and its next sprite. */
extern uint8_t raster_next, raster_first_sprite, raster_next_sprite;

/* Makes the newest list leave the border and both control registers alone. */
void raster_release_frame(void);

/* Lets the PC see that the calls come in order and that the list has room. */
#ifdef __CC65__
#pragma zpsym("raster_next")
#pragma zpsym("raster_first_sprite")
#pragma zpsym("raster_next_sprite")
#define raster_note(call)
#else
enum raster_call {
    RASTER_BEGINS,
    RASTER_WRITES,
    RASTER_ADDS_SPRITE,
    RASTER_ENDS
};
void raster_check_call(enum raster_call call);
/* Below these, a list that is being built has room. They are 0 at any other time. */
extern uint8_t raster_write_limit, raster_sprite_limit;
#define raster_note(call)                                                               \
    (((call) == RASTER_WRITES && raster_next < raster_write_limit) ||                   \
             ((call) == RASTER_ADDS_SPRITE && raster_next_sprite < raster_sprite_limit) \
         ? (void)0                                                                      \
         : raster_check_call(call))
#endif

#endif
