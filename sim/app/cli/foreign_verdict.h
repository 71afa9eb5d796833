/* `twin64 verdict` for a program that twin64 did not build, and that grades itself. */
#ifndef SIM_APP_CLI_FOREIGN_VERDICT_H
#define SIM_APP_CLI_FOREIGN_VERDICT_H

#include "app/cli/session.h"
#include "app/report/report.h"

/* Adds one result. `png` may be NULL. */
bool foreign_verdict_run(struct session *session, const struct target_type *type, const char *png,
                         struct report *report, struct error *error);

#endif
