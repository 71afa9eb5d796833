/*
 * A command of twin64. Each file in commands/ defines one, as NAME_command, and the build finds it
 * there. Its help, the man page and shell completion all come from this one description.
 */
#ifndef SIM_APP_CLI_COMMAND_H
#define SIM_APP_CLI_COMMAND_H

#include <stdio.h>

#include "app/cli/options.h"

#define MAX_OPTION_LISTS 8

struct arguments;

/* What a command makes of --model both. */
enum model_use {
    RUNS_ONE_MODEL,
    MAY_RUN_BOTH_MODELS,
    RUNS_BOTH_MODELS /* unless --model names one */
};

struct command {
    const char *name;
    const char *operands; /* as help shows them: "GAME" */
    size_t min_operands;
    size_t max_operands;
    const char *summary;
    const char *examples; /* a line each */
    const struct option_spec *options[MAX_OPTION_LISTS];
    size_t own_size;   /* of the struct that its own options fill */
    unsigned subjects; /* the set of kinds that it takes */
    enum model_use models;
    bool saves; /* to the --disk, which otherwise must be there already */
    /* False is an error, unless its message is empty: then the command has said all there is. */
    bool (*run)(const struct arguments *arguments, struct error *error);
};

extern const struct command *const commands[]; /* ends with NULL */

/* The nth of all its options, or NULL. */
const struct option_spec *command_option(const struct command *command, size_t n);

/* What was typed, checked against the command's description. */
struct arguments {
    const struct command *command;
    char **words; /* all that followed the command's name, ending with NULL */
    bool wants_help;
    size_t operand_count;
    const char *operands[MAX_ARGUMENTS];
    struct shared_options shared;
    void *own; /* the command's own struct */
    size_t count;
    struct argument {
        const struct option_spec *spec;
        const char *text;
    } given[MAX_ARGUMENTS];
};

/* Free `own` afterwards, whatever this returns. */
bool arguments_parse(struct arguments *arguments, const struct command *command, char **words,
                     struct error *error);

/* Each fails if an option was given that does not apply to any of these kinds. */
bool arguments_check_subject(const struct arguments *arguments, const char *name, unsigned kinds,
                             struct error *error);
bool arguments_check_against(const struct arguments *arguments, const char *name, unsigned kinds,
                             struct error *error);

/* How many options write a file to standard output. */
size_t arguments_count_printed(const struct arguments *arguments);

void help_print_overview(FILE *file);
void help_print_command(const struct command *command, FILE *file);

#endif
