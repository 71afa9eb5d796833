#include "target/builtin/watch.h"

#include <ctype.h>

#include "target/asks.h"

enum {
    JIFFY_CLOCK = 0xA0,
    STEPS_TO_TEST_KEY = 3
};

/* A chip's register is noted at its first address. */
static uint16_t noted_address(const struct watch *watch, uint16_t address)
{
    if (address < IO_AREA || address >= COLOUR_RAM ||
        banks_view(&watch->machine->state.banks, address) != VIEW_IO) {
        return address;
    }
    return address < SID_AREA ? IO_AREA + address % VIC_ADDRESS_COUNT
                              : SID_AREA + address % SID_ADDRESS_COUNT;
}

static uint16_t blamed_pc(const struct watch *watch, uint16_t pc)
{
    return watch->run.thread.own_pc != 0 ? watch->run.thread.own_pc : pc;
}

static void note_write(struct watch *watch, uint16_t pc, enum access access)
{
    struct watch_state *const run = &watch->run;
    const uint16_t address = noted_address(watch, watch->machine->cpu.last.address);
    watch->writes[address] = (struct last_write){watch->frame + 1, blamed_pc(watch, pc)};
    if (run->is_in_interrupt) {
        run->marks[address] |= MARK_INTERRUPT;
        return;
    }
    if (access == ACCESS_WRITE) {
        run->marks[address] &= (uint8_t)~MARK_INTERRUPT;
    }
    const uint16_t reg = (uint16_t)(address - SID_AREA);
    if (reg < SID_REGISTER_COUNT && !watch_sees_ram(watch, address) &&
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
static bool was_typed(const struct watch_state *run, uint8_t code)
{
    return code != 0 && memchr(run->typed, toupper(code),
                               run->typed[0] == KEY_RETURN ? sizeof run->typed : 1) != NULL;
}

static void note_comparison(struct watch *watch, uint16_t pc, const struct instruction *instruction)
{
    const struct cpu_state *const cpu = &watch->machine->cpu.state;
    const char last_letter = instruction->name[2];
    const uint8_t held = last_letter == 'x' ? cpu->x : last_letter == 'y' ? cpu->y : cpu->a;
    const uint8_t operand =
        cpu->memory[instruction->mode == MODE_IMM ? (uint16_t)(pc + 1)
                                                  : watch->machine->cpu.last.address];
    const uint8_t other = was_typed(&watch->run, held)      ? operand
                          : was_typed(&watch->run, operand) ? held
                                                            : 0;
    if (other == 0 || key_of(other) == 0) {
        return;
    }
    learn_key(&watch->known, key_of(other));
    if (held == operand && watch->match_count < WATCH_MAX_MATCHES) {
        watch->matches[watch->match_count++] = (uint32_t)blamed_pc(watch, pc) << 8 | held;
    }
}

static void note_clock_read(struct watch *watch, uint16_t pc)
{
    const uint16_t address = watch->machine->cpu.last.address;
    /* A wait for the beam reads it over and over, and is seldom what two builds differ by. */
    const bool is_wait = watch->clock_address == address && address == IO_AREA + VIC_RASTER &&
                         watch->clock_read.pc == blamed_pc(watch, pc) &&
                         watch->clock_read.frame == watch->frame + 1;
    if (is_wait) {
        watch->wait_pc = watch->clock_read.pc;
        watch->clock_read = watch->earlier_clock_read;
        watch->clock_address = watch->earlier_clock_address;
    } else if (blamed_pc(watch, pc) != watch->wait_pc) {
        watch->earlier_clock_read = watch->clock_read;
        watch->earlier_clock_address = watch->clock_address;
        watch->clock_read = (struct last_write){watch->frame + 1, blamed_pc(watch, pc)};
        watch->clock_address = address;
    }
}

static void executed(struct observer *observer, const struct machine *machine, uint16_t pc)
{
    struct watch *const watch = (struct watch *)observer;
    struct watch_state *const run = &watch->run;
    const struct cpu *const cpu = &machine->cpu;
    const struct instruction *const instruction = instruction_of(cpu->last.opcode);
    const bool is_programs = watch_sees_ram(watch, pc);
    run->is_unpacked |= cpu->state.pc == watch->main && instruction->mode == MODE_ABS &&
                        instruction->name[0] == 'j';
    if (is_programs && run->is_unpacked && sources_is_games(&watch->foreign->debug.sources, pc)) {
        run->thread.own_pc = pc;
    }
    if (watch->checks) {
        checks_follow(watch, pc);
    }
    if (instruction->mode >= MODE_ZP && instruction->access & ACCESS_WRITE) {
        note_write(watch, pc, instruction->access);
    } else if (instruction->mode >= MODE_ZP && instruction->access == ACCESS_READ &&
               !run->is_in_interrupt && (is_programs || cpu->last.address / 4 == JIFFY_CLOCK / 4) &&
               is_clock(watch, cpu->last.address)) {
        note_clock_read(watch, pc);
    }
    if (run->steps_since_key < STEPS_TO_TEST_KEY && is_programs &&
        watch->flows[cpu->last.opcode].to == (IN_NZ | IN_CARRY) && instruction->name[0] == 'c') {
        note_comparison(watch, pc, instruction);
    }
    if (run->is_in_interrupt && cpu->state.s >= run->interrupted_s) {
        run->is_in_interrupt = run->notes.is_in_interrupt = false;
        run->thread = run->interrupted;
        checks_end_interrupt(watch);
    }
}

static void interrupt(struct observer *observer, const struct machine *machine)
{
    struct watch_state *const run = &((struct watch *)observer)->run;
    if (!run->is_in_interrupt) {
        run->is_in_interrupt = run->notes.is_in_interrupt = true;
        run->interrupted_s = machine->cpu.state.s;
        run->interrupted = run->thread;
        run->thread = (struct thread){0};
    }
}

struct watch *watch_new(struct machine *machine, const struct foreign *foreign, bool checks)
{
    struct watch *const watch = memory_new(1, sizeof *watch);
    struct error none;
    watch->observer = (struct observer){.executed = executed, .interrupt = interrupt};
    watch->machine = machine;
    watch->foreign = foreign;
    watch->checks = checks;
    watch->run.steps_since_key = STEPS_TO_TEST_KEY;
    labels_find(&foreign->labels, "main", &watch->main, &none);
    for (size_t opcode = 0; opcode < COUNT_OF(watch->flows); ++opcode) {
        watch->flows[opcode] = flow_of((uint8_t)opcode);
    }
    checks_begin(watch);
    machine_observe(machine, &watch->observer);
    machine->state.is_followed = true;
    return watch;
}

void watch_begin_step(struct watch *watch, uint64_t frame, const struct game_input *frame_input)
{
    struct watch_state *const run = &watch->run;
    watch->frame = (uint32_t)frame;
    run->is_unpacked |= watch->foreign->stepping != STEP_BY_SCAN;
    if (run->steps_since_key < STEPS_TO_TEST_KEY) {
        ++run->steps_since_key;
    }
    memset(run->notes.sound, 0, sizeof run->notes.sound);
    for (size_t at = 0; at < frame_input->key_count; ++at) {
        memmove(run->typed + 1, run->typed, sizeof run->typed - 1);
        run->typed[0] = key_to_petscii(frame_input->keys[at]);
        run->steps_since_key = 0;
        watch->match_count = 0;
    }
}
