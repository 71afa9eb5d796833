#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/cli/command.h"
#include "base/file.h"
#include "base/lines.h"

enum {
    MAX_OPTIONS = 64,
    OPERAND = 1, /* as getopt gives one */
    FIRST_OPTION = 256
};

static bool is_given(const struct arguments *arguments, const char *name)
{
    for (size_t at = 0; at < arguments->count; ++at) {
        if (strcmp(arguments->given[at].spec->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_choice(const struct option_spec *spec, const char *text, int64_t *place,
                        struct error *error)
{
    for (const char *choice = spec->value; *choice != '\0'; ++*place) {
        const size_t length = strcspn(choice, "|");
        if (strlen(text) == length && strncasecmp(choice, text, length) == 0) {
            return true;
        }
        choice += length + (choice[length] != '\0');
    }
    return FAIL(error, STATUS_BAD_INPUT, "--%s is one of %s, not '%s'", spec->name, spec->value,
                text);
}

static bool read_number(const struct option_spec *spec, const char *text, int64_t *number,
                        struct error *error)
{
    if (spec->word != NULL && strcasecmp(text, spec->word) == 0) {
        *number = OPTION_WORD;
        return true;
    }
    return (text_to_number(text, number) && *number >= spec->min && *number <= spec->max) ||
           FAIL(error, STATUS_BAD_INPUT,
                "--%s is a whole number from %" PRId64 " to %" PRId64 "%s%s, not '%s'", spec->name,
                spec->min, spec->max, spec->word ? ", or " : "", spec->word ? spec->word : "",
                text);
}

static bool add_option(struct arguments *arguments, const struct option_spec *spec,
                       const char *text, struct error *error)
{
    void *const member =
        (char *)(spec->is_own ? arguments->own : &arguments->shared) + spec->offset;
    if (!spec->repeats && is_given(arguments, spec->name)) {
        return FAIL(error, STATUS_BAD_INPUT, "--%s is given twice", spec->name);
    }
    arguments->given[arguments->count++] = (struct argument){spec, text};
    if (spec->kind == OPTION_FLAG) {
        *(bool *)member = true;
    } else if (*text == '\0') {
        return FAIL(error, STATUS_BAD_INPUT, "--%s needs a value", spec->name);
    } else if (spec->kind == OPTION_NUMBER || spec->kind == OPTION_CHOICE) {
        struct number_option *const number = member;
        number->is_given = true;
        return (spec->kind == OPTION_NUMBER ? read_number : read_choice)(spec, text, &number->value,
                                                                         error);
    } else if (spec->repeats) {
        struct text_list *const list = member;
        list->items[list->count++] = text;
    } else {
        *(const char **)member = text;
    }
    return true;
}

static bool check_exclusions(const struct arguments *arguments, struct error *error)
{
    for (size_t at = 0; at < arguments->count; ++at) {
        const struct option_spec *const spec = arguments->given[at].spec;
        if (spec->excludes != NULL && is_given(arguments, spec->excludes)) {
            return FAIL(error, STATUS_BAD_INPUT, "--%s and --%s cannot go together", spec->name,
                        spec->excludes);
        }
    }
    return true;
}

static bool check_kinds(const struct arguments *arguments, bool is_against, const char *name,
                        unsigned kinds, struct error *error)
{
    bool ok = true;
    for (size_t at = 0; ok && at < arguments->count; ++at) {
        const struct option_spec *const spec = arguments->given[at].spec;
        const unsigned allowed = is_against ? spec->against : spec->subjects;
        char option[64];
        snprintf(option, sizeof option, "--%s", spec->name);
        ok = allowed == 0 || subject_check(option, allowed, name, kinds, error);
    }
    return ok;
}

bool arguments_check_subject(const struct arguments *arguments, const char *name, unsigned kinds,
                             struct error *error)
{
    return check_kinds(arguments, false, name, kinds, error);
}

bool arguments_check_against(const struct arguments *arguments, const char *name, unsigned kinds,
                             struct error *error)
{
    return check_kinds(arguments, true, name, kinds, error);
}

size_t arguments_count_printed(const struct arguments *arguments)
{
    size_t count = 0;
    for (size_t at = 0; at < arguments->count; ++at) {
        count += arguments->given[at].spec->kind == OPTION_WRITE &&
                 strcmp(arguments->given[at].text, "-") == 0;
    }
    return count;
}

/* The other may be a raw dump, named as FILE@15f5. */
static bool is_same_file(const char *path, const char *other)
{
    const char *const sign = strrchr(other, '@');
    char *const dump = memory_printf("%.*s", sign != NULL ? (int)(sign - other) : 0, other);
    const bool is_dump = file_is_same(path, dump);
    free(dump);
    return is_dump || file_is_same(path, other) || (strcmp(path, other) == 0 && !file_exists(path));
}

/* A typing mistake must not cost anyone their script or their world. */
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
    optind = 0; /* which starts it afresh: the window reads more than one command line */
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
    *arguments = (struct arguments){
        .command = command, .words = words, .own = memory_new(1, command->own_size + 1)};
    int count = 0;
    while (words[count] != NULL) {
        ++count;
    }
    if (count > MAX_ARGUMENTS) {
        return FAIL(error, STATUS_BAD_INPUT, "a command takes %d arguments at most", MAX_ARGUMENTS);
    }
    return read_words(arguments, count, error) &&
           (arguments->wants_help ||
            (check_operands(arguments, error) && check_exclusions(arguments, error) &&
             check_outputs(arguments, error)));
}
