/*
 * The self-grading form of a game: it plays a script that it carries, compares the game's verdict
 * values with the expected ones, and shows the result. Games do not include this.
 *
 * twin64 makes the block that drives it. Numbers have their low byte first.
 *
 *   4 bytes      the most cycles that a frame may take
 *   each run     GRADE_JOY2 plus the second joystick's bits, unless it has none;
 *                joystick bits, plus any of the two flags; frames, 1-255; and for its first frame,
 *                with GRADE_HAS_KEYS, a count and that many keys;
 *                with GRADE_HAS_REPLY, a recorded storage reply: status, size and bytes
 *   1 byte       GRADE_END
 *   4 bytes each the expected values, in the order of game_verdict
 */
#ifndef TWIN64_GRADE_H
#define TWIN64_GRADE_H

#include <stdint.h>

enum grade_codes {
    GRADE_PASS = 1,
    GRADE_FAIL = 2,
    GRADE_HAS_KEYS = 0x20,
    GRADE_HAS_REPLY = 0x40,
    GRADE_JOY2 = 0x80,
    GRADE_END = 0xFF,
    GRADE_MAX_VALUES = 32,
    GRADE_ROW = 24,
    GRADE_METER_COLUMN = 20
};

/* From <twin64/define.h>: gives `take` each verdict value in turn, and then the game's fold. */
void game_verdict(void (*take)(int32_t value));
extern const uint8_t game_has_fold;

extern int32_t grade_values[GRADE_MAX_VALUES]; /* what this machine computed */
extern uint32_t grade_budget;

void grade_begin(const uint8_t *block);

/* Puts the next frame of the script in `input`. Returns 0 if that was its last. */
uint8_t grade_feed(void);

/* Compares, shows the result in the border and on GRADE_ROW, and returns it. */
uint8_t grade_finish(uint8_t is_in_time);

#endif
