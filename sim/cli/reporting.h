/* A report, on its way to wherever the options send it. */
#ifndef SIM_CLI_REPORTING_H
#define SIM_CLI_REPORTING_H

#include "cli/command.h"
#include "report/report.h"

extern const struct option_spec report_options[];

struct reporting {
    const struct arguments *arguments;
    struct report report;
    size_t shown_count;
};

bool reporting_begin(struct reporting *reporting, const struct arguments *arguments,
                     struct error *error);

/* Prints the results that have come since the last call, unless JSON is wanted. */
void reporting_show(struct reporting *reporting);

/* Writes and frees the report. Returns what the command is to: false if `ok` is, or on a failure.
 */
bool reporting_end(struct reporting *reporting, bool ok, struct error *error);

#endif
