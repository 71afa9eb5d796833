#include "blame/witness.h"

#include <stdlib.h>

#include "cpu/instruction.h"
#include "target/playback.h"

struct call {
    uint16_t from; /* the game's last instruction at some depth of the stack, or 0 */
    uint16_t to;   /* the first one after it that was not the game's, or 0 */
};

struct witness {
    struct observer observer;
    const struct question *question;
    struct testimony *testimony;
    uint64_t frame;
    uint16_t asked[C64_MEMORY_SIZE]; /* a bit for each difference that an address belongs to */
    struct call calls[256];          /* by stack pointer */
    uint8_t deepest;                 /* none below this is in use */
    struct call last_return; /* from one function of the game, while at the line that it came to */
    bool is_in_interrupt;
};

_Static_assert(DIFFERENCES_KEPT <= 16, "each has a bit of `asked`");

static void see_games_instruction(struct witness *witness, const struct cpu_state *cpu)
{
    const struct sources *const sources = witness->question->sources;
    struct call *const last = &witness->last_return;
    if (last->to == 0 &&
        sources->places[last->from].function != sources->places[cpu->pc].function) {
        last->to = cpu->pc;
    } else if (!sources_share_line(sources, last->to, cpu->pc)) {
        *last = (struct call){0};
    }
    witness->deepest = cpu->s;
    witness->calls[cpu->s] = (struct call){.from = cpu->pc};
}

/* By the stack's depth and not by JSR, since cc65 turns a function's last call into a jump. */
static void see_instruction(struct observer *observer, const struct machine *machine)
{
    struct witness *const witness = (struct witness *)observer;
    const struct cpu_state *const cpu = &machine->cpu.state;
    if (witness->is_in_interrupt) {
        witness->is_in_interrupt = cpu->memory[cpu->pc] != OP_rti_IMPLIED;
        return;
    }
    for (; witness->deepest < cpu->s; ++witness->deepest) {
        if (witness->calls[witness->deepest].from != 0) {
            witness->last_return = (struct call){.from = witness->calls[witness->deepest].from};
        }
        witness->calls[witness->deepest] = (struct call){0};
    }
    struct call *const last = &witness->calls[witness->deepest];
    if (sources_is_games(witness->question->sources, cpu->pc)) {
        see_games_instruction(witness, cpu);
    } else if (last->to == 0) {
        last->to = cpu->pc;
    }
}

static void see_interrupt(struct observer *observer, const struct machine *machine)
{
    (void)machine;
    ((struct witness *)observer)->is_in_interrupt = true;
}

static struct sighting sight(const struct witness *witness, uint16_t pc, bool is_for_the_game)
{
    struct sighting sighting = {.has_happened = true, .frame = witness->frame, .pc = pc};
    for (size_t s = witness->deepest; is_for_the_game && s < 256 && sighting.game_pc == 0; ++s) {
        sighting.game_pc = witness->calls[s].from;
        sighting.callee = sighting.game_pc != 0 ? witness->calls[s].to : 0;
    }
    if (sighting.game_pc != 0 &&
        sources_share_line(witness->question->sources, witness->last_return.to, sighting.game_pc)) {
        sighting.helper = witness->last_return.from;
    }
    return sighting;
}

static bool is_following(const struct witness *witness)
{
    return witness->frame == witness->question->close_frame;
}

static void see_write(struct observer *observer, const struct machine *machine, uint16_t address)
{
    struct witness *const witness = (struct witness *)observer;
    for (size_t at = 0; at < DIFFERENCES_KEPT; ++at) {
        if (witness->asked[address] >> at & 1) {
            witness->testimony->writes[at] = sight(
                witness, machine->cpu.state.pc, is_following(witness) && !witness->is_in_interrupt);
        }
    }
}

static void see_fault(struct observer *observer, const struct machine *machine)
{
    struct witness *const witness = (struct witness *)observer;
    if (is_following(witness) && machine->state.fault.kind == FAULT_C_STACK) {
        see_instruction(observer, machine); /* it is foreseen, before the instruction begins */
    }
    witness->testimony->fault = sight(witness, machine->state.fault.pc, is_following(witness));
}

static void watch(struct witness *witness, struct builtin *builtin, size_t which, size_t address)
{
    witness->asked[(uint16_t)address] |= (uint16_t)(1U << which);
    cpu_guard(&builtin->machine.cpu, (uint16_t)address, 1, GUARD_WATCHED);
}

/* All of the number that this byte of the state belongs to. */
static void watch_element(struct witness *witness, struct builtin *builtin, size_t which,
                          size_t offset)
{
    const struct layout *const state = &witness->question->options->game->state;
    for (const struct field *field = state->fields; field < state->fields + state->field_count;
         ++field) {
        for (uint32_t index = 0; index < field->count; ++index) {
            bool holds = false;
            for (uint8_t byte = 0; byte < field->width; ++byte) {
                holds |= field_byte_offset(field, index, byte) == offset;
            }
            for (uint8_t byte = 0; holds && byte < field->width; ++byte) {
                watch(witness, builtin, which,
                      builtin->program.at[PORT_STATE] + field_byte_offset(field, index, byte));
            }
        }
    }
}

static void watch_differences(struct witness *witness, struct builtin *builtin)
{
    const uint16_t *const at = builtin->program.at;
    const size_t bases[] = {[PART_BANK] = at[PORT_BANK],
                            [PART_COLOUR] = C64_COLOUR,
                            [PART_VIC] = C64_VIC,
                            [PART_SID] = C64_SID,
                            [PART_RASTER] = at[PORT_RASTER]};
    for (size_t which = 0; which < differences_kept(witness->question->about); ++which) {
        const struct difference *const difference = &witness->question->about->kept[which];
        if (difference->part == PART_STATE) {
            watch_element(witness, builtin, which, difference->offset);
        } else if (difference->part < COUNT_OF(bases)) {
            watch(witness, builtin, which, bases[difference->part] + difference->offset);
        }
    }
}

static void begin_frame(struct witness *witness, uint64_t frame)
{
    witness->frame = frame;
    witness->observer =
        (struct observer){.instruction = is_following(witness) ? see_instruction : NULL,
                          .interrupt = is_following(witness) ? see_interrupt : NULL,
                          .write = see_write,
                          .fault = see_fault};
}

static bool replay(struct witness *witness, struct playback *playback, struct builtin *builtin)
{
    struct testimony *const testimony = witness->testimony;
    struct error *const error = &testimony->fault_text;
    builtin->machine.observer = &witness->observer;
    begin_frame(witness, 0);
    bool runs = builtin_boot(builtin, error);
    watch_differences(witness, builtin);
    runs = runs && builtin_start(builtin, error);
    const struct question *const question = witness->question;
    while (runs && playback->frame < question->last_frame) {
        begin_frame(witness, playback->frame + 1);
        if (witness->frame == question->last_frame && question->fatal_input != NULL) {
            builtin_target.step(&builtin->target, question->fatal_input, error);
            return true;
        }
        if (!playback_next(playback, error)) {
            return false;
        }
        runs = builtin_target.step(&builtin->target, playback->input, error);
    }
    if (!builtin->machine.state.is_halted) {
        const struct target_options *const options = question->options;
        compare_snapshots(options->game, options->draws, host_target.read(playback->host, error),
                          builtin_target.read(&builtin->target, error), &testimony->found);
    }
    return true;
}

bool witness_ask(const struct question *question, struct testimony *testimony)
{
    *testimony = (struct testimony){0};
    struct error ignored;
    struct playback playback;
    if (!playback_open(&playback, question->options, question->plan, false, &ignored)) {
        return false;
    }
    struct disk disk;
    disk_copy(&disk, question->options->disk);
    struct target_options options = *question->options;
    options.disk = &disk;
    struct builtin *const builtin = builtin_new(&options, &ignored);
    struct witness *const witness = memory_new(1, sizeof *witness);
    witness->question = question;
    witness->testimony = testimony;
    const bool ok = builtin != NULL && replay(witness, &playback, builtin);
    free(witness);
    target_close(builtin != NULL ? &builtin->target : NULL);
    disk_close(&disk);
    playback_close(&playback);
    return ok;
}
