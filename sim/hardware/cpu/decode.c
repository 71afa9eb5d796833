#include "hardware/cpu/decode.h"

#include <string.h>

#include "base/memory.h"
#include "hardware/cpu/instruction.h"
#include "hardware/cpu/poll.h"
#include "hardware/cpu/sequence.h"
#include "hardware/cpu/translate.h"

enum {
    SEQUENCE_MAX_SIZE = 3 * SEQUENCE_MAX_LENGTH
};

const uint16_t cpu_single_handlers[256] = {
#define ALIAS(code, operation, mode) [code] = HANDLER_##operation##_##mode,
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
};

static const struct superinstruction {
    uint8_t opcodes[SEQUENCE_MAX_LENGTH];
    uint8_t length;
    uint16_t handler;
} superinstructions[] = {
#define SEQUENCE(number, ...)                             \
    {{EACH(OPCODE_ITEM, __VA_ARGS__)},                    \
     sizeof((uint8_t[]){EACH(OPCODE_ITEM, __VA_ARGS__)}), \
     HANDLER_sequence_##number},
#include "hardware/cpu/superinstructions.def"
};

size_t cpu_last_byte(const struct cpu_state *state, size_t pc)
{
    return pc + (instruction_of(state->memory[pc])->mode >= MODE_ABS ? 2 : 1);
}

/* Pushes pass the guards, so nothing in the stack's page is decoded. BRK is left to cpu_step, where
 * the owner can see it. */
bool cpu_is_plain(const struct cpu_state *state, size_t pc)
{
    const uint8_t opcode = state->memory[pc];
    return pc < CPU_MEMORY_SIZE - 3 && pc / 256 != CPU_STACK_PAGE / 256 &&
           !(state->guards[pc] & GUARDS_ON_RUN) &&
           !((state->guards[pc + 1] | state->guards[cpu_last_byte(state, pc)]) & GUARD_BUS_READ) &&
           cpu_single_handlers[opcode] != 0 && opcode != OP_brk_IMM && !opcode_is_unstable(opcode);
}

bool cpu_is_poll(const struct cpu_state *state, size_t pc)
{
    struct poll poll;
    return poll_read(state, (uint16_t)pc, &poll);
}

/* The longest that `opcodes` begin with, or else the first of them alone. */
static struct superinstruction find_superinstruction(const uint8_t *opcodes, size_t length)
{
    /* The table is in the order of first opcodes, and then the longest first. */
    size_t at = 0;
    for (size_t half = 1024; half > 0; half /= 2) {
        if (at + half <= COUNT_OF(superinstructions) &&
            superinstructions[at + half - 1].opcodes[0] < opcodes[0]) {
            at += half;
        }
    }
    for (; at < COUNT_OF(superinstructions) && superinstructions[at].opcodes[0] == opcodes[0];
         ++at) {
        const struct superinstruction *const entry = &superinstructions[at];
        if (entry->opcodes[1] == opcodes[1] && entry->length <= length &&
            memcmp(entry->opcodes, opcodes, entry->length) == 0) {
            return *entry;
        }
    }
    return (struct superinstruction){.length = 1, .handler = cpu_single_handlers[opcodes[0]]};
}

static void forget_handlers(struct cpu *cpu, size_t last)
{
    for (size_t back = 0; back < SEQUENCE_MAX_SIZE && back <= last; ++back) {
        cpu->handlers[last - back] = HANDLER_DECODE;
    }
}

static void guard_code(struct cpu *cpu, size_t address)
{
    cpu->state.guards[address] |= GUARD_DECODED;
    translate_note_guards(cpu, address, 1, GUARD_DECODED);
}

/* All that is decoded counts as reached, so a sequence passes a branch only once a run has. */
void cpu_decode(struct cpu *cpu)
{
    struct cpu_state *const state = &cpu->state;
    const uint8_t *const reached = cpu->coverage.reached;
    size_t places[SEQUENCE_MAX_LENGTH] = {0};
    uint8_t opcodes[SEQUENCE_MAX_LENGTH] = {0};
    size_t length = 0;
    if (!reached[state->pc]) {
        forget_handlers(cpu, state->pc);
    }
    for (size_t pc = state->pc; length < SEQUENCE_MAX_LENGTH && cpu_is_plain(state, pc);) {
        const enum mode mode = instruction_of(state->memory[pc])->mode;
        places[length] = pc;
        opcodes[length++] = state->memory[pc];
        pc += mode_size(mode);
        if (mode == MODE_REL && !reached[pc]) {
            break;
        }
    }
    struct superinstruction found = {.handler = HANDLER_SLOW_PATH};
    if (length > 0 && cpu_is_poll(state, state->pc)) {
        found = (struct superinstruction){.length = 1, .handler = HANDLER_POLL};
    } else if (length > 0) {
        found = find_superinstruction(opcodes, length);
    }
    cpu->handlers[state->pc] = found.handler;
    guard_code(cpu, state->pc);
    for (size_t at = 0; at < found.length; ++at) {
        guard_code(cpu, places[at]);
        mark_reached(&cpu->coverage, places[at]);
        /* The owner may put other memory in the next page alone. */
        const size_t last = cpu_last_byte(state, places[at]);
        if (last / 256 != places[at] / 256) {
            guard_code(cpu, last);
        }
    }
}

void cpu_forget(struct cpu *cpu, uint16_t address)
{
    forget_handlers(cpu, address);
    translate_forget(cpu, address);
    cpu->state.guards[address] &= (uint8_t)~GUARD_DECODED;
}
