/* The slow path: one instruction at a time, with the guards. */
#define IS_SLOW_PATH true
#include "hardware/cpu/operations.h"

enum {
    INTERRUPT_CYCLES = 7
};

#define OPCODE(code, operation, mode, access, cycles)      \
    static void step_##operation##_##mode(struct cpu *cpu) \
    {                                                      \
        struct core core = core_enter(cpu, 0);             \
        execute_##operation##_##mode(&core);               \
        cpu->operand_address = (uint16_t)core.address;     \
        core_leave(&core);                                 \
    }
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

static void (*const steps[256])(struct cpu *cpu) = {
#define ALIAS(code, operation, mode) [code] = step_##operation##_##mode,
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
};

bool cpu_step(struct cpu *cpu)
{
    const uint8_t opcode = cpu->state.memory[cpu->state.pc];
    if (steps[opcode] == NULL) {
        return false;
    }
    mark_reached(&cpu->coverage, cpu->state.pc);
    steps[opcode](cpu);
    return true;
}

void cpu_interrupt(struct cpu *cpu)
{
    struct core core = core_enter(cpu, 0);
    core.cycles_left -= INTERRUPT_CYCLES;
    interrupt(&core, 0);
    core_leave(&core);
}

void cpu_return(struct cpu *cpu)
{
    step_rts_IMPLIED(cpu);
}
