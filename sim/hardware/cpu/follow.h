/*
 * The fast path again, for an observer that must glance at every instruction. It is compiled into
 * the observer's own file, so that the glance is made for each opcode and costs a few tests.
 *
 * That file first defines `struct follower`, which is small enough for the PC's registers, and then
 * follower_goes_on. Nothing is decoded ahead, so this is some times slower than cpu_run.
 */
#ifndef SIM_HARDWARE_CPU_FOLLOW_H
#define SIM_HARDWARE_CPU_FOLLOW_H

#define IS_SLOW_PATH false
#include "hardware/cpu/operations.h"

#include "hardware/cpu/poll.h"

enum {
    LONGEST_INSTRUCTION = 8, /* cycles */
    LONGEST_POLL = 13        /* bytes */
};

/* An instruction that has just run. The first three are constants wherever this is inlined. */
struct followed {
    uint8_t opcode;
    enum mode mode;
    enum access access;
    size_t pc;
    uint8_t overwritten; /* as in struct cpu_last_step */
};

/* Returning false stops the run, with cpu->last filled as by cpu_step. */
INLINE bool follower_goes_on(struct follower *follower, const struct core *core,
                             const struct followed *followed);

enum follow_stop {
    FOLLOW_NEEDS_STEP,
    FOLLOW_WAITS, /* these two as in enum cpu_pause */
    FOLLOW_STOPPED,
    FOLLOW_GOES_ON
};

struct following {
    struct follower follower;
    uint16_t pc;           /* of the instruction after which the follower stopped the run */
    bool *is_working_loop; /* by address: a short loop begins there that is none of poll.h's */
};

INLINE enum follow_stop follow_end(struct following *following, struct follower *follower,
                                   struct core *core, struct followed *followed)
{
    struct cpu *const cpu = core->cpu;
    core_end(core, followed->mode, followed->access);
    mark_reached(&cpu->coverage, followed->pc);
    if (RARELY(!follower_goes_on(follower, core, followed))) {
        cpu->last.opcode = followed->opcode;
        cpu->last.address = (uint16_t)core->address;
        cpu->last.overwritten = followed->overwritten;
        following->pc = (uint16_t)followed->pc;
        return FOLLOW_STOPPED;
    }
    const bool has_jumped = core->has_branched || followed->opcode == OP_jmp_ABS;
    return has_jumped && followed->pc - core->pc < LONGEST_POLL &&
                   RARELY(!following->is_working_loop[core->pc])
               ? FOLLOW_WAITS
               : FOLLOW_GOES_ON;
}

INLINE bool follow_begin(struct core *core, struct followed *followed, int cycles)
{
    const struct cpu_state *const state = &core->cpu->state;
    if (followed->opcode == OP_brk_IMM || opcode_is_unstable(followed->opcode) ||
        !core_begin(core, followed->opcode, followed->mode, followed->access, cycles)) {
        return false;
    }
    if (followed->mode >= MODE_ZP && followed->access & ACCESS_WRITE) {
        followed->overwritten = state->memory[core->address];
    }
    return true;
}

#define OPCODE(code, operation, mode, access, cycles)                                 \
    INLINE enum follow_stop follow_##operation##_##mode(                              \
        struct following *following, struct follower *follower, struct core *core)    \
    {                                                                                 \
        struct followed followed = {code, MODE_##mode, ACCESS_##access, core->pc, 0}; \
        if (RARELY(!follow_begin(core, &followed, cycles))) {                         \
            return FOLLOW_NEEDS_STEP;                                                 \
        }                                                                             \
        do_##operation(core);                                                         \
        return follow_end(following, follower, core, &followed);                      \
    }
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

/* No instruction reaches past the byte at pc + 2, and the last bytes of memory are left to wrap. */
INLINE bool follow_needs_step(const struct core *core)
{
    const uint8_t *const guards = core->cpu->state.guards + core->pc;
    return core->cycles_left < LONGEST_INSTRUCTION || guards[0] & GUARDS_ON_RUN ||
           core->pc >= CPU_MEMORY_SIZE - 3 || guards[2] & GUARD_BUS_READ;
}

#define FOLLOW_NEXT                         \
    if (RARELY(follow_needs_step(&core))) { \
        goto needs_step;                    \
    }                                       \
    goto *labels[cpu->state.memory[core.pc]];

/* NOLINTNEXTLINE(readability-function-size): a jump cannot leave its function. */
static __attribute__((noinline)) enum follow_stop follow_code(struct cpu *cpu, uint64_t deadline,
                                                              struct following *following)
{
    static const void *const labels[256] = {
#define JAM(code) [code] = &&needs_step
        JAM(0x02), JAM(0x12), JAM(0x22), JAM(0x32), JAM(0x42), JAM(0x52),
        JAM(0x62), JAM(0x72), JAM(0x92), JAM(0xB2), JAM(0xD2), JAM(0xF2),
#define ALIAS(code, operation, mode) [code] = &&operation##_##mode,
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
    };
    struct follower follower = following->follower;
    struct core core = core_enter(cpu);
    enum follow_stop stop = FOLLOW_NEEDS_STEP;
    core.cycles_left = (int64_t)(deadline - cpu->state.clock);
    cpu->deadline = deadline;
    FOLLOW_NEXT

#define OPCODE(code, operation, mode, access, cycles)                                     \
    operation##_##mode : stop = follow_##operation##_##mode(following, &follower, &core); \
    if (RARELY(stop != FOLLOW_GOES_ON)) {                                                 \
        goto leave;                                                                       \
    }                                                                                     \
    FOLLOW_NEXT
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

needs_step:
    stop = FOLLOW_NEEDS_STEP;
leave:
    core_leave(&core);
    following->follower = follower;
    return stop;
}

/* As cpu_run, but the follower may stop it. It never returns FOLLOW_GOES_ON. */
static inline enum follow_stop cpu_follow(struct cpu *cpu, uint64_t deadline,
                                          struct following *following)
{
    for (;;) {
        const enum follow_stop stop = follow_code(cpu, deadline, following);
        struct poll poll;
        if (stop != FOLLOW_WAITS || poll_read(&cpu->state, cpu->state.pc, &poll)) {
            return stop;
        }
        following->is_working_loop[cpu->state.pc] = true;
    }
}

#endif
