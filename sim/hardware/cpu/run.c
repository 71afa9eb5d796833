/*
 * The fast path's interpreter. Each address is decoded once, to a handler for the instruction or
 * the superinstruction that begins there. Operands are still read from memory, so only a write to
 * an opcode undoes anything.
 */
#define IS_SLOW_PATH false
#include "hardware/cpu/bus_access.h"

#include "hardware/cpu/decode.h"
#include "hardware/cpu/handler.h"
#include "hardware/cpu/poll.h"
#include "hardware/cpu/sequence.h"
#include "hardware/cpu/translate.h"

enum {
    LONGEST_RUN = 4096, /* cycles; it bounds the depth of calls where they do not become jumps */
    LONGEST_STEP = 8,
    JUMPS_TO_TRANSLATE = 100,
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
#define DECODED(core) handlers[(core).cpu->handlers[(core).pc]]

static cpu_handler *const handlers[HANDLER_COUNT];

HANDLER(not_decoded)
{
    core_leave(&CORE);
    return NOT_DECODED;
}

HANDLER(slow_path)
{
    cpu->has_met_guard = left >= LONGEST_STEP;
    core_leave(&CORE);
    return CPU_NEEDS_STEP;
}

HANDLER(interpret)
{
    return GO_TO(DECODED(CORE), CORE);
}

HANDLER(count_jump)
{
    struct cpu_translation *const translation = &cpu->translation;
    if (translation->code == NULL || cpu->state.status.modes & FLAG_DECIMAL ||
        ++translation->jumps[pc] < JUMPS_TO_TRANSLATE) {
        return GO_TO(DECODED(CORE), CORE);
    }
    core_leave(&CORE);
    return NOT_TRANSLATED;
}

/* The block that begins at the program counter, if there is one that may run. */
INLINE cpu_handler *block_or(const struct core *core, cpu_handler *otherwise)
{
    cpu_handler *const block = (cpu_handler *)core->cpu->translation.blocks[core->pc];
    return CPU_CAN_TRANSLATE && block != NULL && !(status_of(core)->modes & FLAG_DECIMAL)
               ? block
               : otherwise;
}

#define DISPATCH(core) GO_TO(block_or(&(core), DECODED(core)), core)
#define JUMP(core) GO_TO(block_or(&(core), CPU_CAN_TRANSLATE ? count_jump : DECODED(core)), core)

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

HANDLER(has_stepped)
{
    core_leave(&CORE);
    cpu->last.masks_irq = cpu_masks_irq(&cpu->state);
    cpu->last.poll_advance = POLL_ADVANCE;
    return CPU_HAS_STEPPED;
}

/* For an instruction that execute has refused. */
#define OPCODE(code, operation, mode, access, cycles)                        \
    HANDLER(guarded_##operation##_##mode)                                    \
    {                                                                        \
        if (!is_for_bus(CORE, code, MODE_##mode, ACCESS_##access)) {         \
            return GO_TO(slow_path, CORE);                                   \
        }                                                                    \
        const struct core core = through_bus_##operation##_##mode(CORE);     \
        return core.cycles_left > 0 ? JUMP(core) : GO_TO(has_stepped, core); \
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
                                    has_stepped,
                                    {
                                        [EXIT_INTERPRET] = interpret,
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#define ALIAS(code, operation, mode) [code] = guarded_##operation##_##mode,
#include "hardware/cpu/opcodes.def"
                                    }};

/* After a deadline a run may begin anywhere, so only an interrupt's handler counts as a jump. */
enum cpu_pause cpu_run(struct cpu *cpu, uint64_t deadline)
{
    cpu->deadline = cpu->state.clock + LONGEST_RUN;
    cpu_shorten_run(cpu, deadline);
    for (;;) {
        struct core core = core_enter(cpu);
        core.cycles_left = (int64_t)(cpu->deadline - cpu->state.clock);
        const bool counts = cpu->has_met_guard || cpu->last.opcode == OP_brk_IMM;
        const int pause = GO_TO(block_or(&core, counts ? count_jump : DECODED(core)), core);
        if (pause == NOT_DECODED) {
            cpu_decode(cpu);
        } else if (pause == NOT_TRANSLATED) {
            translate_block(cpu);
        } else {
            return (enum cpu_pause)pause;
        }
    }
}
