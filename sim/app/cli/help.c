#include <string.h>

#include "app/cli/command.h"

void help_print_overview(FILE *file)
{
    fputs("twin64 runs a C64 game written in C on the PC and on the 6502, and finds where they "
          "diverge.\n\nusage: twin64 COMMAND [ARGUMENTS]\n\n",
          file);
    for (const struct command *const *command = commands; *command != NULL; ++command) {
        fprintf(file, "  %-8s %-12s %s\n", (*command)->name, (*command)->operands,
                (*command)->summary);
    }
    fputs("\nGAME is a name from twin64 list, or the path of a game's module.\n"
          "twin64 COMMAND --help gives options and examples, and twin64 --version the version.\n"
          "Exit status: 0 agreed or passed, 1 diverged or failed, 2 bad usage or input,\n"
          "3 a tool is missing or died.\n",
          file);
}

void help_print_command(const struct command *command, FILE *file)
{
    enum {
        HELP_COLUMN = 24
    };
    fprintf(file, "usage: twin64 %s %s%s[OPTIONS]\n\n%s\n\n", command->name, command->operands,
            *command->operands != '\0' ? " " : "", command->summary);
    const struct option_spec *spec = NULL;
    for (size_t n = 0; (spec = command_option(command, n)) != NULL; ++n) {
        const int used = fprintf(file, "  --%s %s", spec->name, spec->value ? spec->value : "");
        fprintf(file, "%s%*s%s\n", used < HELP_COLUMN ? "" : "\n",
                used < HELP_COLUMN ? HELP_COLUMN - used : HELP_COLUMN, "", spec->help);
    }
    fputs("\nexamples:\n", file);
    for (const char *line = command->examples; *line != '\0';) {
        const size_t length = strcspn(line, "\n");
        fprintf(file, "  %.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
}
