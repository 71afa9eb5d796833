/* What most commands start from: a subject, its input and its machine, as the options name them. */
#ifndef SIM_APP_CLI_SESSION_H
#define SIM_APP_CLI_SESSION_H

#include "app/cli/command.h"
#include "target/input.h"
#include "target/target.h"

/* It points into itself, so it stays where it was opened. */
struct session {
    const struct arguments *arguments;
    const char *which; /* the subject, as the user named it */
    struct game game;
    struct foreign foreign;
    struct script script;
    struct input_plan plan;
    bool has_input;
    struct disk disk;
    struct model_list models;
    struct target_options options; /* opened to draw, on the first of those */
};

/*
 * `which` is a game or, for a command that takes one, another program's PRG. With no input named,
 * the plan is the game's bundled script.
 */
bool session_open(struct session *session, const struct arguments *arguments, const char *which,
                  struct error *error);

/* Whether a program that twin64 did not build is run, alone or against a game. */
static inline bool session_has_foreign(const struct session *session)
{
    return subject_kind_of(&session->options) == SUBJECT_FOREIGN;
}

/* The PRG that an operand names, if it is no game; otherwise NULL. */
const char *session_foreign_path(const struct arguments *arguments, const char *which);

/* For a command that brings its own input. The plan is then an empty script. */
bool session_open_subject(struct session *session, const struct arguments *arguments,
                          const char *which, struct error *error);

/* The rest of session_open, for a command that finds that it needs the input after all. */
bool session_read_input(struct session *session, struct error *error);

/* The same for a program that grades itself, and so needs none: it is then left alone. */
bool session_read_input_if_any(struct session *session, struct error *error);

/* With no `path`, the game's own script if it has one. */
bool session_read_script(struct session *session, const char *path, struct error *error);

/* Fills `foreign` from --labels and --map. With a `prg_path` it can be run, by --sync. */
bool session_read_foreign(struct session *session, const char *prg_path, struct error *error);

/* The --budget that was given, or else the game's own; 0 for none. */
uint32_t session_budget(const struct session *session, struct number_option given);

/* Refuses --vice and --true-drive, unless `runs_vice` or an --on or --against names VICE. */
bool session_check_vice_options(const struct session *session, bool runs_vice, struct error *error);

/* As target_find, for a command's --on. NULL is `otherwise`. */
const struct target_type *session_find_target(const struct session *session, const char *name,
                                              const char *otherwise, struct error *error);

/* Returns `ok`, unless a save has failed to reach the named disk, which is then the error. */
bool session_close(struct session *session, bool ok, struct error *error);

/*
 * "twin64 COMMAND GAME", the session's options that are in the set of `groups`, and then `more`,
 * which ends with NULL. The model is that of `options`, and VICE's options come if `more` runs it.
 * All is quoted for a shell. The caller frees it.
 */
char *session_command(const struct session *session, const char *command, unsigned groups,
                      const char *const *more);

#endif
