/*
 * Each instruction as a function, for emit.c to copy. This file is compiled but never linked:
 * its holes are undefined symbols, which twin64-stencils finds by their relocations.
 *
 * Within a block, `pc` means nothing and `left` lacks only the cycles of indexing across a page.
 * Both are brought up to date on the way out.
 */
/* Functions that are alike must each keep their code. */
#ifdef __clang__
#define UNMERGED
#else
#define UNMERGED __attribute__((no_icf))
#endif

#define IS_SLOW_PATH false
#define IS_STENCIL true
#include "hardware/cpu/bus_access.h"

#include "hardware/cpu/handler.h"
#include "hardware/cpu/stencil.h"

/* Weak, or the compiler would take it that none is 0. */
extern __attribute__((weak)) const char hole_pc[], hole_fixed[], hole_low[], hole_before[],
    hole_after[];
extern cpu_handler hole_next, hole_link;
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

INLINE cpu_handler *block_at(const struct cpu *cpu, size_t pc, cpu_handler *const *otherwise)
{
    cpu_handler *const block = (cpu_handler *)cpu->translation.blocks[pc];
    return RARELY(block == NULL) ? *otherwise : block;
}

INLINE int jump(struct core core)
{
    return GO_TO(block_at(core.cpu, core.pc, &core.cpu->translation.exits->count_jump), core);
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

/* Stands at a link while its target has no block. */
STENCIL(unlinked)
{
    pc = HOLE(fixed);
    return jump(CORE);
}

/* Ends a block whose last instruction may go on to the next. */
STENCIL(go_on)
{
    (void)pc;
    return hole_link(cpu, any_value(), a, left - (int64_t)HOLE(before), x, y);
}

INLINE int end_instruction(struct core core, uint8_t opcode, int cycles)
{
    core.cycles_left += cycles;
    if (__builtin_expect(!core.has_branched && !opcode_jumps(opcode), false)) {
        core.pc = any_value();
        return GO_TO(hole_next, core);
    }
    core.cycles_left -= (int64_t)HOLE(after);
    if (core.is_fixed && (core.has_branched || opcode == OP_jmp_ABS || opcode == OP_jsr_ABS)) {
        core.pc = any_value();
        return GO_TO(hole_link, core);
    }
    /* An interrupt returns to anywhere, which is no reason for a block there. */
    cpu_handler *const *const interpret = &core.cpu->translation.exits->handlers[EXIT_INTERPRET];
    return opcode == OP_rti_IMPLIED ? GO_TO(block_at(core.cpu, core.pc, interpret), core)
                                    : jump(core);
}

/* The bus may drop any block, so this one is not gone on with. */
INLINE int end_on_bus(struct core core)
{
    return RARELY(core.cycles_left <= 0) ? GO_TO(core.cpu->translation.exits->has_stepped, core)
                                         : jump(core);
}

#define INSTRUCTION(name, variant, code, mode, access, cycles)                              \
    STENCIL(variant##_##name)                                                               \
    {                                                                                       \
        pc = HOLE(pc);                                                                      \
        struct core core = CORE;                                                            \
        core.is_fixed = VARIANT_##variant >= VARIANT_fixed;                                 \
        core.is_quiet = VARIANT_##variant == VARIANT_quiet;                                 \
        core.fixed = HOLE(fixed);                                                           \
        core.fixed_low = HOLE(low);                                                         \
        if (VARIANT_##variant == VARIANT_bus && is_for_bus(core, code, mode, access)) {     \
            core.cycles_left -= (int64_t)HOLE(before);                                      \
            return end_on_bus(through_bus_##name(core));                                    \
        }                                                                                   \
        return RARELY(!execute_##name(&core)) ? EXIT : end_instruction(core, code, cycles); \
    }

#define OPCODE(code, operation, mode, access, cycles)                                  \
    INSTRUCTION(operation##_##mode, live, code, MODE_##mode, ACCESS_##access, cycles)  \
    INSTRUCTION(operation##_##mode, bus, code, MODE_##mode, ACCESS_##access, cycles)   \
    INSTRUCTION(operation##_##mode, fixed, code, MODE_##mode, ACCESS_##access, cycles) \
    INSTRUCTION(operation##_##mode, quiet, code, MODE_##mode, ACCESS_##access, cycles)
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
