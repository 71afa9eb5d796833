#include <getopt.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/lines.h"
#include "cli/command.h"

enum {
    MAX_OPTIONS = 64,
    OPERAND = 1, /* as getopt gives one */
    FIRST_OPTION = 256
};

const struct argument *arguments_find(const struct arguments *arguments, const char *name, size_t n)
{
    for (size_t at = 0; at < arguments->count; ++at) {
        if (strcmp(arguments->given[at].spec->name, name) == 0 && n-- == 0) {
            return &arguments->given[at];
        }
    }
    return NULL;
}

bool arguments_has(const struct arguments *arguments, const char *name)
{
    return arguments_find(arguments, name, 0) != NULL;
}

const char *arguments_text(const struct arguments *arguments, const char *name)
{
    const struct argument *const given = arguments_find(arguments, name, 0);
    return given != NULL ? given->text : NULL;
}

int64_t arguments_number(const struct arguments *arguments, const char *name, int64_t otherwise)
{
    const struct argument *const given = arguments_find(arguments, name, 0);
    return given != NULL ? given->number : otherwise;
}

bool arguments_exclude(const struct arguments *arguments, const char *one, const char *other,
                       struct error *error)
{
    return !arguments_has(arguments, one) || !arguments_has(arguments, other) ||
           FAIL(error, STATUS_BAD_INPUT, "--%s and --%s cannot go together", one, other);
}

static bool read_choice(struct argument *given, struct error *error)
{
    for (const char *choice = given->spec->value; *choice != '\0'; ++given->number) {
        const size_t length = strcspn(choice, "|");
        if (strlen(given->text) == length && strncasecmp(choice, given->text, length) == 0) {
            return true;
        }
        choice += length + (choice[length] != '\0');
    }
    return FAIL(error, STATUS_BAD_INPUT, "--%s is one of %s, not '%s'", given->spec->name,
                given->spec->value, given->text);
}

static bool add_option(struct arguments *arguments, const struct option_spec *spec,
                       const char *text, struct error *error)
{
    if (!spec->repeats && arguments_has(arguments, spec->name)) {
        return FAIL(error, STATUS_BAD_INPUT, "--%s is given twice", spec->name);
    }
    struct argument *const given = &arguments->given[arguments->count++];
    *given = (struct argument){spec, text, 0};
    if (spec->kind == OPTION_NUMBER && (!text_to_number(text, &given->number) ||
                                        given->number < spec->min || given->number > spec->max)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--%s is a whole number from %" PRId64 " to %" PRId64 ", not '%s'", spec->name,
                    spec->min, spec->max, text);
    }
    if (spec->kind != OPTION_FLAG && *text == '\0') {
        return FAIL(error, STATUS_BAD_INPUT, "--%s needs a value", spec->name);
    }
    return spec->kind != OPTION_CHOICE || read_choice(given, error);
}

static bool is_same_file(const char *path, const char *other)
{
    return file_is_same(path, other) || (strcmp(path, other) == 0 && !file_exists(path));
}

/* A slip of the hand must not cost anyone their script or their world. */
static bool check_outputs(const struct arguments *arguments, struct error *error)
{
    for (size_t at = 0; at < arguments->count; ++at) {
        const struct argument *const output = &arguments->given[at];
        if (output->spec->kind != OPTION_WRITE) {
            continue;
        }
        file_announce_output(output->spec->name, output->text);
        for (size_t other = 0; other < arguments->count; ++other) {
            const struct argument *const given = &arguments->given[other];
            const bool is_stdin = given->spec->kind == OPTION_READ && strcmp(given->text, "-") == 0;
            if (other != at && given->spec->kind >= OPTION_READ && !is_stdin &&
                is_same_file(output->text, given->text)) {
                return FAIL(error, STATUS_BAD_INPUT, "--%s would overwrite %s, which --%s names",
                            output->spec->name, given->text, given->spec->name);
            }
        }
    }
    return true;
}

static bool check_operands(const struct arguments *arguments, struct error *error)
{
    const struct command *const command = arguments->command;
    if (arguments->operand_count > command->max_operands) {
        return FAIL(error, STATUS_BAD_INPUT, "%s does not expect '%s': see twin64 %s --help",
                    command->name, arguments->operands[command->max_operands], command->name);
    }
    return arguments->operand_count >= command->min_operands ||
           FAIL(error, STATUS_BAD_INPUT, "%s needs %s: see twin64 %s --help", command->name,
                command->operands, command->name);
}

/* words[-1] is the command's name, which stands where getopt expects the program's. */
static bool read_words(struct arguments *arguments, int count, struct error *error)
{
    const struct command *const command = arguments->command;
    struct option table[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    const struct option_spec *spec = NULL;
    for (size_t n = 0; n < MAX_OPTIONS && (spec = command_option(command, n)) != NULL; ++n) {
        table[n + 1] =
            (struct option){spec->name, spec->kind != OPTION_FLAG, NULL, FIRST_OPTION + (int)n};
    }
    char **const words = arguments->words - 1;
    opterr = 0;
    for (int found = 0; (found = getopt_long(count + 1, words, "-:h", table, NULL)) != -1;) {
        if (found == OPERAND) {
            arguments->operands[arguments->operand_count++] = optarg;
        } else if (found == 'h') {
            arguments->wants_help = true;
        } else if (found == ':') {
            return FAIL(error, STATUS_BAD_INPUT, "%s needs a value", words[optind - 1]);
        } else if (found < FIRST_OPTION) {
            return FAIL(error, STATUS_BAD_INPUT, "%s has no option %s: see twin64 %s --help",
                        command->name, words[optind - (optind > 1)], command->name);
        } else if (!add_option(arguments, command_option(command, (size_t)(found - FIRST_OPTION)),
                               optarg, error)) {
            return false;
        }
    }
    while (optind <= count) {
        arguments->operands[arguments->operand_count++] = words[optind++];
    }
    return true;
}

bool arguments_parse(struct arguments *arguments, const struct command *command, char **words,
                     struct error *error)
{
    *arguments = (struct arguments){.command = command, .words = words};
    int count = 0;
    while (words[count] != NULL) {
        ++count;
    }
    if (count > MAX_ARGUMENTS) {
        return FAIL(error, STATUS_BAD_INPUT, "a command takes %d arguments at most", MAX_ARGUMENTS);
    }
    return read_words(arguments, count, error) &&
           (arguments->wants_help ||
            (check_operands(arguments, error) && check_outputs(arguments, error)));
}
