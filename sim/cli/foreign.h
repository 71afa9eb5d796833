/* The command line's side of a program that twin64 did not build. */
#ifndef SIM_CLI_FOREIGN_H
#define SIM_CLI_FOREIGN_H

#include "capture/foreign.h"
#include "cli/command.h"

extern const struct option_spec foreign_options[]; /* --labels, --map, --sync, --frame, --port */

bool foreign_has_options(const struct arguments *arguments);

/* The files that tell about it. */
struct foreign_files {
    struct labels labels;
    struct json_file map;
    struct buffer prg;
};

/*
 * Reads --labels and --map. Without --labels, they are those that lie beside `prg_path`, if there
 * are any. Free the files whatever it returns.
 */
bool foreign_files_read(struct foreign_files *files, const struct arguments *arguments,
                        const char *prg_path, struct error *error);
void foreign_files_free(struct foreign_files *files);

/* Then reads the PRG itself, and finds --sync. `program` points into the files. */
bool foreign_program_read(struct foreign_program *program, struct foreign_files *files,
                          const struct arguments *arguments, const char *prg_path,
                          struct error *error);

/* For `run` and `profile`: whether the arguments are about such a program, and not a game. */
bool foreign_is_named(const struct arguments *arguments);

/* All of `twin64 run`. */
bool foreign_run(const struct arguments *arguments, struct error *error);

/* What a profile is made of. The caller frees the cycles. */
struct foreign_cycles {
    const char *name;
    char description[256];
    uint32_t *cycles; /* of each frame: from --sync to --idle, or to --sync again */
    size_t count;
};

bool foreign_measure(const struct arguments *arguments, struct foreign_cycles *measured,
                     struct error *error);

#endif
