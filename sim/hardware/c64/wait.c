#include "hardware/c64/wait.h"

#include <string.h>

#include "hardware/c64/bus.h"
#include "hardware/cpu/instruction.h"
#include "hardware/cpu/poll.h"

enum {
    MAX_TURN = 250, /* cycles */
    MAX_WRITES = 24,
    MAX_TURNS_WATCHED = 3,
    MAX_FAILURES = 8,
    FIRST_SEARCH_GAP = 2000, /* cycles; it doubles with each search that fails */
    MAX_SEARCH_DOUBLINGS = 7,
    LONGEST_STALL = BAD_LINE_STALL + SPRITE_STALL_END,
    LINES_TO_SETTLE = 3 /* have room for a whole turn of a polling loop, whatever is stolen */
};

/* The run must end after an instruction that really begins before `until`. */
static uint64_t horizon_of(const struct machine *machine, uint64_t until)
{
    return clock_min(machine->state.next_event, until - 1);
}

/* Over the lines that keep the loop going. Registers then hold an old line, so it stops short. */
static uint64_t raster_horizon(const struct vic *vic, const struct poll *poll, uint64_t clock,
                               uint64_t horizon)
{
    const uint64_t stable = vic_stable_until(vic, clock, VIC_RASTER);
    const uint64_t margin = LINES_TO_SETTLE * (uint64_t)vic->line_cycles;
    if (stable + margin >= horizon) {
        return clock_min(stable, horizon);
    }
    uint32_t line = vic_raster(vic, stable);
    uint64_t start = stable - (line == 0);
    while (start + margin < horizon && poll_repeats(poll, (uint8_t)line)) {
        start += vic->line_cycles;
        line = line + 1 < vic->lines ? line + 1 : 0;
    }
    return clock_min(start, horizon - margin);
}

/* For a timer's low byte, which no two turns find the same. It goes no further than a stall. */
static bool skip_timer_poll(struct machine *machine, const struct poll *poll, uint64_t horizon)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    struct cia *const cia = &machine->state.cias[poll->address >= CIA_2];
    const struct cia_timer *const timer =
        &cia->timers[poll->address % CIA_REGISTER_COUNT >= CIA_TIMER_B];
    const uint64_t start = cpu->clock;
    cia_run(cia, start);
    if (cia->clock != start || !timer_is_periodic(timer) || timer->pipeline != COUNTING) {
        return false;
    }
    const uint64_t end = clock_min(clock_min(horizon, cpu->stall_at), start + timer->count);
    uint64_t clock = start;
    /* The last turn that repeats is left to run, and to set the registers. */
    while (clock + poll->cycles <= end &&
           poll_repeats(poll, (uint8_t)(timer->count - (clock + poll->read_cycle - start)))) {
        cpu->clock = clock;
        clock += poll->cycles;
    }
    return cpu->clock != start;
}

bool wait_skip_poll(struct machine *machine, uint64_t until)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    struct vic *const vic = &machine->state.vic;
    const uint64_t start = cpu->clock;
    uint64_t horizon = horizon_of(machine, until);
    struct poll poll;
    if (horizon < start + 2 * (uint64_t)POLL_MAX_CYCLES || machine->skips_no_waits ||
        !poll_read(cpu, cpu->pc, &poll) ||
        (poll.test != POLL_NOTHING && cpu->guards[poll.address] & GUARD_UNWRITTEN)) {
        return false;
    }
    const uint16_t address = poll.address;
    const bool is_plain = !(cpu->guards[address] & GUARD_BUS_READ);
    const bool is_io = !is_plain && banks_view(&machine->state.banks, address) == VIEW_IO;
    if (is_io && address >= CIA_1 && address < EXPANSION_AREA &&
        (address % CIA_REGISTER_COUNT == CIA_TIMER_A ||
         address % CIA_REGISTER_COUNT == CIA_TIMER_B)) {
        return skip_timer_poll(machine, &poll, horizon);
    }
    if (!poll_repeats(&poll, is_plain ? cpu->memory[address] : machine_peek(machine, address))) {
        return false;
    }
    if (is_io) {
        horizon = address < SID_AREA && address % VIC_ADDRESS_COUNT == VIC_RASTER
                      ? raster_horizon(vic, &poll, start, horizon)
                      : clock_min(horizon, bus_stable_until(machine, address));
    }
    if (horizon < start + 2 * (uint64_t)poll.cycles) {
        return false;
    }
    /* A whole turn is left to run as well, and to set the registers. */
    const uint64_t running = horizon - start - vic_stolen(vic, start, horizon);
    cpu->clock = horizon - clock_min(running, running % poll.cycles + poll.cycles);
    cpu->stall_at = vic->next_stall;
    return cpu->clock != start;
}

/* What has been seen of a loop since it was last at its top. */
struct turn {
    uint16_t pc;
    uint8_t registers[5];
    uint8_t stack[256];
    uint32_t cycles;
    bool is_write[MAX_TURN + 8]; /* for each cycle */
    size_t write_count;
    struct overwritten {
        uint16_t address;
        uint8_t value;
    } writes[MAX_WRITES];
};

static void begin_turn(struct machine *machine, struct turn *turn)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    turn->pc = cpu->pc;
    turn->cycles = 0;
    turn->write_count = 0;
    memcpy(turn->registers, (uint8_t[]){cpu->a, cpu->x, cpu->y, (uint8_t)cpu->s, cpu_flags(cpu)},
           sizeof turn->registers);
    memcpy(turn->stack, cpu->memory + CPU_STACK_PAGE, sizeof turn->stack);
    memset(turn->is_write, false, sizeof turn->is_write);
    machine->stable_until = CLOCK_NEVER;
}

static bool note_write(struct turn *turn, const struct cpu_last_step *last)
{
    for (size_t at = 0; at < turn->write_count; ++at) {
        if (turn->writes[at].address == last->address) {
            return true;
        }
    }
    if (turn->write_count == MAX_WRITES) {
        return false;
    }
    turn->writes[turn->write_count++] = (struct overwritten){last->address, last->overwritten};
    return true;
}

/* Runs an instruction of the turn. False if the turn is then of no use. */
static bool watch_step(struct machine *machine, struct turn *turn)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    const uint64_t start = cpu->clock - cpu->stalled;
    if (!machine_step(machine) || machine->stable_until < cpu->clock + MAX_TURN) {
        return false;
    }
    const uint8_t opcode = machine->cpu.last.opcode;
    const struct instruction *const instruction = instruction_of(opcode);
    turn->cycles += (uint32_t)(cpu->clock - cpu->stalled - start);
    if (turn->cycles > MAX_TURN || opcode_is_unstable(opcode)) {
        return false;
    }
    bool *const end = turn->is_write + turn->cycles;
    if (opcode == OP_jsr_ABS) {
        end[-3] = end[-2] = true;
    } else if (instruction->access == ACCESS_PUSH) {
        end[-1] = true;
    } else if (instruction->access & ACCESS_WRITE && instruction->mode != MODE_A) {
        end[-1] = true;
        end[-2] = instruction->access == ACCESS_MODIFY;
        return note_write(turn, &machine->cpu.last);
    }
    return true;
}

static bool has_changed_nothing(struct machine *machine, const struct turn *turn)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    for (size_t at = 0; at < turn->write_count; ++at) {
        if (*machine_ram(machine, turn->writes[at].address) != turn->writes[at].value) {
            return false;
        }
    }
    return memcmp(turn->registers,
                  (uint8_t[]){cpu->a, cpu->x, cpu->y, (uint8_t)cpu->s, cpu_flags(cpu)},
                  sizeof turn->registers) == 0 &&
           memcmp(turn->stack, cpu->memory + CPU_STACK_PAGE, sizeof turn->stack) == 0;
}

/* Those at which machine_run has more to do. */
static bool is_ordinary_step(const struct machine *machine, uint64_t until)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    return cpu->clock < until && !machine->state.is_halted &&
           !(cpu->guards[cpu->pc] & (GUARD_STOP | GUARD_UNWRITTEN)) &&
           cpu->memory[cpu->pc] != OP_brk_IMM && !machine_is_asked_to_stop(machine);
}

/* The first turn may change something, such as the stack's free part after an interrupt. */
static bool find_idle_turn(struct machine *machine, struct turn *turn, uint64_t until)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    for (int turns = 0; turns < MAX_TURNS_WATCHED; ++turns) {
        const bool was_raised = cpu->irq.is_raised; /* and so is masked throughout */
        begin_turn(machine, turn);
        do {
            if (!is_ordinary_step(machine, until) || !watch_step(machine, turn)) {
                return false;
            }
        } while (cpu->pc != turn->pc || cpu->s != turn->registers[3]);
        if (has_changed_nothing(machine, turn)) {
            return !cpu->nmi.is_raised && cpu->irq.is_raised == was_raised;
        }
    }
    return false;
}

/* A write goes on at the start of a stall, so each stall depends on where in the turn it falls. */
static void skip_turns(struct machine *machine, const struct turn *turn, uint64_t horizon)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    struct vic *const vic = &machine->state.vic;
    uint64_t clock = cpu->clock;
    uint64_t resumed = 0;
    uint32_t phase = 0;
    /* If the turn only reads, the stalls can simply be counted. */
    if (clock + 2 * (uint64_t)LONGEST_STALL < horizon &&
        memchr(turn->is_write, true, turn->cycles) == NULL) {
        const uint64_t end = horizon - LONGEST_STALL - 1;
        phase = (uint32_t)((end - clock - vic_stolen(vic, clock, end)) % turn->cycles);
        clock = end;
    }
    for (;;) {
        const uint64_t stall = vic->next_stall > clock ? vic->next_stall : clock;
        const uint64_t next = clock_min(stall, horizon);
        phase = (uint32_t)((phase + next - clock) % turn->cycles);
        clock = next;
        if (clock + LONGEST_STALL >= horizon) {
            break;
        }
        for (; turn->is_write[phase]; ++clock) {
            phase = phase + 1 < turn->cycles ? phase + 1 : 0;
        }
        clock = resumed = vic_stall_end(vic, clock);
    }
    if (resumed != 0) {
        vic_stall(vic, resumed);
    }
    machine->state.wait_loops.resting_to = horizon;
    cpu->clock = clock - phase;
    cpu->stall_at = vic->next_stall > clock ? vic->next_stall : clock;
    vic->next_stall = cpu->stall_at;
}

static struct wait_loop *loop_at(struct wait_loops *loops, uint16_t pc)
{
    for (struct wait_loop *loop = loops->loops; loop < loops->loops + WAIT_LOOP_COUNT; ++loop) {
        if (loop->is_known && loop->pc == pc) {
            return loop;
        }
    }
    return NULL;
}

static void forget_loop(struct machine *machine, struct wait_loop *loop)
{
    if (loop->is_known && !loop->had_pause && !machine->has_pause_observer) {
        cpu_unguard(&machine->cpu, loop->pc, 1, GUARD_PAUSE);
    }
    loop->is_known = false;
}

static void add_loop(struct machine *machine, uint16_t pc)
{
    struct wait_loops *const loops = &machine->state.wait_loops;
    struct wait_loop *const loop = &loops->loops[loops->oldest++ % WAIT_LOOP_COUNT];
    forget_loop(machine, loop);
    *loop = (struct wait_loop){true, machine->cpu.state.guards[pc] & GUARD_PAUSE, 0, pc};
    cpu_guard(&machine->cpu, pc, 1, GUARD_PAUSE);
}

bool wait_try_loop(struct machine *machine, uint64_t until)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    struct wait_loops *const loops = &machine->state.wait_loops;
    const uint64_t start = cpu->clock;
    struct wait_loop *const known = loop_at(loops, cpu->pc);
    if ((known == NULL && start < loops->next_search) || start < loops->resting_to ||
        start + 2 * (uint64_t)MAX_TURN > horizon_of(machine, until) || machine->skips_no_waits) {
        return false;
    }
    struct turn turn;
    machine->wants_stability = true;
    const bool is_idle = find_idle_turn(machine, &turn, until);
    machine->wants_stability = false;
    const uint64_t horizon = clock_min(horizon_of(machine, until), machine->stable_until);
    if (is_idle && horizon > cpu->clock) {
        skip_turns(machine, &turn, horizon);
    }
    if (known == NULL) {
        if (is_idle) {
            add_loop(machine, turn.pc);
        }
        loops->searches_failed =
            is_idle ? 0 : (uint8_t)clock_min(loops->searches_failed + 1U, MAX_SEARCH_DOUBLINGS);
        loops->next_search = cpu->clock + ((uint64_t)FIRST_SEARCH_GAP << loops->searches_failed);
    } else if (is_idle) {
        known->failures = 0;
    } else if (++known->failures == MAX_FAILURES) {
        forget_loop(machine, known);
    }
    return cpu->clock != start;
}
