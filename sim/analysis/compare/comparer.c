#include "analysis/compare/comparer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "hardware/video/video.h"
#include "target/file/file.h"
#include "target/foreign.h"

void comparer_begin(struct comparer *comparer, struct playback *playback, struct target *ours,
                    struct target *theirs, const struct comparer_options *options)
{
    *comparer = (struct comparer){*options,
                                  playback,
                                  {ours, theirs},
                                  .frame = playback != NULL ? playback->frame : 0,
                                  .input_end = MAX_FRAMES};
    if (theirs->schema.columns != NULL && theirs->schema.game == NULL &&
        !options->compares_machines && options->builds == NULL) {
        comparer->partial = partial_new(&ours->schema, &theirs->schema);
    }
    if (options->picture_interval != 0 && ours->schema.game != NULL &&
        ours->schema.game->kind == SUBJECT_C64_GAME) {
        comparer->scans = scan_check_new(ours->model, options->picture_interval);
        theirs->scan_watcher = &comparer->scans->watcher;
    }
    if (options->keeps_history) {
        history_begin(&comparer->history, &ours->schema);
    }
}

void comparer_end(struct comparer *comparer)
{
    if (comparer->scans != NULL) {
        comparer->sides[1]->scan_watcher = NULL;
        free(comparer->scans);
    }
    partial_free(comparer->partial);
    lookahead_free(&comparer->ahead);
    history_end(&comparer->history);
    free(comparer->pictures[0]);
    free(comparer->pictures[1]);
}

static enum comparer_status diverge(struct comparer *comparer, enum divergence_kind kind)
{
    struct divergence *const divergence = &comparer->divergence;
    divergence->kind = kind;
    divergence->frame = comparer->frame;
    divergence->has_input = comparer->input != NULL;
    divergence->input = comparer->input != NULL ? *comparer->input : (struct game_input){0};
    divergence->input.recorded = NULL;
    return comparer->status = COMPARER_DIVERGED;
}

bool comparer_fail(struct comparer *comparer, const struct target_type *type,
                   const struct error *error)
{
    struct divergence *const divergence = &comparer->divergence;
    comparer->status = COMPARER_TROUBLE;
    if (error->status == STATUS_FAILED) {
        divergence->differences.count = 0;
        divergence->fault = *error;
        divergence->side = 0;
        divergence->is_hosts_fault = type == &host_target;
        snprintf(divergence->target, sizeof divergence->target, "%s", type->name);
        diverge(comparer, DIVERGENCE_FAULT);
    }
    return false;
}

static bool read_sides(struct comparer *comparer, struct error *error)
{
    for (size_t side = 0; side < 2; ++side) {
        struct target *const target = comparer->sides[side];
        const bool is_ahead = side == 0 && comparer->ahead.input != NULL;
        comparer->snapshots[side] =
            is_ahead ? &comparer->ahead.snapshot : target->type->read(target, error);
        if (comparer->snapshots[side] == NULL) {
            return comparer_fail(comparer, target->type, error);
        }
    }
    return true;
}

bool comparer_take_pictures(struct comparer *comparer, struct error *error)
{
    for (size_t side = 0; side < 2; ++side) {
        struct target *const target = comparer->sides[side];
        struct picture *const picture = memory_new(1, sizeof *picture);
        const bool is_overlay = side == 1 && comparer->snapshots[1]->drawing != NULL;
        const bool has_one = is_overlay || target->type->picture != NULL;
        const bool ok =
            !has_one || (is_overlay ? video_render(&comparer->partial->overlay.view,
                                                   comparer->sides[0]->model, picture, error)
                                    : target->type->picture(target, picture, error));
        free(comparer->pictures[side]);
        comparer->pictures[side] = ok && has_one ? picture : NULL;
        if (comparer->pictures[side] == NULL) {
            free(picture);
        }
        if (!ok) {
            comparer->playback->failer = target->type;
            return false;
        }
    }
    return true;
}

static bool has_wrong_scan(const struct comparer *comparer)
{
    return comparer->scans != NULL && comparer->scans->wrong.count > 0;
}

/* The scan that shows a frame ends in the next frame's step, so this may be of the frame before. */
static enum comparer_status diverge_in_scan(struct comparer *comparer)
{
    struct scan_check *const scans = comparer->scans;
    struct divergence *const divergence = &comparer->divergence;
    const struct wrong_pixels wrong = scans->wrong;
    const struct picture *const shown[] = {scan_check_host_picture(scans, wrong.frame),
                                           &scans->wrong_scan};
    for (size_t side = 0; side < 2; ++side) {
        free(comparer->pictures[side]);
        comparer->pictures[side] = memory_new(1, sizeof(struct picture));
        *comparer->pictures[side] = *shown[side];
    }
    divergence->differences.count = 0;
    differences_add(&divergence->differences, PART_PIXELS,
                    wrong.y * (uint32_t)PICTURE_WIDTH + wrong.x, wrong.colours[0], wrong.colours[1],
                    "pixel x %d y %d", wrong.x, wrong.y);
    diverge(comparer, DIVERGENCE_PIXELS);
    divergence->pixels = wrong;
    if (wrong.frame != comparer->frame) {
        divergence->frame = wrong.frame;
        divergence->has_input = wrong.frame > 0;
        divergence->input = comparer->last_input;
    }
    scans->wrong.count = 0;
    return comparer->status;
}

enum comparer_status comparer_check_pictures(struct comparer *comparer, struct error *error)
{
    struct differences *const found = &comparer->divergence.differences;
    if (!comparer_take_pictures(comparer, error)) {
        comparer_fail(comparer, comparer->playback->failer, error);
        return comparer->status;
    }
    if (has_wrong_scan(comparer)) {
        return diverge_in_scan(comparer);
    }
    compare_pictures(comparer->pictures[0], comparer->pictures[1], found);
    return found->count > 0 ? diverge(comparer, DIVERGENCE_VALUES)
                            : (comparer->status = COMPARER_EQUAL);
}

/* A last cell that is only the start of our number is no finding about the game. */
static bool is_cut_off(const struct comparer *comparer, const char *cell)
{
    const struct partial *const partial = comparer->partial;
    const struct pairing *const last = &partial->pairings[partial->count - 1];
    char ours[24];
    snprintf(ours, sizeof ours, "%" PRId64, last->value);
    return strlen(cell) < strlen(ours) && strncmp(cell, ours, strlen(cell)) == 0;
}

/* A row also says what input led to it, which must be the input that our side had. */
static enum divergence_kind compare_input(struct comparer *comparer, const struct recording *theirs)
{
    struct divergence *const divergence = &comparer->divergence;
    const struct recording *const ours = comparer->sides[0]->recording;
    if (ours != NULL && ours->text != NULL && theirs->text != NULL &&
        strcasecmp(ours->text, theirs->text) != 0) {
        differences_add(&divergence->differences, PART_INPUT, 0, 0, 1, "%s", ours->text_name);
        snprintf(divergence->texts[0], sizeof *divergence->texts, "%s", ours->text);
        snprintf(divergence->texts[1], sizeof *divergence->texts, "%s", theirs->text);
        return DIVERGENCE_TYPING;
    }
    const struct game_input *const given = comparer->input;
    const struct game_input *const recorded = &theirs->input.input;
    if (given == NULL || comparer->options.plays_recorded_input) {
        return DIVERGENCE_VALUES;
    }
    comparer->joy_frames += theirs->has_joy;
    if (theirs->has_joy && given->joy != recorded->joy) {
        differences_add(&divergence->differences, PART_INPUT, 0, given->joy, recorded->joy, "joy");
    }
    if (theirs->has_joy2 && given->joy2 != recorded->joy2) {
        differences_add(&divergence->differences, PART_INPUT, 1, given->joy2, recorded->joy2,
                        "joy2");
    }
    return DIVERGENCE_VALUES;
}

static enum comparer_status check_partial(struct comparer *comparer, struct error *error)
{
    struct differences *const found = &comparer->divergence.differences;
    const struct recording *const row = comparer->sides[1]->recording;
    const enum divergence_kind kind =
        row != NULL ? compare_input(comparer, row) : DIVERGENCE_VALUES;
    partial_compare(comparer->partial, comparer->snapshots[0], comparer->snapshots[1], found);
    if (row != NULL && row->open_cell != NULL && comparer->playback != NULL &&
        is_cut_off(comparer, row->open_cell)) {
        error_set(error, STATUS_BAD_INPUT, "the file seems to be cut off in its last cell");
        file_target_locate(comparer->sides[1], error);
        return comparer->status = COMPARER_TROUBLE;
    }
    return found->count > 0 ? diverge(comparer, kind) : (comparer->status = COMPARER_EQUAL);
}

/* A program that is over agrees with no other but one that has ended in the same way. */
static enum comparer_status check_builds(struct comparer *comparer, struct error *error)
{
    const enum ending endings[] = {comparer->sides[0]->asking.ending,
                                   comparer->sides[1]->asking.ending};
    struct differences *const found = &comparer->divergence.differences;
    if (endings[0] != endings[1]) {
        const uint8_t side = endings[0] == ENDING_NONE;
        foreign_fail_at_ending(endings[side], error);
        comparer_fail(comparer, comparer->sides[side]->type, error);
        comparer->divergence.side = side;
        return comparer->status;
    }
    /* Those two have not stopped at the same place. */
    if (endings[0] == ENDING_SILENT) {
        return comparer->status = COMPARER_ENDED;
    }
    builds_compare(comparer->options.builds, comparer->snapshots, found);
    return found->count > 0 ? diverge(comparer, DIVERGENCE_VALUES)
                            : (comparer->status = COMPARER_EQUAL);
}

static enum comparer_status check_whole(struct comparer *comparer, struct error *error)
{
    const struct comparer_options *const options = &comparer->options;
    const struct snapshot *const theirs = comparer->snapshots[1];
    struct differences *const found = &comparer->divergence.differences;
    if (has_wrong_scan(comparer) && comparer->scans->wrong.frame < comparer->frame) {
        return diverge_in_scan(comparer);
    }
    if (options->compares_machines) {
        compare_machines(comparer->snapshots[0]->machine, theirs->machine, found);
    } else {
        compare_snapshots(&comparer->sides[0]->schema.game->state, options->compares_display,
                          comparer->snapshots[0], theirs, found);
    }
    uint64_t cause = comparer->frame;
    if (found->count > 0 && comparer->sides[0]->type == &host_target &&
        !host_check_pointers(comparer->sides[0], &cause, error)) {
        comparer_fail(comparer, &host_target, error);
        return comparer->status;
    }
    if (found->count > 0) {
        return diverge(comparer, DIVERGENCE_VALUES);
    }
    const bool is_late = options->limits.forbids_late && theirs->is_late;
    if (is_late || (options->limits.budget != 0 && theirs->cycles > options->limits.budget &&
                    !theirs->is_load && comparer->frame > 0)) {
        comparer->divergence.cycles = theirs->cycles;
        comparer->divergence.budget = options->limits.budget;
        return diverge(comparer, is_late ? DIVERGENCE_LATE : DIVERGENCE_BUDGET);
    }
    if (has_wrong_scan(comparer)) {
        return diverge_in_scan(comparer);
    }
    if (options->picture_interval != 0 && comparer->scans == NULL &&
        comparer->frame % options->picture_interval == 0 && comparer->frame > 0) {
        return comparer_check_pictures(comparer, error);
    }
    return comparer->status = COMPARER_EQUAL;
}

enum comparer_status comparer_check(struct comparer *comparer, struct error *error)
{
    if (!read_sides(comparer, error)) {
        return comparer->status;
    }
    if (comparer->history.rows != NULL) {
        history_add(&comparer->history, comparer->frame, comparer->input, comparer->snapshots[0]);
    }
    comparer->divergence.kind = DIVERGENCE_NONE;
    comparer->divergence.differences.count = 0;
    comparer->divergence.differences.distance = 0;
    return comparer->options.builds != NULL ? check_builds(comparer, error)
           : comparer->partial != NULL      ? check_partial(comparer, error)
                                            : check_whole(comparer, error);
}

static bool is_blank(const struct target *target)
{
    return target->recording != NULL && target->recording->is_blank;
}

enum comparer_status comparer_next(struct comparer *comparer, struct error *error)
{
    for (;;) {
        const bool moves = comparer->has_begun;
        comparer->has_begun = true;
        if ((moves && !comparer_step_theirs(comparer, error)) ||
            ((comparer->partial != NULL) && !comparer_catch_up(comparer, error))) {
            return comparer->status;
        }
        const enum comparer_status status = comparer_check(comparer, error);
        if (comparer->partial == NULL || status != COMPARER_EQUAL) {
            return status;
        }
        comparer->has_passed_blank = is_blank(comparer->sides[0]) || is_blank(comparer->sides[1]);
        if (!comparer->has_passed_blank) {
            return status;
        }
    }
}
