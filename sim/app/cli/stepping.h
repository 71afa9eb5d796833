/*
 * Where a foreign program's frames end, if neither --step nor --sync says. A script counts frames,
 * so every command that can must choose alike.
 */
#ifndef SIM_APP_CLI_STEPPING_H
#define SIM_APP_CLI_STEPPING_H

#include "app/cli/session.h"

void session_step_by_input(struct session *session);

/* The same, but by scans for a program that never asks for input. */
void session_step_by_input_if_asked(struct session *session);

/* As the session's script was recorded, if it says; otherwise as above. With no input, by scans. */
void session_step_for_input(struct session *session);

/* What that comes to for this command line, as a word for --step; or NULL if it needs none. */
const char *stepping_of_command(const struct arguments *arguments);

#endif
