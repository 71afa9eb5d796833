/*
 * Where a program asks for input, and stepping from one such place to the next.
 *
 * A step ends before the program asks for something that it has already asked for in that step. The
 * controls are pressed only while the asking instruction runs, and a key goes into the KERNAL's
 * buffer only as the program looks there. So no input depends on the time, and two builds of one
 * program take the same steps however their speeds differ.
 */
#ifndef SIM_TARGET_ASKS_H
#define SIM_TARGET_ASKS_H

#include <twin64/game.h>

#include "base/error.h"
#include "target/asking.h"

#define MAX_ASKS_IN_STEP 64

enum input_address {
    CURRENT_KEY = 0xCB,
    LAST_KEY = 0xC5,
    GETIN = 0xFFE4
};

enum ask_kind {
    ASK_NONE,
    ASK_PORT_A, /* of CIA 1 */
    ASK_PORT_B,
    ASK_KEY_BUFFER,
    ASK_CURRENT_KEY,
    ASK_BASIC /* which waits for a command */
};

struct ask {
    enum ask_kind kind;
    uint16_t pc;
    uint8_t selected; /* for port B: the lines of port A that are driven low */
};

/* The processor, before an instruction. */
struct ask_place {
    uint16_t pc;
    uint8_t x;
    uint8_t y;
    uint8_t flags;
};

/* All that a run depends on, beside the machine. Start it zeroed. */
struct asks_state {
    bool has_started;             /* RUN has been read */
    struct ask next;              /* where it stands */
    unsigned kinds;               /* a set: those of the last frame, and `next` */
    uint8_t keys[INPUT_MAX_KEYS]; /* typed, and not yet given */
    uint8_t key_count;
    uint8_t held;       /* the key that is down, or 0 */
    uint8_t last_given; /* the last frame's key, if it had just one */
    uint8_t scans;      /* for which it is down, and then up, when frames are scans */
};

struct foreign_run;

/* It changes nothing. */
struct ask asks_classify(struct foreign_run *run, const struct ask_place *place);

/* To the program's first ask, and to the end of a step. Either may meet its ending. */
bool asks_start(struct foreign_run *run, struct error *error);
bool asks_step(struct foreign_run *run, const struct game_input *frame_input, struct error *error);

/* When frames end elsewhere: before a frame, gives its keys; after it, says what is wanted. */
void asks_type(struct foreign_run *run, const struct game_input *frame_input);
void asks_tell(struct foreign_run *run);

unsigned ask_kinds(const struct ask *ask); /* as a set, for asks_state */
uint8_t key_to_petscii(uint8_t key);

#endif
