/*
 * A handler runs some instructions, and ends by calling the next handler, which an optimising
 * compiler makes a jump. The 6502's registers are the arguments, and so stay in the PC's own.
 */
#ifndef SIM_HARDWARE_CPU_HANDLER_H
#define SIM_HARDWARE_CPU_HANDLER_H

#include "hardware/cpu/cpu.h"

/* The build sets it where it has made stencils. */
#ifndef CPU_CAN_TRANSLATE
#define CPU_CAN_TRANSLATE 0
#endif

/* Windows's own convention passes only four arguments in registers. */
#if defined _WIN32 && defined __x86_64__
#define CPU_CONVENTION __attribute__((sysv_abi))
#else
#define CPU_CONVENTION
#endif

/* `left` is the cycles before cpu->deadline. */
#define CPU_HANDLER(name) \
    CPU_CONVENTION int name(struct cpu *cpu, size_t pc, size_t a, int64_t left, size_t x, size_t y)

typedef CPU_HANDLER(cpu_handler);

/* From a handler's arguments to core.h's struct, and back. */
#define CORE ((struct core){.cpu = cpu, .pc = pc, .cycles_left = left, .a = a, .x = x, .y = y})
#define GO_TO(handler, core) \
    (handler)((core).cpu, (core).pc, (core).a, (core).cycles_left, (core).x, (core).y)

enum {
    EXIT_INTERPRET =
        256 /* those before it are by opcode, for an instruction that has met a guard */
};

/* The ways from a translated block back to the interpreter. */
struct cpu_exits {
    cpu_handler *count_jump; /* for a target that has no block yet */
    cpu_handler *has_stepped;
    cpu_handler *handlers[EXIT_INTERPRET + 1];
};

extern const struct cpu_exits cpu_exits;

#endif
