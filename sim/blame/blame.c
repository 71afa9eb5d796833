#include "blame/blame.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "blame/witness.h"

enum {
    MAX_WRITES_NAMED = 4
};

struct inquiry {
    struct question question;
    struct program program;
    struct sources sources;
    struct testimony testimony;
    struct buffer text;
};

static void begin_line(struct inquiry *inquiry)
{
    buffer_print(&inquiry->text, "%s", inquiry->text.size > 0 ? "\n" : "");
}

static uint16_t blamed_pc(const struct sighting *sighting)
{
    return sighting->game_pc != 0 ? sighting->game_pc : sighting->pc;
}

/* cc65's helpers, such as staspidx, are no call of the game's. C's names begin with _. */
static const char *c_function_at(const struct labels *labels, uint16_t address)
{
    for (size_t at = 0; at < labels->count; ++at) {
        const char *const name = labels->items[at].name;
        if (labels->items[at].address == address && name[0] == '_' && name[1] != '_') {
            return name + 1;
        }
    }
    return NULL;
}

/* "move.c:41 in take_exit, through memcpy" */
static void print_place(struct inquiry *inquiry, const struct sighting *sighting)
{
    const uint16_t pc = blamed_pc(sighting);
    const struct source_place *const place = &inquiry->sources.places[pc];
    if (place->file == NULL) {
        buffer_print(&inquiry->text, "$%04X, which has no source", pc);
        return;
    }
    buffer_print(&inquiry->text, "%s:%" PRIu32, place->file->path, place->line);
    if (place->function != NULL) {
        buffer_print(&inquiry->text, " in %s", place->function);
    }
    const char *const callee =
        sighting->callee != 0 ? c_function_at(&inquiry->program.labels, sighting->callee) : NULL;
    if (callee != NULL) {
        buffer_print(&inquiry->text, ", through %s", callee);
    }
}

static void print_compiler(struct inquiry *inquiry)
{
    if (inquiry->sources.compiler != NULL) {
        buffer_print(&inquiry->text, " (%s)", inquiry->sources.compiler);
    }
}

/* The same, but to end with an earlier frame and follow that closely. */
static struct question question_about(const struct inquiry *inquiry, uint64_t frame)
{
    struct question question = inquiry->question;
    question.fatal_input = frame == question.last_frame ? question.fatal_input : NULL;
    question.close_frame = question.last_frame = frame;
    return question;
}

/* Replays again if that frame was not followed closely, for the game's own line in it. */
static void look_closer(struct inquiry *inquiry, uint64_t frame, struct testimony *closer)
{
    const struct question question = question_about(inquiry, frame);
    if (frame == inquiry->question.close_frame || !witness_ask(&question, closer)) {
        *closer = inquiry->testimony;
    }
}

static void tell_fault(struct inquiry *inquiry, bool is_in_report)
{
    struct testimony closer;
    look_closer(inquiry, inquiry->testimony.fault.frame, &closer);
    if (!is_in_report) {
        buffer_print(&inquiry->text, "at frame %" PRIu64 ", 6502 %s\n", closer.fault.frame,
                     closer.fault_text.message);
    }
    buffer_print(&inquiry->text, "6502 was at ");
    print_place(inquiry, &closer.fault);
    print_compiler(inquiry);
}

/* In `x = f()` the mistake is as likely in f, so this names where that begins. */
static void tell_helper(struct inquiry *inquiry, uint16_t pc)
{
    const struct source_place *place = &inquiry->sources.places[pc];
    if (place->function == NULL) {
        return;
    }
    while (place > inquiry->sources.places && place[-1].function == place->function) {
        --place;
    }
    if (place->file != NULL) {
        buffer_print(&inquiry->text, "\n  that line had just called %s: %s:%" PRIu32,
                     place->function, place->file->path, place->line);
    }
}

static void tell_write(struct inquiry *inquiry, size_t which)
{
    const char *const name = inquiry->question.about->kept[which].name;
    struct sighting write = inquiry->testimony.writes[which];
    const bool is_first = inquiry->text.size == 0;
    begin_line(inquiry);
    if (!write.has_happened) {
        buffer_print(&inquiry->text, "only the host wrote %s", name);
    } else if (write.frame == inquiry->question.last_frame) {
        buffer_print(&inquiry->text, "last 6502 write to %s: ", name);
    } else {
        struct testimony closer;
        look_closer(inquiry, write.frame, &closer);
        write = closer.writes[which];
        buffer_print(
            &inquiry->text,
            "only the host wrote %s in this frame; last 6502 write to it, at frame %" PRIu64 ": ",
            name, write.frame);
    }
    if (write.has_happened) {
        print_place(inquiry, &write);
    }
    if (is_first) {
        print_compiler(inquiry);
    }
    if (write.helper != 0) {
        tell_helper(inquiry, write.helper);
    }
}

static bool have_one_source(const struct inquiry *inquiry, size_t one, size_t other)
{
    const struct sighting *const writes = inquiry->testimony.writes;
    return writes[one].has_happened == writes[other].has_happened &&
           sources_share_line(&inquiry->sources, blamed_pc(&writes[one]),
                              blamed_pc(&writes[other]));
}

static bool is_reproduced(const struct inquiry *inquiry, const struct difference *wanted)
{
    const struct differences *const found = &inquiry->testimony.found;
    for (size_t at = 0; at < differences_kept(found); ++at) {
        if (strcmp(found->kept[at].name, wanted->name) == 0) {
            return true;
        }
    }
    return false;
}

/* Each line of source once. What is drawn follows from the state, if that differs too. */
static void tell_writes(struct inquiry *inquiry)
{
    const struct differences *const about = inquiry->question.about;
    size_t named[MAX_WRITES_NAMED];
    size_t count = 0;
    for (size_t which = 0; which < differences_kept(about) && count < MAX_WRITES_NAMED; ++which) {
        bool is_worth_it =
            is_reproduced(inquiry, &about->kept[which]) &&
            (about->kept[which].part == PART_STATE) == (about->kept[0].part == PART_STATE);
        for (size_t at = 0; at < count; ++at) {
            is_worth_it &= !have_one_source(inquiry, named[at], which);
        }
        if (is_worth_it) {
            tell_write(inquiry, which);
            named[count++] = which;
        }
    }
}

/* What differs once the frame has run on past its fault. */
static void tell_outcome(struct inquiry *inquiry)
{
    const struct differences found = inquiry->testimony.found;
    struct question *const question = &inquiry->question;
    *question = question_about(inquiry, inquiry->testimony.fault.frame);
    question->about = &found;
    if (found.count > 0 && witness_ask(question, &inquiry->testimony)) {
        buffer_print(&inquiry->text,
                     "\nthe frame then ends with %s %" PRId64 " on the host and %" PRId64
                     " on the 6502",
                     found.kept[0].name, found.kept[0].values[0], found.kept[0].values[1]);
        tell_write(inquiry, 0);
    }
    question->about = NULL;
}

static void inquire(struct inquiry *inquiry, bool is_against_builtin)
{
    const bool has_host_failed = inquiry->question.fatal_input != NULL;
    if (!witness_ask(&inquiry->question, &inquiry->testimony)) {
        return;
    }
    if (inquiry->testimony.fault.has_happened) {
        tell_fault(inquiry, is_against_builtin && !has_host_failed);
        tell_outcome(inquiry);
        return;
    }
    tell_writes(inquiry);
    if (inquiry->text.size == 0 && !is_against_builtin && !has_host_failed) {
        buffer_print(&inquiry->text,
                     "no source line: the built-in machine does not reproduce this");
    }
}

void blame_add(struct comparison *comparison, const struct target_options *options,
               const struct input_plan *plan)
{
    const bool is_hosts_fault =
        comparison->fault != NULL &&
        strncmp(comparison->fault, host_target.name, strlen(host_target.name)) == 0;
    if (comparison->divergent_frames == 0 || (is_hosts_fault && !comparison->has_input) ||
        !game_is_c64(options->game)) {
        return;
    }
    struct inquiry *const inquiry = memory_new(1, sizeof *inquiry);
    inquiry->question = (struct question){.options = options,
                                          .plan = plan,
                                          .sources = &inquiry->sources,
                                          .about = &comparison->differences,
                                          .last_frame = comparison->first_frame,
                                          .fatal_input = is_hosts_fault ? &comparison->input : NULL,
                                          .close_frame = comparison->first_frame};
    struct error error;
    if (program_open(&inquiry->program, options->game, options->prg_path, &error) &&
        sources_read(&inquiry->sources, &inquiry->program, &error)) {
        inquire(inquiry, strcmp(comparison->sides[1], builtin_target.name) == 0);
    } else {
        buffer_print(&inquiry->text, "no source line: %s", error.message);
    }
    free(comparison->blame);
    comparison->blame = (char *)inquiry->text.bytes;
    sources_free(&inquiry->sources);
    program_close(&inquiry->program);
    free(inquiry);
}

void blame_fault(const struct target_options *options, const struct input_plan *plan,
                 uint64_t frame, struct error *error)
{
    struct comparison comparison = {.sides = {host_target.name, builtin_target.name},
                                    .divergent_frames = 1,
                                    .first_frame = frame};
    blame_add(&comparison, options, plan);
    if (comparison.blame != NULL) {
        const struct error fault = *error;
        error_set(error, fault.status, "%s\n%s", fault.message, comparison.blame);
    }
    comparison_free(&comparison);
}
