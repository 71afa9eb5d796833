#include "target/builtin/watch.h"

#include <ctype.h>
#include <stdlib.h>

#include "target/asks.h"

enum {
    JIFFY_CLOCK = 0xA0,
    VIC_MIRRORS = IO_AREA + VIC_ADDRESS_COUNT
};

static bool is_vic_or_sid(const struct watch *watch, uint16_t address)
{
    return address >= IO_AREA && address < COLOUR_RAM &&
           banks_view(&watch->machine->state.banks, address) == VIEW_IO;
}

/* A chip's register is noted at its first address. */
static uint16_t noted_address(const struct watch *watch, uint16_t address)
{
    if (!is_vic_or_sid(watch, address)) {
        return address;
    }
    return address < SID_AREA ? IO_AREA + address % VIC_ADDRESS_COUNT
                              : SID_AREA + address % SID_ADDRESS_COUNT;
}

static bool follows_all(const struct watch *watch)
{
    return watch->checks || watch->blames;
}

static void choose_following(struct watch *watch)
{
    watch->machine->state.is_followed =
        follows_all(watch) || watch->run.is_in_interrupt || watch_awaits_key_test(watch);
}

/* The SID, and the mirrors of the VIC-II's registers, always have a guard. */
static void mark_writer(struct watch *watch, uint16_t address, bool is_interrupt)
{
    uint8_t *const marks = &watch->run.marks[address];
    if (is_interrupt != ((*marks & MARK_INTERRUPT) != 0)) {
        *marks ^= MARK_INTERRUPT;
        if (!follows_all(watch) && (address < VIC_MIRRORS || address >= COLOUR_RAM)) {
            (is_interrupt ? cpu_guard : cpu_unguard)(&watch->machine->cpu, address, 1,
                                                     GUARD_WATCHED);
        }
    }
}

static void note_write(struct watch *watch, uint16_t pc, enum access access)
{
    struct watch_state *const run = &watch->run;
    const uint16_t address = noted_address(watch, watch->machine->cpu.last.address);
    const bool is_register = is_vic_or_sid(watch, address);
    if (run->marks[address] & MARK_BLAMED) {
        *(address == watch->blamed_pointer ? &watch->pointer_write : &watch->blamed_write) =
            (struct last_write){watch->frame + 1, watch_blamed_pc(watch, pc)};
    }
    if (run->is_in_interrupt || access == ACCESS_WRITE) {
        mark_writer(watch, address, run->is_in_interrupt);
    }
    if (run->is_in_interrupt) {
        if (watch->log != NULL && is_register) {
            interrupt_log_register(watch->log, watch->machine, address, watch_blamed_pc(watch, pc));
        } else if (watch->log != NULL) {
            interrupt_log_note(watch->log, address, watch_blamed_pc(watch, pc));
        }
        return;
    }
    const uint16_t reg = (uint16_t)(address - SID_AREA);
    if (reg < SID_REGISTER_COUNT && is_register &&
        run->sid[reg] != watch->machine->state.sid.registers[reg]) {
        run->sid[reg] = watch->machine->state.sid.registers[reg];
        run->notes.sound[reg] = (uint16_t)(run->notes.sound[reg] * 263 + run->sid[reg] + 1);
    }
}

static bool is_clock(const struct watch *watch, uint16_t address)
{
    if (watch_sees_ram(watch, address)) {
        return (address >= JIFFY_CLOCK && address < JIFFY_CLOCK + 3) ||
               watch->run.marks[address] & MARK_INTERRUPT;
    }
    const uint16_t first = noted_address(watch, address);
    const bool is_timer = address >= CIA_1 && address < EXPANSION_AREA &&
                          address % CIA_REGISTER_COUNT >= CIA_TIMER_A &&
                          address % CIA_REGISTER_COUNT < CIA_TIMER_A + 8;
    const bool is_collision = first == IO_AREA + 0x1E || first == IO_AREA + 0x1F;
    const bool is_voice_3 = first == SID_AREA + 0x1B || first == SID_AREA + 0x1C;
    return is_timer || is_collision || is_voice_3 || first == IO_AREA + VIC_RASTER;
}

static uint8_t key_of(uint8_t code)
{
    for (uint8_t key = KEY_DELETE; key <= KEY_F8; ++key) {
        const bool is_key = key == KEY_DELETE || key == KEY_RETURN || key >= KEY_CURSOR_UP;
        if (is_key && key_to_petscii(key) == code) {
            return key;
        }
    }
    return code >= ' ' && code <= 'z' && code != '`' ? (uint8_t)toupper(code) : 0;
}

static void learn_key(struct known_keys *known, uint8_t key)
{
    uint8_t *place = memchr(known->keys, key, known->count);
    if (place == NULL && known->count < KNOWN_KEYS_MAX) {
        place = &known->keys[known->count++];
    }
    place = place != NULL ? place : known->keys;
    memmove(place, place + 1, (size_t)(known->keys + known->count - 1 - place));
    known->keys[known->count - 1] = key;
}

/* After RETURN, any of the line's last keys may be tested. */
static void note_key(struct watch_state *run, uint8_t key)
{
    memmove(run->typed + 1, run->typed, sizeof run->typed - 1);
    run->typed[0] = key_to_petscii(key);
    run->steps_since_key = 0;
    memset(run->is_typed, false, sizeof run->is_typed);
    for (size_t at = 0; at < (key == KEY_RETURN ? sizeof run->typed : 1) && run->typed[at] != 0;
         ++at) {
        run->is_typed[run->typed[at]] = run->is_typed[tolower(run->typed[at])] = true;
    }
}

static void note_comparison(struct watch *watch, uint16_t pc, const struct instruction *instruction)
{
    const struct cpu_state *const cpu = &watch->machine->cpu.state;
    const char last_letter = instruction->name[2];
    const uint8_t held = last_letter == 'x' ? cpu->x : last_letter == 'y' ? cpu->y : cpu->a;
    const uint8_t operand =
        cpu->memory[instruction->mode == MODE_IMM ? (uint16_t)(pc + 1)
                                                  : watch->machine->cpu.last.address];
    const uint8_t other = watch->run.is_typed[held]      ? operand
                          : watch->run.is_typed[operand] ? held
                                                         : 0;
    const uint8_t key = watch->keys[other];
    if (key == 0) {
        return;
    }
    learn_key(&watch->known, key);
    if (held == operand && watch->match_count < WATCH_MAX_MATCHES) {
        watch->matches[watch->match_count++] = (uint32_t)watch_blamed_pc(watch, pc) << 8 | held;
    }
}

static void note_clock_read(struct watch *watch, uint16_t pc)
{
    const uint16_t address = watch->machine->cpu.last.address;
    /* A wait for the beam reads it over and over, and is seldom what two builds differ by. */
    const bool is_wait = watch->clock_address == address && address == IO_AREA + VIC_RASTER &&
                         watch->clock_read.pc == watch_blamed_pc(watch, pc) &&
                         watch->clock_read.frame == watch->frame + 1;
    if (is_wait) {
        watch->wait_pc = watch->clock_read.pc;
        watch->clock_read = watch->earlier_clock_read;
        watch->clock_address = watch->earlier_clock_address;
    } else if (watch_blamed_pc(watch, pc) != watch->wait_pc) {
        watch->earlier_clock_read = watch->clock_read;
        watch->earlier_clock_address = watch->clock_address;
        watch->clock_read = (struct last_write){watch->frame + 1, watch_blamed_pc(watch, pc)};
        watch->clock_address = address;
    }
}

void watch_executed(struct observer *observer, const struct machine *machine, uint16_t pc)
{
    struct watch *const watch = (struct watch *)observer;
    struct watch_state *const run = &watch->run;
    const struct cpu *const cpu = &machine->cpu;
    const struct instruction *const instruction = instruction_of(cpu->last.opcode);
    const bool is_programs = watch_sees_ram(watch, pc);
    run->is_unpacked |= cpu->state.pc == watch->main && instruction->mode == MODE_ABS &&
                        instruction->name[0] == 'j';
    if (is_programs && run->is_unpacked && run->marks[pc] & MARK_OWN) {
        run->thread.own_pc = pc;
    }
    if (watch->checks) {
        checks_follow(watch, pc);
    }
    if (instruction->mode >= MODE_ZP && instruction->access & ACCESS_WRITE) {
        note_write(watch, pc, instruction->access);
    } else if (watch->blames && instruction->mode >= MODE_ZP &&
               instruction->access == ACCESS_READ && !run->is_in_interrupt &&
               (is_programs || cpu->last.address / 4 == JIFFY_CLOCK / 4) &&
               is_clock(watch, cpu->last.address)) {
        note_clock_read(watch, pc);
    }
    if (watch_awaits_key_test(watch) && is_programs && watch->concerns[cpu->last.opcode] & IN_KEY) {
        note_comparison(watch, pc, instruction);
    }
    if (watch_has_left_interrupt(watch)) {
        run->is_in_interrupt = run->notes.is_in_interrupt = false;
        run->thread = run->interrupted;
        if (watch->checks) {
            checks_end_interrupt(watch);
        }
        if (watch->log != NULL) {
            interrupt_log_end_interrupt(watch->log, watch->machine);
        }
    }
    choose_following(watch);
}

/* So that watch_executed hears of this instruction. */
static void follow_write(struct observer *observer, const struct machine *machine, uint16_t address)
{
    (void)machine;
    (void)address;
    ((struct watch *)observer)->machine->state.is_followed = true;
}

static void interrupt(struct observer *observer, const struct machine *machine)
{
    struct watch_state *const run = &((struct watch *)observer)->run;
    if (!run->is_in_interrupt) {
        run->is_in_interrupt = run->notes.is_in_interrupt = true;
        run->interrupted_s = (uint8_t)machine->cpu.state.s;
        run->interrupted = run->thread;
        run->thread = (struct thread){0};
        choose_following((struct watch *)observer);
    }
}

static void describe_opcodes(struct watch *watch)
{
    for (size_t opcode = 0; opcode < COUNT_OF(watch->flows); ++opcode) {
        const struct flow flow = watch->flows[opcode] = flow_of((uint8_t)opcode);
        const bool compares =
            flow.to == (IN_NZ | IN_CARRY) && instruction_of((uint8_t)opcode)->name[0] == 'c';
        watch->concerns[opcode] = flow.from | flow.to | flow.index | (compares ? IN_KEY : 0);
    }
}

struct watch *watch_new(struct machine *machine, const struct target_options *options,
                        const struct map *variables)
{
    const struct foreign *const foreign = options->foreign;
    struct watch *const watch = memory_new(1, sizeof *watch);
    struct error none;
    watch->observer = (struct observer){.follow = watch_follow,
                                        .executed = watch_executed,
                                        .interrupt = interrupt,
                                        .write = follow_write};
    watch->machine = machine;
    watch->foreign = foreign;
    watch->checks = options->checks_faults;
    watch->blames = options->blamed_address != 0;
    watch->known_faults = options->known_faults;
    watch->log = watch->checks || watch->blames ? NULL : interrupt_log_new(variables);
    watch->run.notes.interrupts = watch->log;
    watch->notable_reads = MARKS_CHECKED | (watch->blames ? MARK_INTERRUPT : 0);
    watch->run.steps_since_key = STEPS_TO_TEST_KEY;
    labels_find(&foreign->labels, "main", &watch->main, &none);
    describe_opcodes(watch);
    for (size_t code = 0; code < COUNT_OF(watch->keys); ++code) {
        watch->keys[code] = key_of((uint8_t)code);
    }
    for (size_t at = 0; foreign->debug.sources.file_count > 0 && at < C64_MEMORY_SIZE; ++at) {
        watch->run.marks[at] =
            sources_is_games(&foreign->debug.sources, (uint16_t)at) ? MARK_OWN : 0;
    }
    watch->blamed_pointer = options->blamed_pointer;
    watch->run.marks[options->blamed_address] |= watch->blames ? MARK_BLAMED : 0;
    watch->run.marks[options->blamed_pointer] |= options->blamed_pointer != 0 ? MARK_BLAMED : 0;
    if (watch->checks) {
        checks_begin(watch);
    }
    if (!follows_all(watch)) {
        cpu_guard(&machine->cpu, VIC_MIRRORS, COLOUR_RAM - VIC_MIRRORS, GUARD_WATCHED);
    }
    machine_observe(machine, &watch->observer);
    choose_following(watch);
    return watch;
}

void watch_free(struct watch *watch)
{
    if (watch != NULL) {
        free(watch->log);
        free(watch);
    }
}

void watch_begin_step(struct watch *watch, uint64_t frame, const struct game_input *frame_input)
{
    struct watch_state *const run = &watch->run;
    watch->frame = (uint32_t)frame;
    run->is_unpacked |= watch->foreign->stepping != STEP_BY_SCAN;
    run->steps_since_key += watch_awaits_key_test(watch);
    if (watch->log != NULL) {
        watch->log->frame = watch->frame;
    }
    memset(run->notes.sound, 0, sizeof run->notes.sound);
    for (size_t at = 0; at < frame_input->key_count; ++at) {
        note_key(run, frame_input->keys[at]);
        watch->match_count = 0;
    }
    choose_following(watch);
}
