/* How the built-in machine finds where a foreign program asks for input, and answers. */
#include "target/builtin/foreign.h"

enum {
    SLICE = 5000000,     /* cycles, in which a program that asks nothing is looked at once */
    STILL_SLICES = 3,    /* with nothing new to see or hear, after which it hangs */
    SILENT_SLICES = 120, /* after which it is given up */
    SLICES_TO_FIRST_ASK = 12,
    LONGEST_RUN = 1000, /* between two delays */
    LONGEST_RUN_IN_INTERRUPT = 100
};

static struct machine *machine_of(const struct foreign_run *run)
{
    return &builtin_foreign_of(run->target)->started.machine;
}

uint8_t builtin_peek(struct foreign_run *run, uint16_t address)
{
    struct machine *const machine = machine_of(run);
    return address > PORT_LINES && address < BASIC_ROM ? machine->cpu.state.memory[address]
                                                       : machine_peek(machine, address);
}

void builtin_poke(struct foreign_run *run, uint16_t address, uint8_t value)
{
    machine_poke(machine_of(run), address, &value, 1);
}

void builtin_press_keys(struct foreign_run *run, uint64_t keys)
{
    machine_of(run)->state.controls.keys = keys;
}

static struct ask ask_here(struct foreign_run *run)
{
    const struct cpu_state *const cpu = &machine_of(run)->cpu.state;
    return asks_classify(run, &(struct ask_place){cpu->pc, cpu->x, cpu->y, cpu_flags(cpu)});
}

/* It is asked before every slow step, so it rules out the usual instructions quickly. */
static bool may_ask(const struct cpu_state *cpu)
{
    const uint16_t last = (uint16_t)(cpu->pc + 2);
    if ((cpu->guards[cpu->pc] | cpu->guards[last]) & GUARD_BUS_READ) {
        return true;
    }
    const struct instruction *const instruction = instruction_of(cpu->memory[cpu->pc]);
    if (instruction->access != ACCESS_READ || instruction->mode < MODE_ZP) {
        return false;
    }
    const uint8_t low = cpu->memory[(uint16_t)(cpu->pc + 1)];
    return instruction->mode == MODE_ZP ? cpu->guards[low] & GUARD_UNWRITTEN
           : instruction->mode == MODE_ABS
               ? cpu->guards[cpu->memory[last] * 256 + low] & GUARD_UNWRITTEN
               : true;
}

static bool stops(struct observer *observer, const struct machine *machine)
{
    const struct ask_finder *const finder = (struct ask_finder *)observer;
    return finder->is_on && may_ask(&machine->cpu.state) && ask_here(finder->run).kind != ASK_NONE;
}

/* The guard takes these reads off the fast path, and keeps a loop of them from being skipped. */
void builtin_find_asks(struct builtin_foreign *own)
{
    static const uint16_t addresses[] = {CIA_1, CIA_1 + 1, KEY_COUNT, CURRENT_KEY, LAST_KEY};
    for (size_t at = 0; at < COUNT_OF(addresses); ++at) {
        cpu_guard(&own->started.machine.cpu, addresses[at], 1, GUARD_UNWRITTEN);
    }
    own->finder = (struct ask_finder){{.stops = stops}, &own->run, true};
    machine_observe(&own->started.machine, &own->finder.observer);
}

/*
 * With any delays, which do not count towards `until`. Interrupts mostly keep their own speed,
 * since a late one may break a chain of them.
 */
static enum machine_stop run_with_delays(struct builtin_foreign *own, uint64_t until)
{
    struct machine *const machine = &own->started.machine;
    if (own->longest_delay == 0) {
        return machine_run(machine, until);
    }
    enum machine_stop stop = MACHINE_AT_TIME;
    while (stop == MACHINE_AT_TIME && machine->cpu.state.clock < until) {
        if (own->delays_interrupts || !cpu_masks_irq(&machine->cpu.state)) {
            const uint32_t delay = random_below(&own->delays, own->longest_delay);
            machine_delay(machine, delay);
            until += delay;
        }
        const uint32_t longest = own->delays_interrupts ? LONGEST_RUN_IN_INTERRUPT : LONGEST_RUN;
        stop = machine_run(machine,
                           machine->cpu.state.clock + 1 + random_below(&own->delays, longest));
    }
    return stop;
}

enum machine_stop builtin_run_past_asks(struct builtin_foreign *own, uint64_t until)
{
    struct machine *const machine = &own->started.machine;
    for (;;) {
        const enum machine_stop stop = run_with_delays(own, until);
        if (stop != MACHINE_AT_STOP ||
            machine->cpu.state.guards[machine->cpu.state.pc] & GUARD_STOP) {
            return stop;
        }
        const struct ask ask = ask_here(&own->run);
        own->run.asks.kinds |= ask_kinds(&ask);
        own->run.asks.has_started = true;
    }
}

static uint64_t hash_in(uint64_t hash, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size; ++at) {
        hash = hash * 0x100000001B3U + bytes[at];
    }
    return hash;
}

/* Of the screen, the bitmap, the sprites' places and the sound. */
static uint64_t hash_output(struct machine *machine)
{
    const uint32_t bank = (~machine_peek_io(machine, CIA_2) & 3U) * BANK_SIZE;
    const uint8_t layout = *machine_io(machine, IO_AREA + VIC_MEMORY);
    const bool has_bitmap = *machine_io(machine, IO_AREA + VIC_CONTROL_Y) & 0x20;
    uint64_t hash = hash_in(0, machine->state.sid.registers, SID_REGISTER_COUNT);
    hash = hash_in(hash, machine_io(machine, IO_AREA), VIC_CONTROL_Y);
    for (uint32_t offset = 0; offset < BANK_SIZE; offset += 256) {
        if (offset / SCREEN_SIZE == layout / 16U ||
            (has_bitmap && offset / 0x2000 == (layout & 8U) / 8)) {
            hash = hash_in(hash, machine_ram(machine, (uint16_t)(bank + offset)), 256);
        }
    }
    return hash;
}

static bool jumps_to_itself(struct foreign_run *run)
{
    const uint16_t pc = machine_of(run)->cpu.state.pc;
    const uint8_t code[] = {builtin_peek(run, pc), builtin_peek(run, pc + 1U),
                            builtin_peek(run, pc + 2U)};
    return code[0] == OP_jmp_ABS && number_at(code + 1, 2) == pc;
}

/* Out of any interrupt, which is over within a scan. */
static bool has_stopped(struct foreign_run *run, enum machine_stop *stop)
{
    struct machine *const machine = machine_of(run);
    for (int line = 0; line < 400 && *stop == MACHINE_AT_TIME && !jumps_to_itself(run); ++line) {
        *stop = machine_run(machine, machine->cpu.state.clock + 64);
    }
    return *stop == MACHINE_AT_TIME && jumps_to_itself(run);
}

bool builtin_run_to_ask(struct foreign_run *run, struct error *error)
{
    struct builtin_foreign *const own = builtin_foreign_of(run->target);
    struct machine *const machine = machine_of(run);
    enum ending *const ending = &own->target.asking.ending;
    uint64_t output = 0;
    enum machine_stop stop = MACHINE_AT_TIME;
    for (int slices = 1, still = 0; stop == MACHINE_AT_TIME && *ending == ENDING_NONE; ++slices) {
        stop = run_with_delays(own, machine->cpu.state.clock + SLICE);
        if (has_stopped(run, &stop)) {
            *ending = ENDING_STOPPED;
        } else if (stop == MACHINE_AT_TIME) {
            const uint64_t now = hash_output(machine);
            still = now == output ? still + 1 : 0;
            output = now;
            if (still == STILL_SLICES && run->asks.has_started) {
                machine_fail(machine, FAULT_HANG, machine->cpu.state.pc);
            }
            *ending = slices == (run->asks.has_started ? SILENT_SLICES : SLICES_TO_FIRST_ASK)
                          ? ENDING_SILENT
                          : ENDING_NONE;
        }
    }
    run->asks.next = stop == MACHINE_AT_STOP ? ask_here(run) : (struct ask){0};
    run->pc = machine->cpu.state.pc;
    if (!own->is_ask_site[run->pc] && machine->state.fault.kind == FAULT_NONE) {
        own->is_ask_site[run->pc] = true;
        buffer_append(&own->ask_sites, &run->pc, sizeof run->pc);
    }
    return builtin_foreign_check(run, error);
}

bool builtin_answer(struct foreign_run *run, const struct controls *controls, struct error *error)
{
    struct machine *const machine = machine_of(run);
    machine->state.controls = *controls;
    machine_run(machine, machine->cpu.state.clock + 1);
    machine->state.controls = (struct controls){0};
    return builtin_foreign_check(run, error);
}

void builtin_foreign_save(const struct builtin_foreign *own, struct foreign_saved *saved)
{
    machine_save(&own->started.machine, &saved->machine);
    saved->asks = own->run.asks;
    saved->asking = own->target.asking;
    saved->frame = own->target.frame;
    saved->steps = own->run.steps;
    if (own->watch != NULL) {
        saved->watch = own->watch->run;
    }
}

void builtin_foreign_restore(struct builtin_foreign *own, const struct foreign_saved *saved)
{
    machine_restore(&own->started.machine, &saved->machine);
    own->run.asks = saved->asks;
    own->target.asking = saved->asking;
    own->target.asking.known = own->watch != NULL ? &own->watch->known : NULL;
    own->target.frame = saved->frame;
    own->run.steps = saved->steps;
    if (own->watch != NULL) {
        own->watch->run = saved->watch;
        own->watch->fault.status = STATUS_OK;
        own->watch->match_count = 0;
    }
}
