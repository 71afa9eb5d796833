/*
 * A command of twin64. Each file in commands/ defines one, as NAME_command, and the build finds it
 * there. Its help, the man page and shell completion all come from this one description.
 */
#ifndef SIM_CLI_COMMAND_H
#define SIM_CLI_COMMAND_H

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

enum option_kind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_NUMBER, /* from min to max */
    OPTION_CHOICE, /* one of `value`'s words, which bars part: "pal|ntsc" */
    OPTION_READ,   /* a file that is read */
    OPTION_WRITE   /* a file that is written: never one that the command also reads or writes */
};

/* A list of them ends with a zeroed one. */
struct option_spec {
    const char *name;
    enum option_kind kind;
    const char *value; /* as help shows it; NULL for a flag */
    const char *help;
    int64_t min;
    int64_t max;
    bool repeats;
    bool is_c64_only; /* a session refuses it for a game of another machine */
};

#define MAX_OPTION_LISTS 8
#define MAX_ARGUMENTS 64

struct arguments;

struct command {
    const char *name;
    const char *operands; /* as help shows them: "GAME" */
    size_t min_operands;
    size_t max_operands;
    const char *summary;
    const char *examples; /* a line each */
    const struct option_spec *options[MAX_OPTION_LISTS];
    bool saves;             /* to the --disk, which otherwise must be there already */
    bool takes_any_machine; /* otherwise a session refuses a game that is not a C64's */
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
    size_t count;
    struct argument {
        const struct option_spec *spec;
        const char *text;
        int64_t number; /* of a number, or the place of a choice */
    } given[MAX_ARGUMENTS];
};

bool arguments_parse(struct arguments *arguments, const struct command *command, char **words,
                     struct error *error);

/* The nth use of an option, or NULL. An option that the command lacks was never used. */
const struct argument *arguments_find(const struct arguments *arguments, const char *name,
                                      size_t n);
bool arguments_has(const struct arguments *arguments, const char *name);
const char *arguments_text(const struct arguments *arguments, const char *name); /* or NULL */
int64_t arguments_number(const struct arguments *arguments, const char *name, int64_t otherwise);

/* Fails if both were given. */
bool arguments_exclude(const struct arguments *arguments, const char *one, const char *other,
                       struct error *error);

void help_print_overview(FILE *file);
void help_print_command(const struct command *command, FILE *file);

#endif
