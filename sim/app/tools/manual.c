/* twin64-manual MAN BASH ZSH FISH: writes the man page and completions from the option tables. */
#include <stdlib.h>
#include <string.h>

#include "app/cli/command.h"
#include "app/report/diagnostics.h"
#include "base/file.h"
#include "base/folder.h"

/* Prints text with `escape` before each of the characters in `special`. */
static void put_escaped(const char *text, const char *special, const char *escape, FILE *file)
{
    for (; *text != '\0'; ++text) {
        fprintf(file, "%s%c", strchr(special, *text) != NULL ? escape : "", *text);
    }
}

static void put_roff(const char *before, const char *text, const char *after, FILE *file)
{
    fprintf(file, "%s", before);
    put_escaped(text, "-\\", "\\", file);
    fputs(after, file);
}

static void write_man_page(FILE *file)
{
    fputs(".TH TWIN64 1 \"\" \"twin64 " TWIN64_VERSION "\"\n"
          ".SH NAME\ntwin64 \\- host simulator and reference model for C64 games written in C\n"
          ".SH SYNOPSIS\n.B twin64\n.I COMMAND\n.RI [ ARGUMENTS ]\n"
          ".SH DESCRIPTION\ntwin64 runs a game on the PC and on the 6502 with the same input, and "
          "names the first frame, field and source line at which they diverge.\n"
          "GAME is a name from\n.BR \"twin64 list\" ,\nor the path of a game's module.\n"
          ".SH COMMANDS\n",
          file);
    for (const struct command *const *command = commands; *command != NULL; ++command) {
        fprintf(file, ".SS twin64 %s %s\n", (*command)->name, (*command)->operands);
        put_roff("", (*command)->summary, ".\n", file);
        const struct option_spec *spec = NULL;
        for (size_t n = 0; (spec = command_option(*command, n)) != NULL; ++n) {
            put_roff(".TP\n\\fB\\-\\-", spec->name, "\\fR ", file);
            put_roff("\\fI", spec->value != NULL ? spec->value : "", "\\fR\n", file);
            put_roff("\\&", spec->help, "\n", file);
        }
        put_roff(".PP\n.EX\n", (*command)->examples, "\n.EE\n", file);
    }
    fputs(".SH EXIT STATUS\n0 agreed or passed, 1 diverged or failed, 2 bad usage or input, "
          "3 a tool is missing or died.\n"
          ".SH ENVIRONMENT\n.TP\n.B TWIN64_VICE\nThe VICE to run.\n"
          ".TP\n.B TWIN64_ROMS\nA folder of C64 ROMs.\n.TP\n.B TWIN64_STELLA\nThe Stella to run.\n"
          ".SH SEE ALSO\n.BR cc65 (1),\n.BR vice (1),\nand the manual in share/doc/twin64.\n",
          file);
}

/* The values to offer beside files' names, separated by spaces. */
static void put_values(const struct option_spec *spec, FILE *file)
{
    if (spec->kind == OPTION_CHOICE) {
        for (const char *letter = spec->value; *letter != '\0'; ++letter) {
            fputc(*letter == '|' ? ' ' : *letter, file);
        }
    } else if (option_names_target(spec)) {
        fputs("host 6502 vice stella emulator", file);
    }
}

#define LIST_GAMES "twin64 list | cut -d' ' -f1"

static void write_bash(FILE *file)
{
    fputs("_twin64() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
          "    case $COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}:$word in\n"
          "    1:*) words='--help --version",
          file);
    for (const struct command *const *command = commands; *command != NULL; ++command) {
        fprintf(file, " %s", (*command)->name);
    }
    fputs("' ;;\n", file);
    for (const struct command *const *command = commands; *command != NULL; ++command) {
        const struct option_spec *spec = NULL;
        for (size_t n = 0; (spec = command_option(*command, n)) != NULL; ++n) {
            if (spec->kind != OPTION_FLAG) {
                fprintf(file, "    *:%s:--%s:*) words='", (*command)->name, spec->name);
                put_values(spec, file);
                fputs("' ;;\n", file);
            }
        }
        fprintf(file, "    *:%s:*:-*) words='--help", (*command)->name);
        for (size_t n = 0; (spec = command_option(*command, n)) != NULL; ++n) {
            fprintf(file, " --%s", spec->name);
        }
        fputs("' ;;\n", file);
        if (strstr((*command)->operands, "GAME") != NULL) {
            fprintf(file, "    *:%s:*) words=$(" LIST_GAMES ") ;;\n", (*command)->name);
        }
    }
    fputs("    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\n"
          "complete -o default -F _twin64 twin64\n",
          file);
}

static void write_zsh(FILE *file)
{
    fputs("#compdef twin64\nif ((CURRENT == 2)); then\n    compadd --", file);
    for (const struct command *const *command = commands; *command != NULL; ++command) {
        fprintf(file, " %s", (*command)->name);
    }
    fputs("\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n", file);
    for (const struct command *const *command = commands; *command != NULL; ++command) {
        fprintf(file, "%s) _arguments", (*command)->name);
        const struct option_spec *spec = NULL;
        for (size_t n = 0; (spec = command_option(*command, n)) != NULL; ++n) {
            fprintf(file, " \\\n    \"%s--%s[", spec->repeats ? "*" : "", spec->name);
            put_escaped(spec->help, "\"$`[]", "\\", file);
            fputs("]", file);
            if (spec->kind != OPTION_FLAG) {
                fputs(":value:{compadd -- ", file);
                put_values(spec, file);
                fputs(spec->kind == OPTION_CHOICE || spec->kind == OPTION_NUMBER ? "}"
                                                                                 : "; _files}",
                      file);
            }
            fputs("\"", file);
        }
        fputs(" \\\n    \"*:game:{compadd -- \\$(" LIST_GAMES "); _files}\" ;;\n", file);
    }
    fputs("esac\n", file);
}

static void put_fish_help(const char *help, FILE *file)
{
    fputs(" -d '", file);
    put_escaped(help, "'\\", "\\", file);
    fputs("'\n", file);
}

static void write_fish(FILE *file)
{
    for (const struct command *const *command = commands; *command != NULL; ++command) {
        const char *const name = (*command)->name;
        fprintf(file, "complete -c twin64 -n __fish_use_subcommand -f -a %s", name);
        put_fish_help((*command)->summary, file);
        if (strstr((*command)->operands, "GAME") != NULL) {
            fprintf(file,
                    "complete -c twin64 -n '__fish_seen_subcommand_from %s' -a \"(" LIST_GAMES
                    ")\"\n",
                    name);
        }
        const struct option_spec *spec = NULL;
        for (size_t n = 0; (spec = command_option(*command, n)) != NULL; ++n) {
            fprintf(file, "complete -c twin64 -n '__fish_seen_subcommand_from %s' -l %s", name,
                    spec->name);
            if (spec->kind != OPTION_FLAG) {
                fputs(" -r -a '", file);
                put_values(spec, file);
                fputs("'", file);
            }
            put_fish_help(spec->help, file);
        }
    }
}

int main(int count, char **words)
{
    static void (*const writers[])(FILE *) = {write_man_page, write_bash, write_zsh, write_fish};
    struct error error = {STATUS_BAD_INPUT, .message = "usage: MAN BASH ZSH FISH"};
    bool ok = count == 1 + COUNT_OF(writers);
    for (size_t at = 0; ok && at < COUNT_OF(writers); ++at) {
        char *const folder = path_folder(words[1 + at]);
        struct output output;
        ok = folder_make(folder, &error) && output_open(&output, words[1 + at], &error);
        if (ok) {
            writers[at](output.file);
            ok = output_close(&output, true, &error);
        }
        free(folder);
    }
    return exit_status_of("twin64-manual", ok, &error);
}
