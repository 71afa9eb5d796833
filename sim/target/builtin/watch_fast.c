/*
 * Most instructions change nothing that the watch keeps. This runs those on the fast path, and
 * stops after any other, so that watch_executed alone decides what an instruction means.
 */
#include "target/builtin/watch.h"

#define FOLLOWER struct watch
#include "hardware/cpu/follow.h"

INLINE uint8_t code_marks_at(const struct watch *watch, size_t pc)
{
    return watch->run.is_unpacked && watch_sees_ram(watch, (uint16_t)pc) ? MARK_OWN | MARK_NOT_RUN
                                                                         : 0;
}

INLINE bool passes_read(const struct watch *watch, size_t address)
{
    return !RARELY(watch->run.marks[address] & watch->notable_reads) ||
           !watch_sees_ram(watch, (uint16_t)address);
}

INLINE bool passes_write_in_interrupt(struct watch *watch, size_t address, size_t pc)
{
    const struct extent temporaries = watch->foreign->debug.temporaries;
    if (watch->checks && address >= temporaries.first && address < temporaries.end &&
        !watch->run.temporaries[address].is_written) {
        return false;
    }
    if (watch->log != NULL) {
        interrupt_log_note(watch->log, (uint16_t)address,
                           watch->last_pcs[1] != 0 ? watch->last_pcs[1] : (uint16_t)pc);
    }
    return watch->run.marks[address] & MARK_INTERRUPT;
}

INLINE bool passes_write(struct watch *watch, size_t address, size_t pc)
{
    const uint8_t marks = watch->run.marks[address];
    if (!RARELY((marks & (MARKS_CHECKED | MARK_BLAMED | MARK_INTERRUPT)) |
                watch->run.is_in_interrupt)) {
        return true;
    }
    if (marks & MARK_BLAMED ||
        (marks & MARKS_CHECKED && watch_sees_ram(watch, (uint16_t)address))) {
        return false;
    }
    return watch->run.is_in_interrupt ? passes_write_in_interrupt(watch, address, pc)
                                      : !(marks & MARK_INTERRUPT);
}

INLINE bool passes_indexed_write(const struct watch *watch, const struct core *core,
                                 const struct followed *followed)
{
    const struct debug_info *const debug = &watch->foreign->debug;
    const uint16_t address = (uint16_t)core->address;
    if (!watch->checks || watch->code_marks == 0) {
        return true;
    }
    if (followed->mode == MODE_INDY &&
        core->cpu->state.memory[followed->pc + 1] == debug->stack_pointer) {
        return !watch->is_static[address];
    }
    const uint16_t array = watch->arrays[watch->last_pcs[1]];
    return !(watch->run.marks[address] & MARK_C_FUNCTION) &&
           (array == ARRAY_NONE || (array != ARRAY_NOT_SOUGHT &&
                                    !is_just_past(&debug->objects[array - FIRST_ARRAY], address)));
}

INLINE bool passes_operand(struct watch *watch, const struct core *core,
                           const struct followed *followed)
{
    if (followed->mode == MODE_INDY) {
        const uint8_t pointer = core->cpu->state.memory[followed->pc + 1];
        if (RARELY((watch->run.marks[pointer] | watch->run.marks[(uint8_t)(pointer + 1)]) &
                   MARK_CLOBBERED)) {
            return false;
        }
    }
    if (followed->access == ACCESS_READ) {
        return passes_read(watch, core->address);
    }
    return passes_write(watch, core->address, followed->pc) &&
           (followed->mode == MODE_ZP || followed->mode == MODE_ABS ||
            passes_indexed_write(watch, core, followed));
}

/* Whether all that concerns the watch is a comparison, of which neither side is a typed key. */
INLINE bool passes_comparison(const struct watch *watch, const struct core *core,
                              const struct followed *followed, uint8_t concerns)
{
    /* No comparison has a lower opcode, so the compiler drops this from most instructions. */
    const bool *const is_typed = watch->run.is_typed;
    return followed->opcode >= OP_cpy_IMM && concerns == IN_KEY &&
           (!(is_typed[core->value] | is_typed[core->a] | is_typed[core->x] | is_typed[core->y]) ||
            !watch_sees_ram(watch, (uint16_t)followed->pc));
}

INLINE bool follower_goes_on(struct watch *watch, const struct core *core,
                             const struct followed *followed)
{
    const uint8_t opcode = followed->opcode;
    const uint8_t marks = watch->run.marks[followed->pc] & watch->code_marks;
    const uint8_t concerns = watch->concerns[opcode] & watch->holders;
    if (RARELY(marks & MARK_NOT_RUN) ||
        (RARELY(concerns != 0) && !passes_comparison(watch, core, followed, concerns))) {
        return false;
    }
    watch->last_pcs[marks / MARK_OWN] = (uint16_t)followed->pc;
    if (followed->mode >= MODE_ZP && followed->access & ACCESS_MODIFY) {
        return passes_operand(watch, core, followed);
    }
    const bool jumps = opcode == OP_jsr_ABS || opcode == OP_jmp_ABS || opcode == OP_jmp_IND;
    if (jumps || opcode == OP_rts_IMPLIED || opcode == OP_rti_IMPLIED) {
        watch->code_marks = code_marks_at(watch, core->pc);
        if (RARELY(core->pc == watch->main || core->pc == KERNAL_LOAD)) {
            return false;
        }
    }
    return (followed->access != ACCESS_PULL && opcode != OP_txs_IMPLIED) ||
           !watch_has_left_interrupt(watch);
}

enum cpu_pause watch_follow(struct observer *observer, struct machine *machine, uint64_t deadline)
{
    struct watch *const watch = (struct watch *)observer;
    struct thread *const thread = &watch->run.thread;
    for (;;) {
        watch->last_pcs[1] = thread->own_pc;
        watch->holders = thread->unset | (watch_awaits_key_test(watch) ? IN_KEY : 0);
        watch->code_marks = code_marks_at(watch, machine->cpu.state.pc);
        const enum follow_stop stop = cpu_follow(&machine->cpu, deadline, watch);
        thread->own_pc = watch->last_pcs[1];
        if (stop != FOLLOW_STOPPED) {
            return stop == FOLLOW_WAITS ? CPU_WAITS : CPU_NEEDS_STEP;
        }
        watch_executed(observer, machine, watch->following.pc);
        if (machine->state.is_halted || !machine->state.is_followed) {
            return CPU_NEEDS_STEP;
        }
    }
}
