/*
 * Cycles by function, from watching the built-in machine. For a game it counts while the port's
 * meter does, video stalls included. For a foreign program it counts what idle.h passes on. cc65's
 * runtime helpers count as part of the function that calls them.
 */
#ifndef SIM_ANALYSIS_PROFILE_FUNCTIONS_H
#define SIM_ANALYSIS_PROFILE_FUNCTIONS_H

#include "target/builtin/builtin.h"

struct function_cost {
    char *name;
    const char *path; /* or NULL */
    uint64_t calls;
    uint64_t own;
    uint64_t with_callees;
    uint64_t own_in_worst_frame;

    uint64_t own_in_frame;
    uint32_t depth; /* how often it is on the stack now */
};

struct function_call {
    uint16_t function;
    uint8_t s; /* the stack pointer at its entry */
    bool is_in_interrupt;
    uint64_t since; /* in counted cycles */
};

enum arrival {
    ARRIVAL_PLAIN,
    ARRIVAL_CALL, /* or an indirect jump */
    ARRIVAL_INTERRUPT
};

/* Instructions that follow one another in one function. The last three are as at the first. */
struct code_span {
    uint16_t pc;
    uint16_t cycles;
    uint16_t instructions;
    uint8_t s;
    uint8_t arrival; /* enum arrival */
    bool is_in_rom;
};

struct functions {
    struct observer observer;
    const struct program *program;
    const struct labels *labels; /* of a foreign program, or NULL */
    bool names_every_call;       /* it is not cc65's, whose labels say which are functions */
    struct sources sources;
    struct function_cost *costs;
    size_t count;
    size_t capacity;

    uint16_t by_address[C64_MEMORY_SIZE]; /* 0 for code that is part of whoever came to it */
    struct function_call calls[256];
    size_t call_count;
    uint16_t meter_reset;   /* where the port forgets the interrupts that came during storage */
    uint8_t interrupted_at; /* the stack pointer, or 0 outside an interrupt */
    bool awaits_storage;    /* from a frame's end until the port has no request to serve */
    uint64_t counted[2];    /* cycles outside interrupts, and a foreign program's inside */
    uint64_t interrupts_in_span; /* their cycles in this frame, up to the meter's last run */
    uint64_t last_clock;
    uint16_t last_function; /* who pays from last_clock on; or 0 */
};

/* Starts to watch. Free it either way. */
bool functions_watch(struct functions *functions, struct builtin *builtin, struct error *error);
void functions_begin_foreign(struct functions *functions, const struct foreign *foreign);
/* Returns their cycles. */
uint64_t functions_count(struct functions *functions, const struct code_span *spans, size_t count);
void functions_free(struct functions *functions);

void functions_end_frame(struct functions *functions, bool is_worst);

/* Leaves only those that ran, costliest first. Nothing more can be counted. */
void functions_finish(struct functions *functions);

#endif
