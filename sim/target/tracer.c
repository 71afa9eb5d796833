#include "target/tracer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#ifndef _WIN32
#include <dlfcn.h>
#endif

#include "base/process.h"

/* A module's statics lie this near its export, since they must also fit a 6502. */
#define REACH (1 << 19)
#define NULL_REACH 256
#define STACK_SLACK 1024 /* bytes of the frame loop's own stack frame */

struct traced_byte {
    uint64_t written_in; /* the number of the last phase that wrote it */
    int32_t reader;      /* the code with which a step first read it before writing it */
    int32_t drawer;      /* the code with which a draw first changed it */
    bool is_read;
    bool is_drawn;
    bool is_changed_by_step;
};

static struct tracer *attached;

static struct traced_byte *byte_at(const struct tracer *tracer, int32_t offset)
{
    return &tracer->bytes[offset + REACH];
}

static intptr_t offset_of(const struct tracer *tracer, const void *address)
{
    return (intptr_t)((uintptr_t)address - (uintptr_t)tracer->origin);
}

static bool is_in_module(intptr_t offset, size_t size)
{
    return offset >= -REACH && size < REACH && offset < REACH - (intptr_t)size;
}

static bool is_on_stack(const struct tracer *tracer, const void *address)
{
    return (uintptr_t)address <= tracer->stack_top &&
           (uintptr_t)address >= (uintptr_t)__builtin_frame_address(0);
}

static void note_carried(struct tracer *tracer, int32_t offset)
{
    tracer->carried = memory_grow(tracer->carried, &tracer->carried_capacity,
                                  tracer->carried_count + 1, sizeof *tracer->carried);
    tracer->carried[tracer->carried_count++] = offset;
}

static void note_conflict(struct tracer *tracer, int32_t offset)
{
    tracer->conflict = tracer->has_conflict ? tracer->conflict : offset;
    tracer->has_conflict = true;
}

static void on_read(const void *address, size_t size, const void *code)
{
    struct tracer *const tracer = attached;
    const intptr_t first = offset_of(tracer, address);
    if (!is_in_module(first, size)) {
        return;
    }
    for (int32_t offset = (int32_t)first; size-- > 0; ++offset) {
        struct traced_byte *const byte = byte_at(tracer, offset);
        if (byte->is_read || byte->written_in == tracer->phase_number) {
            continue;
        }
        byte->is_read = true;
        byte->reader = (int32_t)offset_of(tracer, code);
        if (byte->is_changed_by_step) {
            note_carried(tracer, offset);
        }
        if (byte->is_drawn) {
            note_conflict(tracer, offset);
        }
    }
}

static void on_write(const void *address, size_t size, const void *code)
{
    struct tracer *const tracer = attached;
    const intptr_t first = offset_of(tracer, address);
    if (is_on_stack(tracer, address)) {
        return;
    }
    if (!is_in_module(first, size)) {
        tracer->has_lost_track = true;
        return;
    }
    if (tracer->journal_count + size > tracer->journal_capacity) {
        tracer->journal = memory_grow(tracer->journal, &tracer->journal_capacity,
                                      tracer->journal_count + size, sizeof *tracer->journal);
    }
    for (int32_t offset = (int32_t)first; size-- > 0; ++offset) {
        struct traced_byte *const byte = byte_at(tracer, offset);
        const bool is_known =
            tracer->phase == PHASE_STEP ? byte->is_changed_by_step : byte->is_drawn;
        const bool is_first = byte->written_in != tracer->phase_number;
        byte->written_in = tracer->phase_number;
        if (is_first && (!is_known || tracer->keeps_journal)) {
            tracer->journal[tracer->journal_count++] = (struct journal_entry){
                offset, (int32_t)offset_of(tracer, code), tracer->origin[offset]};
        }
    }
}

static void on_c64_address(uint16_t address, const void *code)
{
    attached->has_raw_access = true;
    attached->raw_address = address;
    attached->raw_code = (int32_t)offset_of(attached, code);
}

static void on_overrun(const void *code)
{
    attached->has_overrun = true;
    attached->overrun_code = (int32_t)offset_of(attached, code);
}

static void on_untraced_call(const char *function, const void *code)
{
    if (*attached->untraced_function == '\0') {
        snprintf(attached->untraced_function, sizeof attached->untraced_function, "%s", function);
        attached->untraced_code = (int32_t)offset_of(attached, code);
    }
}

static void note_change(struct tracer *tracer, const struct journal_entry *entry)
{
    const struct module_game *const game = tracer->game->module->game;
    struct traced_byte *const byte = byte_at(tracer, entry->offset);
    if ((size_t)(entry->offset - offset_of(tracer, game->state)) < game->state_size) {
        if (tracer->phase == PHASE_DRAW && !tracer->has_state_writer) {
            tracer->has_state_writer = true;
            tracer->state_writer = entry->code;
        }
    } else if (tracer->phase == PHASE_STEP && !byte->is_changed_by_step) {
        byte->is_changed_by_step = true;
        if (byte->is_read) {
            note_carried(tracer, entry->offset);
        }
    } else if (tracer->phase == PHASE_DRAW && !byte->is_drawn) {
        byte->is_drawn = true;
        byte->drawer = entry->code;
        if (byte->is_read) {
            note_conflict(tracer, entry->offset);
        }
    }
}

/* A write is announced before it is made, so only the end of its phase shows if it was a change. */
static void on_phase(enum frame_phase phase)
{
    struct tracer *const tracer = attached;
    size_t kept = tracer->phase_start;
    for (size_t at = kept; at < tracer->journal_count; ++at) {
        const struct journal_entry entry = tracer->journal[at];
        if (tracer->origin[entry.offset] != entry.old_value) {
            note_change(tracer, &entry);
            tracer->journal[kept++] = entry;
        }
    }
    tracer->phase_start = tracer->journal_count = tracer->keeps_journal ? kept : 0;
    tracer->phase = phase;
    ++tracer->phase_number;
    tracer->stack_top = (uintptr_t)__builtin_frame_address(0) + STACK_SLACK;
}

/* In a DLL, addr2line counts from the code's section, which follows one page of headers. */
static uint64_t file_address_of(const struct game *game)
{
#ifdef _WIN32
    return (uintptr_t)game->module - (uintptr_t)((uv_lib_t *)game->library)->handle - 0x1000;
#else
    Dl_info library = {0};
    dladdr(game->module, &library);
    return (uintptr_t)game->module - (uintptr_t)library.dli_fbase;
#endif
}

void tracer_attach(struct tracer *tracer, const struct game *game)
{
    attached = tracer;
    tracer->game = game;
    tracer->origin = (uint8_t *)game->module;
    tracer->file_address = file_address_of(game);
    tracer->phase_start = tracer->journal_count = 0;
    struct module_hooks *const hooks = game->module->hooks;
    hooks->touch_c64_address = on_c64_address;
    hooks->overrun = on_overrun;
    if (tracer->only_locates) {
        return;
    }
    if (tracer->bytes == NULL) {
        tracer->bytes = memory_new((size_t)2 * REACH, sizeof *tracer->bytes);
    }
    hooks->begin_phase = on_phase;
    hooks->traces_derived = tracer->traces_derived;
    hooks->call_untraced = on_untraced_call;
    hooks->read = on_read;
    hooks->write = on_write;
}

void tracer_close(struct tracer *tracer)
{
    free(tracer->bytes);
    free(tracer->journal);
    free(tracer->carried);
    *tracer = (struct tracer){0};
}

void tracer_undo(struct tracer *tracer, size_t journal_count)
{
    while (tracer->journal_count > journal_count) {
        const struct journal_entry *const entry = &tracer->journal[--tracer->journal_count];
        tracer->origin[entry->offset] = entry->old_value;
    }
    tracer->phase_start = journal_count;
}

/* A fuzzer asks for the same line again and again while it shrinks, so the last answer is kept. */
static void find_line(const struct tracer *tracer, int32_t code, char line[SOURCE_LINE_SIZE])
{
    static char last_question[1024];
    static char answer[SOURCE_LINE_SIZE];
    char *const path = game_file(tracer->game, TRACED_EXTENSION);
    char address[32];
    char question[sizeof last_question];
    /* The code is a return address, so the byte before it is within the call. */
    snprintf(address, sizeof address, "0x%" PRIx64, tracer->file_address + (uint64_t)code - 1);
    snprintf(question, sizeof question, "%s+%s", path, address);
    if (strcmp(question, last_question) != 0) {
#ifdef _WIN32
        const char *const words[] = {"addr2line", "-j", ".text", "-e", path, address, NULL};
#else
        const char *const words[] = {"addr2line", "-e", path, address, NULL};
#endif
        struct error ignored;
        char *const found = process_output(words, &ignored);
        const bool has_line = found != NULL && *found != '?' && strchr(found, ':') != NULL;
        if (has_line) {
            char *const number = strrchr(found, ':') + 1;
            number[strspn(number, "0123456789")] = '\0';
        }
        snprintf(answer, sizeof answer, "%.255s",
                 has_line ? game_source_path(tracer->game, found) : question);
        memcpy(last_question, question, sizeof question);
        free(found);
    }
    memcpy(line, answer, sizeof answer);
    free(path);
}

void tracer_locate(const struct tracer *tracer, struct error *error)
{
    const size_t length = strlen(error->message);
    char *const end = error->message + length;
    char line[SOURCE_LINE_SIZE];
    if (error->fault.kind == FAULT_DRAW_CHANGES_STATE && tracer->has_state_writer) {
        find_line(tracer, tracer->state_writer, line);
        snprintf(end, sizeof error->message - length, " (%s)", line);
    } else if (error->fault.kind == FAULT_POINTER_OVERRUN && tracer->has_overrun) {
        find_line(tracer, tracer->overrun_code, line);
        snprintf(end, sizeof error->message - length, " (%s)", line);
    } else if (error->fault.kind == FAULT_CRASH && tracer->has_raw_access) {
        find_line(tracer, tracer->raw_code, line);
        snprintf(error->message, sizeof error->message,
                 "crashes: it touches memory that is not its own, at $%04X (%s). %s",
                 tracer->raw_address, line,
                 tracer->raw_address < NULL_REACH
                     ? "That is through a null pointer, or a raw address in the zero page"
                     : "That is a raw C64 address, which the PC does not have: use <twin64/c64.h>");
    }
}

void tracer_reader_line(const struct tracer *tracer, int32_t offset, char line[SOURCE_LINE_SIZE])
{
    find_line(tracer, byte_at(tracer, offset)->reader, line);
}

void tracer_describe_conflict(const struct tracer *tracer, char *text, size_t size)
{
    const struct traced_byte *const byte = byte_at(tracer, tracer->conflict);
    char reader[SOURCE_LINE_SIZE];
    char drawer[SOURCE_LINE_SIZE];
    find_line(tracer, byte->reader, reader);
    find_line(tracer, byte->drawer, drawer);
    snprintf(text, size, "game_step reads (%s) what game_draw wrote (%s)", reader, drawer);
}

bool tracer_describe_doubt(const struct tracer *tracer, char *text, size_t size)
{
    if (tracer->has_conflict) {
        tracer_describe_conflict(tracer, text, size);
    } else if (*tracer->untraced_function != '\0') {
        char line[SOURCE_LINE_SIZE];
        find_line(tracer, tracer->untraced_code, line);
        snprintf(text, size, "the game calls %s (%s), whose memory accesses cannot be followed",
                 tracer->untraced_function, line);
    } else if (tracer->has_lost_track) {
        snprintf(text, size, "the game writes memory that is not its module's");
    } else {
        return false;
    }
    return true;
}

bool tracer_check(const struct tracer *tracer, struct error *error)
{
    if (!tracer->has_conflict) {
        return true;
    }
    char conflict[3 * SOURCE_LINE_SIZE];
    tracer_describe_conflict(tracer, conflict, sizeof conflict);
    const uint32_t site = (uint32_t)byte_at(tracer, tracer->conflict)->reader;
    return FAULT(error, (struct fault){FAULT_STEP_READS_DRAW, .site = site},
                 "stops: %s. A step must not, since this command skips draws: keep what the rules "
                 "need in `game`",
                 conflict);
}
