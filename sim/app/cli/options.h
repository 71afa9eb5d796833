/*
 * Options. Each is a row of a table, which says how it is spelt, where it applies, and which member
 * of a typed struct takes its value. The command line is parsed once, and only members are read.
 */
#ifndef SIM_APP_CLI_OPTIONS_H
#define SIM_APP_CLI_OPTIONS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "subject/subject.h"

#define MAX_ARGUMENTS 64

/* With the type of its member. */
enum option_kind {
    OPTION_FLAG,   /* bool */
    OPTION_NUMBER, /* struct number_option, from min to max */
    OPTION_CHOICE, /* struct number_option: the place of a word in `value`, as in "pal|ntsc" */
    OPTION_TEXT,   /* const char *, or struct text_list if it repeats */
    OPTION_READ,   /* the same, for a file that is read */
    OPTION_WRITE   /* and one that is written: never one that the command also reads or writes */
};

#define OPTION_WORD (-1) /* a number's value, if its `word` was given */

struct number_option {
    bool is_given;
    int64_t value; /* 0 if it is not */
};

static inline int64_t number_or(struct number_option option, int64_t otherwise)
{
    return option.is_given ? option.value : otherwise;
}

struct text_list {
    size_t count;
    const char *items[MAX_ARGUMENTS];
};

/* Sets of the shared options, for a command line that passes some of them on. */
enum option_group {
    GROUP_INPUT = 1,
    GROUP_LENGTH = 2,
    GROUP_DATA = 4,
    GROUP_MACHINE = 8,
    GROUP_EMULATOR = 16,
    GROUP_MAP = 32,
    GROUP_VICE = 64,
    GROUP_GAME = GROUP_DATA | GROUP_MACHINE
};

/* A table ends with a zeroed one. */
struct option_spec {
    const char *name;
    enum option_kind kind;
    const char *value; /* as help shows it; NULL for a flag */
    const char *help;
    size_t offset; /* of its member: by SHARED or OWN */
    bool is_own;
    int64_t min;
    int64_t max;
    const char *word; /* that a number may be instead */
    bool repeats;
    const char *excludes; /* an option that cannot go with it */
    enum option_group group;
    /* Sets of subject kinds, where 0 is any: what is run, and what diff compares that with. */
    unsigned subjects;
    unsigned against;
};

static inline bool option_names_target(const struct option_spec *spec)
{
    return spec->value != NULL && strncmp(spec->value, "TARGET", strlen("TARGET")) == 0;
}

struct shared_options {
    const char *script;
    struct number_option seed;
    struct number_option frames;

    const char *data;
    struct number_option model;
    const char *disk;

    const char *prg;
    const char *vice;
    const char *roms;
    bool true_drive;
    const char *stella;

    const char *labels;
    const char *map;
    const char *sync;
    struct number_option step; /* enum stepping */
    struct number_option frame;
    struct number_option port;

    bool json;
    const char *junit;
    const char *html;
};

#define SHARED(member) .offset = offsetof(struct shared_options, member)
/* Of the `struct options` that a command's own file defines. */
#define OWN(member) .offset = offsetof(struct options, member), .is_own = true

extern const struct option_spec input_options[];    /* --script, --seed, --frames */
extern const struct option_spec game_options[];     /* --data, --model, --disk */
extern const struct option_spec emulator_options[]; /* --prg, --vice, --roms, --stella ... */
extern const struct option_spec foreign_options[];  /* --labels, --map, --sync, --frame, --port */
extern const struct option_spec json_option[];
extern const struct option_spec report_file_options[]; /* --junit, --html */

#endif
