/* The ways in which a program can go wrong on the built-in machine. */
#ifndef SIM_MACHINE_FAULT_H
#define SIM_MACHINE_FAULT_H

#include <stdint.h>

enum fault_kind {
    FAULT_NONE,
    /* The frame runs on to its end after these, so that blame can say what came of them. */
    FAULT_WRITE_TO_CODE,
    FAULT_WRITE_OUTSIDE,
    FAULT_UNWRITTEN_READ,
    FAULT_UNSET_LOCAL, /* a value from the C stack that was never written has had an effect */
    FAULT_UNKNOWN_READ,
    FAULT_UNKNOWN_WRITE,
    /* These halt the machine. */
    FAULT_JAM,
    FAULT_HANG,
    FAULT_STRAY_JUMP, /* to BRK, or to memory that was never written */
    FAULT_RESTART,
    FAULT_STACK,
    FAULT_C_STACK,
    FAULT_UNKNOWN_CALL,
    FAULT_UNSTABLE_OPCODE,
    FAULT_FIRST_TO_HALT = FAULT_JAM
};

struct fault {
    enum fault_kind kind;
    uint16_t pc;      /* of the instruction */
    uint16_t address; /* that it touched */
};

struct error;
struct labels;

/* As a target tells of a game's own failure: "jams the processor at $0A3F (take_exit+12)". */
void fault_explain(const struct fault *fault, const struct labels *labels, struct error *error);

#endif
