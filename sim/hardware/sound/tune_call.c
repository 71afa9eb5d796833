#include "hardware/sound/tune_call.h"

#include "base/model.h"

enum {
    PORT_SIZE = 2,
    RETURN_ADDRESS = C64_IO_END - 1, /* where no player can have code */
    MAX_CYCLES = 2000000
};

bool tune_is_chip(uint32_t address)
{
    return address < PORT_SIZE || (address >= C64_VIC && address < C64_IO_END);
}

void tune_guard_chips(struct cpu *cpu)
{
    const uint8_t guards = GUARD_BUS_READ | GUARD_BUS_WRITE | GUARD_STOP;
    cpu_guard(cpu, 0, PORT_SIZE, guards);
    cpu_guard(cpu, C64_VIC, C64_IO_END - C64_VIC, guards);
}

static bool explain_stop(uint16_t pc, struct error *error)
{
    if (pc == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "crashes, at a BRK or in a jump to $0000");
    }
    return FAIL(error, STATUS_BAD_INPUT, "jumps to $%04X, which is outside the tune%s", pc,
                pc >= C64_IO_END ? ": a game runs with the KERNAL switched out" : "");
}

bool tune_call(struct cpu *cpu, uint16_t routine, uint8_t a, struct error *error)
{
    struct cpu_state *const state = &cpu->state;
    state->memory[CPU_STACK_PAGE + 0xFF] = (RETURN_ADDRESS - 1) / 256;
    state->memory[CPU_STACK_PAGE + 0xFE] = (RETURN_ADDRESS - 1) % 256;
    state->s = 0xFD;
    state->pc = routine;
    state->a = a;
    state->x = state->y = 0;
    cpu_set_flags(state, FLAG_ZERO);
    const uint64_t deadline = state->clock + MAX_CYCLES;
    while (state->clock < deadline) {
        cpu_run(cpu, deadline);
        if (state->guards[state->pc] & GUARD_STOP) {
            return state->pc == RETURN_ADDRESS || explain_stop(state->pc, error);
        }
        if (!cpu_step(cpu)) {
            return FAIL(error, STATUS_BAD_INPUT, "jams the processor at $%04X", state->pc);
        }
    }
    return FAIL(error, STATUS_BAD_INPUT, "does not return within %d cycles, and is then at $%04X",
                MAX_CYCLES, state->pc);
}
