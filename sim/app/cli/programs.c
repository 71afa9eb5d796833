#include "app/cli/programs.h"

#include <inttypes.h>
#include <stdlib.h>

#include "app/report/divergence.h"
#include "app/report/programs.h"
#include "target/builtin/builtin.h"

#define REPLAY_GROUPS (GROUP_GAME | GROUP_EMULATOR | GROUP_MAP)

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

/* The options of the build that a failure is in, on the finding's model. */
static struct target_options options_of(const struct session *session, size_t side)
{
    const struct target_options *const other = session->options.other_build;
    struct target_options options = side == 1 && other != NULL ? *other : session->options;
    options.model = session->options.model;
    return options;
}

static bool is_own_fault(const struct session *session, const struct divergence *failure)
{
    return session->options.game == NULL && failure->kind == DIVERGENCE_FAULT &&
           failure->fault.fault.kind != FAULT_ENDED;
}

static struct result *add_fault(struct report *report, const struct session *session,
                                const struct finding *finding)
{
    const struct divergence *const failure = &finding->failure;
    const struct foreign *const foreign = options_of(session, failure->side).foreign;
    const char *const name = path_name(foreign->path);
    const char *const kind = divergence_kind_name(failure);
    struct result *const result = report_add(report, OUTCOME_FAILED, failure->frame, "%s", name);
    struct session of_build = *session;
    of_build.which = foreign->path;
    const bool adds_step =
        foreign->stepping == STEP_BY_INPUT && !session->arguments->shared.step.is_given;
    char *const command =
        session_command(&of_build, "run", REPLAY_GROUPS,
                        (const char *[]){"--sanitize", "--script", finding->path,
                                         adds_step ? "--step" : NULL, "input", NULL});
    struct buffer place = {0};
    program_place_print(foreign, failure->fault.fault.pc, &place);
    result_print(result, "%s: at frame %" PRIu64 ", it %s\nplace:   %s\nmodel:   %s\nreplay:  %s\n",
                 name, failure->frame, failure->fault.message, (const char *)place.bytes,
                 model_timing(session->options.model).name, command);
    cJSON_AddStringToObject(result->details, "game", name);
    cJSON *const object = cJSON_AddObjectToObject(result->details, "divergence");
    cJSON_AddNumberToObject(object, "frame", (double)failure->frame);
    cJSON_AddStringToObject(object, "kind", kind);
    cJSON_AddStringToObject(object, "fault", failure->fault.message);
    cJSON_AddStringToObject(object, "blame", (const char *)place.bytes);
    cJSON_AddStringToObject(object, "replay", command);
    free(place.bytes);
    free(command);
    return result;
}

struct result *programs_add_finding(struct report *report, const struct session *session,
                                    const struct finding *finding, struct error *error)
{
    if (is_own_fault(session, &finding->failure)) {
        return add_fault(report, session, finding);
    }
    const struct target_options theirs = options_of(session, 1);
    const struct input_plan plan = {.script = finding->script};
    struct target_options ours = session->options;
    ours.foreign = ours.game != NULL ? NULL : ours.foreign;
    struct comparison_request request = programs_request(session, &theirs, &builtin_target, &plan);
    request.sides[0].options = &ours;
    struct comparison comparison;
    struct result *result = NULL;
    if (programs_compare(&request, &comparison, error) &&
        (comparison.divergent_frames > 0 ||
         FAIL(error, STATUS_FAILED, "%s failed once, and not when it was played again%s",
              finding->path, comparison.has_dropped_sync ? ": leave out --sync" : ""))) {
        const char *const words[] = {theirs.foreign->path, "--script", finding->path, NULL};
        char *const command = session_command(session, "diff", REPLAY_GROUPS,
                                              words + (session->options.game != NULL));
        result = report_add_comparison(report, subject_name_of(&ours), &comparison, NULL, command);
        free(command);
    }
    comparison_free(&comparison);
    return result;
}

/* VICE makes none of the checks, so for those it can only show that the run is the same. */
bool programs_ask_vice(const struct session *session, const struct finding *finding,
                       struct buffer *answer)
{
    const struct divergence *const failure = &finding->failure;
    const bool is_fault = is_own_fault(session, failure);
    const enum fault_kind kind = failure->fault.fault.kind;
    struct target_options options[] = {options_of(session, is_fault ? failure->side : 0),
                                       options_of(session, is_fault ? failure->side : 1)};
    options[0].checks_faults = options[1].checks_faults = false;
    const struct input_plan plan = {.script = finding->script};
    struct comparison_request request = programs_request(session, &options[1], &vice_target, &plan);
    options[0].foreign = session->options.game != NULL ? NULL : options[0].foreign;
    request.sides[0].options = &options[0];
    request.sides[1].type = is_fault ? &builtin_target : &vice_target;
    struct comparison vice;
    struct error error;
    bool is_confirmed = false;
    if (!comparison_run(&request, &vice, &error)) {
        buffer_print(answer, "not checked: %s", error.message);
    } else if (vice.divergent_frames > 0) {
        char *const summary = divergence_summary(&vice.divergence);
        is_confirmed = vice.divergence.frame == failure->frame &&
                       (!is_fault || vice.divergence.kind == DIVERGENCE_FAULT);
        buffer_print(answer, "%sconfirmed: %s at frame %" PRIu64 " (%s)",
                     is_confirmed ? "" : "not ", is_fault ? "it fails" : "they diverge",
                     vice.divergence.frame, summary);
        free(summary);
    } else {
        is_confirmed = is_fault && kind != FAULT_JAM && kind != FAULT_HANG;
        buffer_print(answer, is_confirmed
                                 ? "confirmed as far as it can be: it makes no such check, "
                                   "and runs the same to the end of that frame"
                                 : "not confirmed: nothing goes wrong there");
    }
    comparison_free(&vice);
    return is_confirmed;
}
