/* Errors and warnings. They may quote a user's file, so a terminal gets no control characters. */
#ifndef SIM_APP_REPORT_DIAGNOSTICS_H
#define SIM_APP_REPORT_DIAGNOSTICS_H

#include <stdio.h>

#include "base/memory.h"

/* One message, and a new line. */
void print_diagnostic(FILE *file, const char *format, ...) PRINTF_LIKE(2, 3);

/* What a packer found doubtful in a data file. Each warning has a zero after it. */
void print_warnings(const char *program, const struct buffer *warnings);

/* Returns what `main` is to. Unless `ok`, it prints the error's message, if there is one. */
int exit_status_of(const char *program, bool ok, const struct error *error);

#endif
