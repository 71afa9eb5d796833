/*
 * What a game may touch, from game_init and game_draw. A step may not even read it.
 *
 * On the C64 these are the real addresses and cost nothing. On the PC they are arrays, from which
 * twin64 makes the picture. Whatever the PC does not model stops the run with a message.
 *
 * At power on the screen is blank, white on black, with sprites and sound off. The character set
 * holds twin64's font at screen codes 0-63 and in reverse at 128-191; the rest is the game's,
 * unless it calls text_extend_font.
 */
#ifndef TWIN64_C64_H
#define TWIN64_C64_H

#include <stdint.h>

#include <twin64/chips.h>

/* Only the low four bits of a cell exist: mask what you read. */
extern uint8_t c64_colour[SCREEN_SIZE];

#if defined(__CC65__) || defined(TWIN64_SANITIZED)
extern uint8_t c64_screen[SCREEN_SIZE];
extern uint8_t c64_screen2[SCREEN_SIZE]; /* for double buffering, through VIC_MEMORY */
extern uint8_t c64_charset[CHARSET_SIZE];
extern uint8_t c64_shapes[SHAPE_COUNT * SHAPE_SIZE];
#ifdef TWIN64_HAS_BITMAP
extern uint8_t c64_bitmap[BITMAP_SIZE]; /* eight bytes for each cell, clear at power on */
#endif
#else
/* The same arrays, laid out as the VIC-II's bank. */
extern struct c64_bank {
    uint8_t bitmap[BITMAP_SIZE];
    uint8_t screen[SCREEN_SIZE];
    uint8_t screen2[SCREEN_SIZE];
    uint8_t charset[CHARSET_SIZE];
    uint8_t shapes[SHAPE_COUNT * SHAPE_SIZE];
    uint8_t unused[BANK_SIZE - BANK_END];
} c64_bank;
#define c64_screen (c64_bank.screen)
#define c64_screen2 (c64_bank.screen2)
#define c64_charset (c64_bank.charset)
#define c64_shapes (c64_bank.shapes)
#ifdef TWIN64_HAS_BITMAP
#define c64_bitmap (c64_bank.bitmap)
#endif
#endif

#ifdef TWIN64_NO_SPRITES /* the port uses that memory */
#undef c64_shapes
#define c64_shapes a_game_with_NO_SPRITES_has_no_c64_shapes
#endif

#ifdef __CC65__
#define c64_sprite_pointers (c64_screen + SCREEN_SPRITE_POINTERS)
extern uint8_t c64_vic[VIC_REGISTER_COUNT];
extern uint8_t c64_sid[SID_REGISTER_COUNT];
#define vic_read(reg) (c64_vic[reg])
#define vic_write(reg, value) (c64_vic[reg] = (value))
#define vic_write_nth(reg, n, value) ((c64_vic + (reg))[n] = (value))
#define sid_write(reg, value) (c64_sid[reg] = (value))
#define sid_write_nth(reg, n, value) ((c64_sid + (reg))[n] = (value))
#else
/* With the type of an array, so that its index is checked. */
#define c64_sprite_pointers (*(uint8_t(*)[SPRITE_COUNT])(c64_screen + SCREEN_SPRITE_POINTERS))
/* Only the sprite position and on/off registers read back as they were written. */
uint8_t vic_read(uint8_t reg);
void twin64_vic_write(uint8_t reg, uint8_t value);
#ifdef TWIN64_TRACED /* which must see the game's own line make the call */
#define vic_write twin64_vic_write
#else
extern uint8_t twin64_vic[VIC_REGISTER_COUNT];
extern uint64_t twin64_vic_unchecked; /* a bit for each register that needs no check just now */
static inline void vic_write(uint8_t reg, uint8_t value)
{
    if (reg < VIC_REGISTER_COUNT && (twin64_vic_unchecked >> reg & 1) != 0) {
        twin64_vic[reg] = value;
    } else {
        twin64_vic_write(reg, value);
    }
}
#endif
void sid_write(uint8_t reg, uint8_t value);
/* For a constant register and a variable n, which cc65 then indexes in one instruction. */
#define vic_write_nth(reg, n, value) vic_write((uint8_t)((reg) + (n)), value)
#define sid_write_nth(reg, n, value) sid_write((uint8_t)((reg) + (n)), value)
#endif

/* While it shows no bitmap, such a game has its memory for 96 more shapes and a second character
 * set. */
#ifdef TWIN64_HAS_BITMAP
#ifdef __CC65__
extern uint8_t c64_shapes2[SHAPE2_COUNT * SHAPE_SIZE];
extern uint8_t c64_charset2[CHARSET_SIZE];
#else
#define c64_shapes2 (*(uint8_t(*)[SHAPE2_COUNT * SHAPE_SIZE])(c64_bitmap + BANK_SHAPES2))
#define c64_charset2 (*(uint8_t(*)[CHARSET_SIZE])(c64_bitmap + BANK_CHARSET2))
#endif
#endif

/* memset, at under 6 cycles a byte for large areas. */
void c64_fill(uint8_t *to, uint8_t value, uint16_t count);

/* memcpy, at under 11 cycles a byte for large areas. The two may not overlap. */
void c64_copy(uint8_t *to, const uint8_t *from, uint16_t count);

/* Puts bytes in a column of cells, from `to` downwards, at 28 cycles each. */
void c64_copy_down(uint8_t *to, const uint8_t *from, uint8_t count);

/* Figures that only the port knows. The PC has no cycles, and shows dashes for them. */
enum figure {
    FIGURE_LAST,    /* 5 cells: cycles in the last sampled frame */
    FIGURE_WORST,   /* 5 cells: cycles in the worst sampled frame */
    FIGURE_VERDICT, /* 2 cells: 00 until the grade, then 01 or 02 */
    FIGURE_SAVE,    /* 8 cells: cycles that the last save took */
    FIGURE_LOAD,    /* 8 cells: cycles that the last load took */
    FIGURE_COUNT
};

/* Sets cells of both screens aside for a figure, for good. Comparisons skip them. */
void figure_place(uint8_t figure, uint16_t cell);

/* Has the port print this frame's cycles once it has ended. */
extern uint8_t figure_wanted;
#define figure_sample() (figure_wanted = 1)

#endif
