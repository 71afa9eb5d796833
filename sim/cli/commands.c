/* The build makes command_list.h from the files in commands/. */
#include "cli/command.h"

#define COMMAND(name) extern const struct command name##_command;
#include "command_list.h"
#undef COMMAND

#define COMMAND(name) &name##_command,
const struct command *const commands[] = {
#include "command_list.h"
    NULL};
