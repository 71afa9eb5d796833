/* The comparer's half that brings its two sides to the same frame. */
#include <inttypes.h>

#include "analysis/compare/comparer.h"
#include "target/file/file.h"

static bool stop(struct comparer *comparer, enum comparer_status status)
{
    comparer->status = status;
    return false;
}

static bool refuse_row(struct comparer *comparer, struct error *error)
{
    if (comparer->sides[1]->recording != NULL) {
        file_target_locate(comparer->sides[1], error);
    }
    return stop(comparer, COMPARER_TROUBLE);
}

static bool finish_playing(struct comparer *comparer, bool has_played, const struct error *error)
{
    const struct playback *const playback = comparer->playback;
    comparer->frame = playback->frame;
    comparer->input = playback->input;
    return has_played || (playback->failed ? comparer_fail(comparer, playback->failer, error)
                                           : stop(comparer, COMPARER_ENDED));
}

static bool play(struct comparer *comparer, struct error *error)
{
    return finish_playing(comparer, playback_next(comparer->playback, error), error);
}

/* The frames between two rows are not compared, but the last few belong in the history. */
static bool remember_and_play(struct comparer *comparer, struct error *error)
{
    struct target *const ours = comparer->sides[0];
    struct history *const history = &comparer->history;
    if (history->rows != NULL && !history_has(history, comparer->frame)) {
        const struct snapshot *const snapshot = ours->type->read(ours, error);
        if (snapshot == NULL) {
            return comparer_fail(comparer, ours->type, error);
        }
        history_add(history, comparer->frame, comparer->input, snapshot);
    }
    return play(comparer, error);
}

static bool play_ahead(struct comparer *comparer, struct error *error)
{
    if (!lookahead_next(&comparer->ahead, comparer->playback, comparer->sides[1], error)) {
        return finish_playing(comparer, false, error);
    }
    ++comparer->frame;
    comparer->input = comparer->ahead.input;
    return true;
}

static bool step_file(struct comparer *comparer, size_t side, struct error *error)
{
    struct target *const file = comparer->sides[side];
    return file->type->step(file, NULL, error) ||
           stop(comparer, file->recording->has_ended ? COMPARER_ENDED : COMPARER_TROUBLE);
}

static bool is_past_end(struct comparer *comparer, uint64_t frame)
{
    const bool is_past = comparer->options.last_frame != 0 && frame > comparer->options.last_frame;
    comparer->is_cut |= is_past;
    return is_past;
}

static bool has_row(struct comparer *comparer, size_t side)
{
    const struct target *const file = comparer->sides[side];
    return !file->recording->has_ended && !is_past_end(comparer, file->frame);
}

/* One of two files may end before the other, whose remaining rows are still counted. */
static bool step_one_of_two(struct comparer *comparer, size_t side, struct error *error)
{
    return step_file(comparer, side, error) || comparer->status == COMPARER_ENDED;
}

static bool keep_picture(struct comparer *comparer, struct error *error)
{
    return scan_check_add_frame(comparer->scans, comparer->sides[0], comparer->frame, error) ||
           comparer_fail(comparer, comparer->sides[0]->type, error);
}

/* The host's picture must be ready before the other side shows that frame. */
static bool play_with_picture(struct comparer *comparer, struct error *error)
{
    comparer->last_input = comparer->input != NULL ? *comparer->input : (struct game_input){0};
    comparer->last_input.recorded = NULL;
    return (comparer->frame > 0 || keep_picture(comparer, error)) && play(comparer, error) &&
           keep_picture(comparer, error);
}

static bool step_second(struct comparer *comparer, struct error *error)
{
    struct target *const theirs = comparer->sides[1];
    if (target_step(theirs, comparer->input, error)) {
        return true;
    }
    comparer_fail(comparer, theirs->type, error);
    comparer->divergence.side = 1;
    return false;
}

enum comparer_status comparer_next_alone(struct comparer *comparer, struct error *error)
{
    return play(comparer, error) ? (comparer->status = COMPARER_EQUAL) : comparer->status;
}

bool comparer_step_theirs(struct comparer *comparer, struct error *error)
{
    struct target *const theirs = comparer->sides[1];
    if (theirs->recording != NULL) {
        return comparer->playback != NULL
                   ? step_file(comparer, 1, error)
                   : step_one_of_two(comparer, 0, error) && step_one_of_two(comparer, 1, error);
    }
    return (theirs->type->queue != NULL ? play_ahead(comparer, error)
            : comparer->scans != NULL   ? play_with_picture(comparer, error)
                                        : play(comparer, error)) &&
           step_second(comparer, error);
}

static bool join_files(struct comparer *comparer, struct error *error)
{
    struct target *const *const sides = comparer->sides;
    for (;;) {
        const bool has[] = {has_row(comparer, 0), has_row(comparer, 1)};
        if (!has[0] && !has[1]) {
            comparer->is_cut = !sides[0]->recording->has_ended && !sides[1]->recording->has_ended;
            return stop(comparer, COMPARER_ENDED);
        }
        if (has[0] && has[1] && sides[0]->frame == sides[1]->frame) {
            comparer->frame = sides[0]->frame;
            return true;
        }
        const size_t behind = !has[0] || (has[1] && sides[1]->frame < sides[0]->frame);
        ++comparer->lone_rows[behind];
        if (!step_one_of_two(comparer, behind, error)) {
            return false;
        }
    }
}

/* It goes on with no input once the input has ended. */
bool comparer_play_to(struct comparer *comparer, uint64_t frame, struct error *error)
{
    static const struct script no_input;
    if (frame - comparer->frame > COMPARER_MAX_GAP) {
        error_set(error, STATUS_BAD_INPUT,
                  "frame %" PRIu64 " is further from frame %" PRIu64 " than the limit of %d", frame,
                  comparer->frame, COMPARER_MAX_GAP);
        return refuse_row(comparer, error);
    }
    while (comparer->frame < frame) {
        const bool is_near = frame - comparer->frame < HISTORY_FRAMES;
        if (is_near ? remember_and_play(comparer, error) : play(comparer, error)) {
            continue;
        }
        if (comparer->status != COMPARER_ENDED) {
            return false;
        }
        comparer->input_end = comparer->frame;
        playback_continue(comparer->playback, &(struct input_plan){&no_input, 0, MAX_FRAMES});
    }
    return true;
}

/* The row's own input is the script, so memory does not grow with the trace. */
static bool play_step(struct comparer *comparer, struct script_step step, struct error *error)
{
    playback_continue(comparer->playback,
                      &(struct input_plan){.script = &(struct script){&step, .count = 1}});
    bool ok = remember_and_play(comparer, error);
    while (ok && step.line != NULL && !input_has_ended_line(&comparer->playback->stream)) {
        ok = remember_and_play(comparer, error);
    }
    return ok;
}

/* Plays the script to the end of its next line, passing over any bare RETURN that the row lacks. */
static bool follow_script(struct comparer *comparer, const char *command, struct error *error)
{
    const struct input_stream *const stream = &comparer->playback->stream;
    while (remember_and_play(comparer, error)) {
        if (!input_has_ended_line(stream) || (*stream->step.line == '\0' && *command != '\0')) {
            continue;
        }
        if (strcmp(stream->step.line, command) == 0) {
            return true;
        }
        error_set(error, STATUS_BAD_INPUT,
                  "the command is '%.40s', but the script types '%.40s' here", command,
                  stream->step.line);
        return refuse_row(comparer, error);
    }
    if (comparer->status != COMPARER_ENDED) {
        return false;
    }
    error_set(error, STATUS_BAD_INPUT, "the script ends before this command");
    return refuse_row(comparer, error);
}

static bool play_command(struct comparer *comparer, struct script_step step, struct error *error)
{
    if (!comparer->options.plays_recorded_input) {
        return follow_script(comparer, step.line, error);
    }
    /* Such a trace begins past the title. */
    return (comparer->frame > 0 || play_step(comparer, (struct script_step){1, {0}, ""}, error)) &&
           play_step(comparer, step, error);
}

bool comparer_catch_up(struct comparer *comparer, struct error *error)
{
    if (comparer->playback == NULL) {
        return join_files(comparer, error);
    }
    const struct recording *const row = comparer->sides[1]->recording;
    const bool is_command = row != NULL && row->counts_commands;
    const uint64_t frame = is_command ? comparer->frame + 1 : comparer->sides[1]->frame;
    if (row != NULL && is_past_end(comparer, frame)) {
        return stop(comparer, COMPARER_ENDED);
    }
    if (is_command) {
        return play_command(comparer, row->input, error);
    }
    if (row == NULL || !comparer->options.plays_recorded_input || frame == 0) {
        return comparer_play_to(comparer, frame, error);
    }
    if (frame == comparer->frame + 1) {
        return play_step(comparer, row->input, error);
    }
    error_set(error, STATUS_BAD_INPUT,
              "this is frame %" PRIu64 ", so the trace lacks the input of frame %" PRIu64
              ": give the whole of it with --script",
              frame, comparer->frame + 1);
    return refuse_row(comparer, error);
}
