/*
 * Checks that a game's assembly routines keep cc65's calling rules. It pauses the machine only
 * where such a routine begins and ends, and runs only in blame's replay.
 */
#ifndef SIM_ANALYSIS_BLAME_CALLING_RULES_H
#define SIM_ANALYSIS_BLAME_CALLING_RULES_H

#include "hardware/cpu/cpu.h"
#include "subject/declarations.h"

#define MAX_BREACHES 4

enum calling_rule {
    RULE_C_STACK,      /* it pops just the arguments that its caller pushed */
    RULE_DECIMAL_FLAG, /* it returns with the flag clear */
    RULE_BYTE_RESULT,  /* it extends a byte's value into X */
    RULE_REGISTER_BANK /* it keeps its caller's register variables */
};

struct breach {
    enum calling_rule rule;
    const char *routine;              /* its name in C */
    const struct source_place *place; /* of the instruction with which it left */
    uint64_t frame;                   /* the last in which it did so */
    int found;    /* the bytes popped, X, or the offset of the first changed byte of the bank */
    int expected; /* the bytes pushed, which may be PUSHED_UNKNOWN; or X */
};

/* The most recent, each routine and rule once, and earlier ones first. */
struct breaches {
    struct breach items[MAX_BREACHES];
    size_t count;
};

struct calling_rules;

/* NULL if C can call no assembly in the game. All four must outlast it. Release it with free. */
struct calling_rules *calling_rules_new(struct cpu *cpu, const struct labels *labels,
                                        const struct sources *sources, struct breaches *breaches);

/* For an observer's `pause`. */
void calling_rules_check(struct calling_rules *rules, uint64_t frame);

#endif
