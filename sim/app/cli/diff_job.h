/* What the files of `twin64 diff` share. */
#ifndef SIM_APP_CLI_DIFF_JOB_H
#define SIM_APP_CLI_DIFF_JOB_H

#include "app/cli/programs.h"
#include "app/cli/workers.h"

struct options {
    struct text_list against;
    bool all;
    bool pixels;
    struct number_option pixels_every;
    bool on_time;
    bool fast;
    bool keep_going;
    bool open;
    const char *rows;
    struct number_option jobs;
    bool worker;
};

/* One comparison of the command. */
struct job {
    struct workers *workers;
    struct reporting *reporting;
    const struct options *own;
    struct session *session; /* NULL for two traces */
    const char *against;     /* as the user named it, or NULL */
    struct target_options their_options;
    struct comparison_request request;
};

struct job diff_begin_job(struct workers *workers, struct session *session, const char *against);
bool diff_compare_and_report(struct job *job, struct error *error);

/* Whether the name is a file's, and not a target's. It may be NULL. */
bool diff_names_file(const char *name);

/* diff_traces.c: for a subject that is a trace. */
bool diff_begins_with_trace(const struct arguments *arguments);
bool diff_traces(struct workers *workers, struct error *error);

/* diff_programs.c: for a subject that is a PRG or a D64. */
bool diff_names_program(const char *path);
bool diff_programs(struct workers *workers, struct session *session, struct error *error);

#endif
