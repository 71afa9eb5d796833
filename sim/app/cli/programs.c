#include "app/cli/programs.h"

#include <stdlib.h>

#include "analysis/blame/programs.h"
#include "app/cli/stepping.h"

bool other_build_open(struct other_build *other, struct session *session, const char *path,
                      struct error *error)
{
    const struct shared_options *const given = &session->arguments->shared;
    const bool has_own_disk = given->disk == NULL && path_has_extension(path, ".d64");
    *other = (struct other_build){0};
    if (given->labels != NULL || given->frame.is_given) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "two builds take no --labels or --frame: each has its labels beside it");
    }
    if (given->step.is_given && given->step.value == STEP_BY_SCAN) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "two builds differ in speed, so they cannot be compared scan by scan");
    }
    if (!foreign_open(&other->foreign, NULL, given->map, path, error) ||
        !foreign_load(&other->foreign, path, given->sync, error) ||
        (has_own_disk && !disk_open_copy(&other->disk, path, error))) {
        return false;
    }
    session_step_by_input(session);
    other->foreign.stepping = session->foreign.stepping;
    other->foreign.joystick_port = session->foreign.joystick_port;
    session->options.is_followed = true;
    other->options = session->options;
    other->options.foreign = &other->foreign;
    other->options.disk = has_own_disk ? &other->disk : session->options.disk;
    session->options.other_build = &other->options;
    return true;
}

void other_build_close(struct other_build *other)
{
    foreign_close(&other->foreign);
    disk_close(&other->disk);
}

struct comparison_request programs_request(const struct session *session,
                                           const struct target_options *theirs,
                                           const struct target_type *type,
                                           const struct input_plan *plan)
{
    const struct target_options *const ours = &session->options;
    const char *const paths[] = {ours->game == NULL ? ours->foreign->path : host_target.name,
                                 theirs->foreign->path};
    const bool have_one_name = strcmp(path_name(paths[0]), path_name(paths[1])) == 0;
    return (struct comparison_request){
        {{have_one_name ? paths[0] : path_name(paths[0]), ours->game == NULL ? type : &host_target,
          ours, NULL},
         {have_one_name ? paths[1] : path_name(paths[1]), type, theirs, NULL}},
        .plan = plan};
}

/* A label in a busy loop, or one that start-up passes too, puts the two sides out of step. */
static void doubt_sync(const struct comparison_request *request, struct comparison *comparison)
{
    struct comparison_request by_input = *request;
    struct target_options options[2];
    struct foreign foreigns[2];
    for (size_t side = 0; side < 2; ++side) {
        options[side] = *request->sides[side].options;
        by_input.sides[side].options = &options[side];
        if (subject_kind_of(&options[side]) == SUBJECT_FOREIGN) {
            foreigns[side] = *options[side].foreign;
            foreigns[side].stepping = STEP_BY_INPUT;
            options[side].foreign = &foreigns[side];
        }
    }
    struct comparison second;
    struct error ignored;
    const uint64_t frame = comparison->divergence.frame;
    if (comparison_run(&by_input, &second, &ignored) &&
        (second.divergent_frames == 0 ? second.frames >= frame && second.ending == ENDING_NONE
                                      : second.divergence.frame > frame + 1)) {
        comparison_free(comparison);
        *comparison = second;
        comparison->has_dropped_sync = true;
        if (comparison->divergent_frames > 0) {
            comparison->programs = memory_new(1, sizeof *comparison->programs);
            program_blame_find(comparison->programs, &by_input, &comparison->divergence);
            program_blame_repoint(comparison->programs, request);
        }
    } else {
        comparison_free(&second);
    }
}

bool programs_compare(const struct comparison_request *request, struct comparison *comparison,
                      struct error *error)
{
    if (!comparison_run(request, comparison, error)) {
        return false;
    }
    const bool has_sync = request->sides[1].options->foreign->stepping == STEP_BY_SYNC;
    if (comparison->divergent_frames > 0 && has_sync && request->frame_choice == FRAME_DEFAULT &&
        comparison->divergence.kind == DIVERGENCE_VALUES) {
        doubt_sync(request, comparison);
    }
    /* With a model, a sync address may lie before or after the step, which a replay cannot tell. */
    if (comparison->divergent_frames > 0 && !comparison->has_dropped_sync &&
        (comparison->is_of_builds || !has_sync)) {
        comparison->programs = memory_new(1, sizeof *comparison->programs);
        program_blame_find(comparison->programs, request, &comparison->divergence);
    }
    return true;
}
