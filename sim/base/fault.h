/* The ways in which a program can go wrong on a target, as data. */
#ifndef SIM_BASE_FAULT_H
#define SIM_BASE_FAULT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_KNOWN_FAULTS 100

enum fault_kind {
    FAULT_NONE,
    /* The built-in machine finishes the frame after these, so that blame can show their effect. */
    FAULT_WRITE_TO_CODE,
    FAULT_WRITE_OUTSIDE,
    FAULT_UNWRITTEN_READ,
    FAULT_UNSET_LOCAL, /* a value from the C stack that was never written has had an effect */
    FAULT_UNKNOWN_READ,
    FAULT_WRITE_PAST_ARRAY,
    FAULT_CLOBBERED_TEMPORARY, /* by an interrupt */
    /* These halt the target. */
    FAULT_JAM,
    FAULT_HANG,
    FAULT_STRAY_JUMP, /* to BRK, or to memory that was never written */
    FAULT_RESTART,
    FAULT_STACK,
    FAULT_C_STACK,
    FAULT_UNKNOWN_CALL,
    FAULT_NEEDS_TRUE_DRIVE, /* these three are beyond the built-in machine, and no mistake */
    FAULT_NEEDS_REU,
    FAULT_NEEDS_CARTRIDGE,
    FAULT_CRASH,       /* of the host's native code */
    FAULT_BROKEN_RULE, /* an invariant, or a rule of the game API */
    FAULT_OUT_OF_BOUNDS,
    FAULT_POINTER_OVERRUN, /* out of a field of `game` or `data`, or off the screen */
    FAULT_DRAW_CHANGES_STATE,
    FAULT_STEP_READS_DRAW,
    FAULT_NO_PROMPT, /* a text game never asks for the next line */
    FAULT_ENDED,     /* a foreign program is over, and what it is compared with is not */
    FAULT_FIRST_TO_HALT = FAULT_JAM
};

struct fault {
    enum fault_kind kind;
    uint16_t pc;      /* of the 6502's instruction; 0 on the host */
    uint16_t address; /* that it touched */
    /* Tells two bugs of one kind apart: the 6502 routine's address, or an id of the host's rule. */
    uint32_t site;
};

/* Those that have been reported, and that a foreign program is now run past. Start it zeroed. */
struct known_faults {
    size_t count;
    struct fault items[MAX_KNOWN_FAULTS];
    /* If this is not NULL, a new one that can be run past is added and reported, and is no error.
     */
    void (*report)(void *context, uint64_t frame, const char *message);
    void *context;
};

static inline bool fault_can_be_passed(enum fault_kind kind)
{
    return kind != FAULT_NONE && kind < FAULT_FIRST_TO_HALT;
}

/* Whether it has one of the same kind and site. It may be NULL. */
bool known_faults_has(const struct known_faults *known, const struct fault *fault);

/* False if it is full, or if the fault halts the machine. */
bool known_faults_add(struct known_faults *known, const struct fault *fault);

/* As JSON reports spell it: "hang", "write_to_code". */
const char *fault_name(enum fault_kind kind);

#endif
