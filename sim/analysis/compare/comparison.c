#include "analysis/compare/comparison.h"

#include <stdlib.h>

#include "analysis/compare/interrupts.h"
#include "target/file/file.h"
#include "target/tracer.h"

struct run {
    const struct comparison_request *request;
    struct comparison *comparison;
    struct playback playback;
    struct target *opened; /* the second side, unless it is a file */
    struct comparer comparer;
    bool has_display; /* a C64's, on both sides */
};

struct comparison_request comparison_with_host(const struct target_type *against,
                                               const struct target_options *options,
                                               const struct input_plan *plan)
{
    return (struct comparison_request){
        {{host_target.name, &host_target, options, NULL}, {against->name, against, options, NULL}},
        .plan = plan};
}

void comparison_free(struct comparison *comparison)
{
    scope_free(&comparison->scope);
    for (size_t side = 0; side < 2; ++side) {
        free(comparison->rows[side].path);
        free(comparison->screens[side]);
    }
    free(comparison->programs);
    free(comparison->alignment);
    free(comparison->command);
    cJSON_Delete(comparison->history);
    *comparison = (struct comparison){0};
}

static void keep_evidence(struct run *run)
{
    struct comparison *const comparison = run->comparison;
    struct comparer *const comparer = &run->comparer;
    const bool is_fault = comparer->divergence.kind == DIVERGENCE_FAULT;
    comparison->divergence = comparer->divergence;
    const bool is_of_frame_before = comparer->divergence.frame != comparer->frame;
    comparison->equal_frames = comparison->frames - (is_of_frame_before && comparison->frames > 0);
    if (comparer->history.rows != NULL) {
        history_find_befores(&comparer->history, &comparison->divergence.differences);
        comparison->history = history_to_json(
            &comparer->history,
            comparison->counts_commands && !comparer->playback ? "command" : "frame");
    }
    for (size_t side = 0; side < 2 && !is_fault; ++side) {
        const struct recording *const row = comparer->sides[side]->recording;
        if (row != NULL) {
            comparison->rows[side] =
                (struct row_place){memory_printf("%s", row->capture.path), row->line};
            comparison->is_dump = row->kind == SUBJECT_DUMP;
            comparison->command = row->input.line ? memory_printf("%s", row->input.line) : NULL;
        }
    }
    if (is_fault || comparer->playback == NULL || !run->request->wants_screens ||
        !comparer->options.compares_display) {
        return;
    }
    struct error no_pictures;
    if (comparer->divergence.differences.kept[0].part != PART_PIXELS) {
        comparer_take_pictures(comparer, &no_pictures);
    }
    for (size_t side = 0; side < 2; ++side) {
        comparison->screens[side] = comparer->pictures[side];
        comparer->pictures[side] = NULL;
    }
}

static void note_cycles(struct comparison *comparison, const struct snapshot *theirs)
{
    frame_counts_add(&comparison->counts, comparison->last_frame, theirs->is_late, theirs->is_load);
    if (!theirs->is_load && theirs->cycles > comparison->worst_cycles) {
        comparison->worst_cycles = theirs->cycles;
    }
    if (!comparison->has_cycles || theirs->vcs.free_cycles < comparison->free_cycles) {
        comparison->free_cycles = theirs->vcs.free_cycles;
    }
    comparison->has_cycles = true;
}

/* The state after game_init is compared but is no frame, unless a file has a row for it. */
static void count_frame(struct run *run)
{
    struct comparison *const comparison = run->comparison;
    const struct comparer *const comparer = &run->comparer;
    const struct divergence *const divergence = &comparer->divergence;
    const uint64_t interval = comparer->options.picture_interval;
    if (comparer->status == COMPARER_DIVERGED && comparison->divergent_frames++ == 0) {
        keep_evidence(run);
    }
    const bool is_of_frame_before = comparer->status == COMPARER_DIVERGED &&
                                    divergence->frame != comparer->frame &&
                                    !run->request->keeps_going;
    if (is_of_frame_before || (comparer->frame == 0 && run->request->sides[1].file == NULL)) {
        return;
    }
    comparison->first_frame = comparison->frames++ == 0 ? comparer->frame : comparison->first_frame;
    comparison->last_frame = comparer->frame;
    if (divergence->kind != DIVERGENCE_FAULT && comparer->snapshots[1]->has_cycles) {
        note_cycles(comparison, comparer->snapshots[1]);
    }
    comparison->pictures += interval != 0 && comparer->frame % interval == 0 &&
                            (divergence->kind == DIVERGENCE_NONE ||
                             divergence->differences.kept[0].part == PART_PIXELS);
}

static bool compare_last_picture(struct run *run, struct error *error)
{
    struct comparer *const comparer = &run->comparer;
    const uint64_t interval = comparer->options.picture_interval;
    const bool is_counted = interval != 0 && comparer->frame % interval == 0;
    if (interval == 0 || (is_counted && comparer->scans == NULL) ||
        comparer->divergence.kind != DIVERGENCE_NONE) {
        return true;
    }
    run->comparison->pictures += !is_counted;
    if (comparer_check_pictures(comparer, error) == COMPARER_DIVERGED) {
        --run->comparison->frames;
        count_frame(run);
    }
    return comparer->status != COMPARER_TROUBLE;
}

static bool compare_frames(struct run *run, struct error *error)
{
    struct comparer *const comparer = &run->comparer;
    for (;;) {
        const enum comparer_status status = comparer_next(comparer, error);
        if (status == COMPARER_ENDED || status == COMPARER_TROUBLE) {
            return status == COMPARER_ENDED && compare_last_picture(run, error);
        }
        count_frame(run);
        if (status == COMPARER_DIVERGED &&
            (!run->request->keeps_going || comparer->divergence.kind == DIVERGENCE_FAULT)) {
            return true;
        }
    }
}

/* A stop at the top of a program's loop comes before its first step, and one at the foot after. */
static bool align_foreign(struct run *run, struct error *error)
{
    if (run->request->frame_choice == FRAME_GIVEN) {
        run->opened->frame = run->request->frame;
        return true;
    }
    if (run->opened->asking.is_by_input) {
        return true;
    }
    struct comparer probe;
    comparer_begin(&probe, &run->playback, run->playback.target, run->opened,
                   &(struct comparer_options){0});
    const enum comparer_status status = comparer_check(&probe, error);
    run->opened->frame =
        status == COMPARER_DIVERGED && probe.divergence.differences.kept[0].part == PART_STATE;
    comparer_end(&probe);
    return status != COMPARER_TROUBLE;
}

static bool align_file(struct run *run, struct target *file, struct error *error)
{
    const struct comparison_request *const request = run->request;
    if (file->recording->kind == SUBJECT_DUMP) {
        struct alignment *const alignment = memory_new(1, sizeof *alignment);
        run->comparison->alignment = alignment;
        alignment->frame = request->frame;
        return alignment_find(alignment, request->frame_choice, file, request->sides[0].options,
                              request->plan, error);
    }
    if (request->frame_choice == FRAME_DEFAULT) {
        return true;
    }
    if (file->recording->counts_commands || request->frame_choice == FRAME_ANY) {
        error_set(error, STATUS_BAD_INPUT, "%s",
                  file->recording->counts_commands
                      ? "a trace of commands has no use for --frame"
                      : "a trace numbers its frames: --frame any is for dumps");
        return file_target_locate(file, error);
    }
    file_target_start_at(file, request->frame);
    return true;
}

/* If a program fails as it starts, that is the comparer's divergence. */
static bool open_sides(struct run *run, struct error *error)
{
    static const struct script no_input;
    const struct comparison_request *const request = run->request;
    const struct side *const sides = request->sides;
    struct target_options options[] = {*sides[0].options, *sides[1].options};
    const bool is_trace = sides[1].file != NULL && sides[1].file->recording->kind == SUBJECT_TRACE;
    const struct input_plan plan = request->plan == NULL ? (struct input_plan){.script = &no_input}
                                   : sides[1].file != NULL ? input_without_end(request->plan)
                                                           : *request->plan;
    for (size_t side = 0; side < 2; ++side) {
        options[side].draws &= (!is_trace || request->wants_screens) &&
                               (sides[1].file != NULL || sides[1].type->queue == NULL);
        options[side].saves = false;
        options[side].plan = request->plan;
        options[side].picture_interval = request->picture_interval;
    }
    run->has_display = options[0].draws;
    if (!playback_open_on(&run->playback, sides[0].type, &options[0], &plan, error)) {
        return comparer_fail(&run->comparer, run->playback.failer, error);
    }
    if (sides[1].file == NULL) {
        run->opened = target_open(sides[1].type, &options[1], error);
        if (run->opened == NULL) {
            comparer_fail(&run->comparer, sides[1].type, error);
            run->comparer.divergence.side = 1;
            return false;
        }
    }
    return true;
}

static bool compare_sides(struct run *run, struct error *error)
{
    const struct comparison_request *const request = run->request;
    struct comparison *const comparison = run->comparison;
    struct target *const file = request->sides[0].file;
    struct target *const theirs = run->opened != NULL ? run->opened : request->sides[1].file;
    comparison->is_of_machines =
        file == NULL && run->playback.host == NULL && !comparison->is_of_builds;
    comparison->is_partial =
        theirs->schema.game == NULL && !comparison->is_of_machines && !comparison->is_of_builds;
    memcpy(comparison->description, theirs->description, sizeof comparison->description);
    if (comparison->is_partial && run->opened != NULL && !align_foreign(run, error)) {
        return false;
    }
    const struct comparer_options options = {
        .compares_display = run->has_display,
        .compares_machines = comparison->is_of_machines,
        .builds =
            comparison->is_of_builds
                ? builds_new((struct target *[]){run->playback.target, theirs},
                             request->sides[0].options->foreign, request->sides[1].options->foreign)
                : NULL,
        .picture_interval = comparison->is_partial ? 0 : request->picture_interval,
        .limits = request->limits,
        .last_frame = request->last_frame,
        .plays_recorded_input = request->plan == NULL,
        .keeps_history = !comparison->is_of_machines};
    comparer_begin(&run->comparer, file != NULL ? NULL : &run->playback,
                   file != NULL ? file : run->playback.target, theirs, &options);
    bool ok = compare_frames(run, error);
    comparison->ending = comparison->is_of_builds ? theirs->asking.ending : ENDING_NONE;
    for (size_t side = 0; comparison->is_of_builds && side < 2; ++side) {
        const struct snapshot *const last = run->comparer.snapshots[side];
        comparison->emulated_scans +=
            last != NULL ? last->machine->clock / model_frame_cycles(comparison->model) : 0;
    }
    ok = ok && comparison_check_extent(comparison, request, &run->comparer, error);
    comparison->input_end = run->comparer.input_end;
    if (run->comparer.scans != NULL) {
        comparison->scans = run->comparer.scans->counts;
    }
    if (ok) {
        comparison_add_scope(comparison, request, &run->comparer);
    }
    if (ok && comparison->is_of_builds && comparison->divergent_frames == 0) {
        interrupts_compare(request, &run->comparer, comparison);
    }
    comparer_end(&run->comparer);
    builds_free(options.builds);
    return ok;
}

/* A target that plays in batches runs no draws, which may be the whole cause of a divergence. */
static void blame_skipped_draws(const struct comparison_request *request,
                                struct divergence *divergence)
{
    struct tracer tracer = {0};
    struct target_options traced = *request->sides[0].options;
    traced.tracer = &tracer;
    struct input_plan plan = *request->plan;
    plan.frames = divergence->frame;
    struct error error;
    if (!playback_check_draws(&traced, &plan, &error) && tracer.has_conflict) {
        divergence->kind = DIVERGENCE_FAULT;
        divergence->differences.count = 0;
        divergence->fault = error;
        divergence->is_hosts_fault = true;
        snprintf(divergence->target, sizeof divergence->target, "%s", host_target.name);
    }
    tracer_close(&tracer);
}

bool comparison_run(const struct comparison_request *request, struct comparison *comparison,
                    struct error *error)
{
    const struct side *const sides = request->sides;
    const bool are_files = sides[0].file != NULL;
    struct run run = {request, .comparison = comparison};
    *comparison = (struct comparison){
        .sides = {sides[0].name, sides[1].name},
        .is_of_builds = sides[0].options->is_followed && sides[0].options->game == NULL,
        .has_model = !are_files,
        .model = sides[0].options->model,
        .counts_commands = sides[1].file != NULL && sides[1].file->recording->counts_commands,
        .has_played_recorded_input = request->plan == NULL && !are_files,
        .input_end = MAX_FRAMES};
    if (sides[0].type == &host_target && sides[1].type == &host_target) {
        return FAIL(error, STATUS_BAD_INPUT, "the host cannot be compared with itself");
    }
    if (are_files) {
        return (sides[0].file->recording->counts_commands == comparison->counts_commands ||
                FAIL(error, STATUS_BAD_INPUT,
                     "of %s and %s, one goes by frames and the other by commands", sides[0].name,
                     sides[1].name)) &&
               compare_sides(&run, error);
    }
    if (sides[1].file != NULL && !align_file(&run, sides[1].file, error)) {
        return false;
    }
    bool ok = open_sides(&run, error);
    if (ok) {
        ok = compare_sides(&run, error);
    } else if (run.comparer.status == COMPARER_DIVERGED) {
        comparison->divergence = run.comparer.divergence;
        comparison->divergent_frames = 1;
        ok = true;
    }
    target_close(run.opened);
    playback_close(&run.playback);
    if (ok && sides[1].file == NULL && sides[1].type->queue != NULL &&
        comparison->divergence.frame > 0 && !comparison->divergence.is_hosts_fault) {
        blame_skipped_draws(request, &comparison->divergence);
    }
    return ok;
}
