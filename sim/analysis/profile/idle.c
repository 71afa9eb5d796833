#include "analysis/profile/idle.h"

#include <string.h>

#include "base/random.h"
#include "hardware/cpu/instruction.h"
#include "hardware/cpu/poll.h"

enum {
    INTERRUPT_CYCLES = 7
};

static uint64_t hash_of(uint16_t address, uint8_t value)
{
    return random_next(&(struct random){(uint64_t)address << 8 | value});
}

static void pass_on(struct idle_finder *finder)
{
    for (uint32_t at = 0; at < finder->pending_count; ++at) {
        finder->work += finder->pending[at].cycles;
        functions_count(finder->functions, &finder->pending[at]);
    }
    finder->pending_count = 0;
    memset(finder->loops, 0, sizeof finder->loops);
}

/* An interrupt that came during the turn is still work. */
static void drop_turn(struct idle_finder *finder, uint32_t first)
{
    uint32_t kept = first;
    int16_t handler_s = -1;
    for (uint32_t at = first; at < finder->pending_count; ++at) {
        const struct executed *const executed = &finder->pending[at];
        if (executed->s > handler_s) {
            handler_s = (int16_t)(executed->arrival == ARRIVAL_INTERRUPT ? executed->s : -1);
        }
        if (handler_s >= 0) {
            finder->pending[kept++] = *executed;
        }
    }
    finder->pending_count = kept;
    finder->has_idled = true;
}

static void reach_loop_top(struct idle_finder *finder, const struct cpu_state *cpu)
{
    struct loop_top *const top = &finder->loops[cpu->pc % IDLE_LOOP_SLOTS];
    const uint64_t state =
        finder->memory_hash + number_at((uint8_t[]){cpu->a, cpu->x, cpu->y, cpu->s}, 4);
    struct poll poll;
    if (top->pc == cpu->pc && top->first < finder->pending_count &&
        finder->pending_count - top->first <= IDLE_MAX_TURN &&
        (top->state == state || poll_read(cpu, cpu->pc, &poll))) {
        drop_turn(finder, top->first);
    }
    *top = (struct loop_top){cpu->pc, finder->pending_count, state};
}

/* The cycles between two instructions are those of a wait that the machine has skipped. */
static void begin_instruction(struct observer *observer, const struct machine *machine)
{
    struct idle_finder *const finder = (struct idle_finder *)observer;
    const struct cpu_state *const cpu = &machine->cpu.state;
    const bool is_handler = finder->next.arrival == ARRIVAL_INTERRUPT;
    finder->has_idled |= !is_handler && cpu->clock > finder->clock;
    finder->next.pc = cpu->pc;
    finder->next.s = cpu->s;
    finder->next.is_in_rom =
        cpu->pc >= BASIC_ROM && banks_view(&machine->state.banks, cpu->pc) == VIEW_ROM;
    finder->clock = cpu->clock - (is_handler ? INTERRUPT_CYCLES : 0);
}

static void end_instruction(struct observer *observer, const struct machine *machine, uint16_t pc)
{
    struct idle_finder *const finder = (struct idle_finder *)observer;
    const struct cpu_state *const cpu = &machine->cpu.state;
    const struct cpu_last_step *const last = &machine->cpu.last;
    const struct instruction *const instruction = instruction_of(last->opcode);
    if (finder->pending_count == IDLE_MAX_PENDING) {
        pass_on(finder);
    }
    finder->next.cycles = (uint16_t)(cpu->clock - finder->clock);
    finder->pending[finder->pending_count++] = finder->next;
    finder->next.arrival =
        last->opcode == OP_jsr_ABS || last->opcode == OP_jmp_IND ? ARRIVAL_CALL : ARRIVAL_PLAIN;
    finder->clock = cpu->clock;
    if (instruction->access & ACCESS_WRITE && instruction->mode != MODE_A) {
        finder->memory_hash ^= hash_of(last->address, last->overwritten) ^
                               hash_of(last->address, cpu->memory[last->address]);
    } else if (cpu->pc <= pc && (instruction->mode == MODE_REL || last->opcode == OP_jmp_ABS)) {
        reach_loop_top(finder, cpu);
    }
}

static void see_interrupt(struct observer *observer, const struct machine *machine)
{
    (void)machine;
    ((struct idle_finder *)observer)->next.arrival = ARRIVAL_INTERRUPT;
}

struct idle_finder *idle_finder_new(struct machine *machine, struct functions *functions)
{
    struct idle_finder *const finder = memory_new(1, sizeof *finder);
    finder->observer = (struct observer){
        .instruction = begin_instruction, .executed = end_instruction, .interrupt = see_interrupt};
    finder->functions = functions;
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
    return work;
}
