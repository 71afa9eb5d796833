#include "app/window/typed_lines.h"

#include <stdlib.h>
#include <string.h>

/* A line that was typed, with nothing else among its keys. */
struct typed_line {
    uint64_t first;    /* the frame of its first key */
    uint64_t sent;     /* of its RETURN */
    uint64_t answered; /* after which the game wanted a line again; 0 if other input came first */
    char *keys;        /* before RETURN */
};

struct merger {
    struct target_options options;
    const struct script *exact;
    uint64_t frames;
    uint8_t *state; /* after so many frames of it */

    struct typed_line *lines;
    size_t count;
    size_t capacity;
    struct buffer line; /* the keys of the next line */
    uint64_t first;
    bool is_mixed;
    bool awaits_answer;
};

static bool is_idle(const struct game_input *frame)
{
    return input_sticks(frame) == 0 && frame->key_count == 0 && frame->recorded == NULL;
}

static void end_line(struct merger *merger, uint64_t frame, bool is_alone)
{
    if (is_alone && !merger->is_mixed) {
        merger->lines =
            memory_grow(merger->lines, &merger->capacity, merger->count + 1, sizeof *merger->lines);
        buffer_append(&merger->line, "", 1);
        merger->lines[merger->count++] = (struct typed_line){
            merger->first, frame, 0, memory_printf("%s", (const char *)merger->line.bytes)};
        merger->awaits_answer = true;
    }
    merger->line.size = 0;
    merger->first = 0;
    merger->is_mixed = false;
}

/* `before` and `after` are what the game waited for, either side of the frame. */
static void note_frame(struct merger *merger, const struct playback *playback, enum prompt before,
                       enum prompt after)
{
    const struct game_input *const frame = playback->input;
    const bool has_more_than_keys = input_sticks(frame) != 0 || frame->recorded != NULL;
    const size_t count = frame->key_count;
    /* RETURN or a space only ends a pause. Any other key also begins the next line. */
    const size_t first =
        before == PROMPT_MORE && count > 0 && frame->keys[0] <= ' ' && frame->keys[0] != KEY_DELETE;
    if (merger->awaits_answer && before == PROMPT_MORE && count > first && !has_more_than_keys) {
        merger->lines[merger->count - 1].answered = playback->frame - 1;
    }
    if (has_more_than_keys || count > first) {
        merger->awaits_answer = false;
    }
    for (size_t at = first; at < count; ++at) {
        merger->first = merger->first != 0 ? merger->first : playback->frame;
        if (frame->keys[at] == KEY_RETURN) {
            end_line(merger, playback->frame, at == count - 1 && !has_more_than_keys);
            merger->is_mixed = at < count - 1;
        } else {
            buffer_append(&merger->line, &frame->keys[at], 1);
        }
    }
    merger->is_mixed |= merger->first != 0 && has_more_than_keys;
    if (merger->awaits_answer && after == PROMPT_LINE) {
        merger->lines[merger->count - 1].answered = playback->frame;
        merger->awaits_answer = false;
    }
}

static bool find_lines(struct merger *merger)
{
    const struct game *const game = merger->options.game;
    const struct input_plan plan = {merger->exact, 0, merger->frames};
    struct playback playback;
    struct error error;
    if (!playback_open(&playback, &merger->options, &plan, false, &error)) {
        return false;
    }
    enum prompt before = (enum prompt)game->module->game->prompt();
    while (playback_next(&playback, &error)) {
        const enum prompt after = (enum prompt)game->module->game->prompt();
        note_frame(merger, &playback, before, after);
        before = after;
    }
    memcpy(merger->state, host_target.read(playback.host, &error)->state, game->state.size);
    playback_close(&playback);
    return !playback.failed && merger->count > 0;
}

/* Only playing a `type` step tells how long it lasts, so the script is played as it grows. */
struct draft {
    struct script script;
    struct playback playback;
};

static void add_step(struct draft *draft, struct script_step step)
{
    struct playback *const playback = &draft->playback;
    const struct script one = {.steps = &step, .count = 1};
    struct error error;
    if (playback->failed) {
        return;
    }
    script_append_step(&draft->script, &step);
    playback_continue(playback, &(struct input_plan){.script = &one});
    while (playback_next(playback, &error)) {
    }
}

/* Waits so that the step's last key falls on `frame`. Each frame takes as many keys as it can. */
static void add_step_for(struct draft *draft, uint64_t frame, struct script_step step)
{
    const uint64_t lead = 1 + (step.line != NULL ? strlen(step.line) / INPUT_MAX_KEYS : 0);
    if (draft->playback.frame + lead < frame) {
        add_step(draft, (struct script_step){.frames = frame - lead - draft->playback.frame});
    }
    add_step(draft, step);
}

/* A reply from storage cannot stand within a `type` step, so such a line is a step of keys. */
static void add_line(struct draft *draft, const struct typed_line *typed, bool keeps_deletes)
{
    char *const keys = memory_new(strlen(typed->keys) + 2, 1);
    size_t count = 0;
    for (const char *key = typed->keys; *key != '\0'; ++key) {
        if (*key != KEY_DELETE || keeps_deletes) {
            keys[count++] = *key;
        } else if (count > 0) {
            keys[--count] = '\0';
        }
    }
    if (typed->answered != 0) {
        add_step_for(draft, typed->sent, (struct script_step){.frames = 1, .line = keys});
    } else {
        keys[count++] = KEY_RETURN;
        for (size_t at = 0; at < count; at += INPUT_MAX_KEYS) {
            struct script_step step = {
                1, {.key_count = (uint8_t)strnlen(keys + at, INPUT_MAX_KEYS)}, NULL};
            memcpy(step.input.keys, keys + at, step.input.key_count);
            add_step_for(draft, typed->sent - (count - at - 1) / INPUT_MAX_KEYS, step);
        }
    }
    free(keys);
}

static bool try_merge(const struct merger *merger, bool keeps_deletes, struct script *merged)
{
    const struct game *const game = merger->options.game;
    const struct input_plan plan = {.script = merger->exact};
    struct draft draft = {0};
    struct error error;
    if (!playback_open(&draft.playback, &merger->options, &plan, false, &error)) {
        return false;
    }
    struct input_stream exact = draft.playback.stream;
    const struct typed_line *typed = merger->lines;
    for (uint64_t frame = 1; frame <= merger->frames; ++frame) {
        const struct game_input *const given = input_next(&exact);
        if (typed == merger->lines + merger->count || frame < typed->first) {
            if (!is_idle(given)) {
                add_step_for(&draft, frame, (struct script_step){1, *given, NULL});
            }
        } else if (frame == (typed->answered != 0 ? typed->answered : typed->sent)) {
            add_line(&draft, typed++, keeps_deletes);
        }
    }
    add_step_for(&draft, merger->frames + 1, (struct script_step){0});
    const bool is_same = !draft.playback.failed && draft.playback.frame == merger->frames &&
                         memcmp(host_target.read(draft.playback.host, &error)->state, merger->state,
                                game->state.size) == 0;
    for (const struct game_input *rest = NULL; is_same && (rest = input_next(&exact)) != NULL;) {
        script_append(&draft.script, rest, 1);
    }
    playback_close(&draft.playback);
    if (!is_same) {
        script_free(&draft.script);
    }
    *merged = draft.script;
    return is_same;
}

void merge_typed_lines(struct script *script, uint64_t frames, const struct target_options *options)
{
    struct merger merger = {.options = *options,
                            .exact = script,
                            .frames = frames,
                            .state = memory_new(options->game->state.size, 1)};
    merger.options.draws = false;
    struct script merged = {0};
    if (frames > 0 && find_lines(&merger) &&
        (try_merge(&merger, false, &merged) || try_merge(&merger, true, &merged))) {
        script_free(script);
        *script = merged;
    }
    for (size_t at = 0; at < merger.count; ++at) {
        free(merger.lines[at].keys);
    }
    free(merger.lines);
    free(merger.line.bytes);
    free(merger.state);
}
