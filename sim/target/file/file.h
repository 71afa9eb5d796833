/*
 * A file that recorded a run, as a target: a trace, or dumps of memory. It opens on its first row,
 * and each step goes to the next, which may be many frames on. It is read once, so it may be a
 * pipe.
 */
#ifndef SIM_TARGET_FILE_FILE_H
#define SIM_TARGET_FILE_FILE_H

#include "formats/capture/capture.h"
#include "target/target.h"

struct recording {
    enum subject_kind kind; /* SUBJECT_TRACE or SUBJECT_DUMP */
    struct capture capture;
    bool counts_commands; /* in place of frames */
    bool has_input;       /* so that it needs no script */
    bool has_joy;
    bool has_joy2;
    int64_t shift;  /* from the file's own frame numbers to the run's */
    bool has_ended; /* the last step found no row, and set no error */

    /* Of the current row. */
    uint64_t line;            /* 0 in a file that has none */
    bool is_blank;            /* known once it is read: it has nothing to compare */
    struct script_step input; /* if the file was opened with a game */
    const char *text_name;    /* otherwise: "typed" or "command", or NULL */
    const char *text;         /* and that cell */
    const char *open_cell;    /* the schema's last, if the file ends in it with no new line */
};

/* `path` may end in @ and a raw file's address. The options need no game, but for a dump. */
struct target *file_target_open(const char *path, const struct target_options *options,
                                struct error *error);

/* Says that the current row is of this frame, and so renumbers those that follow. */
void file_target_start_at(struct target *target, uint64_t frame);

/* Puts the file and the current row's line before the message. Returns false. */
bool file_target_locate(const struct target *target, struct error *error);

/*
 * For a file of dumps: how many at the start were taken by the program's start-up code, as when a
 * watchpoint catches it clearing memory. They are still to be stepped over.
 */
bool dump_target_count_start_up(struct target *target, size_t *count, struct error *error);

/* The two formats. Each takes over the recording, and frees it whatever it returns. */
struct target *trace_target_open(struct recording *recording, const struct target_options *options,
                                 struct error *error);
struct target *dump_target_open(struct recording *recording, const struct target_options *options,
                                struct error *error);
void recording_free(struct recording *recording);

#endif
