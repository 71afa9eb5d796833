#include "view/fold.h"

#include <stdlib.h>
#include <string.h>

/* A line that was typed, with nothing else among its keys. */
struct turn {
    uint64_t first;    /* the frame of its first key */
    uint64_t sent;     /* of its RETURN */
    uint64_t answered; /* after which the game wanted a line again; 0 if other input came first */
    char *keys;        /* before RETURN */
};

struct folding {
    struct target_options options;
    const struct script *exact;
    uint64_t frames;
    uint8_t *state; /* after so many frames of it */

    struct turn *turns;
    size_t count;
    size_t capacity;
    struct buffer line; /* the keys of the turn to come */
    uint64_t first;
    bool is_mixed;
    bool awaits_answer;
};

static bool is_idle(const struct game_input *frame)
{
    return frame->joy == 0 && frame->key_count == 0 && frame->recorded == NULL;
}

static void end_line(struct folding *folding, uint64_t frame, bool is_alone)
{
    if (is_alone && !folding->is_mixed) {
        folding->turns = memory_grow(folding->turns, &folding->capacity, folding->count + 1,
                                     sizeof *folding->turns);
        buffer_append(&folding->line, "", 1);
        folding->turns[folding->count++] = (struct turn){
            folding->first, frame, 0, memory_printf("%s", (const char *)folding->line.bytes)};
        folding->awaits_answer = true;
    }
    folding->line.size = 0;
    folding->first = 0;
    folding->is_mixed = false;
}

/* `before` and `after` are what the game waited for, either side of the frame. */
static void note_frame(struct folding *folding, const struct playback *playback, enum prompt before,
                       enum prompt after)
{
    const struct game_input *const frame = playback->input;
    const bool has_more_than_keys = frame->joy != 0 || frame->recorded != NULL;
    const size_t count = frame->key_count;
    /* RETURN or a space only ends a pause. Any other key also begins the next line. */
    const size_t first =
        before == PROMPT_MORE && count > 0 && frame->keys[0] <= ' ' && frame->keys[0] != KEY_DELETE;
    if (folding->awaits_answer && before == PROMPT_MORE && count > first && !has_more_than_keys) {
        folding->turns[folding->count - 1].answered = playback->frame - 1;
    }
    if (has_more_than_keys || count > first) {
        folding->awaits_answer = false;
    }
    for (size_t at = first; at < count; ++at) {
        folding->first = folding->first != 0 ? folding->first : playback->frame;
        if (frame->keys[at] == KEY_RETURN) {
            end_line(folding, playback->frame, at == count - 1 && !has_more_than_keys);
            folding->is_mixed = at < count - 1;
        } else {
            buffer_append(&folding->line, &frame->keys[at], 1);
        }
    }
    folding->is_mixed |= folding->first != 0 && has_more_than_keys;
    if (folding->awaits_answer && after == PROMPT_LINE) {
        folding->turns[folding->count - 1].answered = playback->frame;
        folding->awaits_answer = false;
    }
}

static bool find_turns(struct folding *folding)
{
    const struct game *const game = folding->options.game;
    const struct input_plan plan = {folding->exact, 0, folding->frames};
    struct playback playback;
    struct error error;
    if (!playback_open(&playback, &folding->options, &plan, false, &error)) {
        return false;
    }
    enum prompt before = (enum prompt)game->module->game->prompt();
    while (playback_next(&playback, &error)) {
        const enum prompt after = (enum prompt)game->module->game->prompt();
        note_frame(folding, &playback, before, after);
        before = after;
    }
    memcpy(folding->state, host_target.read(playback.host, &error)->state, game->state.size);
    playback_close(&playback);
    return !playback.failed && folding->count > 0;
}

/* Only playing a `type` step tells how long it lasts, so the folded form is played as it grows. */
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
    input_begin(&playback->stream, &(struct input_plan){.script = &one}, playback->stream.game);
    while (playback_next(playback, &error)) {
    }
}

/* Waits so that the step's last key falls on `frame`. Keys go as many to a frame as may. */
static void add_step_for(struct draft *draft, uint64_t frame, struct script_step step)
{
    const uint64_t lead = 1 + (step.line != NULL ? strlen(step.line) / INPUT_MAX_KEYS : 0);
    if (draft->playback.frame + lead < frame) {
        add_step(draft, (struct script_step){.frames = frame - lead - draft->playback.frame});
    }
    add_step(draft, step);
}

/* A reply from storage cannot stand within a `type` step, so such a turn is a step of keys. */
static void add_turn(struct draft *draft, const struct turn *turn, bool keeps_slips)
{
    char *const keys = memory_new(strlen(turn->keys) + 2, 1);
    size_t count = 0;
    for (const char *key = turn->keys; *key != '\0'; ++key) {
        if (*key != KEY_DELETE || keeps_slips) {
            keys[count++] = *key;
        } else if (count > 0) {
            keys[--count] = '\0';
        }
    }
    if (turn->answered != 0) {
        add_step_for(draft, turn->sent, (struct script_step){.frames = 1, .line = keys});
    } else {
        keys[count++] = KEY_RETURN;
        for (size_t at = 0; at < count; at += INPUT_MAX_KEYS) {
            struct script_step step = {
                1, {.key_count = (uint8_t)strnlen(keys + at, INPUT_MAX_KEYS)}, NULL};
            memcpy(step.input.keys, keys + at, step.input.key_count);
            add_step_for(draft, turn->sent - (count - at - 1) / INPUT_MAX_KEYS, step);
        }
    }
    free(keys);
}

static bool try_fold(const struct folding *folding, bool keeps_slips, struct script *folded)
{
    const struct game *const game = folding->options.game;
    const struct input_plan plan = {.script = folding->exact};
    struct draft draft = {0};
    struct error error;
    if (!playback_open(&draft.playback, &folding->options, &plan, false, &error)) {
        return false;
    }
    struct input_stream exact = draft.playback.stream;
    const struct turn *turn = folding->turns;
    for (uint64_t frame = 1; frame <= folding->frames; ++frame) {
        const struct game_input *const given = input_next(&exact);
        if (turn == folding->turns + folding->count || frame < turn->first) {
            if (!is_idle(given)) {
                add_step_for(&draft, frame, (struct script_step){1, *given, NULL});
            }
        } else if (frame == (turn->answered != 0 ? turn->answered : turn->sent)) {
            add_turn(&draft, turn++, keeps_slips);
        }
    }
    add_step_for(&draft, folding->frames + 1, (struct script_step){0});
    const bool is_same = !draft.playback.failed && draft.playback.frame == folding->frames &&
                         memcmp(host_target.read(draft.playback.host, &error)->state,
                                folding->state, game->state.size) == 0;
    for (const struct game_input *rest = NULL; is_same && (rest = input_next(&exact)) != NULL;) {
        script_append(&draft.script, rest, 1);
    }
    playback_close(&draft.playback);
    if (!is_same) {
        script_free(&draft.script);
    }
    *folded = draft.script;
    return is_same;
}

void fold_typing(struct script *script, uint64_t frames, const struct target_options *options)
{
    struct folding folding = {.options = *options,
                              .exact = script,
                              .frames = frames,
                              .state = memory_new(options->game->state.size, 1)};
    folding.options.draws = false;
    struct script folded = {0};
    if (frames > 0 && find_turns(&folding) &&
        (try_fold(&folding, false, &folded) || try_fold(&folding, true, &folded))) {
        script_free(script);
        *script = folded;
    }
    for (size_t at = 0; at < folding.count; ++at) {
        free(folding.turns[at].keys);
    }
    free(folding.turns);
    free(folding.line.bytes);
    free(folding.state);
}
