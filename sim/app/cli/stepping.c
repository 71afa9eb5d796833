#include "app/cli/stepping.h"

#include "base/file.h"
#include "target/origin.h"

static bool is_chosen(const struct shared_options *given)
{
    return given->sync != NULL || given->step.is_given;
}

void session_step_by_input(struct session *session)
{
    if (!is_chosen(&session->arguments->shared)) {
        session->foreign.stepping = STEP_BY_INPUT;
    }
}

void session_step_by_input_if_asked(struct session *session)
{
    const enum stepping otherwise = session->foreign.stepping;
    session_step_by_input(session);
    if (session->foreign.stepping != otherwise) {
        struct target_options plain = session->options;
        plain.saves = plain.draws = plain.is_followed = false;
        struct error error;
        struct target *const probe = target_open(target_named("6502"), &plain, &error);
        if (probe == NULL || probe->asking.ending != ENDING_NONE) {
            session->foreign.stepping = otherwise;
        }
        target_close(probe);
    }
}

void session_step_for_input(struct session *session)
{
    const struct shared_options *const given = &session->arguments->shared;
    if (!session_has_foreign(session) || is_chosen(given) ||
        (given->script == NULL && !given->seed.is_given)) {
        return;
    }
    if (origin_has_stepping(session->script.origin, STEP_BY_INPUT)) {
        session_step_by_input(session);
    } else if (!origin_has_stepping(session->script.origin, STEP_BY_SCAN)) {
        session_step_by_input_if_asked(session);
    }
}

/* Any error is left for whoever runs the command. */
const char *stepping_of_command(const struct arguments *arguments)
{
    const char *const script = arguments->shared.script;
    struct session session;
    struct error ignored;
    if (session_foreign_path(arguments, arguments->operands[0]) == NULL ||
        is_chosen(&arguments->shared) ||
        !session_open_subject(&session, arguments, arguments->operands[0], &ignored)) {
        return NULL;
    }
    if (script != NULL && file_is_regular(script)) {
        script_read(&session.script, script, subject_inputs_of(&session.options) | INPUTS_TEXT,
                    &ignored);
    }
    session_step_for_input(&session);
    const char *const name = stepping_name(session.foreign.stepping);
    session_close(&session, false, &ignored);
    return name;
}
