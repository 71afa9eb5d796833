/*
 * Polling loops: a few instructions that test one address until it changes, and write nothing.
 *
 *     [LDr other]  LDr polled | CMP polled | BIT polled  [AND #mask]  [CMP other]  branch back
 *
 * `other` is a constant or plain memory. A jump or a branch to itself counts too.
 */
#ifndef SIM_HARDWARE_CPU_POLL_H
#define SIM_HARDWARE_CPU_POLL_H

#include "hardware/cpu/cpu.h"

enum {
    POLL_MAX_CYCLES = 18
};

enum poll_test {
    POLL_NOTHING,
    POLL_LOAD,
    POLL_BIT,
    POLL_COMPARE,     /* the polled value with the other */
    POLL_COMPARE_WITH /* the other with the polled value */
};

struct poll {
    enum poll_test test;
    uint16_t address;
    uint8_t mask;
    uint8_t other;
    uint8_t flags;      /* those that the test leaves alone */
    uint8_t branch;     /* the last opcode */
    uint8_t cycles;     /* of one turn */
    uint8_t read_cycle; /* the one of those that reads the address */
};

/* Whether such a loop begins at pc, and if so what it tests with the registers as they are. */
bool poll_read(const struct cpu_state *state, uint16_t pc, struct poll *poll);

/* Whether it goes round again if it reads this value. */
static inline bool poll_repeats(const struct poll *poll, uint8_t value)
{
    /* The top two bits of a branch's opcode choose a flag, and the third is the value to match. */
    static const uint8_t tested[] = {FLAG_NEGATIVE, FLAG_OVERFLOW, FLAG_CARRY, FLAG_ZERO};
    const uint8_t masked = value & poll->mask;
    const int difference = poll->test == POLL_COMPARE_WITH ? poll->other - masked
                           : poll->test == POLL_COMPARE    ? masked - poll->other
                                                           : masked;
    unsigned flags = poll->flags;
    if (poll->test == POLL_BIT) {
        flags = (flags & FLAG_CARRY) | (value & (FLAG_NEGATIVE | FLAG_OVERFLOW)) |
                (value & poll->other ? 0 : FLAG_ZERO);
    } else if (poll->test != POLL_NOTHING) {
        flags = (flags & FLAG_OVERFLOW) | ((unsigned)difference & FLAG_NEGATIVE) |
                (difference == 0 ? FLAG_ZERO : 0) |
                (poll->test == POLL_LOAD ? flags & FLAG_CARRY : difference >= 0);
    }
    return poll->branch % 32 != 16 ||
           ((flags & tested[poll->branch / 64]) != 0) == poll->branch / 32 % 2;
}

#endif
