/*
 * The fast path. Each address is decoded once, to a handler for the instruction or the
 * superinstruction that begins there. Operands are still read from memory, so only a write to an
 * opcode undoes anything.
 *
 * Each handler ends by calling the next, which an optimising compiler makes a jump. The 6502's
 * registers are the arguments, and so stay in the PC's own.
 */
#define IS_SLOW_PATH false
#include "hardware/cpu/operations.h"

#include "hardware/cpu/decode.h"
#include "hardware/cpu/handler.h"
#include "hardware/cpu/poll.h"
#include "hardware/cpu/sequence.h"
#include "hardware/cpu/translate.h"

enum {
    LONGEST_RUN = 4096, /* cycles; it bounds the depth of calls where they do not become jumps */
    JUMPS_TO_TRANSLATE = 32,
    NOT_DECODED = -1, /* what handlers add to enum cpu_pause */
    NOT_TRANSLATED = -2
};

/* The most cycles that each can take, such as MOST_lda_ZP. */
enum {
#define OPCODE(code, operation, mode, access, cycles) \
    MOST_##operation##_##mode = (cycles) + MOST_EXTRA_CYCLES(MODE_##mode, ACCESS_##access),
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
};

#define HANDLER(name) static __attribute__((noinline)) CPU_HANDLER(name)
#define DISPATCH(core) GO_TO(handlers[(core).cpu->handlers[(core).pc]], core)

static cpu_handler *const handlers[HANDLER_COUNT];

HANDLER(not_decoded)
{
    core_leave(&CORE);
    return NOT_DECODED;
}

HANDLER(slow_path)
{
    core_leave(&CORE);
    return CPU_NEEDS_STEP;
}

HANDLER(interpret)
{
    return DISPATCH(CORE);
}

HANDLER(count_jump)
{
    struct cpu_translation *const translation = &cpu->translation;
    if (translation->code == NULL || cpu->state.status.modes & FLAG_DECIMAL ||
        ++translation->jumps[pc] < JUMPS_TO_TRANSLATE) {
        return DISPATCH(CORE);
    }
    core_leave(&CORE);
    return NOT_TRANSLATED;
}

/* The handler for a jump's target: its block, if it has one that may run. */
INLINE cpu_handler *block_or(const struct core *core, cpu_handler *otherwise)
{
    cpu_handler *const block = (cpu_handler *)core->cpu->translation.blocks[core->pc];
    return block != NULL && !(status_of(core)->modes & FLAG_DECIMAL) ? block : otherwise;
}

#define JUMP(core) (CPU_CAN_TRANSLATE ? GO_TO(block_or(&(core), count_jump), core) : DISPATCH(core))

/* It stops on its second turn, since most loops that are only passed through have no second. */
HANDLER(poll)
{
    const uint64_t clock = cpu->deadline - (uint64_t)left;
    const uint8_t opcode = cpu->state.memory[pc];
    const bool goes_round = clock - cpu->polled_at <= POLL_MAX_CYCLES || opcode == OP_jmp_ABS;
    cpu->polled_at = clock;
    if (!goes_round || clock >= cpu->polls_before) {
        return GO_TO(handlers[cpu_single_handlers[opcode]], CORE);
    }
    core_leave(&CORE);
    return CPU_WAITS;
}

INLINE bool loads_or_stores(enum mode mode, enum access access)
{
    return mode >= MODE_ZP && mode != MODE_IND && (access == ACCESS_READ || access == ACCESS_WRITE);
}

/* Whether the bus is all that keeps this instruction off the fast path. */
INLINE bool is_for_bus(struct core core, uint8_t opcode, enum mode mode, enum access access)
{
    core_locate(&core, mode, access);
    const uint8_t guards = core.cpu->state.guards[core.address];
    return core.cpu->runs_on_bus && !opcode_uses_adder(opcode) &&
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

HANDLER(has_stepped)
{
    core_leave(&CORE);
    cpu->last.masks_irq = cpu_masks_irq(&cpu->state);
    cpu->last.poll_advance = POLL_ADVANCE;
    return CPU_HAS_STEPPED;
}

/* For an instruction that execute has refused. */
#define OPCODE(code, operation, mode, access, cycles)                         \
    HANDLER(guarded_##operation##_##mode)                                     \
    {                                                                         \
        struct core core = CORE;                                              \
        if (!loads_or_stores(MODE_##mode, ACCESS_##access) ||                 \
            !is_for_bus(core, code, MODE_##mode, ACCESS_##access)) {          \
            return GO_TO(slow_path, core);                                    \
        }                                                                     \
        begin_on_bus(&core, code, MODE_##mode, ACCESS_##access, cycles);      \
        if (ACCESS_##access == ACCESS_WRITE) {                                \
            do_##operation(&core);                                            \
            cpu->bus.write(cpu, (uint16_t)core.address, (uint8_t)core.value); \
            core = resume_after_bus(cpu, MODE_##mode);                        \
        } else {                                                              \
            const uint8_t value = cpu->bus.read(cpu, (uint16_t)core.address); \
            core = resume_after_bus(cpu, MODE_##mode);                        \
            core.value = value;                                               \
            do_##operation(&core);                                            \
        }                                                                     \
        return core.cycles_left > 0 ? JUMP(core) : GO_TO(has_stepped, core);  \
    }
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

#define PLUS_MOST(name) +MOST_##name /* NOLINT(bugprone-macro-parentheses): a term of a sum */
#define EXECUTE(name)                                                     \
    if (RARELY(!execute_##name(&core))) {                                 \
        return GO_TO(guarded_##name, core);                               \
    }                                                                     \
    if (core.has_branched || opcode_jumps(OP_##name)) {                   \
        return OP_##name == OP_rti_IMPLIED ? DISPATCH(core) : JUMP(core); \
    }
#define RUN(name, most, otherwise, ...)    \
    HANDLER(run_##name)                    \
    {                                      \
        struct core core = CORE;           \
        if (RARELY(left < (most))) {       \
            return GO_TO(otherwise, core); \
        }                                  \
        __VA_ARGS__ return DISPATCH(core); \
    }

#define OPCODE(code, operation, mode, access, cycles) \
    RUN(operation##_##mode, MOST_##operation##_##mode, slow_path, EXECUTE(operation##_##mode))
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

#define SEQUENCE(number, first, ...)                                           \
    RUN(sequence_##number, 0 EACH(PLUS_MOST, first, __VA_ARGS__), run_##first, \
        EACH(EXECUTE, first, __VA_ARGS__))
#include "hardware/cpu/superinstructions.def"

static cpu_handler *const handlers[HANDLER_COUNT] = {
    not_decoded,
    slow_path,
    poll,
#define OPCODE(code, operation, mode, access, cycles) run_##operation##_##mode,
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
#define SEQUENCE(number, ...) run_sequence_##number,
#include "hardware/cpu/superinstructions.def"
};

const struct cpu_exits cpu_exits = {count_jump,
                                    {
                                        [EXIT_INTERPRET] = interpret,
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#define ALIAS(code, operation, mode) [code] = guarded_##operation##_##mode,
#include "hardware/cpu/opcodes.def"
                                    }};

/* A run may begin anywhere, as after a stall or an RTI, so that is not counted as a jump. */
enum cpu_pause cpu_run(struct cpu *cpu, uint64_t deadline)
{
    cpu->deadline = cpu->state.clock + LONGEST_RUN;
    cpu_shorten_run(cpu, deadline);
    for (;;) {
        struct core core = core_enter(cpu);
        core.cycles_left = (int64_t)(cpu->deadline - cpu->state.clock);
        const int pause = GO_TO(block_or(&core, handlers[cpu->handlers[core.pc]]), core);
        if (pause == NOT_DECODED) {
            cpu_decode(cpu);
        } else if (pause == NOT_TRANSLATED) {
            translate_block(cpu);
        } else {
            return (enum cpu_pause)pause;
        }
    }
}
