/* A report, on its way to wherever the options send it. */
#ifndef SIM_APP_CLI_REPORTING_H
#define SIM_APP_CLI_REPORTING_H

#include "app/cli/session.h"
#include "app/report/report.h"
#include "base/file.h"

struct reporting {
    const struct arguments *arguments;
    struct report report;
    size_t shown_count;
    bool shows_text; /* no other form goes to standard output */
    struct output files[2];
};

/* Fails if a report's file cannot be written. Call reporting_end whatever it returns. */
bool reporting_begin(struct reporting *reporting, const struct arguments *arguments,
                     struct error *error);

/* Prints the results that have come since the last call, if text is wanted. */
void reporting_show(struct reporting *reporting);

/*
 * Gives a result the command that opens the window on a frame. `script_path` is NULL for the
 * session's own input. `against` is shown beside the host, if it can be played; it may be NULL.
 */
void reporting_offer_play(struct result *result, const struct session *session,
                          const struct target_type *against, const char *script_path,
                          uint64_t frame);

/*
 * Writes and frees the report. Returns what the command is to: false if `ok` is, or on a failure.
 * The files are written after an error too, and say so, lest an older one pass for this run's.
 */
bool reporting_end(struct reporting *reporting, bool ok, struct error *error);

/* Tells apart the results of a command that runs both models. */
void reporting_name_model(struct result *result, const struct session *session);

#endif
