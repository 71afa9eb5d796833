#include <stdlib.h>
#include <string.h>
#include <strings.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "app/cli/command.h"
#include "app/report/diagnostics.h"
#include "base/file.h"
#include "base/leftovers.h"

static bool dispatch(char **words, struct error *error)
{
    const bool is_help = strcmp(words[0], "help") == 0 || strcmp(words[0], "--help") == 0 ||
                         strcmp(words[0], "-h") == 0;
    if (strcmp(words[0], "--version") == 0) {
        puts("twin64 " TWIN64_VERSION);
        return true;
    }
    if (is_help && words[1] == NULL) {
        help_print_overview(stdout);
        return true;
    }
    words += is_help;
    const struct command *const *command = commands;
    while (*command != NULL && strcasecmp((*command)->name, words[0]) != 0) {
        ++command;
    }
    if (*command == NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "no command '%s': see twin64 --help", words[0]);
    }
    struct arguments arguments = {.wants_help = true};
    bool ok = is_help || arguments_parse(&arguments, *command, words + 1, error);
    if (ok && arguments.wants_help) {
        help_print_command(*command, stdout);
    } else {
        ok = ok && (*command)->run(&arguments, error);
    }
    free(arguments.own);
    return ok;
}

int main(int count, char **words)
{
#ifdef _WIN32
    /* A picture or a sound may go down a pipe. */
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    file_reserve_standard_streams();
    leftovers_remove_usual();
    if (count < 2) {
        help_print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    struct error error = {.status = STATUS_OK};
    bool ok = dispatch(words + 1, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && ok) {
        ok = FAIL(&error, STATUS_BAD_INPUT, "cannot write to standard output");
    }
    return exit_status_of("twin64", ok, &error);
}
