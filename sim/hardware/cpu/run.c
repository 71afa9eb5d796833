/*
 * The fast path. Each address is decoded once, to a handler for the instruction or the
 * superinstruction that begins there, and each handler jumps straight to the next. Operands are
 * still read from memory, so only a write to an opcode undoes anything.
 */
#define IS_SLOW_PATH false
#include "hardware/cpu/operations.h"

#include <string.h>

#include "base/memory.h"
#include "hardware/cpu/poll.h"
#include "hardware/cpu/sequence.h"

enum {
    SEQUENCE_MAX_SIZE = 3 * SEQUENCE_MAX_LENGTH
};

/* The most cycles that each can take, such as MOST_lda_ZP. */
enum {
#define OPCODE(code, operation, mode, access, cycles) \
    MOST_##operation##_##mode =                       \
        (cycles) + 2 * (MODE_##mode == MODE_REL) +    \
        (ACCESS_##access == ACCESS_READ &&            \
         (MODE_##mode == MODE_INDY || MODE_##mode == MODE_ABSX || MODE_##mode == MODE_ABSY)),
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
};

enum handler {
    HANDLER_DECODE,
    HANDLER_SLOW_PATH,
    HANDLER_WAIT,
#define HANDLER(name, work) HANDLER_##name,
#include "hardware/cpu/handlers.def"
};

static const uint16_t single_handlers[256] = {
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

static size_t last_byte(const struct cpu_state *state, size_t pc)
{
    return pc + (instruction_of(state->memory[pc])->mode >= MODE_ABS ? 2 : 1);
}

/* Pushes pass the guards, so nothing in the stack's page is decoded. BRK is left to cpu_step, where
 * the owner can see it. */
static bool is_plain(const struct cpu_state *state, size_t pc)
{
    const uint8_t opcode = state->memory[pc];
    return pc < CPU_MEMORY_SIZE - 3 && pc / 256 != CPU_STACK_PAGE / 256 &&
           !(state->guards[pc] & GUARDS_ON_RUN) &&
           !((state->guards[pc + 1] | state->guards[last_byte(state, pc)]) & GUARD_BUS_READ) &&
           single_handlers[opcode] != 0 && opcode != OP_brk_IMM && !opcode_is_unstable(opcode);
}

static bool is_poll(const struct cpu_state *state, size_t pc)
{
    struct poll poll;
    return poll_read(state, (uint16_t)pc, &poll);
}

/* The longest that `opcodes` begin with, or else the first of them alone. */
static struct superinstruction find_superinstruction(const uint8_t *opcodes, size_t length)
{
    /* The table is in the order of first opcodes, and then the longest first. */
    size_t at = 0;
    for (size_t half = 256; half > 0; half /= 2) {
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
    return (struct superinstruction){.length = 1, .handler = single_handlers[opcodes[0]]};
}

static void forget_handlers(struct cpu *cpu, size_t last)
{
    for (size_t back = 0; back < SEQUENCE_MAX_SIZE && back <= last; ++back) {
        cpu->handlers[last - back] = HANDLER_DECODE;
    }
}

/* All that is decoded counts as reached, so a sequence passes a branch only once a run has. */
static __attribute__((noinline)) void decode(struct cpu *cpu)
{
    struct cpu_state *const state = &cpu->state;
    const uint8_t *const reached = cpu->coverage.reached;
    size_t places[SEQUENCE_MAX_LENGTH];
    uint8_t opcodes[SEQUENCE_MAX_LENGTH] = {0};
    size_t length = 0;
    if (!reached[state->pc]) {
        forget_handlers(cpu, state->pc);
    }
    for (size_t pc = state->pc; length < SEQUENCE_MAX_LENGTH && is_plain(state, pc);) {
        const enum mode mode = instruction_of(state->memory[pc])->mode;
        places[length] = pc;
        opcodes[length++] = state->memory[pc];
        pc += mode_size(mode);
        if (mode == MODE_REL && !reached[pc]) {
            break;
        }
    }
    struct superinstruction found = {.handler = HANDLER_SLOW_PATH};
    if (length > 0 && is_poll(state, state->pc)) {
        found = (struct superinstruction){.length = 1, .handler = HANDLER_WAIT};
    } else if (length > 0) {
        found = find_superinstruction(opcodes, length);
    }
    cpu->handlers[state->pc] = found.handler;
    state->guards[state->pc] |= GUARD_DECODED;
    for (size_t at = 0; at < found.length; ++at) {
        state->guards[places[at]] |= GUARD_DECODED;
        mark_reached(&cpu->coverage, places[at]);
        /* The owner may put other memory in the next page alone. */
        const size_t last = last_byte(state, places[at]);
        state->guards[last] |= last / 256 != places[at] / 256 ? GUARD_DECODED : 0;
    }
}

void cpu_forget(struct cpu *cpu, uint16_t address)
{
    forget_handlers(cpu, address);
    cpu->state.guards[address] &= (uint8_t)~GUARD_DECODED;
}

#define NEEDS(cycles, otherwise)               \
    if (RARELY(core.cycles_left < (cycles))) { \
        goto otherwise;                        \
    }
#define PLUS_MOST(name) +MOST_##name /* NOLINT(bugprone-macro-parentheses): a term of a sum */
#define EXECUTE(name)                     \
    if (RARELY(!execute_##name(&core))) { \
        goto slow_path;                   \
    }                                     \
    if (core.has_branched) {              \
        DISPATCH                          \
    }
/*
 * The empty statement keeps gcc from leaving any of these in memory between handlers. With it,
 * clang 14 exchanges A and X.
 */
#ifdef __clang__
#define KEEP_IN_REGISTERS
#else
#define KEEP_IN_REGISTERS \
    __asm__("" : "+r"(core.cycles_left), "+r"(core.a), "+r"(core.x), "+r"(core.y));
#endif
#define DISPATCH KEEP_IN_REGISTERS goto *labels[cpu->handlers[core.pc]];

/* What run_decoded adds to enum cpu_pause. */
enum {
    NOT_DECODED = -1
};

/* It calls nothing, so that the compiler has every register of the PC's for the 6502's. */
/* NOLINTNEXTLINE(readability-function-size): a jump cannot leave its function. */
static __attribute__((noinline)) int run_decoded(struct cpu *cpu, uint64_t deadline)
{
    static const void *const labels[] = {
        &&not_decoded,
        &&slow_path,
        &&wait,
#define HANDLER(name, work) &&name, /* NOLINT(bugprone-macro-parentheses): a label */
#include "hardware/cpu/handlers.def"
    };
    struct core core = core_enter(cpu);
    core.cycles_left = (int64_t)(deadline - cpu->state.clock);
    cpu->deadline = deadline;
    DISPATCH

#define HANDLER(name, work) \
    name:                   \
    work DISPATCH
#include "hardware/cpu/handlers.def"

wait:
    if (core.cycles_left < 2 * POLL_MAX_CYCLES) {
        goto *labels[single_handlers[cpu->state.memory[core.pc]]];
    }
    core_leave(&core);
    return CPU_WAITS;
not_decoded:
    core_leave(&core);
    return NOT_DECODED;
slow_path:
    core_leave(&core);
    return CPU_NEEDS_STEP;
}

enum cpu_pause cpu_run(struct cpu *cpu, uint64_t deadline)
{
    for (;;) {
        const int pause = run_decoded(cpu, deadline);
        if (pause != NOT_DECODED) {
            return (enum cpu_pause)pause;
        }
        decode(cpu);
    }
}
