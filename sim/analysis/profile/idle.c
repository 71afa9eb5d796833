#include "analysis/profile/idle.h"

#include <string.h>

#include "hardware/c64/autostart.h"

#define FOLLOWER struct idle_finder
#include "hardware/cpu/follow.h"

enum {
    INTERRUPT_CYCLES = 7,
    LONGEST_POLL_TURN = 5,     /* instructions */
    LONGEST_RASTER_TURN = 400, /* cycles */
    ANY_LINE = 256
};

/* Compiled C leaves the raster line on its stack as it waits, and a new line is no progress. */
INLINE size_t hashed_value(const struct idle_finder *finder, uint64_t clock, size_t value)
{
    return RARELY(clock < finder->lines_until) &&
                   (value == finder->lines[0] || value == finder->lines[1])
               ? ANY_LINE
               : value;
}

/* Memory's hash is the sum of its bytes, each times a weight, so a write changes it in one step. */
INLINE void hash_write(struct idle_finder *finder, uint64_t clock, size_t address, uint8_t before,
                       uint8_t after)
{
    const uint64_t weight = (address + 1) * 0x9E3779B97F4A7C15U;
    finder->memory_hash += (weight ^ weight >> 31) * ((uint64_t)hashed_value(finder, clock, after) -
                                                      hashed_value(finder, clock, before));
}

INLINE uint64_t hash_state(uint64_t memory_hash, size_t a, size_t x, size_t y, size_t s)
{
    return memory_hash + (a | x << 8 | y << 16 | s << 24);
}

/* Only a read that soon follows another can be part of a wait. */
static void note_raster_read(struct idle_finder *finder, const struct cpu_state *cpu)
{
    const bool is_repeat = cpu->clock < finder->line_clock + LONGEST_RASTER_TURN;
    finder->lines[1] = finder->lines[0];
    finder->lines[0] = cpu->a;
    finder->line_clock = cpu->clock;
    finder->lines_until = is_repeat ? cpu->clock + LONGEST_RASTER_TURN : 0;
}

INLINE void open_span(struct idle_finder *finder, size_t pc, uint8_t s)
{
    struct code_span *const span = &finder->pending[finder->pending_count];
    span->pc = (uint16_t)pc;
    span->s = s;
    span->is_in_rom = banks_view(finder->banks, (uint16_t)pc) == VIEW_ROM;
}

INLINE void close_span(struct idle_finder *finder, uint64_t clock, uint8_t last_opcode)
{
    struct code_span *const span = &finder->pending[finder->pending_count++];
    span->cycles = (uint16_t)(clock - finder->clock);
    span->instructions = (uint16_t)(finder->instructions - finder->earlier_instructions);
    span[1].arrival =
        last_opcode == OP_jsr_ABS || last_opcode == OP_jmp_IND ? ARRIVAL_CALL : ARRIVAL_PLAIN;
    finder->clock = clock;
    finder->earlier_instructions = finder->instructions;
}

static void pass_on(struct idle_finder *finder)
{
    finder->work += functions_count(finder->functions, finder->pending, finder->pending_count);
    finder->pending[0] = finder->pending[finder->pending_count];
    finder->pending_count = 0;
    memset(finder->loops, 0, sizeof finder->loops);
}

/* An interrupt that came during the turn is still work. */
static void drop_turn(struct idle_finder *finder, uint32_t first)
{
    uint32_t kept = first;
    int16_t handler_s = -1;
    for (uint32_t at = first; at < finder->pending_count; ++at) {
        const struct code_span *const span = &finder->pending[at];
        if (span->s > handler_s) {
            handler_s = (int16_t)(span->arrival == ARRIVAL_INTERRUPT ? span->s : -1);
        }
        if (handler_s >= 0) {
            finder->pending[kept++] = *span;
        } else {
            finder->instructions -= span->instructions;
        }
    }
    finder->pending[kept] = finder->pending[finder->pending_count];
    finder->pending_count = kept;
    finder->earlier_instructions = finder->instructions;
    finder->has_idled = finder->has_left_rom;
}

INLINE bool goes_back(uint8_t opcode, enum mode mode, size_t from, size_t to)
{
    return (mode == MODE_REL || opcode == OP_jmp_ABS) && to <= from;
}

INLINE bool may_be_poll(const struct idle_finder *finder, size_t from, size_t to)
{
    return from - to < LONGEST_POLL && !finder->following.is_working_loop[to];
}

INLINE void begin_turn(struct idle_finder *finder, size_t pc, uint64_t state, uint16_t longest_turn)
{
    finder->loops[pc % IDLE_LOOP_SLOTS] = (struct loop_top){
        (uint16_t)pc, longest_turn, finder->pending_count, finder->instructions, state};
}

/* From one wait's last turn to the next wait's first lies a frame's work, which is no idle turn. */
static void reach_loop_top(struct idle_finder *finder, const struct cpu_state *cpu, uint16_t from)
{
    const struct loop_top *const top = &finder->loops[cpu->pc % IDLE_LOOP_SLOTS];
    const uint64_t state = hash_state(finder->memory_hash, cpu->a, cpu->x, cpu->y, cpu->s);
    const uint32_t length = finder->instructions - top->instructions;
    struct poll poll;
    const bool is_poll = may_be_poll(finder, from, cpu->pc) && poll_read(cpu, cpu->pc, &poll);
    uint32_t longest = is_poll              ? LONGEST_POLL_TURN
                       : top->pc == cpu->pc ? top->longest_turn
                                            : IDLE_MAX_TURN;
    if (top->pc == cpu->pc && top->first < finder->pending_count && length <= longest &&
        (is_poll || top->state == state)) {
        drop_turn(finder, top->first);
        longest = is_poll || 2 * length > longest ? longest : 2 * length;
    }
    begin_turn(finder, cpu->pc, state, (uint16_t)longest);
}

/* After a span has been closed by the instruction at `pc`. */
static void finish_span(struct idle_finder *finder, const struct cpu *cpu, uint16_t pc)
{
    if (goes_back(cpu->last.opcode, instruction_of(cpu->last.opcode)->mode, pc, cpu->state.pc)) {
        reach_loop_top(finder, &cpu->state, pc);
    }
    if (finder->pending_count >= IDLE_MAX_PENDING) {
        pass_on(finder);
    }
}

/* It stops where code runs into another function, or finish_span may do more than begin a turn. */
INLINE bool follower_goes_on(struct idle_finder *finder, const struct core *core,
                             const struct followed *followed)
{
    const struct cpu_state *const cpu = &core->cpu->state;
    const uint8_t opcode = followed->opcode;
    const uint16_t function = finder->by_address[(uint16_t)core->pc];
    const bool loops = goes_back(opcode, followed->mode, followed->pc, core->pc);
    ++finder->instructions;
    if (followed->mode >= MODE_ZP && followed->access & ACCESS_WRITE) {
        hash_write(finder, follow_clock(core), core->address, followed->overwritten,
                   (uint8_t)core->value);
    }
    const bool jumps = opcode == OP_jsr_ABS || opcode == OP_jmp_ABS || opcode == OP_jmp_IND ||
                       opcode == OP_rts_IMPLIED || opcode == OP_rti_IMPLIED;
    if (!loops && !jumps && opcode != OP_txs_IMPLIED) {
        return !RARELY(function != finder->function) || function == 0;
    }
    const uint64_t state = hash_state(finder->memory_hash, core->a, core->x, core->y, cpu->s);
    if (RARELY(finder->pending_count >= IDLE_MAX_PENDING - 1 ||
               (loops && (finder->loops[core->pc % IDLE_LOOP_SLOTS].state == state ||
                          may_be_poll(finder, followed->pc, core->pc))))) {
        return false;
    }
    close_span(finder, follow_clock(core), opcode);
    if (loops) {
        begin_turn(finder, core->pc, state, IDLE_MAX_TURN);
    }
    open_span(finder, core->pc, (uint8_t)cpu->s);
    finder->function = function;
    return true;
}

/* The cycles between two instructions are those of a wait that the machine has skipped. */
static void begin_instruction(struct observer *observer, const struct machine *machine)
{
    struct idle_finder *const finder = (struct idle_finder *)observer;
    const struct cpu_state *const cpu = &machine->cpu.state;
    const bool is_handler = finder->pending[finder->pending_count].arrival == ARRIVAL_INTERRUPT;
    finder->has_left_rom |=
        cpu->pc >= KERNAL_SCREEN && banks_view(finder->banks, cpu->pc) == VIEW_RAM;
    finder->has_idled |= finder->has_left_rom && !is_handler && cpu->clock > finder->clock;
    finder->clock = cpu->clock - (is_handler ? INTERRUPT_CYCLES : 0);
    open_span(finder, cpu->pc, (uint8_t)cpu->s);
}

static void end_instruction(struct observer *observer, const struct machine *machine, uint16_t pc)
{
    struct idle_finder *const finder = (struct idle_finder *)observer;
    const struct cpu *const cpu = &machine->cpu;
    const struct instruction *const instruction = instruction_of(cpu->last.opcode);
    if (instruction->mode >= MODE_ZP && instruction->access & ACCESS_WRITE) {
        hash_write(finder, cpu->state.clock, cpu->last.address, cpu->last.overwritten,
                   cpu->state.memory[cpu->last.address]);
    } else if (instruction->mode >= MODE_ZP && cpu->last.address == IO_AREA + VIC_RASTER &&
               strcmp(instruction->name, "lda") == 0) {
        note_raster_read(finder, &cpu->state);
    }
    ++finder->instructions;
    close_span(finder, cpu->state.clock, cpu->last.opcode);
    finish_span(finder, cpu, pc);
}

static enum cpu_pause follow(struct observer *observer, struct machine *machine, uint64_t deadline)
{
    struct idle_finder *const finder = (struct idle_finder *)observer;
    struct cpu *const cpu = &machine->cpu;
    enum follow_stop stop = FOLLOW_STOPPED;
    while (stop == FOLLOW_STOPPED) {
        begin_instruction(observer, machine);
        finder->function = finder->by_address[cpu->state.pc];
        stop = cpu_follow(cpu, deadline, finder);
        if (finder->instructions == finder->earlier_instructions) {
            break;
        }
        close_span(finder, cpu->state.clock,
                   stop == FOLLOW_STOPPED ? cpu->last.opcode : OP_nop_IMPLIED);
        if (stop == FOLLOW_STOPPED) {
            finish_span(finder, cpu, finder->following.pc);
            stop = follow_check_loop(cpu, finder, FOLLOW_STOPPED);
        } else if (finder->pending_count >= IDLE_MAX_PENDING) {
            pass_on(finder);
        }
    }
    return stop == FOLLOW_WAITS ? CPU_WAITS : CPU_NEEDS_STEP;
}

static void see_interrupt(struct observer *observer, const struct machine *machine)
{
    struct idle_finder *const finder = (struct idle_finder *)observer;
    (void)machine;
    finder->pending[finder->pending_count].arrival = ARRIVAL_INTERRUPT;
}

struct idle_finder *idle_finder_new(struct machine *machine, struct functions *functions)
{
    struct idle_finder *const finder = memory_new(1, sizeof *finder);
    finder->observer = (struct observer){.instruction = begin_instruction,
                                         .executed = end_instruction,
                                         .follow = follow,
                                         .interrupt = see_interrupt};
    finder->functions = functions;
    finder->by_address = functions->by_address;
    finder->banks = &machine->state.banks;
    finder->clock = machine->cpu.state.clock;
    machine->state.is_followed = true;
    machine_observe(machine, &finder->observer);
    return finder;
}

uint32_t idle_end_frame(struct idle_finder *finder)
{
    pass_on(finder);
    const uint32_t work = (uint32_t)finder->work;
    finder->work = 0;
    finder->had_idled = finder->has_idled;
    return work;
}
