#include "analysis/blame/replay.h"

#include <stdlib.h>

#include "analysis/compare/comparer.h"
#include "hardware/cpu/instruction.h"

struct call {
    uint16_t from; /* the game's last instruction at some depth of the stack, or 0 */
    uint16_t to;   /* the first one after it that was not the game's, or 0 */
    struct code_path path;
};

struct tracker {
    struct observer observer;
    const struct replay *replay;
    struct replay_result *result;
    struct calling_rules *rules; /* or NULL */
    uint64_t frame;
    uint16_t watched[C64_MEMORY_SIZE]; /* a bit for each difference that an address belongs to */
    struct call calls[256];            /* by stack pointer */
    uint8_t deepest;                   /* none below this is in use */
    struct call last_return; /* from one function of the game, while at the line that it came to */
    struct code_path path;   /* of the game's last instruction */
    bool is_in_interrupt;
};

static void on_games_instruction(struct tracker *tracker, const struct cpu_state *cpu)
{
    const struct sources *const sources = tracker->replay->sources;
    struct call *const last = &tracker->last_return;
    const char *const function = sources->places[cpu->pc].function;
    /* The port calls one function after another, and the second has not called the first. */
    const bool is_resumed = sources->places[tracker->calls[cpu->s].from].function == function;
    if (last->to == 0 && is_resumed && sources->places[last->from].function != function) {
        last->to = cpu->pc;
    } else if (!sources_share_line(sources, last->to, cpu->pc)) {
        *last = (struct call){0};
    }
    /* A function that pushes or pulls a byte goes on at another depth. */
    struct code_path path = tracker->calls[tracker->deepest].path;
    if (sources->places[tracker->path.pc].function == function) {
        path = tracker->path;
    }
    code_path_follow(&path, sources, cpu->memory, cpu->pc);
    tracker->path = path;
    tracker->deepest = (uint8_t)cpu->s;
    tracker->calls[cpu->s] = (struct call){.from = cpu->pc, .path = path};
}

/* By the stack's depth and not by JSR, since cc65 turns a function's last call into a jump. */
static void on_instruction(struct observer *observer, const struct machine *machine)
{
    struct tracker *const tracker = (struct tracker *)observer;
    const struct cpu_state *const cpu = &machine->cpu.state;
    if (tracker->is_in_interrupt) {
        tracker->is_in_interrupt = cpu->memory[cpu->pc] != OP_rti_IMPLIED;
        return;
    }
    causes_note_read(&tracker->result->causes, cpu, tracker->watched);
    for (; tracker->deepest < cpu->s; ++tracker->deepest) {
        if (tracker->calls[tracker->deepest].from != 0) {
            tracker->last_return = (struct call){.from = tracker->calls[tracker->deepest].from};
        }
        tracker->calls[tracker->deepest] = (struct call){0};
    }
    struct call *const last = &tracker->calls[tracker->deepest];
    if (sources_is_games(tracker->replay->sources, cpu->pc)) {
        on_games_instruction(tracker, cpu);
    } else if (last->to == 0) {
        last->to = cpu->pc;
    }
}

static void on_pause(struct observer *observer, const struct machine *machine)
{
    (void)machine;
    struct tracker *const tracker = (struct tracker *)observer;
    calling_rules_check(tracker->rules, tracker->frame);
}

static void on_interrupt(struct observer *observer, const struct machine *machine)
{
    (void)machine;
    ((struct tracker *)observer)->is_in_interrupt = true;
}

static struct event event_at(const struct tracker *tracker, uint16_t pc, bool is_for_the_game)
{
    struct event event = {.has_happened = true, .frame = tracker->frame, .pc = pc};
    for (size_t s = tracker->deepest; is_for_the_game && s < 256 && event.game_pc == 0; ++s) {
        event.game_pc = tracker->calls[s].from;
        event.path = tracker->calls[s].path;
        event.callee = event.game_pc != 0 ? tracker->calls[s].to : 0;
    }
    if (event.game_pc != 0 &&
        sources_share_line(tracker->replay->sources, tracker->last_return.to, event.game_pc)) {
        event.helper = tracker->last_return.from;
    }
    return event;
}

static bool is_tracing(const struct tracker *tracker)
{
    return tracker->frame == tracker->replay->traced_frame;
}

static void on_write(struct observer *observer, const struct machine *machine, uint16_t address)
{
    struct tracker *const tracker = (struct tracker *)observer;
    if (tracker->replay->last_clock != 0 &&
        machine->cpu.state.clock > tracker->replay->last_clock) {
        return;
    }
    if (is_tracing(tracker) && tracker->watched[address] != 0) {
        causes_note_write(&tracker->result->causes, tracker->watched[address]);
    }
    for (size_t at = 0; at < DIFFERENCES_KEPT; ++at) {
        if (tracker->watched[address] >> at & 1) {
            tracker->result->writes[at] = event_at(
                tracker, machine->cpu.state.pc, is_tracing(tracker) && !tracker->is_in_interrupt);
        }
    }
}

static void on_fault(struct observer *observer, const struct machine *machine)
{
    struct tracker *const tracker = (struct tracker *)observer;
    if (is_tracing(tracker) && machine->state.fault.kind == FAULT_C_STACK) {
        on_instruction(observer, machine); /* it is foreseen, before the instruction begins */
    }
    tracker->result->fault = event_at(tracker, machine->state.fault.pc, is_tracing(tracker));
}

static void watch(struct tracker *tracker, struct builtin *builtin, size_t which, size_t address)
{
    tracker->watched[(uint16_t)address] |= (uint16_t)(1U << which);
    cpu_guard(&builtin->machine.cpu, (uint16_t)address, 1, GUARD_WATCHED);
}

/* All of the number that this byte of the state belongs to. */
static void watch_element(struct tracker *tracker, struct builtin *builtin, size_t which,
                          size_t offset)
{
    const struct layout *const state = &tracker->replay->options->game->state;
    for (const struct field *field = state->fields; field < state->fields + state->field_count;
         ++field) {
        for (uint32_t index = 0; index < field->count; ++index) {
            bool has_byte = false;
            for (uint8_t byte = 0; byte < field->width; ++byte) {
                has_byte |= field_byte_offset(field, index, byte) == offset;
            }
            for (uint8_t byte = 0; has_byte && byte < field->width; ++byte) {
                watch(tracker, builtin, which,
                      builtin->program.at[PORT_STATE] + field_byte_offset(field, index, byte));
            }
        }
    }
}

static void watch_differences(struct tracker *tracker, struct builtin *builtin)
{
    const uint16_t *const at = builtin->program.at;
    const size_t bases[] = {[PART_BANK] = at[PORT_BANK],
                            [PART_COLOUR] = C64_COLOUR,
                            [PART_VIC] = C64_VIC,
                            [PART_SID] = C64_SID,
                            [PART_RASTER] = at[PORT_RASTER]};
    for (size_t which = 0; which < differences_kept(tracker->replay->about); ++which) {
        const struct difference *const difference = &tracker->replay->about->kept[which];
        if (difference->part == PART_STATE) {
            watch_element(tracker, builtin, which, difference->offset);
        } else if (difference->part < COUNT_OF(bases)) {
            watch(tracker, builtin, which, bases[difference->part] + difference->offset);
        }
    }
}

static void begin_frame(struct tracker *tracker, uint64_t frame)
{
    tracker->frame = frame;
    tracker->observer =
        (struct observer){.instruction = is_tracing(tracker) ? on_instruction : NULL,
                          .interrupt = is_tracing(tracker) ? on_interrupt : NULL,
                          .pause = tracker->rules != NULL ? on_pause : NULL,
                          .write = on_write,
                          .fault = on_fault,
                          .next = tracker->observer.next};
}

/* Earlier frames may differ unnoticed, as when the divergence was found by --fast or in VICE. */
static bool play(struct tracker *tracker, struct comparer *comparer, struct builtin *builtin)
{
    const struct replay *const replay = tracker->replay;
    struct error *const error = &tracker->result->error;
    comparer->has_begun = true;
    while (comparer->frame < replay->last_frame && comparer->divergence.kind != DIVERGENCE_FAULT) {
        begin_frame(tracker, comparer->frame + 1);
        if (tracker->frame == replay->last_frame && replay->fatal_input != NULL) {
            target_step(&builtin->target, replay->fatal_input, error);
            return true;
        }
        if (comparer_next(comparer, error) >= COMPARER_ENDED || comparer->playback->failed) {
            return false;
        }
    }
    /* The machine finishes its frame after some faults. */
    struct error none;
    if (!builtin->machine.state.is_halted && comparer_check(comparer, &none) == COMPARER_DIVERGED) {
        tracker->result->found = comparer->divergence.differences;
    }
    return true;
}

static bool start_and_play(struct tracker *tracker, struct playback *playback,
                           struct builtin *builtin)
{
    struct error *const error = &tracker->result->error;
    tracker->rules = calling_rules_new(&builtin->machine.cpu, tracker->replay->labels,
                                       tracker->replay->sources, &tracker->result->breaches);
    machine_observe(&builtin->machine, &tracker->observer);
    begin_frame(tracker, 0);
    const bool has_booted = builtin_boot(builtin, error);
    watch_differences(tracker, builtin);
    struct comparer comparer;
    comparer_begin(&comparer, playback, playback->target, &builtin->target,
                   &(struct comparer_options){.compares_display = tracker->replay->options->draws});
    if (!has_booted || !builtin_start(builtin, error)) {
        comparer_fail(&comparer, &builtin_target, error);
    }
    const bool ok = play(tracker, &comparer, builtin);
    comparer_end(&comparer);
    return ok;
}

bool replay_run(const struct replay *replay, struct replay_result *result)
{
    *result = (struct replay_result){0};
    struct error ignored;
    struct playback playback;
    if (!playback_open(&playback, replay->options, replay->plan, false, &ignored)) {
        return false;
    }
    struct disk disk;
    disk_copy(&disk, replay->options->disk);
    struct target_options options = *replay->options;
    options.disk = &disk;
    struct builtin *const builtin = builtin_new(&options, &ignored);
    struct tracker *const tracker = memory_new(1, sizeof *tracker);
    tracker->replay = replay;
    tracker->result = result;
    const bool ok = builtin != NULL && start_and_play(tracker, &playback, builtin);
    free(tracker->rules);
    free(tracker);
    target_close(builtin != NULL ? &builtin->target : NULL);
    disk_close(&disk);
    playback_close(&playback);
    return ok;
}
