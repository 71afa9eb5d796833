/*
 * The processor at work: its registers in a form that the compiler keeps in the PC's own, and the
 * path of an operand to and from memory. Only run.c and step.c include this, each having defined
 * IS_SLOW_PATH, so that both paths are made from one description of each instruction.
 */
#ifndef SIM_HARDWARE_CPU_CORE_H
#define SIM_HARDWARE_CPU_CORE_H

#include "hardware/cpu/cpu.h"
#include "hardware/cpu/instruction.h"

#ifndef IS_SLOW_PATH
#define IS_SLOW_PATH true
#endif

/* Forced only where speed counts, since a checked build would take minutes over it. */
#if defined __OPTIMIZE__ && !defined __SANITIZE_ADDRESS__
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static __attribute__((noinline, unused))
#endif
#define RARELY(condition) __builtin_expect((condition) != 0, 0)

enum {
    RESULT_NEGATIVE = 0x180 /* bit 8 lets BIT and PLP set N along with Z */
};

struct core {
    struct cpu *cpu;
    size_t pc;
    int64_t cycles_left; /* before cpu->deadline */
    uint8_t a;
    uint8_t x;
    uint8_t y;
    uint8_t carry;   /* 0 or 1 */
    unsigned result; /* stands for N and Z; the other flags stay in cpu->state */
    size_t address;  /* of the operand */
    uint8_t value;   /* the operand, on its way in or out */
};

INLINE void mark_reached(struct cpu_coverage *coverage, size_t address)
{
    coverage->reached_count += !coverage->reached[address];
    coverage->reached[address] = 1;
}

INLINE uint8_t core_flags(const struct core *core)
{
    const unsigned kept = FLAG_NO_IRQ | FLAG_DECIMAL | FLAG_OVERFLOW;
    return (uint8_t)((core->cpu->state.flags & kept) | core->carry |
                     ((uint8_t)core->result == 0 ? FLAG_ZERO : 0) |
                     (core->result & RESULT_NEGATIVE ? FLAG_NEGATIVE : 0));
}

INLINE void core_take_flags(struct core *core, uint8_t flags)
{
    core->carry = flags & FLAG_CARRY;
    core->result = (flags & FLAG_NEGATIVE) * 2U | (~flags & FLAG_ZERO);
}

INLINE struct core core_enter(struct cpu *cpu, uint64_t deadline)
{
    const struct cpu_state *const state = &cpu->state;
    struct core core = {.cpu = cpu,
                        .pc = state->pc,
                        .cycles_left = (int64_t)(deadline - state->clock),
                        .a = state->a,
                        .x = state->x,
                        .y = state->y};
    core_take_flags(&core, state->flags);
    cpu->deadline = deadline;
    return core;
}

INLINE uint64_t core_clock(const struct core *core)
{
    return core->cpu->deadline - (uint64_t)core->cycles_left;
}

INLINE void core_leave(const struct core *core)
{
    struct cpu_state *const state = &core->cpu->state;
    state->clock = core_clock(core);
    state->pc = (uint16_t)core->pc;
    state->a = core->a;
    state->x = core->x;
    state->y = core->y;
    state->flags = core_flags(core);
}

/* The fast path stays clear of the top of memory, and so need not wrap. */
INLINE uint8_t core_code(const struct core *core, size_t offset)
{
    const size_t address = core->pc + offset;
    return core->cpu->state.memory[IS_SLOW_PATH ? (uint16_t)address : address];
}

/* A pointer's second byte comes from the same page as its first. */
INLINE size_t core_pointer(const struct core *core, size_t address)
{
    const uint8_t *const memory = core->cpu->state.memory;
    return memory[address] | (size_t)memory[(address & 0xFF00) | (uint8_t)(address + 1)] << 8;
}

INLINE size_t core_word(const struct core *core)
{
    const uint8_t *const code = core->cpu->state.memory + core->pc;
    return IS_SLOW_PATH ? (uint16_t)(core_code(core, 1) | core_code(core, 2) << 8)
                        : (uint16_t)(code[1] | code[2] << 8);
}

/* Sets the operand's address. Returns 1 if indexing has crossed a page. */
INLINE size_t core_locate(struct core *core, enum mode mode)
{
    const uint8_t index = mode == MODE_ZPX || mode == MODE_ABSX ? core->x : core->y;
    switch (mode) {
    case MODE_ZP:
        core->address = core_code(core, 1);
        return 0;
    case MODE_ZPX:
    case MODE_ZPY:
        core->address = (uint8_t)(core_code(core, 1) + index);
        return 0;
    case MODE_ABS:
        core->address = core_word(core);
        return 0;
    case MODE_IND:
        core->address = core_pointer(core, core_word(core));
        return 0;
    case MODE_INDX:
        core->address = core_pointer(core, (uint8_t)(core_code(core, 1) + core->x));
        return 0;
    case MODE_INDY:
    case MODE_ABSX:
    case MODE_ABSY: {
        const size_t base =
            mode == MODE_INDY ? core_pointer(core, core_code(core, 1)) : core_word(core);
        core->address = (uint16_t)(base + index);
        return (base % 256 + index) / 256;
    }
    default:
        return 0;
    }
}

INLINE bool core_is_guarded(const struct core *core, enum access access)
{
    return core->cpu->state.guards[core->address] & ((access & ACCESS_READ ? GUARDS_ON_READ : 0) |
                                                     (access & ACCESS_WRITE ? GUARDS_ON_WRITE : 0));
}

/* A chip that is touched may steal cycles, so the clock goes out to the bus and comes back. */
INLINE void core_use_bus(struct core *core, enum access access)
{
    struct cpu *const cpu = core->cpu;
    const uint16_t address = (uint16_t)core->address;
    cpu->state.clock = core_clock(core);
    if (access == ACCESS_READ) {
        core->value = cpu->bus.read(cpu, address);
    } else if (cpu->state.guards[address] & GUARDS_ON_WRITE & ~GUARD_DECODED) {
        cpu->bus.write(cpu, address, core->value);
    } else {
        cpu_poke(cpu, address, core->value);
    }
    core->cycles_left = (int64_t)(cpu->deadline - cpu->state.clock);
}

INLINE void core_fetch(struct core *core, enum access access)
{
    if (IS_SLOW_PATH && core_is_guarded(core, ACCESS_READ)) {
        core_use_bus(core, ACCESS_READ);
    } else {
        core->value = core->cpu->state.memory[core->address];
    }
    /* It writes the old value back before the new, which is how INC $D019 acknowledges. */
    if (IS_SLOW_PATH && access == ACCESS_MODIFY &&
        core->cpu->state.guards[core->address] & GUARD_CHIP_WRITE) {
        core_use_bus(core, ACCESS_WRITE);
    }
}

/* All that comes before the operation. False, with nothing changed, if it needs the slow path. */
INLINE bool core_begin(struct core *core, enum mode mode, enum access access, int cycles)
{
    const size_t crossing = core_locate(core, mode);
    const bool is_in_memory = mode >= MODE_ZP && (access & ACCESS_MODIFY) != 0;
    const uint8_t s = core->cpu->state.s;
    if (!IS_SLOW_PATH && RARELY((is_in_memory && core_is_guarded(core, access)) ||
                                (access == ACCESS_PUSH && s < 3))) {
        return false;
    }
    core->cycles_left -= cycles + (access == ACCESS_READ ? (int64_t)crossing : 0);
    if (mode == MODE_A) {
        core->value = core->a;
    } else if (mode == MODE_IMM || mode == MODE_REL) {
        core->value = core_code(core, 1);
    } else if (is_in_memory && access & ACCESS_READ) {
        core_fetch(core, access);
    }
    core->pc += mode_size(mode);
    return true;
}

INLINE void core_end(struct core *core, enum mode mode, enum access access)
{
    if (mode == MODE_A) {
        core->a = core->value;
    } else if (IS_SLOW_PATH && access & ACCESS_WRITE && core_is_guarded(core, ACCESS_WRITE)) {
        core_use_bus(core, ACCESS_WRITE);
    } else if (access & ACCESS_WRITE) {
        core->cpu->state.memory[core->address] = core->value;
    }
}

/* Lowest byte last, so that it lies first. */
INLINE void core_push(const struct core *core, size_t value, uint8_t size)
{
    struct cpu_state *const state = &core->cpu->state;
    const uint8_t s = state->s;
    for (uint8_t byte = 0; byte < size; ++byte) {
        state->memory[CPU_STACK_PAGE + (uint8_t)(s - byte)] =
            (uint8_t)(value >> 8 * (size - 1 - byte));
    }
    state->s = (uint8_t)(s - size);
    if (IS_SLOW_PATH && s < size) {
        state->has_wrapped_stack = true;
    }
}

INLINE size_t core_pull(const struct core *core, uint8_t size)
{
    struct cpu_state *const state = &core->cpu->state;
    const uint8_t s = state->s;
    size_t value = 0;
    for (uint8_t byte = 0; byte < size; ++byte) {
        value |= (size_t)state->memory[CPU_STACK_PAGE + (uint8_t)(s + 1 + byte)] << 8 * byte;
    }
    state->s = (uint8_t)(s + size);
    return value;
}

#endif
