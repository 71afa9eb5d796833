#include "subject/music/sources.h"

#include <stdlib.h>
#include <string.h>

#include <twin64/tune.h>

#include "base/file.h"
#include "base/text.h"
#include "hardware/cpu/instruction.h"
#include "hardware/sound/tune_call.h"
#include "subject/music/memory_map.h"
#include "subject/music/trial.h"

#define CONFIG_MAX_SIZE 65536

static void print_list(struct buffer *text, const uint8_t *bytes, size_t count)
{
    for (size_t at = 0; at < count; ++at) {
        buffer_print(text, "%s%d,", at % 16 == 0 ? "\n    " : " ", bytes[at]);
    }
    buffer_print(text, "\n};\n");
}

/* How long a scan of `machine` lasts, in cycles of the model that the tune was made for. */
static unsigned scan_time(const struct psid *psid, enum model machine)
{
    const uint32_t clock = model_timing(machine).clock;
    const uint64_t scaled = (uint64_t)model_frame_cycles(machine) * model_timing(psid->model).clock;
    return (unsigned)((scaled + clock / 2) / clock);
}

static void write_c(struct buffer *text, const struct psid *psid, const struct tune_usage *usage)
{
    buffer_print(text, "#include <twin64/tune.h>\n\nstatic const uint8_t uses_timer[] = {");
    for (size_t song = 0; song < psid->song_count; ++song) {
        buffer_print(text, "%d,", psid->uses_timer[song]);
    }
    buffer_print(
        text, "};\nconst struct tune music_tune = {{%u, %u}, %u, %u, uses_timer, %d, %d};\n",
        scan_time(psid, MODEL_PAL), scan_time(psid, MODEL_NTSC), scan_time(psid, psid->model) - 1,
        (unsigned)tune_default_timer(psid->model), psid->song_count - 1, usage->lends_voices);
    buffer_print(text, "\n#ifndef __CC65__\nstatic uint8_t low[TUNE_LOW_SIZE] = {");
    print_list(text, usage->memory, TUNE_LOW_SIZE);
    buffer_print(text, "static uint8_t image[] = {");
    print_list(text, usage->memory + usage->first, usage->end - usage->first);
    buffer_print(
        text, "const struct tune_program tune_program = {low, image, %u, %u, %d, %d};\n#endif\n",
        (unsigned)usage->first, (unsigned)(usage->end - usage->first), psid->init, psid->play);
}

/* Stores that are alike share a routine, which is named after their three bytes. */
static void write_sid_store(struct buffer *text, struct buffer *routines, const uint8_t *code)
{
    const struct instruction *const store = instruction_of(code[0]);
    const int address = (int)number_at(code + 1, 2);
    char name[32];
    snprintf(name, sizeof name, "tune_store_%02X_%04X", code[0], (unsigned)address);
    buffer_print(text, "        jsr %s\n", name);
    if (strstr((const char *)routines->bytes, name) == NULL) {
        buffer_print(routines, "%s: sid_store %s, %d%s\n", name, store->name, address - C64_SID,
                     store->mode == MODE_ABSX   ? ", x"
                     : store->mode == MODE_ABSY ? ", y"
                                                : "");
    }
}

static void write_image(struct buffer *text, const struct tune_usage *usage)
{
    struct buffer routines = {0};
    buffer_print(&routines, "\n        .segment \"CODE\"\n");
    for (uint32_t at = usage->first; at < usage->end;) {
        const uint8_t *const code = usage->memory + at;
        uint32_t size = mode_size(instruction_of(*code)->mode);
        switch (usage->patches[at]) {
        case PATCH_SID:
            write_sid_store(text, &routines, code);
            break;
        case PATCH_TIMER:
            buffer_print(text, "        .byte %d\n        .addr _tune_timer + %d\n", *code,
                         (int)number_at(code + 1, 2) - TUNE_TIMER);
            break;
        case PATCH_REMOVE:
            buffer_print(text, "        .res %u, %d\n", (unsigned)size, OP_nop_IMPLIED);
            break;
        default:
            buffer_print(text, "        .byte %d", *code);
            for (size = 1; size < 16 && at + size < usage->end && !usage->patches[at + size];
                 ++size) {
                buffer_print(text, ",%d", code[size]);
            }
            buffer_print(text, "\n");
        }
        at += size;
    }
    buffer_print(text, "%s", (const char *)routines.bytes);
    free(routines.bytes);
}

static void write_assembly(struct buffer *text, const struct psid *psid,
                           const struct tune_usage *usage, bool is_copied)
{
    buffer_print(text,
                 "TUNE_INIT = $%04X\nTUNE_PLAY = $%04X\nTUNE_REGISTERS = %d\nTUNE_IS_COPIED = %d\n"
                 "tune_first = $%04X\ntune_last = $%04X\ntune_low_count = %zu\n\n"
                 "        .include \"twin64/tune.inc\"\n\n"
                 "        .segment \"RODATA\"\ntune_low_addresses:\n",
                 psid->init, psid->play, usage->register_count, is_copied, (unsigned)usage->first,
                 (unsigned)usage->end - 1, usage->low_count);
    for (const char *half = "<>"; *half != '\0'; ++half) {
        for (size_t at = 0; at < usage->low_count; ++at) {
            buffer_print(text, "        .byte %c$%04X\n", *half, usage->low[at]);
        }
    }
    buffer_print(text, "        .segment \"DATA\"\ntune_low_values:\n");
    for (size_t at = 0; at < usage->low_count; ++at) {
        buffer_print(text, "        .byte %d\n", usage->memory[usage->low[at]]);
    }
    buffer_print(text, "\n        .segment \"%s\"\ntune_image:\n", is_copied ? "RODATA" : "MUSIC");
    write_image(text, usage);
}

/* Writes the text to a file, and empties it. */
static bool flush(struct buffer *text, const char *stem, const char *extension, struct error *error)
{
    char *const path = memory_printf("%s%s", stem, extension);
    const bool ok = file_write(path, text->bytes, text->size, error);
    free(path);
    free(text->bytes);
    *text = (struct buffer){0};
    return ok;
}

static bool write_files(const struct music_request *request, const struct psid *psid,
                        const struct tune_usage *usage, const struct memory_map *map,
                        struct error *error)
{
    struct buffer text = {0};
    if (request->config != NULL) {
        write_assembly(&text, psid, usage, map->copies_tune);
        if (!flush(&text, request->stem, ".s", error)) {
            return false;
        }
        memory_map_write(map, &text);
        if (!flush(&text, request->stem, ".options", error)) {
            return false;
        }
    }
    write_c(&text, psid, usage);
    return flush(&text, request->stem, ".c", error);
}

static void summarise(struct buffer *summary, const char *path, const struct psid *psid,
                      const struct tune_usage *usage)
{
    buffer_print(summary, "%s: %d song%s for %s at $%04X-$%04X", path_name(path), psid->song_count,
                 plural_of(psid->song_count), psid->model == MODEL_PAL ? "PAL" : "NTSC",
                 (unsigned)usage->first, (unsigned)usage->end - 1);
    for (size_t at = 0; at < usage->low_count; ++at) {
        const bool follows = at > 0 && usage->low[at - 1] + 1 == usage->low[at];
        const bool goes_on = at + 1 < usage->low_count && usage->low[at] + 1 == usage->low[at + 1];
        if (!follows || !goes_on) {
            buffer_print(summary, "%s$%02X", follows ? "-" : ", ", usage->low[at]);
        }
    }
    buffer_print(summary, "; its player takes up to %u cycles%s\n", (unsigned)usage->worst_cycles,
                 usage->lends_voices ? "" : ", and cannot lend a voice to an effect");
}

bool music_write_sources(const struct music_request *request, struct buffer *summary,
                         struct error *error)
{
    struct buffer file = {0};
    struct buffer config = {0};
    struct tune_usage *const usage = memory_new(1, sizeof *usage);
    struct psid psid;
    struct memory_map map = {0};
    bool ok =
        file_read(request->path, PSID_MAX_FILE_SIZE, &file, error) &&
        (request->config == NULL || file_read(request->config, CONFIG_MAX_SIZE, &config, error));
    if (ok) {
        ok = psid_parse(&psid, file.bytes, file.size, error) &&
             tune_usage_find(usage, &psid, TUNE_TRIAL_SECONDS, error) &&
             (request->config == NULL ||
              memory_map_plan(&map, usage, (const char *)config.bytes, request->choices,
                              request->choice_count, error));
        if (!ok) {
            error_prefix(error, "%s ", request->path);
        }
    }
    ok = ok && write_files(request, &psid, usage, &map, error);
    if (ok) {
        summarise(summary, request->path, &psid, usage);
    }
    free(usage);
    free(config.bytes);
    free(file.bytes);
    return ok;
}
