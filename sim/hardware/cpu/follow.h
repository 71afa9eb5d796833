/*
 * The fast path again, for an observer that must glance at every instruction. It is compiled into
 * the observer's own file, so that the glance is made for each opcode and costs a few tests.
 *
 * That file first defines FOLLOWER, a struct type with a member `following`, and then
 * follower_goes_on. Nothing is decoded ahead, so this takes about twice as long as cpu_run.
 */
#ifndef SIM_HARDWARE_CPU_FOLLOW_H
#define SIM_HARDWARE_CPU_FOLLOW_H

#define IS_SLOW_PATH false
#include "hardware/cpu/operations.h"

#include <string.h>

#include "hardware/cpu/following.h"
#include "hardware/cpu/poll.h"

enum {
    LONGEST_POLL = 13 /* bytes */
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
INLINE bool follower_goes_on(FOLLOWER *follower, const struct core *core,
                             const struct followed *followed);

enum follow_stop {
    FOLLOW_NEEDS_STEP,
    FOLLOW_WAITS, /* these two as in enum cpu_pause */
    FOLLOW_STOPPED,
    FOLLOW_GOES_ON
};

INLINE uint64_t follow_clock(const struct core *core)
{
    return core->cpu->deadline - (uint64_t)core->cycles_left;
}

INLINE enum follow_stop follow_end(FOLLOWER *follower, struct core *core, struct followed *followed)
{
    struct cpu *const cpu = core->cpu;
    core_end(core, followed->mode, followed->access);
    mark_reached(&cpu->coverage, followed->pc);
    if (RARELY(!follower_goes_on(follower, core, followed))) {
        cpu->last.opcode = followed->opcode;
        cpu->last.address = (uint16_t)core->address;
        cpu->last.overwritten = followed->overwritten;
        follower->following.pc = (uint16_t)followed->pc;
        return FOLLOW_STOPPED;
    }
    const bool has_jumped = core->has_branched || followed->opcode == OP_jmp_ABS;
    if (has_jumped && followed->pc - core->pc < LONGEST_POLL &&
        RARELY(!follower->following.is_working_loop[core->pc])) {
        follower->following.pc = (uint16_t)followed->pc;
        return FOLLOW_WAITS;
    }
    return FOLLOW_GOES_ON;
}

INLINE bool follow_begin(struct core *core, struct followed *followed, int cycles)
{
    const struct cpu_state *const state = &core->cpu->state;
    const bool may_cross =
        followed->access == ACCESS_READ &&
        (followed->mode == MODE_INDY || followed->mode == MODE_ABSX || followed->mode == MODE_ABSY);
    if (core->cycles_left < cycles + may_cross + 2 * (followed->mode == MODE_REL) ||
        followed->opcode == OP_brk_IMM || opcode_is_unstable(followed->opcode) ||
        !core_begin(core, followed->opcode, followed->mode, followed->access, cycles)) {
        return false;
    }
    if (followed->mode >= MODE_ZP && followed->access & ACCESS_WRITE) {
        followed->overwritten = state->memory[core->address];
    }
    return true;
}

#define OPCODE(code, operation, mode, access, cycles)                                          \
    INLINE enum follow_stop follow_##operation##_##mode(FOLLOWER *follower, struct core *core) \
    {                                                                                          \
        struct followed followed = {code, MODE_##mode, ACCESS_##access, core->pc, 0};          \
        if (RARELY(!follow_begin(core, &followed, cycles))) {                                  \
            return FOLLOW_NEEDS_STEP;                                                          \
        }                                                                                      \
        do_##operation(core);                                                                  \
        return follow_end(follower, core, &followed);                                          \
    }
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

/* No instruction reaches past the byte at pc + 2, and the last bytes of memory are left to wrap. */
INLINE bool follow_needs_step(const struct core *core)
{
    static const uint8_t stopping[4] = {GUARDS_ON_RUN, 0, GUARD_BUS_READ, 0};
    uint32_t guards = 0;
    uint32_t mask = 0;
    if (RARELY(core->pc > CPU_MEMORY_SIZE - 4)) {
        return true;
    }
    memcpy(&guards, core->cpu->state.guards + core->pc, sizeof guards);
    memcpy(&mask, stopping, sizeof mask);
    return guards & mask;
}

#define FOLLOW_NEXT                         \
    if (RARELY(follow_needs_step(&core))) { \
        goto needs_step;                    \
    }                                       \
    goto *labels[cpu->state.memory[core.pc]];

/* NOLINTNEXTLINE(readability-function-size): a jump cannot leave its function. */
static __attribute__((noinline)) enum follow_stop follow_code(struct cpu *cpu, uint64_t deadline,
                                                              FOLLOWER *follower)
{
    static const void *const labels[256] = {
#define JAM(code) [code] = &&needs_step
        JAM(0x02), JAM(0x12), JAM(0x22), JAM(0x32), JAM(0x42), JAM(0x52),
        JAM(0x62), JAM(0x72), JAM(0x92), JAM(0xB2), JAM(0xD2), JAM(0xF2),
#define ALIAS(code, operation, mode) [code] = &&operation##_##mode,
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
    };
    struct core core = core_enter(cpu);
    enum follow_stop stop = FOLLOW_NEEDS_STEP;
    core.cycles_left = (int64_t)(deadline - cpu->state.clock);
    cpu->deadline = deadline;
    FOLLOW_NEXT

#define OPCODE(code, operation, mode, access, cycles)                         \
    operation##_##mode : stop = follow_##operation##_##mode(follower, &core); \
    if (RARELY(stop != FOLLOW_GOES_ON)) {                                     \
        goto leave;                                                           \
    }                                                                         \
    FOLLOW_NEXT
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

needs_step:
    stop = FOLLOW_NEEDS_STEP;
leave:
    core_leave(&core);
    return stop;
}

/* FOLLOW_WAITS if the last instruction has gone back to the top of a poll, or else `otherwise`. */
static inline enum follow_stop follow_check_loop(const struct cpu *cpu, FOLLOWER *follower,
                                                 enum follow_stop otherwise)
{
    const struct cpu_state *const state = &cpu->state;
    struct poll poll;
    if ((uint16_t)(follower->following.pc - state->pc) >= LONGEST_POLL ||
        follower->following.is_working_loop[state->pc]) {
        return otherwise;
    }
    if (poll_read(state, state->pc, &poll)) {
        return FOLLOW_WAITS;
    }
    /* A guard also keeps a loop from counting as a poll, and may be lifted. */
    uint8_t guards = 0;
    for (size_t at = state->pc; at <= follower->following.pc; ++at) {
        guards |= state->guards[at];
    }
    follower->following.is_working_loop[state->pc] = !(guards & GUARD_PAUSE);
    return otherwise;
}

/* As cpu_run, but the follower may stop it. It never returns FOLLOW_GOES_ON. */
static inline enum follow_stop cpu_follow(struct cpu *cpu, uint64_t deadline, FOLLOWER *follower)
{
    enum follow_stop stop = FOLLOW_GOES_ON;
    while (stop == FOLLOW_GOES_ON) {
        stop = follow_code(cpu, deadline, follower);
        stop = stop == FOLLOW_WAITS ? follow_check_loop(cpu, follower, FOLLOW_GOES_ON) : stop;
    }
    return stop;
}

#endif
