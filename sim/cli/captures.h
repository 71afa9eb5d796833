/* The part of `twin64 diff` that is about files and foreign programs. */
#ifndef SIM_CLI_CAPTURES_H
#define SIM_CLI_CAPTURES_H

#include "cli/foreign.h"
#include "cli/reporting.h"

extern const struct option_spec capture_options[]; /* --rows; they go with foreign_options */

/* Whether what --against names, which may be NULL, is for captures_diff and not a target. */
bool captures_is_named(const struct session *session, const char *against);

/* The session's input need not have been read. */
bool captures_diff(struct session *session, const char *against, struct report *report,
                   struct error *error);

/* Whether the operands begin with a trace, and not a game. */
bool captures_is_pair(const struct arguments *arguments);
bool captures_diff_pair(struct reporting *reporting, struct error *error);

#endif
