/* The build makes command_list.h from the files in commands/. */
#include "app/cli/command.h"

#define COMMAND(name) extern const struct command name##_command;
#include "command_list.h"
#undef COMMAND

#define COMMAND(name) &name##_command,
const struct command *const commands[] = {
#include "command_list.h"
    NULL};

const struct option_spec *command_option(const struct command *command, size_t n)
{
    for (size_t list = 0; list < MAX_OPTION_LISTS && command->options[list] != NULL; ++list) {
        for (const struct option_spec *spec = command->options[list]; spec->name != NULL; ++spec) {
            if (n-- == 0) {
                return spec;
            }
        }
    }
    return NULL;
}
