/* A load or a store that the fast path makes through the bus: see `runs_on_bus` in cpu.h. */
#ifndef SIM_HARDWARE_CPU_BUS_ACCESS_H
#define SIM_HARDWARE_CPU_BUS_ACCESS_H

#include "hardware/cpu/operations.h"

INLINE bool loads_or_stores(enum mode mode, enum access access)
{
    return mode >= MODE_ZP && mode != MODE_IND && (access == ACCESS_READ || access == ACCESS_WRITE);
}

/* Whether the bus is all that keeps this instruction off the fast path. */
INLINE bool is_for_bus(struct core core, uint8_t opcode, enum mode mode, enum access access)
{
    core_locate(&core, mode, access);
    const uint8_t guards = core.cpu->state.guards[core.address];
    return loads_or_stores(mode, access) && core.cpu->runs_on_bus &&
           !(opcode_uses_adder(opcode) && status_of(&core)->modes & FLAG_DECIMAL) &&
           (access == ACCESS_READ ? (guards & GUARDS_ON_READ) == GUARD_BUS_READ
                                  : (guards & GUARDS_ON_WRITE) == GUARD_BUS_WRITE);
}

/* Takes the processor to the cycle of the access, as cpu_step would: no stall comes before it. */
INLINE void begin_on_bus(struct core *core, uint8_t opcode, enum mode mode, enum access access,
                         int cycles)
{
    struct cpu *const cpu = core->cpu;
    const size_t crossing = core_locate(core, mode, access);
    core->cycles_left -= cycles + (access == ACCESS_READ ? (int64_t)crossing : 0) - 1;
    core_leave(core);
    cpu->last.opcode = opcode;
    const uint16_t dummy = (uint16_t)(core->address - 256 * crossing);
    if ((mode == MODE_ABSX || mode == MODE_ABSY || mode == MODE_INDY) &&
        (crossing || access == ACCESS_WRITE) && cpu->state.guards[dummy] & GUARD_BUS_READ) {
        --cpu->state.clock;
        cpu->bus.read(cpu, dummy);
        ++cpu->state.clock;
    }
}

/* The registers are read back after a call of the bus, which is quicker than keeping them. */
INLINE struct core resume_after_bus(struct cpu *cpu, enum mode mode)
{
    struct core core = core_enter(cpu);
    core.pc += mode_size(mode);
    core.cycles_left = (int64_t)(cpu->deadline - cpu->state.clock) - 1;
    return core;
}

/* Such as through_bus_lda_ABS. If it leaves no cycles, the run ends as CPU_HAS_STEPPED. */
#define OPCODE(code, operation, mode, access, cycles)                         \
    INLINE struct core through_bus_##operation##_##mode(struct core core)     \
    {                                                                         \
        struct cpu *const cpu = core.cpu;                                     \
        begin_on_bus(&core, code, MODE_##mode, ACCESS_##access, cycles);      \
        if (ACCESS_##access == ACCESS_WRITE) {                                \
            do_##operation(&core);                                            \
            cpu->bus.write(cpu, (uint16_t)core.address, (uint8_t)core.value); \
            return resume_after_bus(cpu, MODE_##mode);                        \
        }                                                                     \
        const uint8_t value = cpu->bus.read(cpu, (uint16_t)core.address);     \
        core = resume_after_bus(cpu, MODE_##mode);                            \
        core.value = value;                                                   \
        do_##operation(&core);                                                \
        return core;                                                          \
    }
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

#endif
