/* The slow path: one instruction at a time, cycle by cycle, with the guards. */
#define IS_SLOW_PATH true
#include "hardware/cpu/operations.h"

#include "hardware/cpu/translate.h"

/* A stalled processor goes on sampling its inputs, but all of a stall counts as one cycle. */
static void delay_line(struct cpu_line *line, uint64_t length, uint64_t latest)
{
    if (line->is_raised && line->since <= latest) {
        line->since = line->since + length < latest ? line->since + length : latest;
    }
}

static void stall(struct cpu *cpu)
{
    struct cpu_state *const state = &cpu->state;
    const uint64_t start = state->clock;
    if (cpu->bus.stall == NULL) {
        state->stall_at = UINT64_MAX;
        return;
    }
    cpu->bus.stall(cpu);
    if (state->clock != start) {
        cpu->bus.update_interrupts(cpu);
        const uint64_t length = state->clock - start;
        delay_line(&state->irq, length, state->clock - (cpu->last.opcode != OP_sei_IMPLIED));
        delay_line(&state->nmi, length, state->clock - 1);
        state->stalled += length;
        state->stalled_to = state->clock;
    }
}

uint8_t cpu_read_cycle(struct cpu *cpu, uint16_t address)
{
    struct cpu_state *const state = &cpu->state;
    if (state->clock >= state->stall_at) {
        stall(cpu);
    }
    const uint8_t value = state->guards[address] & GUARD_BUS_READ ? cpu->bus.read(cpu, address)
                                                                  : state->memory[address];
    ++state->clock;
    return value;
}

void cpu_write_cycle(struct cpu *cpu, uint16_t address, uint8_t value)
{
    const uint8_t guards = cpu->state.guards[address];
    cpu->last.overwritten = cpu->state.memory[address];
    if (guards & GUARD_DECODED) {
        translate_note_write(cpu, address, value);
    }
    if (guards & GUARD_BUS_WRITE) {
        cpu->bus.write(cpu, address, value);
    } else {
        cpu_poke(cpu, address, value);
    }
    if (guards & GUARDS_REPORTING_WRITES) {
        cpu->bus.report(cpu, address, true);
    }
    ++cpu->state.clock;
}

/* A store changes no register, and it is what comes here most. */
INLINE void leave(const struct core *core, enum access access)
{
    if (access == ACCESS_WRITE) {
        core->cpu->state.pc = (uint16_t)core->pc;
    } else {
        core_leave(core);
    }
}

#define OPCODE(code, operation, mode, access, cycles)                           \
    static void step_##operation##_##mode(struct cpu *cpu, uint8_t second_byte) \
    {                                                                           \
        struct core core = core_enter(cpu);                                     \
        core.value = second_byte;                                               \
        execute_##operation##_##mode(&core);                                    \
        cpu->last.address = (uint16_t)core.address;                             \
        leave(&core, ACCESS_##access);                                          \
    }
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

static void (*const steps[256])(struct cpu *cpu, uint8_t second_byte) = {
#define ALIAS(code, operation, mode) [code] = step_##operation##_##mode,
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
};

static inline bool begin_step(struct cpu *cpu, uint8_t opcode)
{
    cpu->last.opcode = opcode;
    cpu->last.masks_irq = cpu_masks_irq(&cpu->state);
    cpu->last.poll_advance = POLL_ADVANCE;
    mark_reached(&cpu->coverage, cpu->state.pc);
    return steps[opcode] != NULL;
}

static __attribute__((noinline)) bool step_through_bus(struct cpu *cpu)
{
    cpu->last.opcode = OP_nop_IMPLIED;
    const uint8_t opcode = read_cycle(cpu, cpu->state.pc);
    if (!begin_step(cpu, opcode)) {
        return false;
    }
    steps[opcode](cpu, read_cycle(cpu, cpu->state.pc + 1U));
    return true;
}

/* Every instruction reads the byte after its opcode, whether it needs it or not. */
bool cpu_step(struct cpu *cpu)
{
    struct cpu_state *const state = &cpu->state;
    const uint16_t second = (uint16_t)(state->pc + 1);
    const uint8_t opcode = state->memory[state->pc];
    if (state->clock + 1 >= state->stall_at ||
        (state->guards[state->pc] | state->guards[second]) & GUARD_BUS_READ ||
        !begin_step(cpu, opcode)) {
        return step_through_bus(cpu);
    }
    state->clock += 2;
    steps[opcode](cpu, state->memory[second]);
    return true;
}

void cpu_interrupt(struct cpu *cpu)
{
    struct core core = core_enter(cpu);
    cpu->last.opcode = OP_brk_IMM;
    dummy_read(&core, core.pc);
    dummy_read(&core, core.pc);
    interrupt(&core, 0);
    core_leave(&core);
}

void cpu_return(struct cpu *cpu)
{
    struct core core = core_enter(cpu);
    core.pc = (uint16_t)(core_pull(&core, 2) + 1);
    core_leave(&core);
}
