/*
 * What a game provides.
 *
 * A game is three functions and a few lists. It defines the lists as macros and then includes
 * <twin64/state.h>, which makes the structs `game` and `data` from them. Exactly one of its .c
 * files also includes <twin64/define.h>.
 *
 *   GAME_SUMMARY     optional: one line of text for `twin64 list`
 *   GAME_STATE       all that the rules remember; zero at power on
 *   GAME_DATA        optional: what the data file fills, and the game only reads
 *       FIELD(type, name)            type is int8_t, uint8_t, int16_t ... uint32_t
 *       ARRAY(type, name, count)
 *       ARRAY_2D(type, name, rows, columns)
 *       SPLIT(name, count)           name_lo[] and name_hi[], shown as one number each
 *       DIGITS(name, count)          up to 9 decimal digits, highest first, shown as one number
 *       STRUCTS(name, count, MEMBER(type, member) ...)
 *       HIDDEN(name)                 an earlier entry is compared, but left out of traces
 *       USED(name, expression)       traces show only so many elements; it may read `data`
 *   GAME_DERIVED     optional: VALUE(name, expression) adds a column to traces
 *   GAME_VERDICT     optional: EXPECT(name, expression) is graded at the end of a script
 *   GAME_FOLD        optional: a 16-bit expression that is graded too, and shown with the verdict
 *   GAME_INVARIANTS  optional: HOLDS(condition) is checked on the PC after every step
 *   GAME_JOYSTICK    optional: the joystick's port, 1 or 2; 2 if it is not given
 *
 * timing.h has those for a game's time: its rate, its models, and work ahead of the draw.
 *   GAME_PLAYERS     optional: 2 gives input.joy2, from the other port
 *   GAME_CONTROL_KEYS  optional: input.keys gets the cursor and function keys, and all the rest
 *
 * A game that reads lines of text defines the first of these, and may define the others. Like the
 * derived values and the invariants, they are worked out on the PC alone.
 *
 *   GAME_PROMPT      an enum prompt: what the game waits for. It paces a script's `type`
 *   GAME_PRINTED     the 40 screen codes of a line that this step printed, or NULL
 *   GAME_WORDS       the name of a word_source, for generated input and for `twin64 solve`
 *
 * These are for `twin64 solve`.
 *
 *   GAME_MOVES       MOVE("right 4") is a script, with a line break between steps. In a `type`
 *                    step, $1 and $2 stand for each first and each second word in turn
 *   GAME_POSITION    PART(name) for each entry of GAME_STATE that tells positions apart
 *   GAME_GIVES_UP    holds after a move that quits, restarts or takes a turn back. For
 *                    --dead-ends, that is no way out of a position
 */
#ifndef TWIN64_GAME_H
#define TWIN64_GAME_H

#include <stdint.h>

#include <twin64/timing.h>

enum joystick {
    JOY_UP = 1,
    JOY_DOWN = 2,
    JOY_LEFT = 4,
    JOY_RIGHT = 8,
    JOY_FIRE = 16,
    JOY_ALL = 31
};

/* A key is one of these, or ASCII 32-95: capitals, digits and punctuation. */
enum key {
    KEY_DELETE = 8,
    KEY_RETURN = 13,
    /* Only a game that defines GAME_CONTROL_KEYS gets these. */
    KEY_CURSOR_UP = 16,
    KEY_CURSOR_DOWN,
    KEY_CURSOR_LEFT,
    KEY_CURSOR_RIGHT,
    KEY_F1,
    KEY_F2,
    KEY_F3,
    KEY_F4,
    KEY_F5,
    KEY_F6,
    KEY_F7,
    KEY_F8
};

/* What a game takes beside its first joystick. */
enum inputs {
    INPUTS_TEXT = 0x01, /* it has a GAME_PROMPT */
    INPUTS_CONTROL_KEYS = 0x02,
    INPUTS_KEYBOARD = 0x03, /* either */
    INPUTS_JOY2 = 0x80
};

enum prompt {
    PROMPT_BUSY, /* it has keys still to handle, or more to print, or waits for storage */
    PROMPT_LINE, /* a line and RETURN, or RETURN alone as on a title */
    PROMPT_MORE  /* RETURN, to go on with what it was printing */
};

#define INPUT_MAX_KEYS 10
#define WORD_SIZE 32

/* Writes the nth word that may stand first (place 0) or second (1) in a line. 0 if there is none.
 */
typedef uint8_t word_source(uint8_t place, uint16_t n, char word[WORD_SIZE]);

struct game_input {
    uint8_t joy;                  /* enum joystick bits; 1 is pressed */
    uint8_t key_count;            /* keys typed since the last step */
    uint8_t keys[INPUT_MAX_KEYS]; /* oldest first */
    uint8_t joy2;                 /* the second player's, with GAME_PLAYERS 2 */
#ifndef __CC65__
    /* twin64's own: in a replay, the answer to the last step's request, in place of the disk's. */
    const struct storage_reply *recorded;
#endif
};

extern struct game_input input;
extern uint8_t is_ntsc; /* 1 on a 60 Hz machine; set before game_init */

void game_init(void); /* power on: sets up `game` and the machine */
void game_step(void); /* one frame of rules: reads `input`, changes `game` and nothing else */
void game_draw(void); /* shows `game`; runs after every step or never, and may keep statics */

/* Puts file-scope declarations, which take no initialisers, in a segment of the 6502's memory. */
#ifdef __CC65__
#define TWIN64_PRAGMA(text) _Pragma(#text)
/* clang-format off */
#define IN_SEGMENT(segment, declarations) \
    TWIN64_PRAGMA(bss-name(push, segment)) declarations TWIN64_PRAGMA(bss-name(pop))
/* clang-format on */
#else
#define IN_SEGMENT(segment, declarations) declarations
#endif

#define ZERO_PAGE(declarations) IN_SEGMENT("ZEROPAGE", declarations)

/* In the 5.5 KiB of RAM under the KERNAL, which is zero at power on. */
#define UNDER_ROM(declarations) IN_SEGMENT("UNDER_ROM", declarations)

#endif
