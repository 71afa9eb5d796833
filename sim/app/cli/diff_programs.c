/* `twin64 diff` with no game: one PRG on two machines, or two builds on one. */
#include "app/cli/diff_job.h"
#include "target/builtin/builtin.h"

/* The built-in machine against VICE. Their drives differ in timing, so by default neither has one.
 */
static bool diff_machines(struct workers *workers, struct session *session, struct error *error)
{
    const struct shared_options *const given = &workers->reporting->arguments->shared;
    struct job job = diff_begin_job(workers, session, vice_target.name);
    const struct text_list *const against = &job.own->against;
    if (against->count > 1 || given->sync != NULL || given->map != NULL || given->frame.is_given ||
        given->step.value != STEP_BY_SCAN ||
        (against->count == 1 &&
         target_find(&session->options, against->items[0], error) != &vice_target)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "diff of a PRG compares the built-in machine with VICE on every scan: it takes "
                    "--against vice, and no --sync, --map or --frame");
    }
    session->disk.condition = given->disk == NULL ? DISK_NO_DRIVE : session->disk.condition;
    uint32_t vice_version = 0;
    session->options.is_against_vice = true;
    session->options.vice_version = &vice_version;
    job.request.picture_interval = (uint64_t)number_or(job.own->pixels_every, job.own->pixels);
    job.request.sides[0] =
        (struct side){builtin_target.name, &builtin_target, &session->options, NULL};
    job.request.sides[1] = (struct side){vice_target.name, &vice_target, &job.their_options, NULL};
    job.request.plan = &session->plan;
    bool ok = session_read_input(session, error);
    for (size_t at = 0; ok && at < session->models.count; ++at) {
        session->options.model = session->models.items[at];
        job.their_options = session->options;
        ok = diff_compare_and_report(&job, error);
    }
    return ok;
}

bool diff_names_program(const char *path)
{
    return path != NULL && (path_has_extension(path, ".prg") || path_has_extension(path, ".d64"));
}

/* The second build is an operand, or is named by --against. Another --against is where both run. */
static const char *find_other_build(const struct arguments *arguments)
{
    const struct text_list *const against = &((const struct options *)arguments->own)->against;
    return arguments->operand_count > 1                                   ? arguments->operands[1]
           : against->count == 1 && diff_names_program(against->items[0]) ? against->items[0]
                                                                          : NULL;
}

static bool diff_builds(struct workers *workers, struct session *session, struct error *error)
{
    const struct arguments *const arguments = workers->reporting->arguments;
    struct job job = diff_begin_job(workers, session, NULL);
    const struct text_list *const against = &job.own->against;
    if (against->count > 1 || job.request.picture_interval != 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "two builds run on one target, and are compared in memory: they take one "
                    "--against, and no --pixels");
    }
    const struct target_type *const type = target_find(
        &session->options, arguments->operand_count > 1 ? against->items[0] : NULL, error);
    struct other_build other = {0};
    bool ok = type != NULL && session_check_vice_options(session, false, error) &&
              other_build_open(&other, session, find_other_build(arguments), error);
    if (arguments->shared.script == NULL && !arguments->shared.seed.is_given) {
        session->plan = (struct input_plan){NULL, 1, session->plan.frames};
    } else {
        ok = ok && session_read_input(session, error);
    }
    for (size_t at = 0; ok && at < session->models.count; ++at) {
        session->options.model = other.options.model = session->models.items[at];
        job.their_options = other.options;
        job.against = type->name;
        job.request = programs_request(session, &job.their_options, type, &session->plan);
        job.request.keeps_going = job.own->keep_going;
        job.request.wants_screens = arguments->shared.html != NULL;
        ok = diff_compare_and_report(&job, error);
    }
    other_build_close(&other);
    return ok;
}

bool diff_programs(struct workers *workers, struct session *session, struct error *error)
{
    return (find_other_build(workers->reporting->arguments) != NULL ? diff_builds : diff_machines)(
        workers, session, error);
}
