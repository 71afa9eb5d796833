/*
 * Each instruction as a function, for emit.c to copy. This file is compiled but never linked:
 * its holes are undefined symbols, which twin64-stencils finds by their relocations.
 *
 * Within a block, `pc` means nothing and `left` lacks only the cycles of indexing across a page.
 * Both are brought up to date on the way out.
 */
/* A copy has no alignment to pad for, and functions that are alike must each keep their code. */
#ifdef __clang__
#define UNMERGED
#else
#pragma GCC optimize("no-align-jumps", "no-align-labels")
#define UNMERGED __attribute__((no_icf))
#endif

#define IS_SLOW_PATH false
#define IS_STENCIL true
#include "hardware/cpu/operations.h"

#include "hardware/cpu/handler.h"
#include "hardware/cpu/stencil.h"

/* Weak, or the compiler would take it that none is 0. */
extern __attribute__((weak)) const char hole_pc[], hole_fixed[], hole_before[], hole_after[],
    hole_slot[];
extern cpu_handler hole_next;
extern __attribute__((cold)) cpu_handler hole_exit;

#define HOLE(name) ((size_t)hole_##name)
#define STENCIL(name) \
    cpu_handler name; \
    UNMERGED CPU_HANDLER(name)
#define EXIT hole_exit(cpu, HOLE(pc), a, left, x, y)

/* For an argument that is not used, so that its register is free until the call. */
INLINE size_t any_value(void)
{
    size_t value = 0;
    __asm__ volatile("" : "=r"(value));
    return value;
}

/* The translator has seen to it that a fixed target has an entry in `blocks`. */
INLINE cpu_handler *fixed_target(const struct cpu *cpu)
{
    return *(cpu_handler *const *)((const char *)cpu + HOLE(slot));
}

INLINE cpu_handler *any_target(const struct cpu *cpu, size_t target)
{
    cpu_handler *const block = (cpu_handler *)cpu->translation.blocks[target];
    return RARELY(block == NULL) ? cpu->translation.exits->count_jump : block;
}

/* Exits unless the next few instructions are sure to end by the deadline. */
STENCIL(check)
{
    (void)pc;
    return RARELY(left < (int64_t)HOLE(after)) ? EXIT : hole_next(cpu, any_value(), a, left, x, y);
}

/* Stands at a stencil's exit. */
STENCIL(exit_to_interpreter)
{
    left -= (int64_t)HOLE(before);
    return GO_TO(cpu->translation.exits->handlers[HOLE(fixed)], CORE);
}

/* Ends a block whose last instruction may go on to the next. */
STENCIL(go_on)
{
    pc = HOLE(pc);
    left -= (int64_t)HOLE(before);
    return GO_TO(fixed_target(cpu), CORE);
}

INLINE int end_instruction(struct core core, uint8_t opcode, int cycles)
{
    core.cycles_left += cycles;
    if (__builtin_expect(!core.has_branched && !opcode_jumps(opcode), false)) {
        core.pc = any_value();
        return GO_TO(hole_next, core);
    }
    const bool is_fixed =
        core.is_fixed && (core.has_branched || opcode == OP_jmp_ABS || opcode == OP_jsr_ABS);
    core.cycles_left -= (int64_t)HOLE(after);
    return GO_TO(is_fixed ? fixed_target(core.cpu) : any_target(core.cpu, core.pc), core);
}

#define INSTRUCTION(name, variant, code, cycles)                                            \
    STENCIL(variant##_##name)                                                               \
    {                                                                                       \
        pc = HOLE(pc);                                                                      \
        struct core core = CORE;                                                            \
        core.is_fixed = VARIANT_##variant != VARIANT_live;                                  \
        core.drops_result = VARIANT_##variant == VARIANT_quiet;                             \
        core.fixed = HOLE(fixed);                                                           \
        return RARELY(!execute_##name(&core)) ? EXIT : end_instruction(core, code, cycles); \
    }

#define OPCODE(code, operation, mode, access, cycles)    \
    INSTRUCTION(operation##_##mode, live, code, cycles)  \
    INSTRUCTION(operation##_##mode, fixed, code, cycles) \
    INSTRUCTION(operation##_##mode, quiet, code, cycles)
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
