/*
 * The processor at work: its registers in a form that the compiler keeps in the PC's own, and the
 * path of an operand to and from memory. Whoever includes this has defined IS_SLOW_PATH, so that
 * every path is made from one description of each instruction.
 *
 * The slow path counts each cycle as it accesses the bus. The fast path skips the accesses that
 * have no effect, and takes the count from the table.
 */
#ifndef SIM_HARDWARE_CPU_CORE_H
#define SIM_HARDWARE_CPU_CORE_H

#include <string.h>

#include "hardware/cpu/cpu.h"
#include "hardware/cpu/instruction.h"

#ifndef IS_SLOW_PATH
#define IS_SLOW_PATH true
#endif

#ifndef IS_STENCIL
#define IS_STENCIL false /* one is never run in decimal mode */
#endif

/* Forced only where speed counts, since a checked build would take minutes over it. */
#if defined __OPTIMIZE__ && !defined __SANITIZE_ADDRESS__
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static __attribute__((noinline, unused))
#endif
#if IS_STENCIL
#define RARELY(condition) __builtin_expect_with_probability((condition) != 0, 1, 0)
#else
#define RARELY(condition) __builtin_expect((condition) != 0, 0)
#endif

enum {
    POLL_ADVANCE = 2 /* an instruction looks for interrupts in its last cycle but one */
};

struct core {
    struct cpu *cpu;
    size_t pc;
    int64_t cycles_left; /* the fast path's, before cpu->deadline */
    size_t a;            /* these three are bytes, which need no widening this way */
    size_t x;
    size_t y;
    bool has_branched;
    /*
     * In a stencil, the operand's bytes may be known beforehand, or a branch's target. The
     * translator has then seen to the guards of a fixed address, and to the cost of a branch.
     */
    bool is_fixed;
    size_t fixed;
    size_t fixed_low; /* its low byte */
    /* A stencil that need not set N and Z, which nothing will see, nor count a branch. */
    bool is_quiet;
    size_t address; /* of the operand */
    size_t value;   /* the operand, on its way in or out; first the slow path's second byte */
};

/* In step.c. A cycle that may be stalled or go to the bus, and an operand's guarded write. */
uint8_t cpu_read_cycle(struct cpu *cpu, uint16_t address);
void cpu_write_cycle(struct cpu *cpu, uint16_t address, uint8_t value);

INLINE struct cpu_status *status_of(const struct core *core)
{
    return &core->cpu->state.status;
}

INLINE struct core core_enter(struct cpu *cpu)
{
    const struct cpu_state *const state = &cpu->state;
    return (struct core){.cpu = cpu, .pc = state->pc, .a = state->a, .x = state->x, .y = state->y};
}

INLINE void core_leave(const struct core *core)
{
    struct cpu_state *const state = &core->cpu->state;
    if (!IS_SLOW_PATH) {
        state->clock = core->cpu->deadline - (uint64_t)core->cycles_left;
    }
    state->pc = (uint16_t)core->pc;
    state->a = (uint8_t)core->a;
    state->x = (uint8_t)core->x;
    state->y = (uint8_t)core->y;
}

INLINE uint8_t read_cycle(struct cpu *cpu, size_t address)
{
    struct cpu_state *const state = &cpu->state;
    if (IS_SLOW_PATH) {
        address = (uint16_t)address;
        if (RARELY(state->clock >= state->stall_at || state->guards[address] & GUARD_BUS_READ)) {
            return cpu_read_cycle(cpu, (uint16_t)address);
        }
        ++state->clock;
    }
    return state->memory[address];
}

INLINE void dummy_read(const struct core *core, size_t address)
{
    if (IS_SLOW_PATH) {
        read_cycle(core->cpu, address);
    }
}

/* Whether the cycle just done had to wait, which changes a few instructions' results. */
INLINE bool was_stalled(const struct core *core)
{
    return IS_SLOW_PATH && core->cpu->state.stalled_to + 1 == core->cpu->state.clock;
}

INLINE size_t core_second_byte(const struct core *core)
{
    return IS_SLOW_PATH     ? core->value
           : core->is_fixed ? core->fixed
                            : core->cpu->state.memory[core->pc + 1];
}

/* The fast path stays clear of the top of memory, and so need not wrap. */
INLINE size_t core_word(const struct core *core)
{
    const uint8_t *const code = core->cpu->state.memory + core->pc;
    return IS_SLOW_PATH     ? core->value | (size_t)read_cycle(core->cpu, core->pc + 2) << 8
           : core->is_fixed ? core->fixed
                            : (uint16_t)(code[1] | code[2] << 8);
}

/* A pointer's second byte comes from the same page as its first. */
INLINE size_t second_of_pointer(size_t address)
{
    return (address & 0xFF00) | (uint8_t)(address + 1);
}

/* No fixed one is at a page's end. */
INLINE size_t core_pointer(const struct core *core, size_t address, bool is_fixed)
{
    if (is_fixed) {
        const uint8_t *const memory = core->cpu->state.memory;
        return memory[address] | (size_t)memory[address + 1] << 8;
    }
    const size_t low = read_cycle(core->cpu, address);
    return low | (size_t)read_cycle(core->cpu, second_of_pointer(address)) << 8;
}

INLINE uint8_t core_add_in_zero_page(const struct core *core, size_t index)
{
    dummy_read(core, core_second_byte(core));
    return (uint8_t)(core_second_byte(core) + index);
}

/* Sets the operand's address. Returns 1 if indexing has crossed a page. */
INLINE size_t core_locate(struct core *core, enum mode mode, enum access access)
{
    const size_t index = mode == MODE_ZPX || mode == MODE_ABSX ? core->x : core->y;
    switch (mode) {
    case MODE_ZP:
        core->address = core_second_byte(core);
        return 0;
    case MODE_ZPX:
    case MODE_ZPY:
        core->address = core_add_in_zero_page(core, index);
        return 0;
    case MODE_ABS:
    case MODE_IND:
        /* JSR fetches its last byte only after its pushes. */
        core->address = IS_SLOW_PATH && access == ACCESS_PUSH ? core->value : core_word(core);
        return 0;
    case MODE_INDX:
        core->address = core_pointer(core, core_add_in_zero_page(core, core->x), false);
        return 0;
    case MODE_INDY:
    case MODE_ABSX:
    case MODE_ABSY: {
        const size_t base = mode == MODE_INDY
                                ? core_pointer(core, core_second_byte(core), core->is_fixed)
                                : core_word(core);
        const bool is_fixed = core->is_fixed && mode != MODE_INDY;
        const size_t crossing = ((is_fixed ? core->fixed_low : base % 256) + index) / 256;
        core->address = is_fixed ? base + index : (uint16_t)(base + index);
        if (crossing || access != ACCESS_READ) {
            dummy_read(core, core->address - 256 * crossing);
        }
        return crossing;
    }
    default:
        return 0;
    }
}

/* ADC, SBC, and the undocumented opcodes that are made of them. */
INLINE bool opcode_uses_adder(uint8_t opcode)
{
    return (opcode & 0x61) == 0x61;
}

/* How many it pushes or pulls, if any. */
INLINE uint8_t stack_bytes_of(uint8_t opcode)
{
    return opcode == OP_rti_IMPLIED || opcode == OP_brk_IMM   ? 3
           : opcode == OP_rts_IMPLIED || opcode == OP_jsr_ABS ? 2
                                                              : 1;
}

INLINE bool core_needs_slow_path(const struct core *core, uint8_t opcode, enum mode mode,
                                 enum access access)
{
    const struct cpu_state *const state = &core->cpu->state;
    if (IS_STENCIL && (opcode == OP_plp_IMPLIED || opcode == OP_rti_IMPLIED) &&
        state->memory[CPU_STACK_PAGE + 1 + state->s] & FLAG_DECIMAL) {
        return true;
    }
    if (core->is_fixed && (mode == MODE_ZP || mode == MODE_ABS) && access != ACCESS_PUSH) {
        return false;
    }
    if (!IS_STENCIL && opcode_uses_adder(opcode) && state->status.modes & FLAG_DECIMAL) {
        return true;
    }
    if (mode == MODE_IND) {
        return (state->guards[core->address] | state->guards[second_of_pointer(core->address)]) &
               GUARD_BUS_READ;
    }
    if (mode >= MODE_ZP && access & ACCESS_MODIFY) {
        return state->guards[core->address] & ((access & ACCESS_READ ? GUARDS_ON_READ : 0) |
                                               (access & ACCESS_WRITE ? GUARDS_ON_WRITE : 0));
    }
    if ((opcode == OP_cli_IMPLIED || opcode == OP_plp_IMPLIED || opcode == OP_rti_IMPLIED) &&
        state->irq.is_raised) {
        return true;
    }
    /* So the fast path need not wrap the stack pointer. */
    return access == ACCESS_PUSH
               ? state->s < stack_bytes_of(opcode)
               : access == ACCESS_PULL && state->s > (uint8_t)(UINT8_MAX - stack_bytes_of(opcode));
}

INLINE void core_fetch(struct core *core, enum access access)
{
    struct cpu *const cpu = core->cpu;
    const uint16_t address = (uint16_t)core->address;
    core->value = read_cycle(cpu, core->address);
    if (IS_SLOW_PATH && RARELY(cpu->state.guards[address] & GUARD_UNWRITTEN)) {
        cpu->bus.report(cpu, address, false);
    }
    /* It writes the old value back before the new, which is how INC $D019 acknowledges. */
    if (IS_SLOW_PATH && access == ACCESS_MODIFY) {
        if (cpu->state.guards[address] & GUARD_BUS_WRITE) {
            cpu->bus.write(cpu, address, (uint8_t)core->value);
        }
        ++cpu->state.clock;
    }
}

/* All that comes before the operation. False, with nothing changed, if it needs the slow path. */
INLINE bool core_begin(struct core *core, uint8_t opcode, enum mode mode, enum access access,
                       int cycles)
{
    core->has_branched = false;
    const size_t crossing = core_locate(core, mode, access);
    if (!IS_SLOW_PATH && RARELY(core_needs_slow_path(core, opcode, mode, access))) {
        return false;
    }
    core->cycles_left -= cycles + (access == ACCESS_READ ? (int64_t)crossing : 0);
    if (mode == MODE_A) {
        core->value = core->a;
    } else if (mode == MODE_IMM || mode == MODE_REL) {
        core->value = core_second_byte(core);
    } else if (mode == MODE_IND) {
        core->address = core_pointer(core, core->address, core->is_fixed);
    } else if (mode >= MODE_ZP && access & ACCESS_READ) {
        core_fetch(core, access);
    } else if (access == ACCESS_PULL || opcode == OP_jsr_ABS) {
        dummy_read(core, CPU_STACK_PAGE + core->cpu->state.s);
    }
    core->pc += mode_size(mode);
    return true;
}

INLINE void core_end(struct core *core, enum mode mode, enum access access)
{
    if (mode == MODE_A) {
        core->a = core->value;
    } else if (IS_SLOW_PATH && access & ACCESS_WRITE) {
        cpu_write_cycle(core->cpu, (uint16_t)core->address, (uint8_t)core->value);
    } else if (access & ACCESS_WRITE) {
        core->cpu->state.memory[core->address] = (uint8_t)core->value;
    }
}

INLINE void push_cycle(struct cpu *cpu, uint8_t value)
{
    struct cpu_state *const state = &cpu->state;
    const uint16_t address = (uint16_t)(CPU_STACK_PAGE + state->s);
    if (RARELY(state->guards[address] & GUARD_BUS_WRITE)) {
        cpu->bus.write(cpu, address, value);
    } else {
        state->memory[address] = value;
    }
    ++state->clock;
    state->has_wrapped_stack |= state->s == 0;
    state->s = (uint8_t)(state->s - 1);
}

/* Lowest byte last, so that it lies first. */
INLINE void core_push(const struct core *core, size_t value, uint8_t size)
{
    struct cpu_state *const state = &core->cpu->state;
    if (IS_SLOW_PATH || size > 2) {
        while (size-- > 0) {
            push_cycle(core->cpu, (uint8_t)(value >> 8 * size));
        }
        return;
    }
    const size_t s = (size_t)state->s - size;
    uint8_t *const top = state->memory + CPU_STACK_PAGE + 1 + s;
    if (size == 1) {
        top[0] = (uint8_t)value;
    } else {
        memcpy(top, (const uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2); /* one store */
    }
    state->s = (uint32_t)s;
}

INLINE size_t core_pull(const struct core *core, uint8_t size)
{
    struct cpu_state *const state = &core->cpu->state;
    const size_t s = state->s;
    state->s = IS_SLOW_PATH ? (uint8_t)(s + size) : (uint32_t)(s + size);
    if (!IS_SLOW_PATH) {
        const uint8_t *const top = state->memory + CPU_STACK_PAGE + 1 + s;
        return size == 1 ? top[0] : (uint16_t)(top[0] | top[1] << 8);
    }
    const size_t low = read_cycle(core->cpu, CPU_STACK_PAGE + (uint8_t)(s + 1));
    return size == 1 ? low
                     : low | (size_t)read_cycle(core->cpu, CPU_STACK_PAGE + (uint8_t)(s + 2)) << 8;
}

#endif
