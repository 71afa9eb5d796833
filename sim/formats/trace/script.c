/* Building a script, and writing one out. script_read.c reads them. */
#include "formats/trace/script.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "formats/trace/spelling.h"

void script_append_step(struct script *script, const struct script_step *step)
{
    struct script_step *const last = script->count > 0 ? &script->steps[script->count - 1] : NULL;
    script->frames += step->frames;
    if (last != NULL && last->line == NULL &&
        input_sticks(&last->input) == input_sticks(&step->input) && step->line == NULL &&
        step->input.key_count == 0 && step->input.recorded == NULL) {
        last->frames += step->frames;
        return;
    }
    if (step->frames == 0) {
        return;
    }
    struct script_step copy = *step;
    if (step->line != NULL) {
        copy.line = memory_printf("%s", step->line);
    }
    if (step->input.recorded != NULL) {
        copy.input.recorded = memcpy(memory_new(1, sizeof(struct storage_reply)),
                                     step->input.recorded, sizeof(struct storage_reply));
    }
    script->steps = memory_grow(script->steps, &script->capacity, script->count + 1, sizeof copy);
    script->steps[script->count++] = copy;
}

void script_append(struct script *script, const struct game_input *input, uint64_t frames)
{
    script_append_step(script, &(struct script_step){frames, *input, NULL});
}

void script_truncate(struct script *script, uint64_t frames)
{
    while (script->frames > frames) {
        struct script_step *const last = &script->steps[script->count - 1];
        const uint64_t spare = script->frames - frames;
        const uint64_t cut = spare < last->frames ? spare : last->frames;
        last->frames -= cut;
        script->frames -= cut;
        if (last->frames == 0) {
            free((void *)last->line);
            free((void *)last->input.recorded);
            --script->count;
        }
    }
}

void script_free(struct script *script)
{
    script_truncate(script, 0);
    free(script->steps);
    free(script->origin);
    *script = (struct script){0};
}

static void print_keys(const char *verb, const uint8_t *keys, size_t count, struct buffer *out)
{
    char *const text = memory_new(count + 1, KEY_SPELLING_SIZE);
    keys_to_text(keys, count, text);
    buffer_print(out, "%s%s%s\n", verb, count > 0 ? " " : "", text);
    free(text);
}

static void print_step(const struct script_step *step, struct buffer *out)
{
    const struct storage_reply *const reply = step->input.recorded;
    if (reply != NULL) {
        buffer_print(out, "reply %02X", reply->status);
        for (size_t at = 0; at < reply->size; ++at) {
            buffer_print(out, "%02X", reply->bytes[at]);
        }
        buffer_print(out, "\n");
    }
    if (step->line != NULL) {
        print_keys("type", (const uint8_t *)step->line, strlen(step->line), out);
        return;
    }
    char name[JOY_NAME_SIZE];
    joy_name(input_sticks(&step->input), name);
    uint64_t frames = step->frames;
    if (step->input.key_count > 0) {
        if (input_sticks(&step->input) != 0) {
            buffer_print(out, "%s+", name);
        }
        print_keys("keys", step->input.keys, step->input.key_count, out);
        --frames;
    }
    if (frames > 0) {
        buffer_print(out, "%s %" PRIu64 "\n", name, frames);
    }
}

void script_print(const struct script *script, FILE *file)
{
    struct buffer text = {0};
    if (script->origin != NULL) {
        fprintf(file, SCRIPT_ORIGIN "%s\n", script->origin);
    }
    for (size_t at = 0; at < script->count; ++at, text.size = 0) {
        print_step(&script->steps[at], &text);
        fwrite(text.bytes, 1, text.size, file);
    }
    free(text.bytes);
}

char *script_text(const struct script *script)
{
    struct buffer text = {0};
    buffer_print(&text, "%s", "");
    for (size_t at = 0; at < script->count; ++at) {
        print_step(&script->steps[at], &text);
    }
    return (char *)text.bytes;
}

bool script_write(const struct script *script, const char *path, struct error *error)
{
    struct output output;
    if (!output_open(&output, path, error)) {
        return false;
    }
    script_print(script, output.file);
    return output_close(&output, true, error);
}
