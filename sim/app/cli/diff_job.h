/* What the files of `twin64 diff` share. */
#ifndef SIM_APP_CLI_DIFF_JOB_H
#define SIM_APP_CLI_DIFF_JOB_H

#include "app/cli/programs.h"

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
};

/* One comparison of the command. */
struct job {
    struct reporting *reporting;
    const struct options *own;
    struct session *session; /* NULL for two traces */
    const char *against;     /* as the user named it, or NULL */
    struct target_options their_options;
    struct comparison_request request;
};

struct job diff_begin_job(struct reporting *reporting, struct session *session,
                          const char *against);
bool diff_compare_and_report(struct job *job, struct error *error);

/* diff_programs.c: for a subject that is a PRG or a D64. */
bool diff_names_program(const char *path);
bool diff_programs(struct reporting *reporting, struct session *session, struct error *error);

#endif
