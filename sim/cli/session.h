/* What most commands start from: a game, its input and its machine, as the shared options name
 * them. */
#ifndef SIM_CLI_SESSION_H
#define SIM_CLI_SESSION_H

#include "cli/command.h"
#include "target/target.h"
#include "trace/input.h"

extern const struct option_spec input_options[];    /* --script, --seed, --frames */
extern const struct option_spec game_options[];     /* --data, --model, --disk */
extern const struct option_spec emulator_options[]; /* --prg, --vice, --roms, --stella ... */
extern const struct option_spec json_option[];

/* It points into itself, so it stays where it was opened. */
struct session {
    const struct arguments *arguments;
    const char *which; /* the game, as the user named it */
    struct game game;
    struct script script;
    struct input_plan plan;
    bool has_input;
    struct disk disk;
    struct target_options options; /* opened to draw */
};

/* With no input named, the plan is the game's bundled script. */
bool session_open(struct session *session, const struct arguments *arguments, const char *which,
                  struct error *error);

/* For a command that brings its own input. The plan is then an empty script. */
bool session_open_game(struct session *session, const struct arguments *arguments,
                       const char *which, struct error *error);

/* The rest of session_open, for a command that finds that it needs the input after all. */
bool session_read_input(struct session *session, struct error *error);

/* Returns `ok`, unless a save has failed to reach the named disk, which is then the error. */
bool session_close(struct session *session, bool ok, struct error *error);

/*
 * "twin64 COMMAND GAME", the session's own options but for those in `without` (a list parted by
 * spaces), and then `more`, which ends with NULL. All is quoted for a shell. The caller frees it.
 */
char *session_command(const struct session *session, const char *command, const char *without,
                      const char *const *more);

#endif
