#include "target/builtin/ownership.h"

#include <string.h>

#include <twin64/port.h>

#include "hardware/cpu/instruction.h"
#include "target/builtin/unset.h"

/* As model/ports/c64/kernal.s uses them: the status, a pointer, a vector, and a save's bytes. */
static const struct area storage_areas[] = {
    {0x0090, 1}, {0x00FB, 2}, {0x0318, 2}, {DRIVE_LOAD_ADDRESS, DRIVE_MAX_SIZE}};

static const struct area vectors = {CPU_NMI_VECTOR, 6};

/* Without their mirrors. */
static const struct area chip_areas[] = {{C64_VIC, VIC_REGISTER_COUNT},
                                         {C64_SID, SID_ENVELOPE_3 + 1},
                                         {C64_COLOUR, SCREEN_SIZE},
                                         {CIA_1, CIA_REGISTER_COUNT},
                                         {CIA_2, CIA_REGISTER_COUNT}};

static struct area area_between(uint16_t first, uint16_t end)
{
    return (struct area){first, (uint16_t)(end > first ? end - first : 0)};
}

static void find_allocators(struct ownership *ownership, const struct labels *labels)
{
    for (size_t at = 0; at < labels->count; ++at) {
        const char *const name = labels->items[at].name;
        if (strcmp(name, "subysp") == 0) {
            ownership->allocators[0] = labels->items[at].address;
        } else if (strncmp(name, "decsp", 5) == 0 && name[5] >= '1' && name[5] <= '8' &&
                   name[6] == '\0') {
            ownership->allocators[name[5] - '0'] = labels->items[at].address;
        }
    }
}

static struct area area_of_labels(const struct labels *labels, const char *first_name,
                                  const char *last_name)
{
    struct error ignored;
    uint16_t first = 0;
    uint16_t last = 0;
    const bool has_both = labels_has(labels, first_name) &&
                          labels_find(labels, first_name, &first, &ignored) &&
                          labels_find(labels, last_name, &last, &ignored);
    return area_between(first, has_both ? last + 1 : first);
}

bool ownership_read(struct ownership *ownership, const struct program *program,
                    const struct game *game, bool is_grading, struct error *error)
{
    const uint16_t *const at = program->at;
    const uint16_t first = BANK_FIRST_OF(program->has_bitmap);
    *ownership = (struct ownership){
        .state = {at[PORT_STATE], (uint16_t)game->state.size},
        .bank = {(uint16_t)(at[PORT_BANK] + first), (uint16_t)(BANK_SIZE - first)},
        .tune = area_of_labels(&program->labels, "tune_first", "tune_last"),
        .tune_low = area_of_labels(&program->labels, "tune_low_addresses", "tune_low_last"),
        .service = at[PORT_SERVICE],
        .program = program};
    uint16_t variables = 0;
    uint16_t stack_end = 0;
    /* cc65 renamed it after release 2.19. */
    const char *const stack_pointer = labels_has(&program->labels, "c_sp") ? "c_sp" : "sp";
    const struct {
        const char *name;
        uint16_t *value;
    } wanted[] = {{"__ZP_START__", &ownership->zero_page.first},
                  {"__ZP_SIZE__", &ownership->zero_page.size},
                  {"__DATA_RUN__", &variables},
                  {"__STACKSTART__", &stack_end},
                  {"__STACKSIZE__", &ownership->c_stack.size},
                  {"__METER_RUN__", &ownership->meter.first},
                  {"__METER_SIZE__", &ownership->meter.size},
                  {"__UNDER_ROM_SIZE__", &ownership->under_rom.size},
                  {stack_pointer, &ownership->c_stack_pointer}};
    for (size_t n = 0; n < COUNT_OF(wanted); ++n) {
        if (!labels_find(&program->labels, wanted[n].name, wanted[n].value, error)) {
            return false;
        }
    }
    ownership->code = area_between(program->load_address, variables);
    ownership->variables = area_between(variables, at[PORT_GRADING_BLOCK]);
    ownership->c_stack.first = (uint16_t)(stack_end - ownership->c_stack.size);
    ownership->c_stack_pointer %= 256;
    ownership->under_rom.first = (uint16_t)(ownership->meter.first + ownership->meter.size);
    ownership->meter.size = is_grading ? ownership->meter.size : 0;
    find_allocators(ownership, &program->labels);
    return true;
}

void ownership_close(struct ownership *ownership)
{
    sources_free(&ownership->sources);
}

/* For more than 255 bytes of locals, cc65 subtracts from sp in line. Returns how many, or 0. */
static uint16_t allocated_in_line(const struct ownership *ownership, const uint8_t *memory,
                                  size_t pc)
{
    enum {
        LOW = 4,
        HIGH = 10,
        SIZE = 13
    };
    const uint8_t *const code = memory + pc;
    const uint8_t sp = (uint8_t)ownership->c_stack_pointer;
    if (pc + SIZE > CPU_MEMORY_SIZE || code[0] != OP_lda_ZP || code[1] != sp) {
        return 0;
    }
    const uint8_t wanted[SIZE] = {
        OP_lda_ZP,  sp,        OP_sec_IMPLIED,   OP_sbc_IMM,        code[LOW],
        OP_sta_ZP,  sp,        OP_lda_ZP,        (uint8_t)(sp + 1), OP_sbc_IMM,
        code[HIGH], OP_sta_ZP, (uint8_t)(sp + 1)};
    return (uint16_t)(memcmp(code, wanted, SIZE) == 0 ? code[LOW] + 256 * code[HIGH] : 0);
}

static void stop_at_allocators(const struct ownership *ownership, struct cpu *cpu)
{
    for (size_t at = 0; at < OWNERSHIP_MAX_ALLOCATORS; ++at) {
        if (ownership->allocators[at] != 0) {
            cpu_guard(cpu, ownership->allocators[at], 1, GUARD_STOP);
        }
    }
    for (uint16_t pc = ownership->code.first; area_holds(ownership->code, pc); ++pc) {
        if (allocated_in_line(ownership, cpu->state.memory, pc) != 0) {
            cpu_guard(cpu, pc, 1, GUARD_STOP);
        }
    }
}

static void unguard(struct cpu *cpu, struct area area, uint8_t guards)
{
    const size_t room = CPU_MEMORY_SIZE - (size_t)area.first;
    cpu_unguard(cpu, area.first, area.size < room ? area.size : room, guards);
}

/* The port clears the variables and the bank before any C runs, so they count as written. */
static void set_guards(const struct ownership *ownership, struct cpu *cpu, uint16_t first,
                       size_t size)
{
    const uint8_t both = GUARD_UNWRITTEN | GUARD_PROTECTED;
    cpu_guard(cpu, 0, CPU_MEMORY_SIZE, both);
    cpu_unguard(cpu, PORT_DIRECTION, 2, GUARD_UNWRITTEN);
    cpu_unguard(cpu, first, size, GUARD_UNWRITTEN);
    cpu_unguard(cpu, CPU_STACK_PAGE, 256, GUARD_UNWRITTEN);
    unguard(cpu, ownership->zero_page, both);
    unguard(cpu, ownership->variables, both);
    unguard(cpu, ownership->bank, both);
    unguard(cpu, ownership->meter, both);
    unguard(cpu, ownership->under_rom, both);
    unguard(cpu, vectors, both);
    unguard(cpu, ownership->tune, both);
    for (uint16_t at = 0, count = ownership->tune_low.size / 2; at < count; ++at) {
        const uint8_t *const low = cpu->state.memory + ownership->tune_low.first + at;
        cpu_unguard(cpu, (uint16_t)(low[0] + 256 * low[count]), 1, both);
    }
    unguard(cpu, ownership->c_stack, GUARD_PROTECTED);
    if (ownership->meter.size != 0) {
        cpu_unguard(cpu, C64_VERDICT, 1, both);
    }
    stop_at_allocators(ownership, cpu);
}

static void follow_banks(struct ownership *ownership)
{
    const uint8_t both = GUARD_UNWRITTEN | GUARD_PROTECTED;
    struct machine *const machine = ownership->machine;
    uint8_t *const guards = machine->cpu.state.guards + IO_AREA;
    uint8_t *const hidden = ownership->run.hidden_guards;
    if (ownership->run.shows_io == (banks_view(&machine->state.banks, IO_AREA) == VIEW_IO)) {
        return;
    }
    ownership->run.shows_io = !ownership->run.shows_io;
    for (size_t at = 0; at < IO_SIZE; ++at) {
        const uint8_t differing = (guards[at] ^ hidden[at]) & both;
        guards[at] ^= differing;
        hidden[at] ^= differing;
    }
}

static void guard_chips(struct ownership *ownership)
{
    uint8_t *const guards = ownership->run.hidden_guards;
    memset(guards, GUARD_UNWRITTEN | GUARD_PROTECTED, IO_SIZE);
    for (size_t at = 0; at < COUNT_OF(chip_areas); ++at) {
        memset(guards + chip_areas[at].first % IO_SIZE, 0, chip_areas[at].size);
    }
    if (ownership->meter.size != 0) {
        guards[VERDICT_PORT % IO_SIZE] = 0;
    }
    follow_banks(ownership);
}

static uint32_t c_stack_top(const struct ownership *ownership)
{
    return number_at(ownership->machine->cpu.state.memory + ownership->c_stack_pointer, 2);
}

static bool is_for_storage(const struct ownership *ownership, uint16_t address)
{
    bool is_held = false;
    for (size_t at = 0; at < COUNT_OF(storage_areas); ++at) {
        is_held |= area_holds(storage_areas[at], address);
    }
    return is_held && *machine_ram(ownership->machine, (uint16_t)(ownership->service + 1)) != 0;
}

/* A segment that the game's own linker configuration adds, or assembly that modifies itself. */
static bool is_own_by_sources(struct ownership *ownership, uint16_t address)
{
    const struct sources *const sources = &ownership->sources;
    const struct cpu_state *const cpu = &ownership->machine->cpu.state;
    if (sources->places == NULL) {
        struct error ignored;
        ownership->has_sources = sources_read(&ownership->sources, ownership->program, &ignored);
    }
    if (!ownership->has_sources) {
        return false;
    }
    bool is_own = sources_is_games_assembly(sources, cpu->pc) &&
                  sources_is_games_assembly(sources, address) &&
                  instruction_of(cpu->memory[cpu->pc])->mode >= MODE_ABS;
    for (size_t at = 0; at < sources->segment_count; ++at) {
        const struct source_segment *const segment = &sources->segments[at];
        is_own |= segment->is_writable && address - segment->first < segment->size &&
                  strcmp(segment->name, "GRADING") != 0 && strcmp(segment->name, "METER") != 0;
    }
    return is_own;
}

static enum fault_kind stray_write(const struct ownership *ownership, uint16_t address)
{
    if (c_stack_top(ownership) < ownership->c_stack.first) {
        return FAULT_C_STACK;
    }
    return area_holds(ownership->code, address) ? FAULT_WRITE_TO_CODE : FAULT_WRITE_OUTSIDE;
}

/* The build has found that a player's stray reads, and its writes past the SID, do no harm. */
static bool is_in_tune(const struct ownership *ownership)
{
    return area_holds(ownership->tune, ownership->machine->cpu.state.pc);
}

static void on_write(struct observer *observer, const struct machine *machine, uint16_t address)
{
    struct ownership *const ownership = (struct ownership *)observer;
    uint8_t *const guards = &ownership->machine->cpu.state.guards[address];
    if (address == PORT_LINES) {
        follow_banks(ownership);
        /* Nobody switches banks through a pointer on purpose: that is a member of a NULL struct. */
        if (instruction_of(machine->cpu.last.opcode)->mode == MODE_INDY) {
            machine_fail(ownership->machine, FAULT_WRITE_OUTSIDE, address);
        }
    } else if (address / 256 == C64_SID / 256 && is_in_tune(ownership)) {
        return;
    } else if (*guards & GUARD_PROTECTED && !is_for_storage(ownership, address)) {
        if (!is_own_by_sources(ownership, address)) {
            machine_fail(ownership->machine, stray_write(ownership, address), address);
        }
        *guards &= (uint8_t)~GUARD_PROTECTED;
    }
    *guards &= (uint8_t)~GUARD_UNWRITTEN;
}

static void on_read(struct observer *observer, const struct machine *machine, uint16_t address)
{
    (void)machine;
    if (!is_in_tune((struct ownership *)observer)) {
        unset_read((struct ownership *)observer, address);
    }
}

/* If this is an allocator, marks the new locals unwritten and returns true. */
static bool allocate(const struct ownership *ownership)
{
    struct machine *const machine = ownership->machine;
    const struct cpu_state *const cpu = &machine->cpu.state;
    uint8_t which = 0;
    while (which < OWNERSHIP_MAX_ALLOCATORS && ownership->allocators[which] != cpu->pc) {
        ++which;
    }
    const bool is_call = which < OWNERSHIP_MAX_ALLOCATORS;
    const uint32_t size = !is_call     ? allocated_in_line(ownership, cpu->memory, cpu->pc)
                          : which == 0 ? cpu->y
                                       : which;
    if (!is_call && size == 0) {
        return false;
    }
    const uint32_t top = c_stack_top(ownership);
    if (top < ownership->c_stack.first + size) {
        machine_fail(machine, FAULT_C_STACK, (uint16_t)top);
    } else {
        cpu_guard(&machine->cpu, (uint16_t)(top - size), size, GUARD_UNWRITTEN);
    }
    return true;
}

static bool on_arrival(struct observer *observer, const struct machine *machine)
{
    const struct ownership *const ownership = (struct ownership *)observer;
    const struct cpu_state *const cpu = &machine->cpu.state;
    if (cpu->guards[cpu->pc] & GUARD_STOP) {
        return allocate(ownership);
    }
    if (banks_view(&machine->state.banks, cpu->pc) != VIEW_ROM) {
        machine_fail(ownership->machine, FAULT_STRAY_JUMP, cpu->pc);
    }
    return false;
}

static void on_executed(struct observer *observer, const struct machine *machine, uint16_t pc)
{
    struct ownership *const ownership = (struct ownership *)observer;
    if (ownership->run.unset != 0) {
        unset_follow(ownership, pc);
    }
    if (machine->cpu.state.has_wrapped_stack) {
        machine_fail_at(ownership->machine, FAULT_STACK, pc, CPU_STACK_PAGE);
    }
}

static void on_interrupt(struct observer *observer, const struct machine *machine)
{
    struct ownership *const ownership = (struct ownership *)observer;
    (void)machine;
    ownership->run.unset = 0;
    ownership->machine->state.is_followed = false;
}

void ownership_watch(struct ownership *ownership, struct machine *machine, uint16_t first,
                     size_t size)
{
    ownership->machine = machine;
    ownership->observer = (struct observer){.arrive = on_arrival,
                                            .executed = on_executed,
                                            .interrupt = on_interrupt,
                                            .read = on_read,
                                            .write = on_write};
    set_guards(ownership, &machine->cpu, first, size);
    guard_chips(ownership);
    machine_observe(machine, &ownership->observer);
}
